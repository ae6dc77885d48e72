"""The original's map: four matrices of numbers, and the tables that name them."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field

from sim.errors import BadInput
from sim.exchange.smallville.storage import read_json
from sim.scenario.document import read_text
from sim.scenario.separators import separator_of
from sim.text import one_line
from sim.world.town import Tile

MAX_BYTES = 20_000_000


class _Size(BaseModel):
    maze_width: Annotated[int, Field(ge=1, le=1000)]
    maze_height: Annotated[int, Field(ge=1, le=1000)]


@dataclass
class Maze:
    width: int
    height: int
    blocked: set[Tile]
    sectors: dict[Tile, str]
    arenas: dict[Tile, str]
    objects: dict[Tile, str]  # a kind: all its tiles in one arena are one object

    def grouped(self, *layers: dict[Tile, str]) -> dict[tuple[str, ...], list[Tile]]:
        """The tiles that have a name in every one of these, by those names."""
        groups = defaultdict(list)
        for tile in layers[-1]:
            if all(tile in layer for layer in layers):
                groups[tuple(layer[tile] for layer in layers)].append(tile)
        return groups


def find_maze(storage: Path, name: str, given: Path | None) -> Path:
    """The `matrix` folder, in the original's layout or beside `storage`."""
    inside = ("", "matrix", f"{name}/matrix", f"assets/{name}/matrix")
    inside_too = f"static_dirs/assets/{name}/matrix"
    for base in [given] if given else [storage, *storage.resolve().parents[:4]]:
        for folder in (base / it for it in (*inside, inside_too)):
            if (folder / "maze_meta_info.json").is_file():
                return folder
    raise BadInput(
        f"{given or storage}: the map '{name}' was not found {'here' if given else 'near here'}. "
        "Give --map the folder that holds maze_meta_info.json."
    )


def read_maze(folder: Path) -> Maze:
    size = read_json(folder / "maze_meta_info.json", _Size)
    width, height = size.maze_width, size.maze_height

    def numbers(kind: str) -> dict[Tile, str]:
        path = folder / "maze" / f"{kind}_maze.csv"
        cells = [it for row in _rows(path) for it in row if it]
        if len(cells) != width * height:
            raise BadInput(
                f"{path} has {len(cells):,} values, and a map of {width} by {height} needs "
                f"{width * height:,}. Export the layer again."
            )
        return {(at % width, at // width): it for at, it in enumerate(cells) if it != "0"}

    def named(kind: str, column: int) -> dict[Tile, str]:
        rows = _rows(folder / "special_blocks" / f"{kind}_blocks.csv")
        names = {row[0]: plain_name(row[column]) for row in rows if len(row) > column}
        # A number with no name means nothing in the original either.
        return {tile: names[number] for tile, number in numbers(kind).items() if number in names}

    layers = named("sector", 2), named("arena", 3), named("game_object", 3)
    return Maze(width, height, set(numbers("collision")), *layers)


def _rows(path: Path) -> list[list[str]]:
    text = read_text(path, MAX_BYTES)
    separator = separator_of(text) or ","
    return [[it.strip('" \t') for it in line.split(separator)] for line in text.splitlines()]


def plain_name(written: str) -> str:
    return one_line(written).replace("/", "-")
