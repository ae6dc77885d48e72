"""Two runs side by side. Keys may be added, but never changed or removed."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import zip_longest
from typing import Any

from sim.errors import BadInput
from sim.models.prices import Prices
from sim.record.reader import RunReader
from sim.study.report.figures import report_figures
from sim.study.transcript import Narrator

FIRST_LINES = 5
FURTHEST_APART = timedelta(days=7)


def compared_figures(runs: Sequence[RunReader], prices: Prices) -> dict[str, Any]:
    starts = [run.scenario.start for run in runs]
    if max(starts) - min(starts) > FURTHEST_APART:
        raise BadInput(
            f"{runs[0].path} starts on {starts[0].date()} and {runs[1].path} on "
            f"{starts[1].date()}, so they cannot share a timeline. Report each by itself."
        )
    names = [run.path.name for run in runs]
    figures = [report_figures(run, prices) for run in runs]
    first, second = (it["track"] for it in figures)
    return {
        "files": names if len(set(names)) > 1 else [str(run.path) for run in runs],
        "parting": _parting(runs),
        "differences": {
            name: {
                key: [_but(first[name], second[name], key), _but(second[name], first[name], key)]
                for key in ("know_at_end", "believe_at_end", "agreed", "attended")
                if None not in (first[name].get(key), second[name].get(key))
            }
            for name in first
            if "fact" in first[name] and "fact" in second.get(name, ())
        },
        "runs": figures,
    }


def _but(these: dict[str, Any], those: dict[str, Any], key: str) -> list[str]:
    return [name for name in these[key] if name not in those[key]]


def _parting(runs: Sequence[RunReader]) -> dict[str, Any] | None:
    """The first event that they do not share, and what each then shows that the other does not."""
    pairs = zip_longest(*(run.entries() for run in runs))
    if (pair := next((it for it in pairs if it[0] != it[1]), None)) is None:
        return None
    told = []
    for run in runs:
        narrator, stamp = (
            Narrator(run.scenario.calendar, run.scenario.extras),
            run.scenario.calendar.stamp,
        )
        lines = filter(None, map(narrator.narrate, run.entries()))
        told.append([(stamp(it.tick), it.text) for it in lines])
    shared = set(told[0]).intersection(told[1])
    unshared = [(run, entry) for run, entry in zip(runs, pair, strict=True) if entry]
    return {
        "event": unshared[0][1].id,
        "time": min(run.scenario.calendar.stamp(entry.tick) for run, entry in unshared),
        "first_lines": [
            [{"time": time, "text": text} for time, text in own if (time, text) not in shared][
                :FIRST_LINES
            ]
            for own in told
        ],
    }
