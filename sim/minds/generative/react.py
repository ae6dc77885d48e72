"""React: on seeing people or an object, carry on or change course."""

from collections.abc import Sequence

from sim.memory.stream import Memory
from sim.minds.core.context import Context, Verdict
from sim.minds.core.converse import Talker, would_tell
from sim.minds.generative.act import FIXING_TAKES
from sim.minds.generative.activities import activity_shape, as_activity
from sim.minds.protocol import Thought
from sim.models.shapes import YES_OR_NO, Fields, Shape, Text
from sim.record.mind_events import Block, Decided, Decision, Planned
from sim.world.actions import Approach, Grounds, Leave
from sim.world.town import place_name


def react_to_people(me: Context, talker: Talker, people: Sequence[str]) -> Thought[None]:
    """To one who is free, or to several who are talking."""
    sought = next((it for it in people if it in me.state.errands), None)
    verdict = Verdict("yes", {}, Grounds())  # for an errand, that was decided when it began
    if sought is None:
        scene = yield from talker.size_up(people)
        if scene.to_the_point:
            verdict = yield from would_tell(me, scene, scene.to_the_point, people)
        else:
            verdict = yield from me.decide(
                "start_talk",
                ("approach", "avoid"),
                matter=(people, me.now),
                takes=1,
                after=scene.opening(),
                recalled=scene.unspoken(),
                others=[me.called(it) for it in people],
                activity=me.view.company().get(people[0], "passing by"),
            )
    choice: Decision = "carry on" if not verdict.yes else "join" if people[1:] else "talk"
    me.note(
        Decided(
            resident=me.name,
            choice=choice,
            about=sought or people[0],
            people=tuple(people) if people[1:] else (),
            odds=verdict.odds,
            grounds=verdict.grounds,
        )
    )
    if verdict.yes:
        yield Approach(resident=me.name, other=sought or people[0])


def announcer_of(me: Context, seen: Memory) -> Thought[str]:
    """What the object is called, if its state is a message: that is listened to, not put right."""
    if not (state := me.state.atlas.unusual_state(seen.address)):
        return ""
    kind = me.briefing.town.things[seen.address].kind
    verdict = yield from me.read("announces", shared=True, shown=[seen], thing=kind, state=state)
    if not verdict.yes:
        return ""
    listening = Decided(
        resident=me.name,
        choice="listen",
        about=seen.address,
        people=me.view.in_the_room(),  # to whom it is no news
        memory=seen.id,
        odds=verdict.odds,
        grounds=verdict.grounds,
    )
    me.note(listening)
    return f"The {kind}"


def react_to_object(me: Context, seen: Memory) -> Thought[None]:
    address = seen.address
    if not (state := me.state.atlas.unusual_state(address)):
        return  # someone else has dealt with it
    kind = me.briefing.town.things[address].kind
    afterwards = f"once fixed, the {kind} is"
    fields: dict[str, Shape[str]] = {
        "problem": YES_OR_NO,
        "doing": activity_shape(me),
        afterwards: Text(80),
    }
    said, grounds = yield from me.ask(
        "react", Fields(fields), takes=1, max_tokens=90, shown=[seen], thing=kind, state=state
    )
    choice: Decision = "deal with it" if said and said["problem"] == "yes" else "carry on"
    me.note(
        Decided(resident=me.name, choice=choice, about=address, memory=seen.id, grounds=grounds)
    )
    if said and choice == "deal with it":
        activity = as_activity(me, said["doing"], place_name(address))
        leaves = said[afterwards].rstrip(".")
        yield from detour(me, activity, address, 3 * FIXING_TAKES, grounds, leaves=leaves)


def detour(
    me: Context, activity: str, target: str, stay: int, grounds: Grounds | None = None, **aim: str
) -> Thought[None]:
    end = me.now + me.view.walk_to(target) + stay
    spanned = {"start": me.now, "end": end, "activity": activity, "target": target}
    block = Block.model_validate(spanned | aim | {"kind": "reaction"})
    me.note(
        Planned(resident=me.name, reason="reaction", blocks=(block,), grounds=grounds or Grounds())
    )
    if me.view.talk and not block.seeking:
        yield Leave(resident=me.name)
