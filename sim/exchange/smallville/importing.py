"""Turn a simulation's folder into a scenario with its map and, if it has been run, a run."""

from datetime import timedelta
from pathlib import Path
from statistics import mode
from typing import Any

from sim.errors import BadInput
from sim.exchange.imported import MAP, RUN, SCENARIO, Imported, filling, load_imported, write_yaml
from sim.exchange.smallville.history import find_history, read_history
from sim.exchange.smallville.maze import find_maze, read_maze
from sim.exchange.smallville.people import on_the_map, resident, whereabouts
from sim.exchange.smallville.recording import record
from sim.exchange.smallville.storage import Scratch, Storage
from sim.exchange.smallville.townscape import sketch_of
from sim.exchange.tiled import write_map
from sim.scenario.tiled.places import PlaceFinder
from sim.scenario.tiled.sketch import MapSketch
from sim.text import fold
from sim.world.town import Town

HEADING = f"""\
# Imported from Smallville (Park et al., 2023). The places are in {MAP}, which Tiled opens.
# For the paper's own settings, add 'retrieval: paper' and 'mind: paper'.
"""


def import_folder(source: Path, target: Path, map_: Path | None, history: Path | None) -> Imported:
    storage = Storage(source)
    matrix = find_maze(source, storage.meta.maze_name, map_)
    notes: list[str] = []
    sketch = sketch_of(read_maze(matrix), notes)
    given = {
        name: [it.description for it in storage.nodes(name).values() if it.is_given]
        for name in storage.names
    }
    if history or not any(given.values()):
        history = history or find_history(matrix, storage.names)
        given = _from_history(history, storage.names, notes)
    written = _scenario(storage, given, _town_of(sketch, matrix), notes)
    with filling(target) as folder:
        write_map(sketch, folder / MAP)
        write_yaml(folder / SCENARIO, written, HEADING)
        scenario = load_imported(folder, source)
        if storage.steps:
            record(storage, scenario, folder / RUN, notes)
    notes = [*storage.notes, *notes]
    return Imported(scenario, notes, history, has_map=True, has_run=bool(storage.steps))


def _from_history(path: Path | None, names: list[str], notes: list[str]) -> dict[str, list[str]]:
    whispers = read_history(path) if path else {}
    if path and not any(fold(name) in whispers for name in names):
        raise BadInput(
            f"{path} names none of the personas. Each row is a name, a comma, and memories with "
            "';' between them."
        )
    if without := [name for name in names if fold(name) not in whispers]:
        notes.append(f"No first memories were found for {', '.join(without)}. See --history.")
    if others := sorted(whispers.keys() - set(map(fold, names))):
        notes.append(f"The history also names {', '.join(others)}, who are not in this town.")
    return {name: whispers.get(fold(name), []) for name in names}


def _town_of(sketch: MapSketch, matrix: Path) -> Town:
    mistakes: list[str] = []
    finder = PlaceFinder(sketch, mistakes.append)
    if mistakes:
        raise BadInput("\n".join(f"{matrix}: {it}" for it in mistakes))
    drawn = finder.as_map()
    private = {it.name for it in sketch.areas if it.role == "place" and it.says("private")}
    places = {
        name: it.model_copy(update={"private": name in private})
        for name, it in drawn.places.items()
    }
    return Town(rows=drawn.rows, places=places, street=drawn.street)


def _scenario(
    storage: Storage, given: dict[str, list[str]], town: Town, notes: list[str]
) -> dict[str, Any]:
    meta, tiles, residents = storage.meta, storage.start_tiles(), []
    scratches = _as_at_the_start(storage, notes)
    for name, scratch in scratches.items():
        knows, missing = on_the_map(storage.known_places(name), town.places)
        notes += [f"{name} knows of '{it}', which is not on the map." for it in missing]
        where = whereabouts(name, scratch.living_area, tiles.get(name), town, notes)
        residents.append(
            {"name": name} | where | resident(name, scratch, given[name], knows, notes)
        )
    start, seconds = meta.curr_time, 0
    if steps := list(storage.steps):
        start = meta.start_date + timedelta(seconds=steps[0] * meta.sec_per_step)
        seconds = (steps[-1] + 1 - steps[0]) * meta.sec_per_step + start.second
    elif any(not it.is_given for name in storage.names for it in storage.nodes(name).values()):
        notes.append("There are no movement files, so what was lived through is left out.")
    return {
        "name": storage.folder.resolve().name,
        "start": f"{start:%Y-%m-%d %H:%M}",
        "duration": f"{-(-seconds // 60)}m" if steps else "2 days",
        "world": {
            "map": MAP,
            "sight": mode(it.vision_r for it in scratches.values()),
            "attention": mode(it.att_bandwidth for it in scratches.values()),
        },
        "residents": residents,
    }


def _as_at_the_start(storage: Storage, notes: list[str]) -> dict[str, Scratch]:
    """Each midnight, the original rewrites two keys with what has happened since."""
    scratches = {name: storage.scratch(name) for name in storage.names}
    if not storage.steps or storage.meta.curr_time.date() == storage.meta.start_date.date():
        return scratches
    for folder in sorted(storage.folder.resolve().parent.parent.glob("storage/base*/reverie")):
        base = Storage(folder.parent)
        if set(base.names) == set(storage.names) and not base.meta.step:
            firsts = {name: base.scratch(name) for name in storage.names}
            if all(firsts[name].learned == it.learned for name, it in scratches.items()):
                return firsts
    notes.append(
        "The base town was not found, so 'currently' and 'daily_plan_req' are left out: "
        "they tell of the run's end."
    )
    blank = {"currently": "", "daily_plan_req": ""}
    return {name: it.model_copy(update=blank) for name, it in scratches.items()}
