"""Write a town as a Tiled map, in the convention that reads it back."""

import json
import os
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from sim.art import TILE
from sim.art.furniture import sprite_name
from sim.art.sheets import as_png, sheet
from sim.errors import BadInput
from sim.exchange.tilesets import FURNITURE, furniture_tileset, ground_tileset
from sim.exchange.tmx import as_tmx
from sim.scenario.schema import Scenario
from sim.scenario.tiled.sketch import Area, MapSketch
from sim.world.clock import clock_time
from sim.world.regions import rectangles
from sim.world.town import WALKABLE, Terrain, Tile, Town, leaf

LAYERS = {"place": "#c9574b", "room": "#4f86b8", "object": "#e0a030"}
GROUND_GIDS = {terrain: number for number, terrain in enumerate(Terrain, 1)}
FIRST_FURNITURE = len(Terrain) + 1


def sketch_of(scenario: Scenario, town: Town) -> MapSketch:
    """Of a town that was laid out by code."""
    areas = []
    for place in town.places.values():
        hours, private = place.hours, scenario.world.places[place.name].private
        rules = _given(
            open=hours and f"{clock_time(hours.opens)}-{clock_time(hours.closes)}",
            private=private,
            outdoor=place.outdoor or None,
            capacity=place.rooms[0].capacity if place.outdoor else None,
        )
        areas.append(Area("place", place.name, list(place.bounds.tiles()), rules))
        for room in place.rooms:
            if not place.outdoor:
                floor = [(x, y) for x, y in room.tiles if town.rows[y][x] != Terrain.DOOR]
                areas.append(
                    Area("room", leaf(room.address), floor, _given(capacity=room.capacity))
                )
            areas += [Area("object", it.kind, [it.tile]) for it in room.things]
    return MapSketch(list(town.rows), areas)


def write_map(sketch: MapSketch, path: Path) -> list[Path]:
    """The map, and the two images that it names. None of them may exist: they may be edited."""
    files, tilesets = {}, []
    for first, (image, tileset) in ((1, ground_tileset()), (FIRST_FURNITURE, furniture_tileset())):
        files[png := path.with_name(f"{path.stem}-{tileset['name']}.png")] = as_png(image)
        tilesets.append({"firstgid": first, "image": png.name} | tileset)
    tiled = _as_json(sketch, tilesets)
    # One cell to a line would make a file of many thousands.
    text = re.sub(r"(?<=\d),\n +(?=\d)", ",", json.dumps(tiled, indent=1, ensure_ascii=False))
    files = {path: (as_tmx(tiled) if path.suffix.lower() == ".tmx" else text).encode()} | files
    if taken := next(filter(os.path.lexists, files), None):
        raise BadInput(f"{taken} exists, and a map is never overwritten. Name another with -o.")
    for file, content in files.items():
        file.write_bytes(content)
    return list(files)


def _as_json(sketch: MapSketch, tilesets: list[dict[str, Any]]) -> dict[str, Any]:
    size = {"width": len(sketch.rows[0]), "height": len(sketch.rows)}
    shown = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    cells = [GROUND_GIDS[Terrain(it)] for row in sketch.rows for it in row]
    layers = [{"id": 1, "name": "ground", "type": "tilelayer", **size, **shown, "data": cells}]
    rows = enumerate(sketch.rows)
    blocked = {(x, y) for y, row in rows for x, it in enumerate(row) if it not in WALKABLE}
    ids = count(1)
    for number, (role, colour) in enumerate(LAYERS.items(), 2):
        shapes = (it for area in sketch.areas if area.role == role for it in _shapes(area, blocked))
        heading = {"id": number, "name": f"{role}s", "type": "objectgroup", "color": colour}
        layers.append(heading | shown | {"objects": [{"id": next(ids)} | it for it in shapes]})
    return {
        "type": "map",
        "version": "1.8",
        "tiledversion": "1.8.2",  # some readers insist on one
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        **size,
        "tilewidth": TILE,
        "tileheight": TILE,
        "nextlayerid": len(layers) + 1,
        "nextobjectid": next(ids),
        "tilesets": tilesets,
        "layers": layers,
    }


def _shapes(area: Area, blocked: set[Tile]) -> Iterator[dict[str, Any]]:
    is_object = area.role == "object"
    parts = list(rectangles(area.tiles, spare=() if is_object else blocked))
    properties = area.properties | ({"joined": "true"} if is_object and parts[1:] else {})
    listed = [_typed(name, value) for name, value in properties.items()]
    for x, y, width, height in parts:
        shape = {"x": x * TILE, "y": y * TILE, "width": width * TILE, "height": height * TILE}
        if is_object and len(area.tiles) == 1:
            gid = FIRST_FURNITURE + list(sheet("furniture")).index(sprite_name(area.name))
            foot = {"x": x * TILE + TILE // 2, "y": (y + 1) * TILE}
            shape = foot | {"gid": gid, "width": FURNITURE, "height": FURNITURE}
        common = {"name": area.name, "type": "", "rotation": 0, "visible": True}
        yield common | shape | ({"properties": listed} if listed else {})


def _typed(name: str, value: str) -> dict[str, Any]:
    if value in ("true", "false"):
        return {"name": name, "type": "bool", "value": value == "true"}
    if value.isdigit():
        return {"name": name, "type": "int", "value": int(value)}
    return {"name": name, "type": "string", "value": value}


def _given(**values: object) -> dict[str, str]:
    return {name: str(value).lower() for name, value in values.items() if value is not None}
