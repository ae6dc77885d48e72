"""Load a scenario from a file, a bundled name or a mapping."""

import os
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

from sim.minds.catalogue import mistakes_in
from sim.scenario import load, schema


class Scenario:
    """One that has been checked, with every file that it names read in."""

    def __init__(self, checked: schema.Scenario, stem: str) -> None:
        self._checked = checked
        self._stem = stem
        self.name: str = checked.name
        self.start: datetime = checked.start
        self.end: datetime = checked.calendar.datetime_of(checked.last_tick)
        self.residents: tuple[str, ...] = tuple(it.name for it in checked.residents)
        self.places: tuple[str, ...] = tuple(checked.world.places)

    def __repr__(self) -> str:
        return f"<Scenario {self.name!r}: {len(self.residents)} residents>"


Written = str | os.PathLike[str] | Mapping[str, Any]


def load_scenario(source: Written, **changes: Any) -> Scenario:
    """A mapping has the keys of a scenario file, and so do `changes`, which replace those given."""
    if isinstance(source, Mapping):
        return Scenario(load.from_mapping({**source, **changes}, mistakes_in), "town")
    return Scenario(load.load_scenario(Path(source), mistakes_in, changes), Path(source).stem)
