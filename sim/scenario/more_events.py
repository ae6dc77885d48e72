"""Read events to add to a run from some moment on, written as a scenario's `events` are."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from sim.errors import BadInput
from sim.scenario.document import Document, Location
from sim.scenario.events import ScriptedEvent
from sim.scenario.mistakes import report
from sim.scenario.references import Resolver
from sim.scenario.schema import Scenario
from sim.text import key_name
from sim.world.clock import DAY, clock_time, parse_moment


def load_events(
    source: str | PathLike[str] | Sequence[Mapping[str, Any]],
    scenario: Scenario,
    first: int,
    last: int,
) -> list[ScriptedEvent]:
    """A bare time is its first occurrence from `first` on, and with none an event is at `first`."""
    document = Document()
    if isinstance(source, str | PathLike):
        written = document.read(path := Path(source))
    else:
        written = document.take(source, str(path := Path("events")))
    section: Location = ()
    if isinstance(written, dict) and [key_name(key) for key in written] == ["events"]:
        (written,), section = written.values(), ("events",)
    if not (written and isinstance(written, list)):
        raise BadInput(f"{path}: write a list of events, each on a line that starts with '- '.")
    resolver, events = Resolver(scenario, document), []
    for index, item in enumerate(written):
        at = (*section, index)
        try:
            if isinstance(item, dict):
                item = {"at": _moment(first)} | {key: it for key, it in item.items() if it}
            event = resolver.named_in(ScriptedEvent.model_validate(item), at)
            tick = parse_moment(event.at, scenario.calendar, first)
            told = parse_moment(event.announced or _moment(first), scenario.calendar, first)
        except ValidationError as error:
            report(error, document, at=at)
        except ValueError as error:
            document.complain((*at, "at"), str(error))
        else:
            if not (first <= tick < last and first <= told):
                span = f"{_moment(first)} to {_moment(last)}"
                remedy = "Move the event, or change --at or --for."
                document.complain((*at, "at"), f"'{event.at}' is outside {span}. {remedy}")
            moments = {"at": _moment(tick), "announced": event.meeting and _moment(told)}
            events.append(event.model_copy(update=moments))
            resolver.check_meeting(events[-1], at)
    document.raise_mistakes()
    return events


def _moment(tick: int) -> str:
    return f"day {tick // DAY + 1} {clock_time(tick)}"
