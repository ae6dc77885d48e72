"""When a resident thinks of talking to someone. Whether they then do is the model's choice."""

import math
import zlib

from sim.minds.core.context import Context
from sim.minds.core.news import is_news_to
from sim.minds.core.relationships import by_liking
from sim.minds.generative.act import in_a_hurry
from sim.world.clock import DAY, HOUR, MINUTE
from sim.world.town import place_name

SHORT_REST = 20 * MINUTE  # before telling news, or at a gathering
RECONSIDER_AFTER = HOUR
NEWS_LASTS = DAY // 2
TALKED_OUT = 8  # people in half a day, so that a resident of a large town costs little more
ENOUGH_TO_GO_BY = 2  # lines overheard, before thinking of stepping in
MEETING_TAKES = 2  # ticks, from the thought until the other is in the conversation


def someone_to_talk_to(me: Context) -> tuple[str, ...]:
    """The best liked for whom there is an errand, news, or time: one who is free, or a knot."""
    state, block = me.state, me.state.agenda.block_at(me.now)
    if (block and block.kind == "sleep") or not (state.errands or _is_rested(me, SHORT_REST)):
        return ()
    choices = [*((it,) for it in by_liking(me, me.view.company())), *me.view.knots()]
    if not choices or in_a_hurry(me):
        return ()
    for people in choices:
        if any(
            it in state.errands and _since(me, state.last_considered, it) >= MINUTE for it in people
        ):
            return people
    refusals = state.latest_refusals
    is_unsociable = len(refusals) == refusals.maxlen and me.now - refusals[0] < SHORT_REST
    is_talked_out = sum(me.now - it < DAY // 2 for it in state.last_talk.values()) >= TALKED_OUT
    if is_unsociable or not _is_rested(me, SHORT_REST):
        return ()
    for people in choices:
        if lines := state.overheard(people, me.now)[:ENOUGH_TO_GO_BY]:
            considered = max(state.last_considered.get(it, -math.inf) for it in people)
            if len(lines) == ENOUGH_TO_GO_BY and considered < lines[-1].created:
                return people
            continue
        # To join two who have begun to talk is a new question, even if one was just thought of.
        wait = SHORT_REST if people[1:] else RECONSIDER_AFTER
        unconsidered = [it for it in people if _since(me, state.last_considered, it) >= wait]
        if any(_is_fellow_guest(me, it) for it in people if it in unconsidered):
            return people
        if not is_talked_out and any(
            _has_news_for(me, it) or _may_chat(me, it, people) for it in unconsidered
        ):
            return people
    return ()


def is_moment_for(me: Context, people: tuple[str, ...]) -> bool:
    """Two who meet take turns to think of it, or one of their calls would be wasted."""
    name = people[0]
    if people[1:] or name in me.state.errands or _between_steps(me):
        return True
    return me.now % (2 * MEETING_TAKES) == (MEETING_TAKES if name < me.name else 0)


def _since(me: Context, ticks: dict[str, int], name: str) -> float:
    return me.now - ticks.get(name, -math.inf)


def _is_rested(me: Context, rest: int) -> bool:
    """Or they have come to a gathering since they last talked."""
    last = max(me.state.last_talk.values(), default=-math.inf)
    return me.now - last >= min(rest, me.settings.rest) or last < _gathered_since(me)


def _gathered_since(me: Context) -> float:
    block = me.state.agenda.block_at(me.now)
    is_there = block and block.kind == "appointment" and block.target == place_name(me.view.here)
    return block.start if block and is_there else -math.inf


def _is_fellow_guest(me: Context, name: str) -> bool:
    return me.state.last_talk.get(name, -math.inf) < _gathered_since(me)


def _has_news_for(me: Context, name: str) -> bool:
    since_talking = _since(me, me.state.last_talk, name)
    return since_talking >= RECONSIDER_AFTER and any(
        me.now - it.created < min(NEWS_LASTS, since_talking) and is_news_to(me, it, [name])
        for it in me.state.latest_news
    )


def _may_chat(me: Context, name: str, people: tuple[str, ...]) -> bool:
    """In the street, or between two steps. Chats that start together share the wait for a model."""
    state = me.state
    is_due = _since(me, state.last_talk, name) >= me.settings.talk_again_after
    if not (is_due and _is_rested(me, me.settings.rest)):
        return False
    if people[1:]:
        return True
    return (not state.last_talk or not me.view.here or _between_steps(me)) and _may_open(me, name)


def _between_steps(me: Context) -> bool:
    return me.now % me.settings.step == 0 and bool(me.state.last_talk)


def _may_open(me: Context, name: str) -> bool:
    """Between steps there is no time to take turns, so both toss the same coin."""
    pair = sorted((me.name, name))
    coin = zlib.crc32(f"{pair} {me.now}".encode()) % 2
    return not _between_steps(me) or pair[coin] == me.name
