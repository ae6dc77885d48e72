"""Refine a block of the day into steps, shortly before it starts."""

from itertools import pairwise

from sim.minds.generative.mentions import without_place
from sim.minds.generative.retrieve import retrieve, worth_recalling
from sim.minds.generative.thinker import Thinker
from sim.minds.protocol import Thought
from sim.models.shapes import Choice, Fields, Shape, Text
from sim.record.events import Block, Refined, Step
from sim.text import mentions
from sim.world.clock import MINUTE, spoken_time
from sim.world.town import Thing, place_name

THINK_AHEAD = 10 * MINUTE
MAX_STEPS = 8  # in one call; a longer block is refined in several
SPOT = "mostly uses"
NOTHING = "nothing"


def next_to_refine(me: Thinker) -> Block | None:
    """The part of the current or coming block that has no steps yet."""
    agenda = me.state.agenda
    for tick in (me.now, me.now + THINK_AHEAD):
        block = agenda.block_at(tick)
        if block and block.kind == "planned" and agenda.step_at(tick) is block:
            start = max(
                block.start, me.now, *(step.end for step in agenda.steps if step.end <= tick)
            )
            if block.end - start > THINK_AHEAD:
                return block.model_copy(update={"start": start})
    return None


def refine(me: Thinker, block: Block) -> Thought[None]:
    slots = _slots(block, me.settings.step)
    things = {thing.kind: thing for thing in reversed(me.state.atlas.things_at(block.target))}
    kinds = list(reversed(things))
    recalled = yield from retrieve(
        me,
        f"{block.activity} {me.where(block.target)}",
        count=max(1, me.settings.recall // 2),
        only=lambda memory: (
            worth_recalling(memory) and memory.kind != "speech" and not memory.people
        ),
        least_similarity=0.3,
    )
    fields: dict[str, Shape[str]] = {SPOT: Choice([*kinds, NOTHING])}
    said, grounds = yield from me.ask(
        "refine",
        Fields(fields | dict.fromkeys(slots, Text())),
        takes=max(MINUTE, block.start - me.now - 1),
        max_tokens=30 + 35 * len(slots),
        recalled=recalled,
        activity=block.activity,
        place=me.where(block.target),
        things=[_as_last_seen(me, things[kind]) for kind in kinds],
        times=list(slots),
    )
    said = said or {SPOT: NOTHING} | dict.fromkeys(slots, block.activity)
    steps = []
    for name, (start, end) in slots.items():
        kind = next((kind for kind in kinds if mentions(said[name], kind)), said[SPOT])
        target = things[kind].address if kind in things else block.target
        activity = without_place(said[name], place_name(block.target))
        steps.append(Step(start=start, end=end, activity=activity, target=target))
    current = me.state.agenda.block_at(block.end - 1)
    if current and current.activity == block.activity:  # else the plan changed meanwhile
        me.note(Refined(resident=me.name, steps=tuple(steps), grounds=grounds))


def _slots(block: Block, step: int) -> dict[str, tuple[int, int]]:
    first_mark = block.start - block.start % step + step
    marks = [t for t in range(first_mark, block.end, step) if t - block.start >= step // 2]
    edges = [block.start, *marks, block.end][: MAX_STEPS + 1]
    return {spoken_time(start): (start, end) for start, end in pairwise(edges)}


def _as_last_seen(me: Thinker, thing: Thing) -> str:
    state = me.state.atlas.unusual_state(thing.address)
    return f"{thing.kind} ({state})" if state else thing.kind
