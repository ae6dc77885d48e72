"""A run's headline figures."""

from collections import defaultdict
from dataclasses import asdict
from typing import Any

from sim.models.prices import total_dollars
from sim.record import events, mind_events
from sim.record.calls import Usage
from sim.record.reader import RunReader
from sim.study.goals import goal_figures
from sim.study.troubles import troubles
from sim.world.clock import HOUR


def summarise_run(run: RunReader) -> dict[str, Any]:
    """What `info --json` prints. Keys may be added, but never changed or removed."""
    bill, fork = run.usage(), run.amendments.fork
    by_purpose: dict[str, Usage] = defaultdict(Usage)
    for (purpose, *_), used in bill.items():
        by_purpose[purpose] += used
    usage = by_purpose.values()
    memories = run.tally(mind_events.Remembered, "kind")
    return {
        "format": run.format,
        "scenario": run.scenario.name,
        "status": run.meta("status"),
        "digest": run.digest(),
        "model": run.meta("model"),
        "embedder": run.meta("embedder"),
        "residents": len(run.scenario.residents),
        "simulated_hours": round((run.last_tick - run.scenario.first_tick) / HOUR, 3),
        "calls": sum(it.calls for it in usage),
        "prompt_tokens": sum(it.prompt_tokens for it in usage),
        "completion_tokens": sum(it.completion_tokens for it in usage),
        "cached_tokens": sum(it.cached_tokens for it in usage),
        "tokens_estimated": any(it.estimated for it in usage),
        "fallbacks": run.tally(mind_events.FellBack, "purpose").total(),
        "unasked": [it for it in run.unjudged() if it in run.scenario.opinions],
        "troubles": troubles(run),
        "memories": memories.total(),
        "conversations": len(run.tally(events.Spoke, "conversation")),
        "reflections": memories["reflection"],
        "goals": goal_figures(run),
        "by_purpose": {purpose: asdict(it) for purpose, it in by_purpose.items()},
        "models": sorted({model for _, model, _ in bill}),
        "dollars": total_dollars(bill, run.prices),
        "fork": fork
        and {
            "at": run.scenario.calendar.stamp(fork.tick),
            "parent": fork.parent,
            "inherited_calls": sum(it.calls for it in run.usage(inherited=True).values()),
        },
    }
