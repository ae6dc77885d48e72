"""A tracked opinion: each resident's over time, the town's, and the words behind each shift."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import fmean
from typing import Any

from sim.record.mind_events import Remembered
from sim.record.notes import Opinion
from sim.record.reader import RunReader
from sim.scenario.events import Tracked
from sim.study.opinions import SHIFT


def measured(run: RunReader, tracked: Tracked) -> list[Opinion]:
    """By time, and then by resident. What has not been asked is left out."""
    kept, names = run.opinions(tracked.opinion), [it.name for it in run.scenario.thinkers]
    return [
        kept[it, tick] for tick in run.moments_of(tracked) for it in names if (it, tick) in kept
    ]


def opinion_figures(run: RunReader, tracked: Tracked) -> dict[str, Any]:
    stamp, opinions = run.scenario.calendar.stamp, measured(run, tracked)
    by_time: dict[int, list[float]] = {}
    by_resident: dict[str, list[Opinion]] = {}
    for it in opinions:
        if it.value is not None:
            by_time.setdefault(it.tick, []).append(it.value)
            by_resident.setdefault(it.resident, []).append(it)
    shifts = [shift for own in by_resident.values() for shift in _shifts(run, own)]
    return {
        "opinion": tracked.opinion,
        "judge": opinions[-1].model if opinions else None,
        "opinions": [
            {"resident": it.resident, "time": stamp(it.tick), "value": it.value}
            | {"words": it.words, "odds": list(it.odds), "sway": it.sway}
            for it in opinions
        ],
        "town": [
            {"time": stamp(tick), "mean": round(fmean(values), 3), "residents": len(values)}
            for tick, values in by_time.items()
        ],
        "shifts": sorted(shifts, key=lambda it: it["to"]),
    }


def _shifts(run: RunReader, own: list[Opinion]) -> Iterator[dict[str, Any]]:
    stamp = run.scenario.calendar.stamp
    for was, now in pairwise(own):
        assert was.value and now.value
        if abs(change := now.value - was.value) >= SHIFT:
            causes = sorted(_causes(run, now), key=lambda it: -it["effect"] * change)
            yield {
                "resident": now.resident,
                "from": stamp(was.tick),
                "to": stamp(now.tick),
                "was": was.value,
                "now": now.value,
                "said_before": was.words,
                "says": now.words,
                "causes": causes,
                # Slight effects, and what faded from mind or came to be doubted.
                "otherwise": round(change - sum(now.effects.values()), 2) + 0.0,
            }


def _causes(run: RunReader, opinion: Opinion) -> Iterator[dict[str, Any]]:
    for entry in run.entries_by_id(opinion.effects):
        memory = entry.event
        assert isinstance(memory, Remembered)
        speaker = memory.said.speaker if memory.said else memory.read and memory.read.title
        yield {
            "memory": entry.id,
            "event": memory.source.cites[0] if speaker else entry.id,
            "time": run.scenario.calendar.stamp(entry.tick),
            "how": memory.source.how,
            "speaker": speaker,
            "words": memory.words,
            "effect": opinion.effects[entry.id],
        }
