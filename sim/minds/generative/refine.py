"""Refine a block of the day into steps, shortly before it starts."""

from itertools import pairwise

from sim.minds.core.context import Context
from sim.minds.core.retrieve import retrieve
from sim.minds.generative.activities import activity_shape, as_activity, meal_in
from sim.minds.generative.places import is_a_visitor
from sim.minds.protocol import Thought
from sim.models.shapes import Choice, Fields, Shape
from sim.record.mind_events import Block, Refined, Step
from sim.text import mentions
from sim.world.actions import Grounds
from sim.world.clock import DAY, MINUTE
from sim.world.furniture import is_bed
from sim.world.town import Thing, place_name

THINK_AHEAD = 10 * MINUTE
MAX_STEPS = 8  # in one call; a longer block is refined in several
SPOT = "mostly at the"
NOTHING = "nothing"


def next_to_refine(me: Context) -> Block | None:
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


def refine(me: Context, block: Block) -> Thought[None]:
    spans = _spans(block, me.settings.step)
    things = _one_of_each_kind(me, block.target)
    kinds = list(things)
    keys = [f"task {number + 1}" for number in range(len(spans))]
    # What was thought through earlier today, with things as they are, is done the same way.
    as_seen = (_as_last_seen(me, thing) for thing in things.values())
    occasion = (block.start // DAY, block.activity, block.target, *as_seen)
    said, grounds = me.thought_through.get(occasion, (None, Grounds()))
    if said is None or not said.keys() >= set(keys[1:]):
        said, grounds = me.thought_through[occasion] = yield from _ask(me, block, things, keys)
    said = {SPOT: NOTHING} | dict.fromkeys(keys, block.activity) | (said or {})
    place = place_name(block.target)
    steps = []
    for key, (start, end) in zip(keys, spans, strict=True):
        if meal_in(said[key]) not in (None, meal_in(block.activity)):  # the plan has the meals
            said[key] = block.activity
        kind = next((kind for kind in kinds if mentions(said[key], kind)), said[SPOT])
        target = things[kind].address if kind in things else block.target
        activity = (
            block.activity if said[key] == block.activity else as_activity(me, said[key], place)
        )
        steps.append(Step(start=start, end=end, activity=activity, target=target))
    current = me.state.agenda.block_at(block.end - 1)
    if current and current.activity == block.activity:  # else the plan changed meanwhile
        me.note(Refined(resident=me.name, steps=tuple(steps), grounds=grounds))


def _ask(
    me: Context, block: Block, things: dict[str, Thing], keys: list[str]
) -> Thought[tuple[dict[str, str] | None, Grounds]]:
    recalled = yield from retrieve(
        me,
        f"{block.activity} {me.where(block.target)}",
        count=max(1, me.settings.recall // 2),
        only=lambda memory: memory.worth_recalling and not memory.people,
        least_similarity=0.55,
    )
    spots = [kind for kind, thing in things.items() if _is_usual_spot(me, thing)]
    # First: after the tasks, a small model names whatever they left out, and eats at the wardrobe.
    fields: dict[str, Shape[str]] = {SPOT: Choice([*spots, NOTHING])}
    # The first step is the block's own activity, which keeps the others to the subject.
    fields |= dict.fromkeys(keys[1:], activity_shape(me))
    is_guest = yield from is_a_visitor(me, me.briefing.town.place_of(block.target))
    return (
        yield from me.ask(
            "refine",
            Fields(fields),
            takes=max(MINUTE, block.start - me.now - 1),
            max_tokens=35 * len(fields),
            recalled=recalled,
            traits=me.persona.traits,
            rule=me.instructions(),
            activity=block.activity,
            place=me.where(block.target),
            things=[_as_last_seen(me, thing) for thing in things.values()],
            keys=list(fields),
            minutes=me.settings.step // MINUTE,
            is_guest=is_guest,
        )
    )


def _one_of_each_kind(me: Context, address: str) -> dict[str, Thing]:
    """Where a room has several alike, each resident has a usual one, so that they spread out."""
    town, turn = me.briefing.town, me.briefing.roster.number[me.name]
    chosen: dict[str, Thing] = {}
    for thing in me.state.atlas.things_at(address):
        alike = [it for it in town.room_of(thing.address).things if it.kind == thing.kind]
        chosen.setdefault(thing.kind, alike[turn % len(alike)])
    return chosen


def _spans(block: Block, step: int) -> list[tuple[int, int]]:
    first_mark = block.start - block.start % step + step
    marks = [t for t in range(first_mark, block.end, step) if t - block.start >= step // 2]
    edges = [block.start, *marks, block.end][: MAX_STEPS + 1]
    return list(pairwise(edges))


def _is_usual_spot(me: Context, thing: Thing) -> bool:
    """A bed, a washroom or another's back room is used only by a step that names it."""
    town = me.briefing.town
    place, room = town.place_of(thing.address), town.room_of(thing.address)
    at_home_there = me.name in place.keyholders
    return not (is_bed(thing.kind) or room.capacity) and (at_home_there or room is place.rooms[0])


def _as_last_seen(me: Context, thing: Thing) -> str:
    state = me.state.atlas.unusual_state(thing.address)
    return f"{thing.kind} ({state})" if state else thing.kind
