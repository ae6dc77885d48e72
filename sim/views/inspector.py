"""A resident's tabs, and how what each shows changes through a run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sim.record import mind_events
from sim.record.mind_events import Believed, Related
from sim.views import inner_life, mind
from sim.views.cards import Card
from sim.views.goal import goal_cards
from sim.views.recording import Recording, ResidentRecord
from sim.views.why import acts_of, explanation

RESIDENT_TABS = ("Who", "Plan", "Memory", "Why", "Beliefs", "Relationships", "Reflections")
GOAL_TABS = ("Who", "Goal", "Memory", "Why")
EXTRA_TABS = ("Who", "Schedule")
PINNED = 10**12  # a rank above that of any event


@dataclass(frozen=True)
class Part:
    """Of a tab. It replaces the earlier one with its key, and the highest rank stands first."""

    tab: str
    key: int | str
    rank: int
    cards: Sequence[Card]


def tabs_of(recording: Recording, name: str) -> Sequence[str]:
    if name in recording.extras:
        return EXTRA_TABS
    return GOAL_TABS if recording.personas[name].pursues_goals else RESIDENT_TABS


def whole_tab(recording: Recording, name: str, tab: str) -> list[Card]:
    """Any but Memory and Why, as of the recording's moment."""
    life = recording.life(name)
    match tab:
        case "Who":
            return list(mind.who_cards(recording, name, life.mind.summary))
        case "Schedule":
            return list(mind.schedule_cards(recording, name))
        case "Plan":
            return list(mind.plan_cards(recording, life.mind))
        case "Goal":
            return list(goal_cards(recording, name, life))
        case "Beliefs":
            return list(inner_life.belief_cards(recording, life.mind))
        case "Relationships":
            return list(inner_life.relationship_cards(recording, life.mind))
    return list(mind.reflection_cards(recording, life.mind))


def changed_parts(recording: Recording, life: ResidentRecord, since: int) -> Iterator[Part]:
    """What may have changed since the first `since` of a resident's events."""
    tabs, state = tabs_of(recording, life.name), life.mind
    for tab in (it for it in tabs if it in ("Who", "Schedule", "Plan", "Goal")):
        yield Part(tab, 0, 0, whole_tab(recording, life.name, tab))
    for want in state.wants.values():
        yield Part(
            "Beliefs",
            want.memory,
            PINNED + want.memory,
            [inner_life.want_card(recording, state, want)],
        )
    for act in acts_of(recording, life, since) if "Why" in tabs else ():
        yield Part("Why", act.entry.id, act.entry.id, list(explanation(recording, life, act)))
    for entry in life.entries[since : life.lived]:
        match event := entry.event:
            case mind_events.Remembered() | mind_events.Rated():
                for number in (
                    event.importance if isinstance(event, mind_events.Rated) else [entry.id]
                ):
                    memory = state.memories[number]
                    yield Part("Memory", number, number, [mind.memory_card(recording, memory)])
                    if memory.kind == "reflection":
                        cards = list(mind.with_evidence(recording, state, memory))
                        yield Part("Reflections", number, number, cards)
            case Believed():
                belief = state.beliefs.all[event.belief or entry.id]
                cards = list(inner_life.history_of_belief(recording, state, belief))
                yield Part("Beliefs", belief.id, entry.id, cards)
            case Related():
                cards = list(inner_life.history_of_tie(recording, state, event.other))
                yield Part("Relationships", event.other, entry.id, cards)
