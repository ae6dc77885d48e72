"""The transcript's words for what is done with items, and towards goals."""

from typing import Literal

from sim.record import events, mind_events
from sim.world.goods import listed
from sim.world.town import leaf, whereabouts

ENDINGS = {
    "achieved": "has achieved the goal",
    "gave up": "gives the goal up",
    "out of steps": "stops, with no steps left for the goal",
    "out of tokens": "stops, with no tokens left for the goal",
    "looping": "is going round in circles, and is stopped",
}


def tell_of_goals(event: events.Event) -> tuple[Literal["event", "thought"], str] | None:
    if isinstance(event, mind_events.GoalNote):
        tone: Literal["event", "thought"] = (
            "event" if isinstance(event, mind_events.Mastered) else "thought"
        )
        return (tone, f"{event.resident} {text}") if (text := _thought(event)) else None
    if isinstance(event, events.Handled | events.GoalEvent) and (text := _deed(event)):
        return "event", f"{event.resident} {text}"
    return None


def _thought(event: mind_events.GoalNote) -> str | None:
    match event:
        case mind_events.Called(tool="run"):
            return "runs code: " + str(event.arguments.get("code")).rpartition("\n")[2]
        case mind_events.Called(by_code=False) if event.tool:
            reasons = " ".join(event.reasons.values())
            return (
                f'thinks: "{reasons}" So: {event.wording}' if reasons else f"tries: {event.wording}"
            )
        case mind_events.Observed(ok=False, memories=()):
            return f"finds: {event.text}"
        case mind_events.Noted():
            return f"notes. {event.label}: {'; '.join(event.lines)}"
        case mind_events.Mastered():
            return f"has learned the skill {event.name}."
    return None


def _deed(event: events.Handled | events.GoalEvent) -> str | None:
    match event:
        case events.Moved() if event.to == event.resident:
            return (
                f"takes the {event.item} from the {leaf(event.source)} {whereabouts(event.source)}."
            )
        case events.Moved() if "/" in event.to:
            return f"puts the {event.item} in the {leaf(event.to)} {whereabouts(event.to)}."
        case events.Moved():
            return f"gives the {event.item} to {event.to}."
        case events.Crafted():
            return f"makes {listed({event.item: event.count})} from {listed(event.used)}."
        case events.Used():
            return (
                f"uses the {leaf(event.object)} {whereabouts(event.object)}: it is {event.state}."
            )
        case events.Perused():
            return f'reads the {leaf(event.what)}: "{event.text}"'
        case events.Posted():
            return f'writes on the {leaf(event.board)} {whereabouts(event.board)}: "{event.text}"'
        case events.Refused():
            return f"finds: {event.reason}"
        case events.GoalSet(goal=goal):
            return (
                f"{f'is sent by {goal.asked_by}' if goal.asked_by else 'has a goal'}: {goal.task}"
            )
        case events.Claimed(answer=answer):
            claim = f'answers "{answer}"' if answer else "claims to be done"
            return f"{claim}, {'rightly' if event.true else 'and that is false'}."
        case events.GoalEnded():
            return f"{ENDINGS[event.status]}."
        case events.Requested():
            return f"asks for approval to {event.call}"
        case events.Ruled():
            feedback = f': "{event.feedback}"' if event.feedback else "."
            return f"is {'given' if event.approved else 'refused'} approval{feedback}"
    return None
