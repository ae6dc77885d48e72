"""Wants: which memories are ones, whether to put one to somebody, and whether it has been met."""

from collections.abc import Sequence

from sim.memory.stream import Memory
from sim.minds.core.attitudes import Want
from sim.minds.core.context import Context, Opening, Verdict
from sim.minds.core.passage import passage_of
from sim.minds.protocol import Thought
from sim.record.mind_events import Decided, Wanted
from sim.world.clock import DAY

WISHED = 0.85  # the odds needed, as a chore gets fair ones
HOPEFUL = 2  # a small model gives any neighbour about even odds of being a help
MET = 0.75
MOST_WANTS = 3  # in mind at once: the latest
ASK_AGAIN_AFTER = DAY


def current_wants(me: Context) -> list[Want]:
    """The latest first. Not the secret ones, nor those that have been overtaken."""
    state = me.state
    coming = {it.source for it in state.appointments.values() if it.accepted}
    return [
        it
        for it in reversed(state.wants.values())
        if it.stands(me.now) and (it.memory in coming or not it.event.hosting)
        if it.memory not in state.secrets and not state.beliefs.is_superseded(it.memory)
    ][:MOST_WANTS]


def read_for_a_want(me: Context, memory: Memory, lasts: int | None = None) -> Thought[bool]:
    if not me.settings.wants or memory.id in me.state.wants:
        return memory.id in me.state.wants
    until = None if lasts is None else me.now + lasts
    held = next((it for it in me.state.appointments.values() if it.source == memory.id), None)
    if held is None:
        verdict = yield from me.read("wish", shared=True, text=memory.text)
        is_want = verdict.odds.get("yes", 0) >= WISHED
    else:
        verdict, until = Verdict("yes", held.odds, held.grounds), held.start
        is_want = held.hosting and held.accepted
    if is_want:
        wanted = Wanted(resident=me.name, memory=memory.id, hosting=bool(held), until=until)
        me.note(wanted.model_copy(update={"odds": verdict.odds, "grounds": verdict.grounds}))
    return is_want


def want_for(me: Context, other: str) -> Want | None:
    """One that they have not lately thought of putting to this person."""
    if other in me.state.errands or other in me.briefing.extras:
        return None
    for want in current_wants(me):
        if other not in want.weighed or me.now - want.weighed[other] >= ASK_AGAIN_AFTER:
            return want
    return None


def weigh_raising(me: Context, want: Want, other: str, scene: Opening) -> Thought[None]:
    """If they do, it is an errand."""
    memory = me.state.memories[want.memory]
    raises = yield from me.decide(
        "pursue",
        matter=(want.memory, other, me.now // DAY),
        lean=HOPEFUL,
        after=scene,
        shown=[memory],
        want=me.dated(memory),
        hosting=want.event.hosting,
        other=me.called(other),
    )
    me.note(
        Decided(
            resident=me.name,
            choice="seek" if raises.yes else "not raise",
            about=other,
            memory=want.memory,
            odds=raises.odds,
            grounds=raises.grounds,
        )
    )


def note_what_was_met(me: Context, lines: Sequence[Memory]) -> Thought[None]:
    """Of the wants that were raised in a talk."""
    for want in current_wants(me):
        if not want.event.hosting and any(it.topic == want.memory for it in lines):
            text = me.state.memories[want.memory].text
            met = yield from me.read("satisfied", after=passage_of(me, lines), want=text)
            if met.odds.get("yes", 0) >= MET:
                ending = {"met_by": tuple(it.id for it in lines), "odds": met.odds}
                me.note(want.event.model_copy(update=ending | {"grounds": met.grounds}))
