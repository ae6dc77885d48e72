"""`townsfolk import`."""

from pathlib import Path
from typing import Annotated

import typer

from sim.cli.options import AsJson, writing
from sim.cli.output import messages, print_facts, print_json
from sim.cli.play import command
from sim.text import one_line


def import_(
    source: Annotated[
        Path,
        typer.Argument(metavar="PATH", help="A simulation in storage or compressed_storage."),
    ],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="DIR", help="The folder to fill. By default, NAME."),
    ] = None,
    map_: Annotated[
        Path | None,
        typer.Option("--map", metavar="DIR", help="The map's matrix folder, if it is not found."),
    ] = None,
    history: Annotated[
        Path | None,
        typer.Option(metavar="CSV", help="The first memories. By default, those beside the map."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Import a town of the original Generative Agents, and the run of a finished one."""
    from sim.exchange.smallville.importing import MAP, RUN, SCENARIO, import_folder
    from sim.scenario.build import build_town

    folder = output or Path(source.resolve().name)
    with writing(folder):
        imported = import_folder(source, folder, map_, history)
    town, residents = build_town(imported.scenario), imported.scenario.residents
    facts = {
        "scenario": str(folder / SCENARIO),
        "map": str(folder / MAP),
        "run": str(folder / RUN) if imported.has_run else None,
        "history": imported.history and str(imported.history),
        "residents": len(residents),
        "memories": sum(len(it.memories) for it in residents),
        "places": len(town.places),
        "rooms": len(town.rooms),
        "objects": len(town.things),
    }
    for note in imported.notes:
        messages.print(one_line(note), style="yellow")
    if as_json:
        print_json(facts | {"notes": imported.notes})
        return
    print_facts({name: it for name, it in facts.items() if it is not None})
    next_step = ("replay", RUN) if imported.has_run else ("run", SCENARIO)
    messages.print(f"Try next: {command(next_step[0], str(folder / next_step[1]))}")
