"""When a resident thinks of talking to someone. Whether they then do is the model's choice."""

import math
import zlib

from sim.minds.generative.act import in_a_hurry
from sim.minds.generative.appointments import upcoming
from sim.minds.generative.thinker import Thinker
from sim.minds.generative.topics import pressing_topic
from sim.world.clock import DAY, HOUR, MINUTE

SHORT_REST = 20 * MINUTE  # before telling news, or at a gathering
RECONSIDER_AFTER = HOUR
TALKED_OUT = 8  # people in half a day, so that a resident of a large town costs little more
MEETING_TAKES = 2  # ticks, from the thought until the other is in the conversation


def someone_to_talk_to(me: Thinker) -> str | None:
    """The nearest person present for whom there is an errand, news, or time for a chat."""
    state, block = me.state, me.state.agenda.block_at(me.now)
    quiet_for = me.now - max(state.last_talk.values(), default=-math.inf)
    short_rest = min(SHORT_REST, me.settings.rest)
    rest = short_rest if block and block.kind == "appointment" else me.settings.rest
    may_chat = quiet_for >= rest and _has_time_to_chat(me)
    may_tell = quiet_for >= short_rest and bool(upcoming(me))
    if not (may_chat or may_tell or state.errands) or (block and block.kind == "sleep"):
        return None
    company = me.view.company()
    for name in () if company and in_a_hurry(me) else company:
        since_considered = me.now - state.last_considered.get(name, -math.inf)
        since_talking = me.now - state.last_talk.get(name, -math.inf)
        if name in state.errands and since_considered >= MINUTE:
            return name
        if since_considered < RECONSIDER_AFTER:
            continue
        if may_chat and since_talking >= me.settings.talk_again_after and _may_open(me, name):
            return name
        if may_tell and since_talking >= RECONSIDER_AFTER and pressing_topic(me, name):
            return name
    return None


def is_moment_for(me: Thinker, name: str) -> bool:
    """Two who meet take turns to think of it, or one of their calls would be wasted."""
    turn = MEETING_TAKES if name < me.name else 0
    return name in me.state.errands or _between_steps(me) or me.now % (2 * MEETING_TAKES) == turn


def _has_time_to_chat(me: Thinker) -> bool:
    """In the street, or between two steps. Chats that start together share the wait for a model."""
    talks = me.state.last_talk.values()
    if sum(me.now - tick < DAY // 2 for tick in talks) >= TALKED_OUT:
        return False
    return not talks or not me.view.here or _between_steps(me)


def _between_steps(me: Thinker) -> bool:
    return me.now % me.settings.step == 0 and bool(me.state.last_talk)


def _may_open(me: Thinker, name: str) -> bool:
    """Between steps there is no time to take turns, so both toss the same coin."""
    pair = sorted((me.name, name))
    coin = zlib.crc32(f"{pair} {me.now}".encode()) % 2
    return not _between_steps(me) or pair[coin] == me.name
