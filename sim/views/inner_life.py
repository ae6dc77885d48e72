"""Cards of what a resident wants, believes and feels, each with the words that moved it."""

from collections.abc import Iterator
from dataclasses import replace

from sim.memory.stream import Memory
from sim.minds.core.attitudes import Belief, Want, feelings
from sim.minds.core.state import MindState
from sim.record.events import Entry
from sim.record.mind_events import Related
from sim.views.cards import BLUE, GOLD, GREEN, MUTED, RED, ROSE, Card, Meet, remark, section
from sim.views.mind import source_of
from sim.views.recording import Recording


def belief_cards(recording: Recording, mind: MindState) -> Iterator[Card]:
    if mind.wants:
        yield section("Wants")
    yield from (want_card(recording, mind, it) for it in reversed(mind.wants.values()))
    yield section("Beliefs, the last moved first")
    if not mind.beliefs.all:
        yield remark("None on record.")
    for belief in sorted(mind.beliefs.all.values(), key=lambda it: -it.history[-1][0].id):
        yield from history_of_belief(recording, mind, belief)


def relationship_cards(recording: Recording, mind: MindState) -> Iterator[Card]:
    histories = sorted(mind.relationships.history.values(), key=lambda it: -it[-1][0].id)
    if not histories:
        yield remark("None on record.")
    for history in histories:
        yield from history_of_tie(recording, mind, history[-1][1].other)


def want_card(recording: Recording, mind: MindState, want: Want) -> Card:
    memory, stands = mind.memories[want.memory], want.stands(recording.state.tick)
    status = "Wants people to come" if want.event.hosting else "Wants"
    return Card(
        memory.text,
        status if stands else "Met" if want.met else "Lapsed",
        recording.time_of((want.met or want.entry).tick),
        GOLD,
        dim=not stands,
        link=source_of(recording, memory),
    )


def history_of_tie(recording: Recording, mind: MindState, other: str) -> Iterator[Card]:
    history = mind.relationships.history[other]
    tie = history[-1][1]
    yield Card(
        tie.sentence,
        tie.other,
        ", ".join(feelings(tie)),
        person=tie.other,
        bars=(
            ("knows", tie.familiarity, BLUE),
            ("likes" if tie.liking >= 0 else "dislikes", abs(tie.liking), _tone(tie.liking)),
            ("trusts" if tie.trust >= 0 else "distrusts", abs(tie.trust), _tone(tie.trust)),
        ),
        link=Meet(tie.other) if tie.other in recording.personas else None,
    )
    before = [Related(resident=tie.resident, other=tie.other), *(it for _, it in history)]
    for was, (entry, now) in reversed(list(zip(before, history, strict=False))):
        yield from _change_of_feeling(recording, mind, entry, was, now)


def history_of_belief(recording: Recording, mind: MindState, belief: Belief) -> Iterator[Card]:
    heading = "Believes" if belief.is_held else "Doubts"
    heading = "No longer believes" if belief.is_superseded else heading
    card = Card(belief.statement, heading, f"{belief.degree:.0%}", GREEN if belief.is_held else RED)
    first = mind.memories[belief.history[0][1].memory]
    if len(belief.history) == 1 and first.text == belief.statement:
        how = f"{first.source.how} · {card.note}"
        yield replace(card, note=how, link=source_of(recording, first))
        return
    yield card
    for entry, change in reversed(belief.history):
        heading = f"{'For' if change.supports else 'Against'}: {change.degree:.0%}"
        cause = _cause(recording, mind.memories[change.memory], entry)
        yield replace(cause, heading=heading, colour=GREEN if change.supports else RED)


def _change_of_feeling(
    recording: Recording, mind: MindState, entry: Entry, was: Related, now: Related
) -> Iterator[Card]:
    moves = {"liking": now.liking - was.liking, "trust": now.trust - was.trust}
    heading = ", ".join(f"{it} {move:+.2f}" for it, move in moves.items() if abs(move) >= 0.05)
    causes = [mind.memories[it] for it in now.because]
    if not causes:
        when = recording.time_of(entry.tick)
        yield Card("They live, work or pass their time in one place.", "Known", when, indent=1)
    theirs = [it for it in causes if not it.said or it.said.speaker == now.other]
    for number, memory in enumerate(theirs if heading else theirs[:1]):
        card = _cause(recording, memory, entry)
        colour = ROSE if heading else MUTED
        first = replace(card, heading=heading.capitalize() or "No change", colour=colour)
        yield replace(card, note="") if number else first


def _cause(recording: Recording, memory: Memory, change: Entry) -> Card:
    when = recording.time_of(change.tick)
    return Card(memory.text, note=when, indent=1, link=source_of(recording, memory))


def _tone(feeling: float) -> str:
    return GREEN if feeling >= 0 else RED
