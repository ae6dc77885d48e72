"""What a map's layers and shapes mean. docs/maps.md describes the convention."""

from pathlib import Path
from typing import cast, get_args

import numpy as np

from sim.errors import BadInput
from sim.scenario.tiled.format import Layer, Shape
from sim.scenario.tiled.layers import Grid, Stack
from sim.scenario.tiled.picture import Painter
from sim.scenario.tiled.shapes import covered
from sim.scenario.tiled.sketch import UNMARKED, Area, Role, Sketch
from sim.text import fold, one_line, suggest
from sim.world.town import Terrain

MOST_COVERED = 5_000_000  # tiles, by all the shapes together
TERRAINS = {it.name.lower(): it for it in Terrain}
BLOCKING = {"wall": Terrain.WALL, "collision": Terrain.WALL, "obstacle": Terrain.OBSTACLE}


def read_sketch(path: Path) -> Sketch:
    stack = Stack(path)
    painter = Painter(stack)
    ground = np.full((stack.extent.height, stack.extent.width), UNMARKED)
    blocks = ground.copy()  # these count wherever their layer is in the stack
    sketch = Sketch([], [], corner=stack.extent[:2])
    points, budget = [], MOST_COVERED
    for layer in stack.layers:
        meaning = _meaning(layer.kind) or _meaning(layer.name)
        if layer.type == "tilelayer":
            grid = stack.grid(layer)
            marked = _mark(stack, grid, ground)
            if meaning in BLOCKING:
                blocks[(grid != 0) & ~marked] = BLOCKING[meaning]
            painter.add_tiles(layer, grid)
        elif layer.type == "imagelayer":
            painter.add_image(layer)
        painter.add_objects(layer)
        for shape in (it for it in layer.objects if not it.is_note):
            if not (role := _meaning(shape.kind) or meaning):
                continue
            tiles = covered(stack, layer, shape)
            if (budget := budget - len(tiles)) < 0:
                raise BadInput(f"{path}: its shapes cover over {MOST_COVERED:,} tiles. Have fewer.")
            if role in BLOCKING:
                for x, y in tiles:
                    blocks[y, x] = BLOCKING[role]
            else:
                area = _area(stack, layer, shape, cast(Role, role), tiles)
                sketch.areas.append(area)
                points.append(bool(shape.gid) or not (shape.width or shape.polygon))
    for area, shows_itself in zip(sketch.areas, points, strict=True):
        area.painted |= not shows_itself and painter.covers(area.tiles[0])
    sketch.rows = ["".join(row) for row in np.where(blocks == UNMARKED, ground, blocks).tolist()]
    sketch.picture = painter.finish()
    return sketch


def _meaning(word: str) -> str:
    singular = fold(word).removesuffix("s")
    return singular if singular in (*BLOCKING, *get_args(Role)) else ""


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
    properties = stack.tile(gid).properties if gid else {}
    if not (name := fold(properties.get("terrain", ""))):
        return Terrain.WALL if fold(properties.get("collides", "")) == "true" else UNMARKED
    if name not in TERRAINS:
        raise BadInput(
            f"{stack.path}: tile {stack.tile(gid).id} of '{stack.tileset_of(gid).name}' has the "
            f"terrain '{name}', which is not one. {suggest(name, TERRAINS)}"
        )
    return TERRAINS[name]


def _area(
    stack: Stack, layer: Layer, shape: Shape, role: Role, tiles: list[tuple[int, int]]
) -> Area:
    """A tile object takes what it lacks from its tile."""
    tile = stack.tile(shape.gid)
    own_kind = "" if _meaning(shape.kind) else shape.kind
    name = one_line(shape.name) or one_line(own_kind or tile.kind)
    label = f"{stack.path}: the {role} {repr(name) if name else f'with the ID {shape.id}'}"
    if not name:
        raise BadInput(f"{label}, in the layer '{layer.name}', has no name. Name it, or delete it.")
    if not tiles:
        raise BadInput(f"{label} is off the map. Move it, or delete it.")
    painted = bool(shape.gid) and not stack.is_builtin(shape.gid)
    return Area(role, name, tiles, tile.properties | shape.properties, painted)
