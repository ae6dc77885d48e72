"""When a resident thinks of putting a want to someone. Whether they do is the model's choice."""

import math

from sim.minds.core.context import Context
from sim.minds.core.converse import Talker
from sim.minds.core.relationships import by_liking
from sim.minds.core.wants import want_for, weigh_raising
from sim.minds.generative.act import in_a_hurry
from sim.minds.protocol import Thought
from sim.world.clock import HOUR, MINUTE

PAUSE = 5 * MINUTE  # after a talk
BROODS_FOR = 10 * MINUTE  # with no one to put a new want to, before thinking of going to someone
GOES_OUT_EVERY = 2 * HOUR  # at most


def pursue_a_want(me: Context, talker: Talker) -> Thought[None] | None:
    """With the best liked of those at hand or, in time, of those whom they know."""
    state, block = me.state, me.state.agenda.block_at(me.now)
    if not state.wants or (block and block.kind == "sleep") or in_a_hurry(me):
        return None
    if me.now - max(state.last_talk.values(), default=-math.inf) < min(PAUSE, me.settings.rest):
        return None
    at_hand = [*me.view.company(), *(name for knot in me.view.knots() for name in knot)]
    if not state.errands.keys().isdisjoint(at_hand):
        return None
    may_go_out = bool(block and block.kind == "planned") and not state.errands
    known = {*state.relationships.history, *me.briefing.roster.acquaintances(me.name)}
    away = sorted(known.intersection(me.briefing.roster.homes).difference(at_hand))
    for other in (*by_liking(me, at_hand), *by_liking(me, away if may_go_out else [])):
        if want := want_for(me, other):
            last = max(want.weighed.values(), default=-math.inf)
            if other in at_hand or me.now >= max(
                want.entry.tick + BROODS_FOR, last + GOES_OUT_EVERY
            ):
                return _weigh(me, talker, other)
    return None


def _weigh(me: Context, talker: Talker, other: str) -> Thought[None]:
    scene = yield from talker.size_up([other])
    if want := want_for(me, other):
        yield from weigh_raising(me, want, other, scene.opening())
