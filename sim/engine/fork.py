"""Branch a run: the same past, at no cost, and then its own future."""

import json
from collections.abc import Sequence
from pathlib import Path

from sim.engine.run import describe
from sim.models.connect import Models
from sim.record.amendments import Amendments, Fork
from sim.record.reader import RunReader
from sim.record.writer import create_branch
from sim.scenario.events import ScriptedEvent
from sim.scenario.schema import Scenario


def forked_scenario(
    scenario: Scenario, tick: int, added: Sequence[ScriptedEvent], drop: bool, seed: int | None
) -> Scenario:
    """With `drop`, the scenario's own events from that tick on do not happen.

    A meeting that was announced before then stays announced, and is not held.
    """
    kept = [
        it.model_copy(update={"held": False}) if drop and scenario.tick_of(it.at) >= tick else it
        for it in scenario.events
        if not drop or scenario.first_sign_of(it) < tick
    ]
    changes = {"events": (*kept, *added), "seed": scenario.seed if seed is None else seed}
    return scenario.model_copy(update=changes)


def fork_run(parent: RunReader, path: Path, tick: int, scenario: Scenario, models: Models) -> None:
    """`tick` is the first that is the fork's own."""
    seeds = (*parent.amendments.seeds, (tick, parent.scenario.seed))
    amendments = Amendments(
        seeds=tuple((min(end, tick), seed) for end, seed in seeds),
        ends=parent.amendments.ends,
        restarts=tuple(it for it in parent.amendments.restarts if it.tick < tick),
        fork=Fork(tick=tick, parent=parent.digest()),
    )
    meta = describe(scenario, parent.town, models) | {"course": amendments.model_dump_json()}
    meta["sources"] = json.dumps(parent.sources)
    if tick > scenario.first_tick:  # its past is the work of the parent's minds
        meta["minds"] = str(parent.minds)
    meta |= {key: it for key in ("imported", "own_minds", "own_tools") if (it := parent.meta(key))}
    create_branch(path, meta, parent, tick - 1)
