"""What a sweep found, as plain data."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from sim.models.prices import Prices, total_dollars
from sim.record.reader import RunReader
from sim.study.history import History
from sim.study.info import summarise_run
from sim.study.report.meetings import meeting_figures
from sim.study.report.opinions import opinion_figures
from sim.study.survey import answers_at_the_end
from sim.sweep import measures
from sim.sweep.experiment import Experiment
from sim.sweep.folder import Trial
from sim.sweep.intervals import estimate


def sweep_figures(
    experiment: Experiment, trials: Sequence[Trial], folder: Path, prices: Prices
) -> dict[str, Any]:
    """What `sweep --json` prints. Keys may be added, but never changed or removed."""
    names = [it.name for it in experiment.variants]
    scenarios = [it.scenario for it in reversed(experiment.variants)]
    meetings = _meeting_keys(experiment)
    runs = [_run(it, folder, prices, meetings) for it in trials]
    runs.sort(key=lambda it: names.index(it["variant"]))
    found = dict.fromkeys(name for run in runs for name in run["measures"])
    return {
        "experiment": experiment.name,
        "scenario": experiment.scenario.name,
        "status": "finished" if all(it.finished for it in trials) else "stopped",
        "seeds": list(experiment.seeds),
        "variants": [
            {"name": it.name, "model": it.choice.payee()[0], "changes": it.changes}
            for it in experiment.variants
        ],
        "facts": {name: it.fact for scenario in scenarios for name, it in scenario.facts.items()},
        "opinions": {
            name: {"opinion": it.opinion, "over_time": _over_time(name, names, runs)}
            for scenario in scenarios
            for name, it in scenario.opinions.items()
        },
        "questions": {key: question for (question, _), key in meetings.items()}
        | {f"survey.{number}": it.question for number, it in enumerate(experiment.survey, 1)},
        "measures": {measure: _compared(measure, names, runs) for measure in found},
        "runs": runs,
    }


def _meeting_keys(experiment: Experiment) -> dict[tuple[str, int], str]:
    """In any two variants, the first meeting on a question is the same meeting."""
    asked = (
        [it.meeting for it in variant.scenario.events if it.meeting]
        for variant in experiment.variants
    )
    found = dict.fromkeys(it for questions in asked for it in _numbered(questions))
    return {meeting: f"meeting.{number}" for number, meeting in enumerate(found, 1)}


def _numbered(questions: Sequence[str]) -> Iterator[tuple[str, int]]:
    return ((it, questions[:index].count(it)) for index, it in enumerate(questions))


def _run(
    trial: Trial, folder: Path, prices: Prices, keys: dict[tuple[str, int], str]
) -> dict[str, Any]:
    about: dict[str, Any] = {
        "variant": trial.variant.name,
        "seed": trial.seed,
        "model": trial.variant.choice.payee()[0],
        "status": "stopped" if trial.bill else "failed" if trial.problem else "waiting",
        "problem": trial.problem or None,
        "file": trial.path.relative_to(folder).as_posix() if trial.path.exists() else None,
        "digest": None,
        "measures": {},
    } | {"opinions": {}, "meetings": [], "answers": []}
    if not trial.finished:  # its figures would be those of a shorter run
        return about
    with RunReader(trial.path) as run:
        info = summarise_run(run) | {"dollars": total_dollars(trial.bill, {**run.prices, **prices})}
        found = dict(measures.of_facts(run, history := History(run)))
        for name, tracked in run.scenario.opinions.items():
            figures = about["opinions"][name] = opinion_figures(run, tracked)
            found.update(measures.of_an_opinion(name, figures["town"]))
        meetings = about["meetings"] = sorted(meeting_figures(history), key=lambda it: it["time"])
        for key, meeting in zip(
            _numbered([it["question"] for it in meetings]), meetings, strict=True
        ):
            found.update(measures.of_a_meeting(keys[key], meeting))
        for index, rows in enumerate(answers_at_the_end(run, trial.survey)):
            about["answers"] += rows
            found.update(measures.of_answers(f"survey.{index + 1}", trial.survey[index], rows))
    found.update(measures.of_info(info))
    return about | {"status": "finished", "digest": info["digest"], "measures": found}


def _over_time(name: str, variants: list[str], runs: list[dict[str, Any]]) -> dict[str, Any]:
    """For each variant and time, the town's mean opinion over the seeds."""
    means: dict[str, dict[str, list[float]]] = {it: defaultdict(list) for it in variants}
    for run in (it for it in runs if name in it["opinions"]):
        for point in run["opinions"][name]["town"]:
            means[run["variant"]][point["time"]].append(point["mean"])
    return {
        variant: [{"time": time} | estimate(own[time]) for time in sorted(own)]
        for variant, own in means.items()
    }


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
