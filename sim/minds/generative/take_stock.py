"""What a resident makes of what they were given, heard, thought, saw or read."""

from collections.abc import Sequence

from sim.memory.stream import Memory
from sim.minds.core.beliefs import believe_what_was_given, weigh_message, weigh_thought
from sim.minds.core.commitments import note_commitments
from sim.minds.core.context import Context
from sim.minds.core.converse import Talker
from sim.minds.core.relationships import feel_after_talk, read_given_ties
from sim.minds.core.secrets import vet_talk
from sim.minds.core.wants import note_what_was_met, read_for_a_want
from sim.minds.generative.errands import heed, seek_those_named
from sim.minds.protocol import Thought
from sim.world.clock import DAY


def take_stock_of_given(me: Context, may_be_plans: Sequence[Memory]) -> Thought[None]:
    state = me.state
    given = [it for it in state.memories if it.kind == "background"]
    yield from read_given_ties(me, given)
    for memory in may_be_plans:
        yield from note_commitments(me, [memory])
    settled = {*state.wants, *state.about_appointments}
    stated = (it for it in given if it.text not in me.persona.instructions)
    believe_what_was_given(me, [it for it in stated if it.id not in settled])
    for memory in (it for it in given if it.id not in state.secrets):
        if (yield from read_for_a_want(me, memory)) and not state.wants[memory.id].event.hosting:
            yield from seek_those_named(me, memory)


def take_stock_of_talk(me: Context, talker: Talker, lines: Sequence[Memory]) -> Thought[None]:
    assert lines[0].said
    if scene := talker.scenes.pop(lines[0].said.conversation, None):
        scene.catch_up(lines)
    yield from vet_talk(me, lines, talker.told_in(scene) if scene else ())
    yield from talker.weigh_lines(lines)
    yield from feel_after_talk(me, lines)
    yield from note_commitments(me, lines, scene)
    yield from note_what_was_met(me, lines)


def take_stock_of_thought(me: Context, voice: Memory) -> Thought[bool]:
    """True if the rest of the day is to be planned afresh."""
    yield from weigh_thought(me, voice)
    is_arranged = yield from note_commitments(me, [voice])
    is_errand = yield from seek_those_named(me, voice)
    if not is_errand:
        yield from read_for_a_want(me, voice, lasts=DAY)
    return not (is_arranged or is_errand) and (yield from heed(me, voice))


def take_stock_of_message(me: Context, memory: Memory, source: str) -> Thought[None]:
    yield from weigh_message(me, memory, source)
    yield from note_commitments(me, [memory])
