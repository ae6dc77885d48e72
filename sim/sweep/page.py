"""A sweep's figures as one HTML page, in the report's style."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from sim.study.report.charts import NumberAxis
from sim.study.report.page import JINJA

IN_WORDS = {
    "knew_at_start": "Knew at the start",
    "know_at_end": "Had heard by the end",
    "heard_denial": "Heard it denied",
    "believe_at_end": "Believe it at the end",
    "agreed": "Agreed to come",
    "attended": "Came",
    "calls": "Model calls",
}
FEW_SEEDS = 5
MOST_STACKED = 5  # dots for runs with the same value


def render_sweep(figures: dict[str, Any]) -> str:
    sections: dict[tuple[str, str], dict[str, Any]] = defaultdict(dict)
    for measure, variants in figures["measures"].items():
        sections[_section_of(measure)][measure.rpartition(".")[2]] = variants
    finished = [run["variant"] for run in figures["runs"] if run["status"] == "finished"]
    fewest = min(finished.count(it["name"]) for it in figures["variants"])
    return JINJA.get_template("sweep.html").render(
        figures,
        sections=sections,
        finished=finished,
        few=fewest < FEW_SEEDS,
        label=label,
        number=number,
        interval=interval,
        is_clear=is_clear,
        the_only_value=the_only_value,
        ruler=_ruler,
        dots=_dots,
        differences=lambda variants: {name: it["difference"] for name, it in variants.items()},
        varying=[name for name, it in figures["measures"].items() if the_only_value(it) is None],
        settings=_settings,
    )


def label(measure: str) -> str:
    fact, _, key = measure.removeprefix("track.").rpartition(".")
    words = IN_WORDS.get(key, key.replace("_", " ").capitalize())
    return f"{fact.capitalize()}: {words.lower()}" if fact else words


def number(value: float, signed: bool = False) -> str:
    sign = "+" if signed and value else ""
    size = abs(value)
    decimals = 0 if size >= 100 else 1 if size >= 10 else 2 if size >= 0.1 else 4
    text = f"{value:{sign},.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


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


def _section_of(measure: str) -> tuple[str, str]:
    if measure.startswith("track."):
        return "fact", measure.removeprefix("track.").rpartition(".")[0]
    return "", "Cost" if measure in ("calls", "dollars") or "tokens" in measure else "The town"


def _ruler(estimates: list[dict[str, Any]], signed: bool) -> NumberAxis:
    values = [value for it in estimates for value in it["by_seed"].values()]
    values += [it[end] for it in estimates for end in ("low", "high") if it[end] is not None]
    # A count is never below zero, though its interval may reach there.
    return NumberAxis.around([0, *values] if signed else [max(0, it) for it in values])


def _dots(by_seed: dict[int, float]) -> Iterator[tuple[int, float, float]]:
    """Each run's seed and value, and how many places above or below the line it is drawn."""
    alike = defaultdict(list)
    for seed, value in by_seed.items():
        alike[value].append(seed)
    for value, seeds in alike.items():
        step = min(1, MOST_STACKED / len(seeds))
        for place, seed in enumerate(seeds):
            yield seed, value, round(step * (place - (len(seeds) - 1) / 2), 2)


def _settings(changes: Any, path: str = "") -> Iterator[str]:
    if isinstance(changes, dict) and (changes or not path):
        for key, value in changes.items():
            yield from _settings(value, f"{path}.{key}" if path else key)
    elif isinstance(changes, list) and not all(isinstance(it, str) for it in changes):
        yield f"{path}: {len(changes)} listed"
    else:
        text = ", ".join(changes) if isinstance(changes, list) else changes
        yield f"{path}: {text or 'none'}"
