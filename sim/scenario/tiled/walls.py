"""What blocks the way, however it was drawn: as tiles, shapes, lines or collision boxes."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sim.errors import BadInput
from sim.scenario.tiled.format import FLIPPED_ACROSS, FLIPPED_DOWN, TRANSPOSED, Layer, MapObject
from sim.scenario.tiled.layers import Grid, Stack
from sim.scenario.tiled.shapes import CORNERS, Points, covered, in_pixels, inside, outline
from sim.scenario.tiled.sketch import UNMARKED
from sim.world.town import Rect, Terrain, Tile

MOST_COVERED = 5_000_000  # tiles, by all the shapes together
STEPS_A_TILE = 4  # along a line
_AROUND_A_TILE = Rect(-16, -16, 33, 33)  # as far as a large tile's collision shapes are followed


class Walls:
    def __init__(self, stack: Stack) -> None:
        self._stack = stack
        self._whole = Rect(0, 0, stack.extent.width, stack.extent.height)
        self._left = MOST_COVERED
        self.terrain = np.full((self._whole.height, self._whole.width), UNMARKED)

    def add_tiles(self, grid: Grid, terrain: Terrain | None) -> None:
        """All of a layer's tiles or, with no `terrain`, those that have collision shapes."""
        if terrain:
            self.terrain[grid != 0] = terrain
        for gid in (it for it in np.unique(grid).tolist() if self._shapes_of(it) and not terrain):
            size = np.array(self._stack.size_of(gid))
            box = (CORNERS - (0, 1)) * size / self._stack.tile_size + (0, 1)
            places = np.argwhere(grid == gid)[:, ::-1]
            for offset in set(self._by_its_shapes(gid, box, _AROUND_A_TILE)):
                self._block(places + offset, Terrain.WALL)

    def add_shape(self, layer: Layer, shape: MapObject, terrain: Terrain | None) -> None:
        """With no `terrain` it is scenery, and blocks only if it or its tile says so."""
        if shape.says("collides") is False:
            return
        if shape.says("collides") or (shape.gid and self._stack.tile(shape.gid).says("collides")):
            terrain = terrain or Terrain.WALL
        tiles: Iterable[Tile] = ()
        if self._shapes_of(shape.gid):
            box = outline(self._stack, layer, shape)
            tiles = self._by_its_shapes(shape.gid, box, self._whole)
        elif shape.gid and terrain == Terrain.OBSTACLE:  # such as a tree, which overhangs
            tiles = covered(self._stack, layer, shape)
        elif terrain:
            tiles = self._under(shape, outline(self._stack, layer, shape), self._whole)
        self._block(np.array(list(tiles), int).reshape(-1, 2), terrain or Terrain.WALL)

    def spend(self, tiles: float) -> None:
        self._left -= math.ceil(tiles)
        if self._left < 0:
            path = self._stack.path
            raise BadInput(f"{path}: its shapes cover over {MOST_COVERED:,} tiles. Have fewer.")

    def _shapes_of(self, gid: int) -> list[MapObject]:
        """From the collision editor. A tile's own word on the matter comes first."""
        tile = self._stack.tile(gid)
        is_settled = tile.says("collides") is False or "terrain" in tile.properties
        return tile.objectgroup.objects if gid and tile.objectgroup and not is_settled else []

    def _by_its_shapes(self, gid: int, box: Points, within: Rect) -> Iterator[Tile]:
        """`box` is where the tile's corners lie."""
        for shape in (it for it in self._shapes_of(gid) if not (it.is_a_point or it.text)):
            shares = np.clip(in_pixels(shape) / self._stack.size_of(gid), 0.001, 0.999)
            shares = shares[:, ::-1] if gid & TRANSPOSED else shares
            shares = abs(shares - (bool(gid & FLIPPED_ACROSS), bool(gid & FLIPPED_DOWN)))
            yield from self._under(shape, box[0] + shares @ (box[[1, 3]] - box[0]), within)

    def _under(self, shape: MapObject, points: Points, within: Rect) -> list[Tile]:
        """A wall that is thinner than a tile may miss every middle, so it is followed as a line."""
        if shape.polyline:
            return self._along(points)
        if not (shape.polygon or shape.ellipse):
            across, down = np.linalg.norm(points[[1, 3]] - points[0], axis=1)
            if min(across, down) < 0.99:
                ends = ([0, 3], [1, 2]) if across > down else ([0, 1], [3, 2])
                return self._along(np.array([points[it].mean(axis=0) for it in ends]))
        return inside(points, within) or self._along(np.array([*points, points[0]]))

    def _along(self, points: Points) -> list[Tile]:
        """A line that ends on a tile's edge does not take the tile beyond, which may be a door."""
        tiles = []
        for start, end in pairwise(points):
            self.spend(length := float(np.linalg.norm(end - start)))
            steps = max(1, math.ceil(length * STEPS_A_TILE))
            shares = (np.arange(steps)[:, None] + 0.5) / steps
            tiles += np.floor(start + shares * (end - start)).astype(int).tolist()
        return [(x, y) for x, y in tiles]

    def _block(self, tiles: NDArray[np.int_], terrain: Terrain) -> None:
        self.spend(len(tiles))
        x, y = tiles[((tiles >= 0) & (tiles < self._whole[2:])).all(axis=1)].T
        self.terrain[y, x] = terrain
