"""`townsfolk map`."""

from pathlib import Path
from typing import Annotated

import typer

from sim.cli.check import load_checked
from sim.cli.options import AsJson, ScenarioName, Seed, check_output, writing
from sim.cli.output import messages, print_json, results
from sim.errors import BadInput
from sim.text import one_line


def map_(
    name: ScenarioName,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="MAP", help="A .tmj or .tmx file. By default, NAME.tmj."
        ),
    ] = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Write a scenario's town as a Tiled map with its tilesets, to edit and load again."""
    from sim.exchange.tiled import sketch_of, write_map
    from sim.scenario.build import build_town

    scenario = load_checked(name)
    if scenario.world.map:
        raise BadInput(f"{name}: its world is a map already. Open that file in Tiled.")
    check_output(path := output or Path(f"{Path(name).stem}.tmj"), ".tmj", ".tmx")
    town = build_town(scenario if seed is None else scenario.model_copy(update={"seed": seed}))
    with writing(path):
        files = write_map(sketch_of(scenario, town), path)
    if as_json:
        print_json({"map": str(path), "files": list(map(str, files))})
        return
    for file in files:
        results.print(one_line(str(file)))
    messages.print(one_line(f"To use it, write this in the scenario: world: {path.name}"))
