"""Appointments: notice a proposal, accept or decline it, and hold the result as data."""

import re

from sim.memory.index import SAME_TALK
from sim.memory.stream import Memory
from sim.minds.generative.mentions import moment_in, places_in, without_place
from sim.minds.generative.retrieve import LASTING, retrieve
from sim.minds.generative.thinker import Thinker
from sim.minds.protocol import Thought
from sim.models.shapes import YES_OR_NO, Choice, Fields, Shape, Text
from sim.record.events import Appointment, Block, Learned, Planned, Source
from sim.text import mentions
from sim.world.actions import Grounds
from sim.world.clock import HOUR

EVENT, MEETING = "social event", "meeting of two"
KINDS = (EVENT, MEETING, "opening hours", "personal routine", "deadline")
LENGTHS = {EVENT: 2 * HOUR, MEETING: HOUR}
GO, STAY_AWAY = "go", "stay away"
_FIRST_PERSON = re.compile(r"\b(I|my|we|our)\b", re.I)
_SPEAKERS_HOME = re.compile(r"\b(my|our) (place|house|home|flat|cottage)\b|\bat home\b", re.I)


def upcoming(me: Thinker) -> list[Appointment]:
    return [it for it in me.state.appointments.values() if it.start > me.now]


def describe(me: Thinker, appointment: Appointment) -> str:
    when = me.calendar.when(appointment.start, me.now)
    return f"{appointment.what} at {appointment.place} {when}"


def time_named(me: Thinker, memory: Memory) -> int | None:
    if memory.kind not in ("background", "speech", "inner voice"):
        return None
    return moment_in(memory.words, memory.created, me.calendar)


def consider_proposal(me: Thinker, memory: Memory) -> Thought[None]:
    """For a memory that names a time: is it something to go to, and will the resident go?"""
    start = time_named(me, memory)
    if start is None or start <= me.now:
        return
    proposer = memory.people[0] if memory.kind == "speech" else me.name
    place, named_in = _place_named(me, memory, proposer)
    # In talk, a known time with no place ("See you at five!") means the same occasion.
    refers_back = place is None and memory.kind == "speech"
    named = {place, *places_in(memory.words, me.briefing.town.places)}
    if any(it.start == start and (refers_back or it.place in named) for it in upcoming(me)):
        return

    fields: dict[str, Shape[str]] = {"occasion": Text(60), "kind": Choice(KINDS)}
    read, _ = yield from me.ask(
        "proposal",
        Fields(fields),
        takes=1,
        temperature=0,
        shown=[memory],
        text=memory.words,
        kinds=KINDS,
    )
    overheard = memory.kind == "speech" and me.name not in memory.people
    if read is None or read["kind"] not in LENGTHS or (overheard and read["kind"] == MEETING):
        return
    place = place or (yield from _ask_place(me, memory))
    if place is None:
        return
    what = re.sub(r"^(an?|the|my|our) ", "", without_place(read["occasion"], place))
    what = "gathering" if mentions(place, what) else what  # the model named only the place
    end = start + LENGTHS[read["kind"]]

    accepted, grounds = yield from _decide(me, memory, proposer, what, (start, end))
    grounds = grounds.model_copy(
        update={"memories": tuple(sorted({*grounds.memories, named_in.id}))}
    )
    _hold(
        me,
        Appointment(
            resident=me.name,
            what=what,
            place=place,
            start=start,
            end=end,
            accepted=accepted,
            source=memory.id,
            proposer=proposer,
            open_to_all=read["kind"] == EVENT,
            grounds=grounds,
        ),
    )


def _decide(
    me: Thinker, memory: Memory, proposer: str, what: str, hours: tuple[int, int]
) -> Thought[tuple[bool, Grounds]]:
    if proposer == me.name and (memory.kind == "speech" or _FIRST_PERSON.search(memory.words)):
        # One's own plan is not a matter of taste: the only question is what the words say.
        said, grounds = yield from me.ask(
            "intend",
            Fields({"answer": YES_OR_NO}),
            takes=1,
            temperature=0,
            shown=[memory],
            text=memory.words,
            what=what,
        )
        return said is not None and said["answer"] == "yes", grounds

    about_host = yield from retrieve(
        me,
        f"{proposer}; {what}",
        count=max(1, me.settings.recall // 2),
        kinds=LASTING,
        only=lambda other: other is not memory,
        least_similarity=0.25,
    )
    clashes = [
        it for it in upcoming(me) if it.accepted and it.start < hours[1] and hours[0] < it.end
    ]
    # Asked only for a decision, a small model agrees to everything.
    taste = Choice(("likes it", "does not mind it", "hates it"))
    said, grounds = yield from me.ask(
        "accept",
        Fields({me.called(me.name): taste, "decision": Choice((GO, STAY_AWAY))}),
        takes=1,
        temperature=0,
        recalled=about_host,
        shown=[memory, *(me.state.memories[it.source] for it in clashes)],
        news=memory.text,
        what=what,
        clashes=[describe(me, it) for it in clashes],
    )
    return said is not None and said["decision"] == GO, grounds


def _hold(me: Thinker, appointment: Appointment) -> None:
    number = me.note(appointment)
    grounds = appointment.grounds
    if not me.state.atlas.knows(appointment.place):
        me.note(Learned(resident=me.name, address=appointment.place, event=appointment.source))
    verb = "will go" if appointment.accepted else "will not go"
    source = Source(how="inferred", cites=(appointment.source,))
    me.remember("plan", f"I {verb} to the {describe(me, appointment)}.", source, grounds=grounds)
    if appointment.accepted:
        block = Block(
            start=appointment.start,
            end=appointment.end,
            activity=f"attending the {appointment.what}",
            target=appointment.place,
            kind="appointment",
            appointment=number,
        )
        me.note(Planned(resident=me.name, reason="appointment", blocks=(block,), grounds=grounds))


def _place_named(me: Thinker, memory: Memory, proposer: str) -> tuple[str | None, Memory]:
    """A place and the memory that names it: the proposal, or an earlier line of the talk."""
    if named := places_in(memory.words, me.briefing.town.places):
        return named[0], memory
    if _SPEAKERS_HOME.search(memory.words):
        return me.briefing.roll.homes.get(proposer), memory
    for earlier in reversed(me.state.memories):
        if earlier.created < memory.created - SAME_TALK:
            break
        same_talk = earlier.kind == "speech" and set(earlier.people) == set(memory.people)
        if same_talk and (named := places_in(earlier.words, me.briefing.town.places)):
            return named[0], earlier
    return None, memory


def _ask_place(me: Thinker, memory: Memory) -> Thought[str | None]:
    if not (places := [place.name for place in me.state.atlas.destinations()]):
        return None
    said, _ = yield from me.ask(
        "venue",
        Fields({"place": Choice(places)}),
        takes=1,
        temperature=0,
        shown=[memory],
        news=memory.text,
        places=places,
    )
    return said["place"] if said else None
