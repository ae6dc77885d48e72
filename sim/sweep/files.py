"""What a sweep writes beside its runs: a page, tidy tables and charts."""

import io
import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from sim.record.files import write_whole
from sim.study import survey
from sim.study.outputs import check_is_ours, header_of, is_our_page, our_table
from sim.study.report.drawing import is_our_chart
from sim.study.spreadsheet import ENCODING, write_csv
from sim.sweep.page import render_charts, render_sweep

Rows = Iterator[dict[str, Any]]

TABLE, PAGE, CHARTS = "sweep.csv", "sweep.html", "charts"
_BEFORE, _AFTER = ("variant", "seed", "model", "status"), ("digest", "file")


def _estimates(figures: dict[str, Any]) -> Rows:
    for measure, variants in figures["measures"].items():
        for variant, it in variants.items():
            for kind, estimate in (("mean", it), ("difference", it["difference"])):
                named = {"measure": measure, "variant": variant, "kind": kind}
                yield from [named | estimate] if estimate else []
    for name, opinion in figures["opinions"].items():
        for variant, points in opinion["over_time"].items():
            named = {"measure": f"track.{name}.over_time", "variant": variant, "kind": "mean"}
            yield from (named | it for it in points)


def _opinions(figures: dict[str, Any]) -> Rows:
    for run in figures["runs"]:
        for name, opinion in run["opinions"].items():
            yield from (run | {"opinion": name} | it for it in opinion["opinions"])


def _ballots(figures: dict[str, Any]) -> Rows:
    for run in figures["runs"]:
        yield from (run | meeting | it for meeting in run["meetings"] for it in meeting["ballots"])


def _answers(figures: dict[str, Any]) -> Rows:
    return (run | survey.flattened(it) for run in figures["runs"] for it in run["answers"])


TIDY = {
    "estimates.csv": (
        ["measure", "variant", "kind", "time", "n", "mean", "low", "high"],
        _estimates,
    ),
    "opinions.csv": (
        ["variant", "seed", "opinion", "resident", "time", "value", "words", "odds", "sway"],
        _opinions,
    ),
    "ballots.csv": (
        ["variant", "seed", "question", "time", "resident", "choice", "odds", "reason"],
        _ballots,
    ),
    "answers.csv": (["variant", "seed", *survey.COLUMNS], _answers),
}


def check_nothing_is_lost(folder: Path) -> None:
    check_is_ours(folder / TABLE, _is_sweep_table)
    check_is_ours(folder / PAGE, is_our_page)
    for name, (columns, _) in TIDY.items():
        check_is_ours(folder / name, our_table(columns))


def write_results(folder: Path, figures: dict[str, Any]) -> None:
    by_run = [run | run["measures"] for run in figures["runs"]]
    _write_table(folder / TABLE, [*_BEFORE, *figures["measures"], *_AFTER], by_run)
    write_whole(folder / PAGE, render_sweep(figures).encode(errors="replace"))
    for name, (columns, read) in TIDY.items():
        if (rows := list(read(figures))) or (folder / name).exists():
            _write_table(folder / name, columns, rows)
    for old in (folder / CHARTS).glob("*.svg"):  # it may be of a measure that no longer varies
        if is_our_chart(old.read_text("utf-8", "replace")):
            old.unlink()
    for name, chart in render_charts(figures).items():
        (folder / CHARTS).mkdir(exist_ok=True)
        stem = re.sub(r"\W+", "-", name).strip("-")[:60]
        paths = (folder / CHARTS / f"{stem}{f'-{it}' * (it > 1)}.svg" for it in count(1))
        write_whole(next(it for it in paths if not it.exists()), chart.encode(errors="replace"))


def _is_sweep_table(opening: str) -> bool:
    header = tuple(header_of(opening))
    return header[: len(_BEFORE)] == _BEFORE and header[-len(_AFTER) :] == _AFTER


def _write_table(path: Path, columns: Sequence[str], rows: Sequence[dict[str, Any]]) -> None:
    write_csv(text := io.StringIO(), columns, rows)
    write_whole(path, text.getvalue().encode(ENCODING, errors="replace"))
