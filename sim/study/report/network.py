"""Who is acquainted with whom, at the start and at the end."""

from collections import Counter
from typing import Any

from sim.record import events
from sim.study.history import History

Pair = tuple[str, str]


def network_figures(history: History) -> dict[str, Any]:
    at_start, talks = _acquainted_at_start(history), _talks(history)
    pairs = sorted(at_start | set(talks))
    possible = len(history.personas) * (len(history.personas) - 1) // 2
    return {
        "density_at_start": round(len(at_start) / possible, 3) if possible else 0.0,
        "density_at_end": round(len(pairs) / possible, 3) if possible else 0.0,
        "pairs": [
            {"between": list(pair), "at_start": pair in at_start, "conversations": talks[pair]}
            for pair in pairs
        ],
    }


def _acquainted_at_start(history: History) -> set[Pair]:
    roster, names = history.roster, history.personas.keys()
    return {_pair(name, it) for name in names for it in roster.acquaintances(name) & names}


def _talks(history: History) -> Counter[Pair]:
    spoken = (it for _, it in history.all(events.Spoke))
    talks = dict.fromkeys(
        (it.conversation, _pair(it.resident, to)) for it in spoken for to in it.audience
    )
    return Counter(pair for _, pair in talks if set(pair) <= history.personas.keys())


def _pair(one: str, other: str) -> Pair:
    return min(one, other), max(one, other)
