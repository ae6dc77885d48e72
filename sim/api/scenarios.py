"""Load a scenario from a file, a bundled name or a mapping; check it; and write its map."""

import os
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from sim.api.arguments import Asking, FilePath
from sim.api.models import Model, choice_of, limits_of
from sim.errors import BadArgument, BadInput
from sim.minds.catalogue import mistakes_in, mistakes_with_no_own_tools
from sim.minds.generative.estimate import estimate_usage
from sim.models.prices import total_dollars
from sim.record.calls import Usage
from sim.scenario import load, schema
from sim.scenario.build import build_town
from sim.study.outputs import check_output, writing
from sim.world.clock import HOUR, clock_time

if TYPE_CHECKING:
    from sim.study.questions import Questions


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

    def survey(
        self,
        questions: "Questions" = "standard",
        output: FilePath | None = None,
        *,
        residents: str | Sequence[str] = (),
        **asking: Unpack[Asking],
    ) -> list[dict[str, Any]]:
        """As `Run.survey`, of the residents as they are written."""
        from sim.api.panel import survey_panel  # slow to load

        return survey_panel(self._checked, questions, output, residents, **asking)


Written = str | os.PathLike[str] | Mapping[str, Any]


def load_scenario(source: Written, **changes: Any) -> Scenario:
    """A mapping has the keys of a scenario file, and so do `changes`, which replace those given."""
    return _load(source, mistakes_in, changes)


def scenario_to_run(
    source: Scenario | Written, seed: int | None = None, has_own_tools: bool = False
) -> tuple[schema.Scenario, str]:
    """With the name that its files get."""
    if not isinstance(source, Scenario):
        source = _load(source, mistakes_in if has_own_tools else mistakes_with_no_own_tools, {})
    changes = {} if checked_seed(seed) is None else {"seed": seed}
    return source._checked.model_copy(update=changes), source._stem


def checked_seed(seed: int | None) -> int | None:
    if seed is not None and not (isinstance(seed, int) and abs(seed) < 10**18):
        raise BadArgument("seed", "a seed is a whole number, of at most 18 digits.")
    return seed


def check(scenario: Scenario | Written, *, model: Model | str = "") -> dict[str, Any]:
    """What `townsfolk check --residents --json` prints. No model is called."""
    checked, _ = scenario_to_run(scenario)
    estimate, town = _estimate(checked, model), build_town(checked)
    return {
        "scenario": checked.name,
        "start": checked.start.isoformat(),
        "simulated_hours": round(checked.duration / HOUR, 3),
        "residents": len(checked.residents),
        "extras": len(checked.extras),
        "places": len(town.places),
        "rooms": len(town.rooms),
        "objects": len(town.things),
        "events": len(checked.events),
        "map": {"width": len(town.rows[0]), "height": len(town.rows)},
        "estimate": estimate,
        "people": list(map(_as_written, checked.residents)),
    }


def write_map(
    scenario: Scenario | Written,
    output: str | os.PathLike[str] | None = None,
    *,
    seed: int | None = None,
) -> list[Path]:
    """A scenario's town as a Tiled map. Gives the files that it wrote."""
    from sim.exchange import tiled  # slow to load

    checked, stem = scenario_to_run(scenario, seed)
    if checked.world.map:
        raise BadInput(f"{scenario}: its world is a map already. Open that file in Tiled.")
    check_output(path := Path(output or f"{stem}.tmj"), ".tmj", ".tmx")
    with writing(path):
        return tiled.write_map(tiled.sketch_of(checked, build_town(checked)), path)


def _load(source: Written, mistakes: load.Check, changes: Mapping[str, Any]) -> Scenario:
    if isinstance(source, Mapping):
        return Scenario(load.from_mapping({**source, **changes}, mistakes), "town")
    return Scenario(load.load_scenario(os.fspath(source), mistakes, changes), Path(source).stem)


def _estimate(scenario: schema.Scenario, model: Model | str) -> dict[str, Any]:
    choice = choice_of(model).routed(scenario)
    bill = {(it, *choice.payee(it)): usage for it, usage in estimate_usage(scenario).items()}
    total = sum(bill.values(), Usage())
    return {
        "models": list(dict.fromkeys(name for _, name, _ in bill)),
        "calls": total.calls,
        "prompt_tokens": total.prompt_tokens,
        "completion_tokens": total.completion_tokens,
        "dollars": total_dollars(bill, limits_of(model, choice).all_prices),
    }


def _as_written(persona: schema.Persona) -> dict[str, Any]:
    """With the keys and the values of a persona file."""
    hours = {"wakes": persona.wakes, "sleeps": persona.sleeps}
    lines = [f"{clock_time(it.at)} {it.activity} at {it.place}" for it in persona.schedule]
    return (
        {"name": persona.name}
        | persona.model_dump(by_alias=True)
        | {key: clock_time(time) for key, time in hours.items() if time is not None}
        | {"schedule": lines}
    )
