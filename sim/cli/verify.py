"""`townsfolk verify`."""

from typing import TYPE_CHECKING, Any

import typer

from sim.cli.options import AsJson, RunPath
from sim.cli.output import print_facts, print_json
from sim.errors import BadInput

if TYPE_CHECKING:
    from sim.record.events import Entry
    from sim.world.clock import Calendar


def verify(path: RunPath, as_json: AsJson = False) -> None:
    """Re-execute a run from its recorded replies, with no model, and check every event."""
    import asyncio
    import json

    from sim.engine.run import check_minds
    from sim.engine.verify import first_difference, stretches_of
    from sim.minds.protocol import MINDS_VERSION
    from sim.record.reader import RunReader

    with RunReader(path) as run:
        check_minds(run)
        if source := run.meta("imported"):
            raise BadInput(f"{path} was imported from {source}, and has no replies to verify with.")
        found, calendar = asyncio.run(first_difference(run)), run.scenario.calendar
        digest, events = run.digest(), run.last_event(run.last_tick)
        others = [it for it in stretches_of(run) if it.minds != MINDS_VERSION]
        only_checked = sum(run.last_event(it.end) - run.last_event(it.after) for it in others)
    difference = found and {
        "time": calendar.stamp(found.tick),
        "problem": found.problem,
        "recorded": _as_data(found.recorded, calendar),
        "redone": _as_data(found.redone, calendar),
    }
    if as_json:
        result = {"verified": not found, "digest": digest, "events": events}
        print_json(result | {"re_executed": events - only_checked, "difference": difference})
    elif difference:
        sides = {
            side: json.dumps(difference[side], ensure_ascii=False)
            for side in ("recorded", "redone")
            if difference[side]
        }
        where = f"{difference['time']}: {difference['problem']}".replace("T", " ", 1)
        cause = "the file was changed"
        print_facts({"first difference": where, **sides, "so": cause})
    elif others:
        redone = {"verified": f"the other {events - only_checked:,} events come out as recorded"}
        print_facts(
            {
                "not re-executed": f"{only_checked:,} events, which minds of version "
                f"{others[0].minds} made. These are of version {MINDS_VERSION}",
                "checked": "they are whole and in order, what they cite is on record, each line "
                "is remembered as spoken, and they lead to the stored states of the world",
                "not checked": "that they follow from the model's replies",
                **(redone if events > only_checked else {}),
                "digest": digest,
            }
        )
    else:
        print_facts({"verified": f"all {events:,} events come out as recorded", "digest": digest})
    if found:
        raise typer.Exit(1)


def _as_data(entry: "Entry | None", calendar: "Calendar") -> dict[str, Any] | None:
    if entry is None:
        return None
    heading = {"id": entry.id, "time": calendar.stamp(entry.tick)}
    fields = entry.event.model_dump(mode="json", exclude_defaults=True)
    return heading | {"type": type(entry.event).__name__} | fields
