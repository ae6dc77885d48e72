"""Begin a scenario: from the example, from a model's draft, or from another program's town."""

import os
from pathlib import Path
from typing import Any

import yaml

from sim import authoring
from sim.api.arguments import FilePath
from sim.api.models import Model, choice_of
from sim.api.scenarios import checked_seed
from sim.errors import BadArgument, BadInput
from sim.record.files import check_folder_exists
from sim.scenario.build import build_town
from sim.scenario.bundled import DATA
from sim.scenario.load import from_mapping
from sim.study.outputs import writing
from sim.text import one_line

SCHEMA = "scenario.schema.json"
LONGEST_ABOUT = 500
MOST_DRAFTED = 25


def new_scenario(
    name: FilePath,
    *,
    about: str | None = None,
    residents: int = 5,
    seed: int | None = None,
    model: Model | str = "",
) -> Path:
    """A commented example or, with `about`, a model's draft. An editor's schema goes beside it."""
    name, seed = os.fspath(name), checked_seed(seed) or 0
    path = Path(name if name.lower().endswith((".yaml", ".yml")) else f"{name}.yaml")
    if not one_line(path.name.rpartition(".")[0]):
        raise BadInput("Give the scenario a name, such as 'my-town'.")
    check_folder_exists(path)
    if os.path.lexists(path):
        raise BadInput(f"{path} exists, and is never overwritten. Choose another name.")
    if about is None:
        body = (Path(authoring.__file__).parent / "starter.yaml").read_text(encoding="utf-8")
    else:
        body = _drafted(one_line(about), residents, seed, model)
    title = yaml.safe_dump({"name": one_line(path.stem)}, allow_unicode=True)
    with writing(path):
        with path.open("x", encoding="utf-8") as file:
            file.write(f"# yaml-language-server: $schema={SCHEMA}\n{title}{body}")
        if not os.path.lexists(schema := path.with_name(SCHEMA)):
            schema.write_bytes((DATA / "worlds" / SCHEMA).read_bytes())
    return path


def import_town(
    source: FilePath,
    output: FilePath | None = None,
    *,
    map: FilePath | None = None,
    history: FilePath | None = None,
) -> dict[str, Any]:
    """Another tool's personas, or a simulation of Smallville. Gives what `import --json` prints."""
    from sim.exchange.imported import MAP, RUN, SCENARIO
    from sim.exchange.personas.importing import import_personas, persona_files
    from sim.exchange.smallville.importing import import_folder

    path = Path(source)
    folder = Path(output or (path.stem if path.is_file() else path.resolve().name))
    given = [None if it is None else Path(it) for it in (map, history)]
    with writing(folder):
        if not (files := persona_files(path)):
            imported = import_folder(path, folder, *given)
        elif any(given):
            raise BadArgument("map" if map else "history", "it is only for Smallville.")
        else:
            imported = import_personas(path, files, folder)
    town, residents = build_town(imported.scenario), imported.scenario.residents
    return {
        "scenario": str(folder / SCENARIO),
        "map": str(folder / MAP) if imported.has_map else None,
        "run": str(folder / RUN) if imported.has_run else None,
        "history": imported.history and str(imported.history),
        "residents": len(residents),
        "memories": sum(len(it.memories) for it in residents),
        "places": len(town.places),
        "rooms": len(town.rooms),
        "objects": len(town.things),
        "notes": imported.notes,
    }


def _drafted(about: str, residents: int, seed: int, model: Model | str) -> str:
    from sim.api.model_thread import ModelThread  # slow to load
    from sim.authoring.draft import draft_town

    if not 0 < len(about) <= LONGEST_ABOUT:
        raise BadArgument("about", f"describe the town in 1 to {LONGEST_ABOUT} characters.")
    if not 2 <= residents <= MOST_DRAFTED:
        raise BadArgument("residents", f"a draft has 2 to {MOST_DRAFTED}, and not {residents}.")
    with ModelThread(choice_of(model)) as thread:
        drafted = thread.finish(lambda models: draft_town(models.gateway, about, residents, seed))
    written = {"start": "2025-05-10 08:00", "duration": "6h", "seed": seed} | drafted
    from_mapping(written)
    text = yaml.safe_dump(written, sort_keys=False, allow_unicode=True, width=100)
    credit = one_line(f"Drafted by {thread.models.gateway.model}, from: {about}")
    return f"# {''.join(filter(str.isprintable, credit))}\n{text}"
