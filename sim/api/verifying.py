"""Re-execute a run with no model, and say where it first differs from its record."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sim.api.launch import by_full_name
from sim.api.model_thread import ModelThread
from sim.engine.run import check_minds
from sim.engine.verify import first_difference, stretches_of
from sim.errors import BadInput
from sim.minds.custom.mind import Think, with_own_minds
from sim.minds.protocol import MINDS_VERSION
from sim.models.choice import ModelChoice
from sim.record.events import Entry
from sim.record.reader import RunReader
from sim.world.clock import Calendar


def verify(path: Path, minds: Mapping[str, Think] | None) -> dict[str, Any]:
    with RunReader(path) as run, ModelThread(ModelChoice(needed=False)) as thread:
        check_minds(run, own := by_full_name(minds, [it.name for it in run.scenario.thinkers]))
        if source := run.meta("imported"):
            raise BadInput(f"{path} was imported from {source}, and has no replies to verify with.")
        found = thread.finish(lambda _: first_difference(run, with_own_minds(own)))
        events, calendar = run.last_event(run.last_tick), run.scenario.calendar
        others = [it for it in stretches_of(run) if it.minds != MINDS_VERSION]
        only_checked = sum(run.last_event(it.end) - run.last_event(it.after) for it in others)
        return {
            "verified": not found,
            "digest": run.digest(),
            "events": events,
            "re_executed": events - only_checked,
            "minds": {"now": MINDS_VERSION, "earlier": others[0].minds if others else None},
            "difference": found
            and {
                "time": calendar.stamp(found.tick),
                "problem": found.problem,
                "recorded": _as_data(found.recorded, calendar),
                "redone": _as_data(found.redone, calendar),
            },
        }


def _as_data(entry: Entry | None, calendar: Calendar) -> dict[str, Any] | None:
    if entry is None:
        return None
    heading = {"id": entry.id, "time": calendar.stamp(entry.tick)}
    fields = entry.event.model_dump(mode="json", exclude_defaults=True)
    return heading | {"type": type(entry.event).__name__} | fields
