"""Plan: sketch a day in broad blocks. The model says what and where; code does the clock."""

from collections.abc import Sequence
from itertools import pairwise

from sim.memory.stream import Memory
from sim.minds.generative.appointments import describe, upcoming
from sim.minds.generative.mentions import places_in, without_place
from sim.minds.generative.retrieve import retrieve, worth_recalling
from sim.minds.generative.summarise import summarise
from sim.minds.generative.thinker import Thinker
from sim.minds.protocol import Thought
from sim.models.shapes import Choice, Fields, Text
from sim.record.events import Block, Habits, Planned, Source
from sim.text import mentions
from sim.world.actions import Grounds
from sim.world.clock import DAY, HOUR, MINUTE, midnight, next_occurrence, parse_time, spoken_time

HOME = "home"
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
RISING_TIMES = ("7am", "6am", "8am", "5am", "9am", "10am")
BEDTIMES = ("11pm", "10pm", "9pm", "12am", "1am", "2am")


def day_plan_is_due(me: Thinker) -> bool:
    until = me.state.agenda.planned_until
    return until is None or me.now >= until - PLAN_AHEAD


def plan_day(me: Thinker) -> Thought[None]:
    wakes, sleeps = yield from _habits(me)
    until = me.state.agenda.planned_until
    if until is not None:
        yield from summarise(me)
    start = max(me.now, until or 0)
    awake_for = (sleeps - wakes) % DAY or DAY - HOUR
    rise = next_occurrence(wakes, start - awake_for + 1)
    bed = rise + awake_for

    takes = 3 * MINUTE if until is None else PLAN_AHEAD // 2
    day, grounds = yield from _sketch(me, _slots(rise, max(start, rise), bed), takes)
    night_before = [_sleep(me, start, rise)] if start < rise else []
    blocks = (*night_before, *day, _sleep(me, bed, rise + DAY))
    me.note(Planned(resident=me.name, reason="day", blocks=blocks, grounds=grounds))
    _remember_plan(me, day, grounds)


def replan(me: Thinker, because: Memory) -> Thought[None]:
    """Sketch the rest of the waking day afresh."""
    blocks = me.state.agenda.blocks
    bed = next((block.start for block in blocks if block.kind == "sleep" and block.end > me.now), 0)
    if bed <= me.now:
        return
    day, grounds = yield from _sketch(me, _slots(me.now - DAY, me.now, bed), MINUTE, [because])
    if not grounds.fallback:
        me.note(Planned(resident=me.name, reason="replan", blocks=tuple(day), grounds=grounds))
        _remember_plan(me, day, grounds)


def _habits(me: Thinker) -> Thought[tuple[int, int]]:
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
        hour = max(hour for hour in PARTS_OF_DAY if hour * HOUR <= (first + last) // 2 % DAY)
        name = "getting up" if first < rise + HOUR else PARTS_OF_DAY[hour]
        slots[f"{spoken_time(first - first % (5 * MINUTE))}, {name}"] = (first, last)
    return slots


def _sketch(
    me: Thinker, slots: dict[str, tuple[int, int]], takes: int, reasons: Sequence[Memory] = ()
) -> Thought[tuple[list[Block], Grounds]]:
    start = min(first for first, _ in slots.values())
    fixed = [it for it in upcoming(me) if it.accepted and it.start < midnight(start) + DAY]
    left_out = {it.source for it in me.state.appointments.values()} | {it.id for it in reasons}
    recalled = yield from retrieve(
        me,
        "What I have to do today, my work and my habits",
        only=lambda memory: worth_recalling(memory) and memory.id not in left_out,
    )
    summary = me.state.summary
    behind_summary = summary.grounds.memories if summary else ()
    doing, grounds = yield from me.ask(
        "plan",
        Fields(dict.fromkeys(slots, Text())),
        takes=takes,
        max_tokens=45 * len(slots),
        recalled=recalled,
        shown=[
            *reasons,
            *(me.state.memories[m] for m in (*behind_summary, *(it.source for it in fixed))),
        ],
        weekday=me.calendar.weekday(start),
        slots=list(slots),
        places=[HOME, *(place.name for place in me.state.atlas.destinations())],
        yesterday=summary.yesterday if summary else "",
        self_summary=summary.self_summary if summary else "",
        appointments=[describe(me, it) for it in fixed],
        intentions=[memory.text for memory in reasons],
    )
    doing = doing or dict.fromkeys(slots, f"{AT_A_LOOSE_END} at {HOME}")
    blocks = []
    for name, (first, last) in slots.items():
        target = yield from _place_for(me, doing[name])
        activity = without_place(doing[name], me.briefing.town.place_of(target).name)
        blocks.append(Block(start=first, end=last, activity=activity, target=target))
    return _within_opening_hours(me, blocks), grounds


def _place_for(me: Thinker, activity: str) -> Thought[str]:
    home = me.briefing.town.place_of(me.persona.home)
    places = [place.name for place in me.state.atlas.destinations()]
    if named := places_in(activity, [*places, home.name]):
        return me.persona.home if named[0] == home.name and home.private else named[0]
    if mentions(activity, HOME) or not places:
        return me.persona.home
    options = [HOME, *places, *([] if home.private else [home.name])]
    chosen, _ = yield from me.ask(
        "place",
        Fields({"place": Choice(options)}),
        takes=1,
        temperature=0,
        activity=activity,
        places=options,
    )
    return chosen["place"] if chosen and chosen["place"] != HOME else me.persona.home


def _within_opening_hours(me: Thinker, blocks: list[Block]) -> list[Block]:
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


def _sleep(me: Thinker, start: int, end: int) -> Block:
    return Block(start=start, end=end, activity="sleeping", target=me.briefing.bed, kind="sleep")


def _remember_plan(me: Thinker, day: list[Block], grounds: Grounds) -> None:
    listed = (f"{spoken_time(it.start)} {it.activity} {me.where(it.target)}" for it in day)
    text = f"My plan for {me.calendar.weekday(day[0].start)}: {'; '.join(listed)}."
    me.remember("plan", text, Source(how="inferred", cites=grounds.memories), grounds=grounds)
