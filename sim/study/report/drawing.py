"""Charts as SVG that stands alone: in a page it takes the page's ink, and in a file it is black."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from markupsafe import Markup

from sim.study.report.charts import Axis, dots, number, ruler_for
from sim.study.report.jinja import JINJA

# Okabe and Ito's, which those who are colour-blind can tell apart. Dashes do so in print.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
DASHES = ("", "7 3", "2 3", "7 3 2 3")
MOST_NAMED = 12  # lines
TOP, HEIGHT, LEFT, WIDTH, LINE = 44, 220, 110, 380, 13
AGREEMENT = {1: "strongly disagree", 2: "disagree", 3: "undecided", 4: "agree", 5: "strongly agree"}
OPENING = '<svg xmlns="http://www.w3.org/2000/svg" class="townsfolk-chart"'


@dataclass(frozen=True)
class Series:
    name: str
    points: Sequence[tuple[str, float]]  # a time, and a value
    intervals: Sequence[tuple[str, float, float]] = ()
    is_mean: bool = False


def opinion_chart(
    title: str, series: Sequence[Series], marks: Sequence[tuple[str, str]] = ()
) -> Markup:
    """`marks` are the times and names of what was made to happen."""
    times = [datetime.fromisoformat(time) for it in series for time, _ in it.points]
    axis = Axis(min(times), max(times))

    def x(time: str | datetime) -> float:
        return round(LEFT + WIDTH * axis.share(time) / 100, 1)

    def y(value: float) -> float:
        return round(TOP + HEIGHT * (5 - min(5, max(1, value))) / 4, 1)

    lines: list[dict[str, Any]] = []
    for index, it in enumerate(it for it in series if it.points):
        is_named = it.is_mean or len(series) <= MOST_NAMED + 1
        turn, hue = divmod(index, len(COLOURS))
        lines.append(
            {
                "name": it.name,
                "is_named": is_named,
                "is_mean": it.is_mean,
                "colour": "currentColor" if it.is_mean else COLOURS[hue] if is_named else "#999",
                "dash": DASHES[(hue + turn) % len(DASHES)] * (is_named and not it.is_mean),
                "points": [(x(time), y(value)) for time, value in it.points],
                "intervals": [
                    (x(time) + 3 * index, y(low), y(high)) for time, low, high in it.intervals
                ],
            }
        )
    named = sorted((it for it in lines if it["is_named"]), key=lambda it: it["points"][-1][1])
    chart = JINJA.get_template("lines.svg").render(
        title=title,
        lines=lines,
        labels=zip(named, _spread([it["points"][-1][1] for it in named]), strict=True),
        levels=[(y(value), f"{words} {value}") for value, words in AGREEMENT.items()],
        times=[(x(it), axis.label(it)) for it in axis.marks()],
        marks=[(x(time), name) for time, name in marks],
        box=(LEFT, TOP, LEFT + WIDTH, TOP + HEIGHT),
    )
    return Markup(chart)


def estimates_chart(title: str, estimates: dict[str, dict[str, Any]]) -> Markup:
    """Each variant's runs, their mean and its interval."""
    rows = {name: it for name, it in estimates.items() if it["n"]}
    axis = ruler_for(list(rows.values()), signed=False)
    chart = JINJA.get_template("estimates.svg").render(
        title=title,
        rows=rows,
        x=lambda value: round(170 + 3.2 * axis.share(value), 1),
        marks=axis.marks(),
        dots=dots,
        number=number,
    )
    return Markup(chart)


def is_our_chart(opening: str) -> bool:
    return opening.startswith(OPENING)


def _spread(heights: list[float]) -> list[float]:
    """Ascending, and moved just enough to stand a line apart."""
    for index in range(1, len(heights)):
        heights[index] = max(heights[index], heights[index - 1] + LINE)
    for index in reversed(range(len(heights))):
        heights[index] = min(heights[index], TOP + HEIGHT - LINE * (len(heights) - 1 - index))
    return heights
