"""Where each mark of the report's charts goes. The templates draw them."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import chain, repeat
from typing import Any, NamedTuple

MOST_LABELS = 8
MOST_STEPS = 4  # of a ruler, before its ends are rounded
# Paul Tol's light scheme, which takes black lettering and suits the colour-blind.
PLACE_COLOURS = ("#77aadd", "#ee8866", "#eedd88", "#44bb99", "#ffaabb", "#99ddff", "#aaaa00")
OTHER_PLACE, HOME = "#b8a9d9", "#d9d6d0"
MOST_STACKED = 5  # dots for runs with the same value
STEPS = (1, 5, 15, 30, 60, 120, 180, 360, 720, 1440, 10080, 43200, 86400)  # minutes


@dataclass(frozen=True)
class Axis:
    start: datetime
    end: datetime

    def share(self, time: str | datetime) -> float:
        """How far along a moment is, from 0 to 100."""
        moment = datetime.fromisoformat(time) if isinstance(time, str) else time
        whole = max(self.end - self.start, timedelta(minutes=1))
        return round(100 * min(1, max(0, (moment - self.start) / whole)), 3)

    def label(self, time: str | datetime) -> str:
        moment = datetime.fromisoformat(time) if isinstance(time, str) else time
        return f"{moment:%H:%M}" if self.start.date() == self.end.date() else f"{moment:%a %H:%M}"

    def marks(self) -> Iterator[datetime]:
        steps = (timedelta(minutes=it) for it in STEPS)
        step = next(it for it in steps if it * MOST_LABELS >= self.end - self.start)
        mark = self.start.replace(hour=0, minute=0)
        mark += step * math.ceil((self.start - mark) / step)
        while mark <= self.end:
            yield mark
            mark += step

    def days(self) -> Iterator["Axis"]:
        """The whole if it is a day or less, and else each day of it."""
        start = self.start
        while self.end - self.start > timedelta(days=1) and start < self.end:
            first = start.replace(hour=0, minute=0)
            yield Axis(first, start := first + timedelta(days=1))
        if start == self.start:
            yield self


@dataclass(frozen=True)
class NumberAxis:
    """An axis of numbers, which starts and ends on a round one."""

    first: int  # in steps
    last: int
    step: float

    @classmethod
    def around(cls, values: Sequence[float]) -> "NumberAxis":
        low, high = min(values), max(values)
        least = ((high - low) or abs(high) or MOST_STEPS) / MOST_STEPS
        power = 10.0 ** math.floor(math.log10(least))
        step = next(it * power for it in (1, 2, 5, 10) if it * power >= least)
        first, last = math.floor(low / step), math.ceil(high / step)
        return cls(first, last, step) if first < last else cls(first - 1, last + 1, step)

    def share(self, value: float) -> float:
        """How far along a value is, from 0 to 100."""
        along = (value / self.step - self.first) / (self.last - self.first)
        return round(100 * min(1, max(0, along)), 3)

    def marks(self) -> list[float]:
        return [it * self.step for it in range(self.first, self.last + 1)]


def number(value: float, signed: bool = False) -> str:
    sign = "+" if signed and value else ""
    size = abs(value)
    decimals = 0 if size >= 100 else 1 if size >= 10 else 2 if size >= 0.1 else 4
    text = f"{value:{sign},.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def ruler_for(estimates: list[dict[str, Any]], signed: bool) -> NumberAxis:
    values = [value for it in estimates for value in it["by_seed"].values()]
    values += [it[end] for it in estimates for end in ("low", "high") if it[end] is not None]
    # A count is never below zero, though its interval may reach there.
    floor = (
        0 if all(value >= 0 for it in estimates for value in it["by_seed"].values()) else -math.inf
    )
    return NumberAxis.around([0, *values] if signed else [max(floor, it) for it in values])


def dots(by_seed: dict[int, float]) -> Iterator[tuple[int, float, float]]:
    """Each run's seed and value, and how many places above or below the line it is drawn."""
    alike = defaultdict(list)
    for seed, value in by_seed.items():
        alike[value].append(seed)
    for value, seeds in alike.items():
        step = min(1, MOST_STACKED / len(seeds))
        for place, seed in enumerate(seeds):
            yield seed, value, round(step * (place - (len(seeds) - 1) / 2), 2)


def steps(curve: Sequence[dict[str, Any]], axis: Axis, residents: int, end: str = "") -> str:
    """The outline of who knew when, as an SVG path in a box of 100 by 100."""
    rises = (
        f"H{axis.share(it['time'])} V{100 - 100 * it['knowing'] / residents:.2f}" for it in curve
    )
    return f"M0,100 {' '.join(rises)} H{axis.share(end) if end else 100}"


def ring(names: Sequence[str], radius: float) -> dict[str, tuple[float, float]]:
    angles = (math.tau * (number / len(names) - 0.25) for number in range(len(names)))
    return {
        name: (round(radius * math.cos(angle), 1), round(radius * math.sin(angle), 1))
        for name, angle in zip(names, angles, strict=True)
    }


class Key(NamedTuple):
    colour: str
    number: int | None  # a home has none


def keys(places: Sequence[str], homes: Collection[str]) -> dict[str, Key]:
    """The most visited places get the few colours that can be told apart, and all get a number."""
    public = [it for it in places if it not in homes]
    colours = chain(PLACE_COLOURS, repeat(OTHER_PLACE))
    numbered = {it: Key(next(colours), number) for number, it in enumerate(public, 1)}
    return numbered | {it: Key(HOME, None) for it in places if it in homes}
