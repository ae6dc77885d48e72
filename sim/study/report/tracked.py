"""A tracked fact: who knew it when, who said that they did, and who came."""

import re
from collections.abc import Iterable
from typing import Any

from sim.record.notes import Interview
from sim.scenario.schema import Tracked
from sim.study.history import History
from sim.study.report.gathering import attendance
from sim.study.spread import Spread, as_tree, trace
from sim.text import fold


def tracked_figures(
    history: History, tracked: Tracked, interviews: Iterable[Interview]
) -> dict[str, Any]:
    spread, stamp = trace(history, tracked.fact), history.calendar.stamp
    knowing = spread.known_by(history.last_tick)
    at_start = [
        name
        for name in spread.known_by(history.first_tick)
        if spread.learnings[name].how == "given"
    ]
    claimed = _claimed(history, tracked, spread, interviews)
    figures = {
        "fact": tracked.fact,
        "question": tracked.question,
        "knew_at_start": at_start,
        "know_at_end": knowing,
        "curve": [
            {"time": stamp(spread.knows_since[name]), "resident": name, "knowing": count}
            for count, name in enumerate(knowing, 1)
        ],
        "spread": [as_tree(history, root) for root in spread.roots],
        "claimed": claimed,
        "claimed_without_memory": sorted(
            {it["resident"] for it in claimed if it["claims_to_know"] and not it["remembers"]}
        ),
    }
    return figures | (attendance(history, tracked.gathering, spread) if tracked.gathering else {})


def _claimed(
    history: History, tracked: Tracked, spread: Spread, interviews: Iterable[Interview]
) -> list[dict[str, Any]]:
    """Each resident's latest answer to the tracked question, and any telling that had no source."""
    asked = (it for it in interviews if fold(it.question) == fold(tracked.question or ""))
    latest = {it.resident: it for it in sorted(asked, key=lambda it: it.tick) if not it.without}
    said = [
        (it.resident, it.tick, it.answer, it.knows and not re.match(r"No\b", it.answer))
        for it in latest.values()
    ]
    said += [(it.person, it.tick, it.words, True) for it in spread.roots if it.how == "unsourced"]
    return [
        {
            "resident": name,
            "time": history.calendar.stamp(tick),
            "words": words,
            "claims_to_know": claims,
            "remembers": name in spread.known_by(tick),
        }
        for name, tick, words, claims in said
    ]
