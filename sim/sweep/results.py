"""What a sweep found, as plain data and as a table."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sim.models.prices import Prices, total_dollars
from sim.record.reader import RunReader
from sim.study.history import History
from sim.study.info import summarise_run
from sim.study.outputs import header_of
from sim.study.report.tracked import tracked_figures
from sim.study.spreadsheet import write_csv
from sim.sweep.experiment import Experiment
from sim.sweep.folder import Trial
from sim.sweep.intervals import estimate

OF_A_FACT = ("knew_at_start", "know_at_end", "heard_denial", "believe_at_end", "agreed", "attended")
_BEFORE, _AFTER = ("variant", "seed", "model", "status"), ("digest", "file")


def sweep_figures(
    experiment: Experiment, trials: Sequence[Trial], folder: Path, prices: Prices
) -> dict[str, Any]:
    """What `sweep --json` prints. Keys may be added, but never changed or removed."""
    names = [it.name for it in experiment.variants]
    runs = [_run(it, folder, prices) for it in trials]
    runs.sort(key=lambda it: names.index(it["variant"]))
    measures = dict.fromkeys(name for run in runs for name in run["measures"])
    return {
        "experiment": experiment.name,
        "scenario": experiment.scenario.name,
        "status": "finished" if all(it.finished for it in trials) else "stopped",
        "seeds": list(experiment.seeds),
        "variants": [
            {"name": it.name, "model": it.choice.payee()[0], "changes": it.changes}
            for it in experiment.variants
        ],
        "facts": {
            name: tracked.fact
            for variant in reversed(experiment.variants)
            for name, tracked in variant.scenario.track.items()
        },
        "measures": {measure: _compared(measure, names, runs) for measure in measures},
        "runs": runs,
    }


def _run(trial: Trial, folder: Path, prices: Prices) -> dict[str, Any]:
    about = {
        "variant": trial.variant.name,
        "seed": trial.seed,
        "model": trial.variant.choice.payee()[0],
        "status": "stopped" if trial.bill else "failed" if trial.problem else "waiting",
        "problem": trial.problem or None,
        "file": trial.path.relative_to(folder).as_posix() if trial.path.exists() else None,
        "digest": None,
        "measures": {},
    }
    if not trial.finished:  # its figures would be those of a shorter run
        return about
    with RunReader(trial.path) as run:
        info = summarise_run(run) | {"dollars": total_dollars(trial.bill, {**run.prices, **prices})}
        measures = _of_facts(run) | _of_info(info)
    return about | {"status": "finished", "digest": info["digest"], "measures": measures}


def _of_facts(run: RunReader) -> dict[str, float]:
    if not run.scenario.track:
        return {}
    history, measures = History(run), dict[str, float]()
    for name, tracked in run.scenario.track.items():
        figures = tracked_figures(run, history, tracked)
        if tracked.gathering and not figures["gathering"]["began"]:
            del figures["attended"]
        measures |= {f"track.{name}.unjudged": it} if (it := figures["unjudged"]) else {}
        known = (key for key in OF_A_FACT if figures.get(key) is not None)
        measures |= {f"track.{name}.{key}": len(figures[key]) for key in known}
    return measures


def _of_info(info: dict[str, Any]) -> dict[str, float]:
    numbers = {key: it for key, it in info.items() if type(it) in (int, float) and key != "format"}
    if info["goals"]:
        numbers["goals_achieved"] = sum(goal["status"] == "achieved" for goal in info["goals"])
    return numbers


def _compared(measure: str, names: list[str], runs: list[dict[str, Any]]) -> dict[str, Any]:
    """For each variant, its values by seed, and their differences from the first variant's."""
    values: dict[str, dict[int, float]] = {name: {} for name in names}
    for run in runs:
        if measure in run["measures"]:
            values[run["variant"]][run["seed"]] = run["measures"][measure]
    first, compared = values[names[0]], {}
    for name, own in values.items():
        paired = {seed: round(it - first[seed], 9) for seed, it in own.items() if seed in first}
        compared[name] = _summary(own) | {"difference": None if own is first else _summary(paired)}
    return compared


def _summary(by_seed: dict[int, float]) -> dict[str, Any]:
    return estimate(list(by_seed.values())) | {"by_seed": by_seed}


def as_csv(figures: dict[str, Any]) -> str:
    """One row for each run, and one column for each measure."""
    text, columns = io.StringIO(), [*_BEFORE, *figures["measures"], *_AFTER]
    write_csv(text, columns, (run | run["measures"] for run in figures["runs"]))
    return text.getvalue()


def is_sweep_table(opening: str) -> bool:
    header = tuple(header_of(opening))
    return header[: len(_BEFORE)] == _BEFORE and header[-len(_AFTER) :] == _AFTER
