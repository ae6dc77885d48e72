"""The numbers that a sweep takes from each run, and their names in words."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any

from sim.record.reader import RunReader
from sim.study.history import History
from sim.study.questions import Item
from sim.study.report.tracked import tracked_figures

Measures = Iterator[tuple[str, float]]

OF_A_FACT = ("knew_at_start", "know_at_end", "heard_denial", "believe_at_end", "agreed", "attended")
IN_WORDS = {
    "knew_at_start": "Knew at the start",
    "know_at_end": "Had heard by the end",
    "heard_denial": "Heard it denied",
    "believe_at_end": "Believe it at the end",
    "agreed": "Agreed to come",
    "attended": "Came",
    "opinion_at_end": "Opinion at the end",
    "opinion_change": "Change of opinion",
    "calls": "Model calls",
}


def of_facts(run: RunReader, history: History) -> Measures:
    for name, tracked in run.scenario.facts.items():
        figures = tracked_figures(run, history, tracked)
        if tracked.gathering and not figures["gathering"]["began"]:
            del figures["attended"]
        if figures["unjudged"]:
            yield f"track.{name}.unjudged", figures["unjudged"]
        known = (key for key in OF_A_FACT if figures.get(key) is not None)
        yield from ((f"track.{name}.{key}", len(figures[key])) for key in known)


def of_an_opinion(name: str, town: Sequence[dict[str, Any]]) -> Measures:
    if town:
        yield f"track.{name}.opinion_at_end", town[-1]["mean"]
        yield f"track.{name}.opinion_change", round(town[-1]["mean"] - town[0]["mean"], 3)


def of_a_meeting(key: str, meeting: dict[str, Any]) -> Measures:
    """One that was never held has none."""
    if meeting["came"] is not None:
        yield f"{key}.attended", len(meeting["came"])
    yield from ((f"{key}.votes.{it}", count) for it, count in (meeting["tally"] or {}).items())


def of_answers(key: str, item: Item, rows: Sequence[dict[str, Any]]) -> Measures:
    answers = [it["answer"] for it in rows if it["answer"] is not None]
    if answers and item.scale:
        yield f"{key}.mean", round(fmean(answers), 3)
    for option in item.options if answers else ():
        yield f"{key}.share.{option}", round(answers.count(option) / len(answers), 3)
    if item.answers and len(answers) < len(rows):
        yield f"{key}.unanswered", len(rows) - len(answers)


def of_info(info: dict[str, Any]) -> Measures:
    yield from (it for it in info.items() if type(it[1]) in (int, float) and it[0] != "format")
    if info["goals"]:
        yield "goals_achieved", sum(goal["status"] == "achieved" for goal in info["goals"])


def section_of(measure: str) -> tuple[str, str]:
    """Its kind, and its name."""
    if measure.startswith("track."):
        return "track", measure.removeprefix("track.").rpartition(".")[0]
    if "." in measure:
        return "question", ".".join(measure.split(".")[:2])
    return "", "Cost" if measure in ("calls", "dollars") or "tokens" in measure else "The town"


def short_label(measure: str) -> str:
    name = section_of(measure)[1]
    key, _, option = (measure.removeprefix("track.").removeprefix(f"{name}.")).partition(".")
    if option:
        return f"{'Votes for' if key == 'votes' else 'Share who answer'} “{option}”"
    return IN_WORDS.get(key, key.replace("_", " ").capitalize())


def label(measure: str) -> str:
    (kind, name), words = section_of(measure), short_label(measure)
    name = name.replace(".", " ") if kind == "question" else name
    return f"{name.capitalize()}: {words[0].lower()}{words[1:]}" if kind else words
