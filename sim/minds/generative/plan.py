"""Plan: sketch a day in broad blocks. The model says what and where; code does the clock."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from sim.memory.stream import NOTABLE, Memory
from sim.minds.core.context import Context
from sim.minds.core.perceive import rate_as_routine
from sim.minds.core.retrieve import retrieve
from sim.minds.core.wants import current_wants
from sim.minds.generative.activities import activity_shape, as_activity, meal_in
from sim.minds.generative.places import HOME, destinations, is_a_visitor
from sim.minds.generative.summarise import summarise
from sim.minds.protocol import Thought
from sim.models.shapes import Choice, Fields
from sim.record.mind_events import Block, Habits, Planned, Source
from sim.text import find_name
from sim.world.actions import Grounds
from sim.world.clock import DAY, HOUR, MINUTE, midnight, next_occurrence, parse_time, spoken_time
from sim.world.town import place_name

AT_A_LOOSE_END = "passing the time"
PLAN_AHEAD = HOUR  # tomorrow is planned in the last hour of the night
# A day's blocks start at these hours. Their names tell a small model what each is for.
PARTS_OF_DAY = {
    0: "night",
    3: "small hours",
    6: "early morning",
    9: "morning",
    12: "lunch",
    13: "afternoon",
    16: "late afternoon",
    18: "dinner",
    19: "evening",
}
MEALTIMES = {"breakfast": 7, "lunch": 12, "dinner": 18}
MEAL_LEEWAY = 2  # hours
ON_WAKING = "on waking"
# A small model goes on from its last answer: after lunch at the bakery, it bakes. So work is first.
WORKING_HOURS = ("morning", "afternoon", "late afternoon")
RISING_TIMES = ("7am", "6am", "8am", "5am", "9am", "10am")
BEDTIMES = ("11pm", "10pm", "9pm", "12am", "1am", "2am")


def part_of_day(tick: int) -> str:
    return PARTS_OF_DAY[max(hour for hour in PARTS_OF_DAY if hour * HOUR <= tick % DAY)]


def day_plan_is_due(me: Context) -> bool:
    until = me.state.agenda.planned_until
    return until is None or me.now >= until - PLAN_AHEAD


def plan_day(me: Context) -> Thought[None]:
    until = me.state.agenda.planned_until
    start = me.now if until is None else until
    wakes, sleeps = yield from _habits(me)
    if until is not None:
        yield from summarise(me)
    awake_for = (sleeps - wakes) % DAY or DAY - HOUR
    rise = next_occurrence(wakes, start - awake_for + 1)
    bed = rise + awake_for

    takes = 3 * MINUTE if until is None else PLAN_AHEAD // 2
    day, grounds = yield from _sketch(me, _slots(rise, max(start, rise), bed), takes)
    night_before = [_sleep(me, start, rise)] if start < rise else []
    blocks = (*night_before, *day, _sleep(me, bed, rise + DAY))
    me.note(Planned(resident=me.name, reason="day", blocks=blocks, grounds=grounds))
    _remember_plan(me, day, grounds)


def sleep_on(me: Context) -> None:
    """For one who starts in bed, and has no plan yet."""
    assert me.persona.wakes is not None
    night = _sleep(me, me.now, next_occurrence(me.persona.wakes, me.now))
    me.note(Planned(resident=me.name, reason="asleep", blocks=(night,)))


def replan(me: Context, because: Memory) -> Thought[None]:
    """Sketch the rest of the waking day afresh."""
    blocks = me.state.agenda.blocks
    bed = next((block.start for block in blocks if block.kind == "sleep" and block.end > me.now), 0)
    if bed <= me.now:
        return
    day, grounds = yield from _sketch(me, _slots(me.now - DAY, me.now, bed), MINUTE, [because])
    if not grounds.fallback:
        me.note(Planned(resident=me.name, reason="replan", blocks=tuple(day), grounds=grounds))
        _remember_plan(me, day, grounds)


def _habits(me: Context) -> Thought[tuple[int, int]]:
    wakes, sleeps = me.persona.wakes, me.persona.sleeps
    if wakes is not None and sleeps is not None:
        return wakes, sleeps
    if me.state.habits is None:
        shape = Fields({"gets up": Choice(RISING_TIMES), "goes to bed": Choice(BEDTIMES)})
        said, grounds = yield from me.ask(
            "habits", shape, takes=MINUTE, rising_times=RISING_TIMES, bedtimes=BEDTIMES
        )
        said = said or {"gets up": RISING_TIMES[0], "goes to bed": BEDTIMES[0]}
        wakes = parse_time(said["gets up"]) if wakes is None else wakes
        sleeps = parse_time(said["goes to bed"]) if sleeps is None else sleeps
        me.note(Habits(resident=me.name, wakes=wakes, sleeps=sleeps, grounds=grounds))
    assert me.state.habits
    return me.state.habits.wakes, me.state.habits.sleeps


def _slots(rise: int, start: int, bed: int) -> dict[str, tuple[int, int]]:
    """The parts of the day from `start` to `bed`, by the name that the model sees."""
    marks = [
        tick
        for day in (midnight(start), midnight(start) + DAY)
        for hour in PARTS_OF_DAY
        if max(start + HOUR // 2, rise + HOUR) < (tick := day + hour * HOUR) <= bed - HOUR // 2
    ]
    if start < rise + HOUR < bed:
        marks.insert(0, rise + HOUR)
    slots = {}
    for first, last in pairwise([start, *marks, bed]):
        name = ON_WAKING if first < rise + HOUR else part_of_day((first + last) // 2)
        slots[f"{name} again" if name in slots else name] = (first, last)
    return slots


def _places_offered(me: Context) -> Thought[dict[str, str]]:
    """By the words that choose each: after a bare "Bakery:", a small model has anyone baking."""
    offered = {HOME: HOME}
    for place in destinations(me):
        role = ", as a visitor" if (yield from is_a_visitor(me, place)) else ""
        offered[place.name + role] = place.name
    return offered


def _sketch(
    me: Context, slots: dict[str, tuple[int, int]], takes: int, reasons: Sequence[Memory] = ()
) -> Thought[tuple[list[Block], Grounds]]:
    start = min(first for first, _ in slots.values())
    wants = [me.state.memories[it.memory] for it in current_wants(me) if not it.event.hosting]
    wants = [it for it in wants if it not in reasons and not _is_about_others(me, it)]
    recalled = yield from retrieve(
        me,
        "What I have to do today, my work and my habits",
        only=lambda memory: _bears_on_plans(me, memory) and memory not in (*reasons, *wants),
    )
    is_up = start <= me.now and not me.view.body.asleep
    is_rising = ON_WAKING in slots and place_name(me.view.here) == place_name(me.persona.home)
    under_way = next(iter(slots)) if is_up and not is_rising else None
    asked_for = sorted(slots, key=lambda name: (name != under_way, name not in WORKING_HOURS))
    places = yield from _places_offered(me)
    summary = me.state.summary
    behind_summary = summary.grounds.memories if summary else ()
    doing, grounds = yield from me.ask(
        "plan",
        Fields(dict.fromkeys(asked_for, activity_shape(me, list(places)))),
        takes=takes,
        max_tokens=45 * len(slots),
        temperature=0.1,
        recalled=recalled,
        shown=[*reasons, *wants, *(me.state.memories[memory] for memory in behind_summary)],
        weekday=me.calendar.weekday(start),
        slots=asked_for,
        places=list(places),
        begun=spoken_time(me.now) if under_way and me.view.here else "",
        wants=[it.text for it in wants],
        yesterday=summary.yesterday if summary else "",
        self_summary=summary.self_summary if summary else "",
        intentions=[memory.text for memory in reasons],
    )
    doing = doing or dict.fromkeys(slots, f"{HOME}: {AT_A_LOOSE_END}")
    blocks = []
    for name, (first, last) in slots.items():
        target, what, fell_back = yield from _where_and_what(me, doing[name], places)
        grounds = grounds.model_copy(update={"fallback": grounds.fallback or fell_back})
        activity = as_activity(me, what, me.briefing.town.place_of(target).name)
        blocks.append(Block(start=first, end=last, activity=activity, target=target))
    return _within_opening_hours(me, _with_each_meal_once(blocks)), grounds


def _bears_on_plans(me: Context, memory: Memory) -> bool:
    # Shown an appointment, a small model puts it at the wrong hour; code lays it over the plan.
    if not memory.worth_recalling or memory.id in me.state.about_appointments:
        return False
    if memory.is_doing_of(me.name):  # or "I was sleeping" becomes the morning's plan
        return False
    is_weighty = (memory.importance or 0) > NOTABLE and memory.kind != "inner voice"
    return is_weighty or not _is_about_others(me, memory)


def _is_about_others(me: Context, memory: Memory) -> bool:
    """Shown a passing fact about a neighbour, a small model lives the neighbour's day."""
    return any(name != me.name for name in me.briefing.roster.named_in(memory.text))


def _where_and_what(
    me: Context, said: str, offered: Mapping[str, str]
) -> Thought[tuple[str, str, bool]]:
    """The address, the activity, and whether the first is a fallback."""
    where, _, what = said.rpartition(": ")
    places = list(offered.values())
    where = offered.get(find_name(where, offered) or "", where)
    place = find_name(where, places) or (None if places[1:] else HOME)
    if place is None:  # from a server that enforces no pattern
        what = said
        chosen, _ = yield from me.ask(
            "place",
            Fields({"place": Choice(places)}),
            takes=1,
            temperature=0,
            activity=said,
            places=places,
        )
        place = chosen["place"] if chosen else None
    return me.persona.home if place in (HOME, None) else str(place), what, place is None


def _with_each_meal_once(blocks: list[Block]) -> list[Block]:
    """Of the blocks given to one meal, the timeliest keeps it. In the rest, the day goes on."""

    def hours_off(block: Block) -> float:
        usual = MEALTIMES.get(meal_in(block.activity) or "")
        if usual is None or (usual == MEALTIMES["breakfast"] and block is blocks[0]):
            return 0
        return abs((block.start - usual * HOUR + DAY // 2) % DAY - DAY // 2) / HOUR

    timeliest = {meal_in(it.activity): it for it in sorted(blocks, key=hours_off, reverse=True)}
    others = [it for it in blocks if not meal_in(it.activity)]
    kept = []
    for block in blocks:
        meal = meal_in(block.activity)
        if meal and others and (timeliest[meal] is not block or hours_off(block) > MEAL_LEEWAY):
            nearest = min(others, key=lambda it: abs(it.start - block.start))
            block = nearest.model_copy(update={"start": block.start, "end": block.end})
        kept.append(block)
    return kept


def _within_opening_hours(me: Context, blocks: list[Block]) -> list[Block]:
    """Time planned at a closed place is spent at home."""
    fitted: list[Block] = []
    for block in blocks:
        place = me.briefing.town.place_of(block.target)
        if place.hours is None or me.name in place.keyholders:
            fitted.append(block)
            continue
        changes = (
            next_occurrence(it, block.start) for it in (place.hours.opens, place.hours.closes)
        )
        edges = sorted({block.start, block.end, *(tick for tick in changes if tick < block.end)})
        for first, last in pairwise(edges):
            update: dict[str, object] = {"start": first, "end": last}
            if not place.is_open(first):
                update |= {"activity": AT_A_LOOSE_END, "target": me.persona.home}
            fitted.append(block.model_copy(update=update))
    return fitted


def _sleep(me: Context, start: int, end: int) -> Block:
    return Block(start=start, end=end, activity="sleeping", target=me.briefing.bed, kind="sleep")


def _remember_plan(me: Context, day: list[Block], grounds: Grounds) -> None:
    listed = (f"{spoken_time(it.start)} {it.activity} {me.where(it.target)}" for it in day)
    text = f"My plan for {me.calendar.weekday(day[0].start)}: {'; '.join(listed)}."
    source = Source(how="inferred", cites=grounds.memories)
    rate_as_routine(me, me.remember("plan", text, source, grounds=grounds))
