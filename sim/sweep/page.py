"""A sweep's figures as one HTML page, in the report's style, and as charts."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from sim.study.report.charts import dots, number, ruler_for
from sim.study.report.drawing import Series, estimates_chart, opinion_chart
from sim.study.report.jinja import JINJA
from sim.sweep.measures import label, section_of, short_label

FEW_SEEDS = 5


def render_sweep(figures: dict[str, Any]) -> str:
    sections: dict[tuple[str, str], dict[str, Any]] = defaultdict(dict)
    for measure, variants in figures["measures"].items():
        sections[section_of(measure)][measure] = variants
    finished = [run["variant"] for run in figures["runs"] if run["status"] == "finished"]
    fewest = min(finished.count(it["name"]) for it in figures["variants"])
    return JINJA.get_template("sweep.html").render(
        figures,
        sections=sections,
        finished=finished,
        few=fewest < FEW_SEEDS,
        label=label,
        short_label=short_label,
        opinion_charts=_opinion_charts(figures),
        number=number,
        interval=interval,
        is_clear=is_clear,
        the_only_value=the_only_value,
        ruler=ruler_for,
        dots=dots,
        differences=lambda variants: {name: it["difference"] for name, it in variants.items()},
        varying=[name for name, it in figures["measures"].items() if the_only_value(it) is None],
        settings=_settings,
    )


def render_charts(figures: dict[str, Any]) -> dict[str, str]:
    """By a name for each: the tracked opinions over time, and the measures that vary."""
    charts = {f"track.{name}.over_time": it for name, it in _opinion_charts(figures).items()}
    for measure, variants in figures["measures"].items():
        if the_only_value(variants) is None and any(it["n"] for it in variants.values()):
            asked = figures["questions"].get(section_of(measure)[1])
            title = f"{asked} {short_label(measure)}" if asked else label(measure)
            charts[measure] = estimates_chart(title, variants)
    return charts


def _opinion_charts(figures: dict[str, Any]) -> dict[str, str]:
    def series(variant: str, points: list[dict[str, Any]]) -> Series:
        bounded = [(it["time"], it["low"], it["high"]) for it in points if it["low"] is not None]
        return Series(variant, [(it["time"], it["mean"]) for it in points], bounded)

    return {
        name: opinion_chart(it["opinion"], [series(*pair) for pair in it["over_time"].items()])
        for name, it in figures["opinions"].items()
        if any(it["over_time"].values())
    }


def interval(estimate: dict[str, Any], signed: bool = False) -> str:
    if estimate["low"] is None:
        return "one seed only" if estimate["n"] == 1 else f"in all {estimate['n']} seeds"
    return f"{number(estimate['low'], signed)} to {number(estimate['high'], signed)}"


def is_clear(difference: dict[str, Any]) -> bool:
    return difference["low"] is not None and not difference["low"] <= 0 <= difference["high"]


def the_only_value(variants: dict[str, Any]) -> float | None:
    """If every run has the same, there is nothing to compare."""
    values = {value for it in variants.values() for value in it["by_seed"].values()}
    return values.pop() if len(values) == 1 else None


def _settings(changes: Any, path: str = "") -> Iterator[str]:
    if isinstance(changes, dict) and (changes or not path):
        for key, value in changes.items():
            yield from _settings(value, f"{path}.{key}" if path else key)
    elif isinstance(changes, list) and not all(isinstance(it, str) for it in changes):
        yield f"{path}: {len(changes)} listed"
    else:
        text = ", ".join(changes) if isinstance(changes, list) else changes
        yield f"{path}: {text or 'none'}"
