"""What a speaker has on their mind that this listener has not heard from them."""

from dataclasses import dataclass
from typing import Literal

from sim.memory.stream import Memory
from sim.minds.generative.appointments import describe, time_named, upcoming
from sim.minds.generative.rate import NOTABLE
from sim.minds.generative.retrieve import retrieve, worth_recalling
from sim.minds.generative.thinker import Thinker
from sim.minds.protocol import Thought
from sim.record.events import Appointment
from sim.text import mentions
from sim.world.clock import DAY

TRIES = 2  # a small model sometimes leaves out the time


@dataclass(frozen=True)
class Topic:
    kind: Literal["intention", "news", "memory"]
    memory: Memory
    text: str


def pressing_topic(me: Thinker, listener: str) -> Topic | None:
    """An errand from the inner voice, or an event to come."""
    state = me.state
    if listener in state.errands:
        voice = state.memories[state.errands[listener]]
        return Topic("intention", voice, voice.text)
    for it in upcoming(me):
        source = state.memories[it.source]
        concerns = it.open_to_all or mentions(source.words, me.called(listener))
        tried = state.brought_up[it.source, listener]
        if concerns and tried < TRIES and not _has_come_up(me, it, listener):
            if source.kind != "speech" and source.created // DAY == me.now // DAY:
                return Topic("news", source, source.text)
            teller = "I know" if it.proposer == me.name else f"{me.called(it.proposer)} told me"
            return Topic("news", source, f"{teller} about the {describe(me, it)}.")
    return None


def idle_topic(me: Thinker, listener: str) -> Thought[Topic | None]:
    """Something that matters to the speaker, or that happened to them today."""

    def fresh(memory: Memory) -> bool:
        if me.state.brought_up[memory.id, listener] or listener in memory.people:
            return False
        if time_named(me, memory) or mentions(memory.text, me.called(listener)):
            return False
        if memory.kind == "observation":
            about_others = memory.people and memory.people[0] != me.name
            return me.now - memory.created < DAY // 2 and not about_others
        told_by_scenario = memory.kind in ("background", "inner voice")
        return worth_recalling(memory) and (told_by_scenario or (memory.importance or 0) >= NOTABLE)

    found = yield from retrieve(me, "Surprising news, trouble or a worry", count=1, only=fresh)
    return Topic("memory", found[0].memory, me.dated(found[0].memory)) if found else None


def _has_come_up(me: Thinker, appointment: Appointment, listener: str) -> bool:
    return any(
        memory.kind == "speech"
        and listener in memory.people
        and time_named(me, memory) == appointment.start
        for memory in me.state.memories
    )
