"""Cards about one resident as of the moment on screen: who they are, and what they hold in mind."""

from collections.abc import Iterator
from dataclasses import replace

from sim.memory.stream import Memory
from sim.minds.core.state import MindState
from sim.record.events import Spoke
from sim.record.mind_events import Summarised
from sim.scenario.timetable import slot_at, timetable
from sim.text import fold
from sim.views.cards import (
    BLUE,
    GOLD,
    GREEN,
    MUTED,
    RED,
    ROSE,
    Card,
    Explain,
    GoTo,
    Link,
    remark,
    section,
)
from sim.views.recording import Recording
from sim.world.clock import clock_time, midnight
from sim.world.goods import listed
from sim.world.town import leaf, place_name

SOURCES = {"given": GOLD, "witnessed": GREEN, "told": BLUE, "inferred": ROSE}
DEEPEST_EVIDENCE = 3


def who_cards(recording: Recording, name: str, summary: Summarised | None = None) -> Iterator[Card]:
    persona = recording.personas[name]
    facts = {
        "Age": "" if persona.age is None else str(persona.age),
        "Traits": persona.traits,
        "About": persona.about,
        "Home": persona.home.replace("/", ", "),
        "Carrying": listed(stock) if (stock := recording.state.stock_of(name)) else "",
        "Standing instructions": persona.instructions,
        "These days": summary.self_summary if summary else "",
        "Yesterday": summary.yesterday if summary else "",
    }
    yield from (Card(text, heading) for heading, text in facts.items() if text)


def schedule_cards(recording: Recording, name: str) -> Iterator[Card]:
    yield remark("An extra: they keep to this every day, with no model, memories or talk.")
    slots = timetable(recording.personas[name])
    current = slot_at(slots, recording.state.tick)
    for slot in slots:
        hours = f"{clock_time(slot.start)}–{clock_time(slot.start + slot.length)}"
        yield Card(slot.activity, hours, place_name(slot.place), current=slot is current)


def plan_cards(recording: Recording, mind: MindState) -> Iterator[Card]:
    now, calendar = recording.state.tick, recording.scenario.calendar
    if appointments := [it for it in mind.appointments.values() if not it.is_over(midnight(now))]:
        yield section("Appointments")
    for it in appointments:
        source = mind.memories[it.source]
        yield Card(
            f"{it.in_words(calendar, now)}, proposed by {it.proposer}",
            heading="Called off" if it.called_off else "Going" if it.accepted else "Not going",
            note="open to all" if it.open_to_all else "private",
            colour=GREEN if it.accepted else RED,
            link=source_of(recording, source),
        )
    yield section("The day")
    blocks = [block for block in mind.agenda.blocks if block.end > midnight(now)]
    if not blocks:
        yield remark("No plan yet.")
    current = mind.agenda.step_at(now)
    for block in blocks:
        yield Card(
            block.activity,
            heading=f"{clock_time(block.start)}–{clock_time(block.end)}",
            note=place_name(block.target),
            colour=MUTED if block.kind in ("planned", "sleep") else GOLD,
            current=block is current,
            dim=block.end <= now,
        )
        under_way = block.start <= now < block.end and block.kind == "planned"
        for step in mind.agenda.steps if under_way else ():
            if block.start < step.end and step.start < block.end:
                spot = f" ({leaf(step.target)})" if step.target != block.target else ""
                text = f"{clock_time(step.start)}  {step.activity}{spot}"
                yield Card(text, indent=1, current=step is current, dim=step.end <= now)


def memories_matching(mind: MindState, search: str) -> list[Memory]:
    """Newest first: those that hold every word of the search, in their text, kind or source."""
    wanted = fold(search).split()
    if not wanted:
        return list(reversed(mind.memories))
    labelled = (
        (it, fold(f"{it.text} {it.kind} {it.source.how}")) for it in reversed(mind.memories)
    )
    return [memory for memory, text in labelled if all(word in text for word in wanted)]


def memory_card(recording: Recording, memory: Memory) -> Card:
    rated = f"importance {memory.importance}" if memory.importance else "not yet rated"
    return Card(
        memory.text,
        heading=memory.source.how.capitalize(),
        note=f"{rated} · {recording.time_of(memory.created)}",
        colour=SOURCES[memory.source.how],
        link=source_of(recording, memory),
    )


def reflection_cards(recording: Recording, mind: MindState) -> Iterator[Card]:
    reflections = [memory for memory in reversed(mind.memories) if memory.kind == "reflection"]
    if not reflections:
        yield remark("No reflections yet. They come once enough that matters has happened.")
    for memory in reflections:
        yield from with_evidence(recording, mind, memory)


def with_evidence(
    recording: Recording, mind: MindState, memory: Memory, depth: int = 0
) -> Iterator[Card]:
    if not depth:
        yield section("A reflection, and its evidence")
    yield replace(memory_card(recording, memory), indent=depth)
    if memory.kind == "reflection" and depth < DEEPEST_EVIDENCE:
        for cited in memory.source.cites:
            yield from with_evidence(recording, mind, mind.memories[cited], depth + 1)


def source_of(recording: Recording, memory: Memory) -> Link:
    """When a memory was made or, for one of speech, why the speaker said it."""
    lines = (it for it in recording.run.entries_by_id(memory.source.cites[:1]) if memory.said)
    return next((Explain(it) for it in lines if isinstance(it.event, Spoke)), GoTo(memory.created))
