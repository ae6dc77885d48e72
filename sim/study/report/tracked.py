"""A tracked fact: who heard it when, who believes it, who said that they knew, and who came."""

from typing import Any

from sim.record.notes import Tracing
from sim.record.reader import RunReader
from sim.scenario.events import Tracked
from sim.study.history import History
from sim.study.report.gathering import attendance
from sim.study.spread import Spread, spread_figures
from sim.text import fold


def tracked_figures(run: RunReader, history: History, tracked: Tracked) -> dict[str, Any]:
    """What has not been judged is None."""
    tracing = run.whole_tracing(tracked.fact)
    verdicts = tracing or Tracing(fact=tracked.fact, judge="")
    spread = Spread(history, verdicts)
    at_start = spread.known_by(history.first_tick)
    claimed = _claimed(run, history, tracked, spread, verdicts)
    judged = spread_figures(history, spread) | {
        "knew_at_start": [it for it in at_start if spread.learnings[it].how == "given"],
        "claimed": claimed,
        "claimed_without_memory": sorted(
            {it["resident"] for it in claimed if it["claims_to_know"] and not it["remembers"]}
        ),
    }
    figures: dict[str, Any] = {
        "fact": tracked.fact,
        "question": tracked.question,
        "judge": verdicts.judge or None,
        "gist": verdicts.gist or tracked.fact,
    }
    figures |= judged if tracing else dict.fromkeys(judged)
    if tracked.gathering:
        figures |= attendance(history, tracked.gathering, spread if tracing else None)
    return figures


def _claimed(
    run: RunReader, history: History, tracked: Tracked, spread: Spread, tracing: Tracing
) -> list[dict[str, Any]]:
    """Each resident's latest answer to the tracked question, and any telling that had no source."""
    answers = sorted(run.interviews().items(), key=lambda it: it[1].tick)
    latest = {
        it.resident: (it.resident, it.tick, it.answer, tracing.answers.get(number), number)
        for number, it in answers
        if fold(it.question) == fold(tracked.question or "") and not it.without
    }
    unsourced = (it for it in spread.roots if it.how == "unsourced")
    said = [*latest.values(), *((it.person, it.tick, it.words, "tells", None) for it in unsourced)]
    return [
        {
            "resident": name,
            "time": history.calendar.stamp(tick),
            "words": words,
            "interview": interview,
            "claims_to_know": stance and stance == "tells",
            "remembers": name in spread.known_by(tick),
        }
        for name, tick, words, stance, interview in said
    ]
