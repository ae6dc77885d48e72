"""What a map's layers and shapes mean. docs/maps.md describes the convention."""

import logging
from pathlib import Path
from typing import cast, get_args

import numpy as np

from sim.errors import BadInput
from sim.scenario.tiled.format import Layer, MapObject
from sim.scenario.tiled.layers import Grid, Stack
from sim.scenario.tiled.picture import Painter
from sim.scenario.tiled.shapes import covered
from sim.scenario.tiled.sketch import UNMARKED, Area, MapSketch, Role
from sim.scenario.tiled.walls import Walls
from sim.text import fold, one_line, suggest
from sim.world.town import Terrain

TERRAINS = {it.name.lower(): it for it in Terrain}
BLOCKING = {"wall": Terrain.WALL, "collision": Terrain.WALL, "obstacle": Terrain.OBSTACLE}

log = logging.getLogger("townsfolk")


def read_sketch(path: Path) -> MapSketch:
    stack = Stack(path)
    painter, walls = Painter(stack), Walls(stack)  # these count wherever their layer is
    ground = np.full((stack.extent.height, stack.extent.width), UNMARKED)
    sketch = MapSketch([], [], corner=stack.extent[:2])
    show_themselves = []
    for layer, groups in stack.nested:
        inherited = (it for it in map(_meaning_of, groups) if it in BLOCKING)
        meaning = _meaning_of(layer) or next(inherited, "")
        if layer.type == "tilelayer":
            painter.add_tiles(layer, grid := stack.grid(layer))
            grid = _as_shifted(stack, layer, grid)
            grid[_mark(stack, grid, ground)] = 0
            walls.add_tiles(grid, BLOCKING.get(meaning))
        elif layer.type == "imagelayer":
            painter.add_image(layer)
        painter.add_objects(layer)
        for shape in (it for it in layer.objects if not it.text):
            by_its_tile = _meaning(stack.tile(shape.gid).kind) if shape.gid else ""
            role = (
                _meaning(shape.kind) or meaning or (by_its_tile if by_its_tile in BLOCKING else "")
            )
            if role not in get_args(Role):
                walls.add_shape(layer, shape, BLOCKING.get(role))
            elif not shape.polyline and (area := _area(stack, layer, shape, cast(Role, role))):
                walls.spend(len(area.tiles))
                sketch.areas.append(area)
                show_themselves.append(bool(shape.gid) or shape.is_a_point)
    for area, shows_itself in zip(sketch.areas, show_themselves, strict=True):
        area.painted |= not shows_itself and painter.covers(area.tiles[0])
    _check_is_not_smallvilles(stack, sketch)
    terrain = np.where(walls.terrain == UNMARKED, ground, walls.terrain)
    sketch.rows = ["".join(row) for row in terrain.tolist()]
    sketch.picture = painter.finish()
    sketch.images = list(filter(None, stack.images.values()))
    return sketch


def _meaning_of(layer: Layer) -> str:
    return (
        _meaning(layer.kind) or _meaning(layer.name) or ("wall" if layer.says("collides") else "")
    )


def _meaning(word: str) -> str:
    singular = fold(word).rstrip(" _-0123456789").removesuffix("s")
    return singular if singular in (*BLOCKING, *get_args(Role)) else ""


def _as_shifted(stack: Stack, layer: Layer, grid: Grid) -> Grid:
    """Where its offset has the layer drawn."""
    (height, width), shifted = grid.shape, np.zeros_like(grid)
    y, x = np.nonzero(grid)
    to_x = x + round(layer.offsetx / stack.tile_size[0])
    to_y = y + round(layer.offsety / stack.tile_size[1])
    on_the_map = (to_x >= 0) & (to_x < width) & (to_y >= 0) & (to_y < height)
    shifted[to_y[on_the_map], to_x[on_the_map]] = grid[y, x][on_the_map]
    return shifted


def _check_is_not_smallvilles(stack: Stack, sketch: MapSketch) -> None:
    painted = [
        it.name for it in stack.layers if it.type == "tilelayer" and "sector" in fold(it.name)
    ]
    if painted and not any(it.role == "place" for it in sketch.areas):
        raise BadInput(
            f"{stack.path}: its places are painted in the layer '{painted[0]}', as in Smallville, "
            "and their names are in other files. Use 'townsfolk import' on the simulation's folder."
        )


def _mark(stack: Stack, grid: Grid, ground: np.ndarray) -> np.ndarray:
    """Note the terrain of each tile that has one. Returns where those are."""
    used, indices = np.unique(grid, return_inverse=True)
    terrains = np.array([_terrain(stack, gid) for gid in used.tolist()])[
        indices.reshape(grid.shape)
    ]
    marked: np.ndarray = terrains != UNMARKED
    ground[marked] = terrains[marked]
    return marked


def _terrain(stack: Stack, gid: int) -> str:
    if not gid:
        return UNMARKED
    tile = stack.tile(gid)
    if not (name := fold(tile.properties.get("terrain", ""))):
        by_class = BLOCKING.get(_meaning(tile.kind), UNMARKED)
        return {True: Terrain.WALL, False: UNMARKED, None: by_class}[tile.says("collides")]
    if name not in TERRAINS:
        raise BadInput(
            f"{stack.path}: tile {stack.tile(gid).id} of '{stack.tileset_of(gid).name}' has the "
            f"terrain '{name}', which is not one. {suggest(name, TERRAINS)}"
        )
    return TERRAINS[name]


def _area(stack: Stack, layer: Layer, shape: MapObject, role: Role) -> Area | None:
    """A tile object takes what it lacks from its tile."""
    tile, tiles = stack.tile(shape.gid), covered(stack, layer, shape)
    own_kind = "" if _meaning(shape.kind) else shape.kind
    name = one_line(shape.name) or one_line(own_kind or tile.kind)
    label = f"{stack.path}: the {role} {repr(name) if name else f'with the ID {shape.id}'}"
    if shape.is_a_point and role == "object" and not (name and tiles):
        log.warning(
            "%s is only a point, %s, and is left out.",
            label,
            "off the map" if name else "with no name",
        )
        return None
    if not name:
        raise BadInput(f"{label}, in the layer '{layer.name}', has no name. Name it, or delete it.")
    if not tiles:
        raise BadInput(f"{label} is off the map. Move it, or delete it.")
    painted = bool(shape.gid) and stack.has_own_art(shape.gid)
    return Area(role, name, tiles, tile.properties | shape.properties, painted, shape.is_a_point)
