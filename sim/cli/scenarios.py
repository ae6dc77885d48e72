"""`townsfolk new`, `check`, `map` and `import`."""

from pathlib import Path
from typing import Annotated, Any

import typer

import sim
from sim.cli.options import AsJson, ModelFlags, PriceList, ScenarioName, Seed, option, output_option
from sim.cli.output import messages, print_facts, print_json, print_paths, results, warn
from sim.cli.shell import command
from sim.text import one_line


def new(
    name: Annotated[str, typer.Argument(help="The scenario to write: NAME.yaml.")],
    about: Annotated[
        str | None, option("Have the model draft it: 'a ski village in a storm'.", "TEXT")
    ] = None,
    residents: Annotated[int, option("How many, with --about: 2 to 25.", "N")] = 5,
    seed: Seed = None,
    as_json: AsJson = False,
    *,
    flags: ModelFlags,
) -> None:
    """Write a scenario to start from: a commented example, or a model's draft of your idea."""
    from sim.api.authoring import SCHEMA

    model = flags.as_model()
    path = sim.new_scenario(name, about=about, residents=residents, seed=seed, model=model)
    if as_json:
        print_json({"scenario": str(path), "schema": str(path.with_name(SCHEMA))})
        return
    print_paths(path)
    messages.print(f"Edit it, then: {command('run', str(path), '--watch')}")


def check(
    name: ScenarioName,
    price: PriceList = None,
    list_residents: Annotated[
        bool, option("List everyone, with those who were generated.", None, "--residents")
    ] = False,
    as_json: AsJson = False,
    *,
    flags: ModelFlags,
) -> None:
    """Find the mistakes in a scenario, and estimate what it will cost. No model is called."""
    from sim.world.clock import HOUR, span_text  # slow to load

    found = sim.check(name, model=flags.as_model(price))
    people = found["people"] if list_residents else found.pop("people")
    if as_json:
        print_json(found)
        return
    for it in people if list_residents else ():
        age = "" if it["age"] is None else f", {it['age']}"
        results.print(f"{it['name']}{age}, of {it['home']} ({it['mind']}). {it['about']}".strip())
    named = ", ".join(it["name"] for it in people[:12])
    lasts = span_text(round(found["simulated_hours"] * HOUR))
    extras = f"{found['extras']} of them follow a routine, with no model"
    print_facts(
        {
            "scenario": f"{found['scenario']}: no mistakes found",
            "runs": f"from {found['start'][:16].replace('T', ' ')} for {lasts}",
            "residents": f"{len(people)}: {named}{', ... (see --residents)' * (len(people) > 12)}",
            **({"extras": extras} if found["extras"] else {}),
            "town": "{places} places, {rooms} rooms, {objects} objects".format(**found),
            "map": "{width} x {height} tiles".format(**found["map"]),
            "events": found["events"],
            **_in_words(found["estimate"]),
        }
    )


def _in_words(estimate: dict[str, Any]) -> dict[str, str]:
    from sim.models.prices import money

    if not estimate["calls"]:
        return {"estimate": "no model calls"}
    calls, tokens = estimate["calls"], estimate["prompt_tokens"] + estimate["completion_tokens"]
    calls, tokens = (round(count, 2 - len(str(count))) for count in (calls, tokens))
    dollars, models = estimate["dollars"], " and ".join(estimate["models"])
    if dollars is None:
        cost = f"unknown on {models}: give --price IN,OUT"
    else:
        cost = f"{f'about {money(dollars)}' if dollars else 'nothing'} on {models}"
    return {
        "estimate": f"about {calls:,} calls and {tokens:,} tokens, or from half to twice that",
        "cost": cost,
    }


def map_(
    name: ScenarioName,
    output: Annotated[
        Path | None, output_option("MAP", "A .tmj or .tmx file. By default, NAME.tmj.")
    ] = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Write a scenario's town as a Tiled map with its tilesets, to edit and load again."""
    files = sim.write_map(name, output, seed=seed)
    path = files[0]
    if as_json:
        print_json({"map": str(path), "files": list(map(str, files))})
        return
    print_paths(*files)
    messages.print(one_line(f"To use it, write this in the scenario: world: {path.name}"))


def import_(
    source: Annotated[
        Path, typer.Argument(metavar="PATH", help="A file or folder of personas, or a simulation.")
    ],
    output: Annotated[
        Path | None, output_option("DIR", "The folder to fill. By default, NAME.")
    ] = None,
    map_: Annotated[
        Path | None, option("The map's matrix folder, if it is not found.", "DIR", "--map")
    ] = None,
    history: Annotated[
        Path | None, option("The first memories. By default, those beside the map.", "CSV")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Import another tool's personas, or a town or run of the original Generative Agents."""
    facts = sim.import_town(source, output, map=map_, history=history)
    warn(*facts["notes"])
    if as_json:
        print_json(facts)
        return
    print_facts({name: it for name, it in facts.items() if it is not None and name != "notes"})
    next_step = ("replay", facts["run"]) if facts["run"] else ("run", facts["scenario"])
    messages.print(f"Try next: {command(*next_step)}")
