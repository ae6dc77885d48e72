"""Which tiles a shape covers: those whose middle is inside it."""

import math

import numpy as np
from numpy.typing import NDArray

from sim.scenario.tiled.format import Layer, MapObject
from sim.scenario.tiled.layers import Stack
from sim.world.town import Rect, Tile

Points = NDArray[np.float64]

CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_ROUND = 0.5 + 0.5 * np.array([(math.cos(it / 10), math.sin(it / 10)) for it in range(63)])


def in_pixels(shape: MapObject, box: Points | None = None) -> Points:
    """Its outline, turned and placed. `box` is that of a tile object, from its anchor."""
    points = box
    if points is None:
        drawn = [(it.x, it.y) for it in shape.polygon or shape.polyline]
        size = np.array((shape.width, shape.height))
        points = np.array(drawn) if drawn else (_ROUND if shape.ellipse else CORNERS) * size
    cos, sin = (turn(math.radians(shape.rotation)) for turn in (math.cos, math.sin))
    placed: Points = points @ np.array([(cos, sin), (-sin, cos)]) + (shape.x, shape.y)
    return placed


def outline(stack: Stack, layer: Layer, shape: MapObject) -> Points:
    """In tiles from the map's corner."""
    box = None
    if shape.gid:
        size = np.array((shape.width, shape.height))
        size = size if size.all() else np.array(stack.size_of(shape.gid))
        box = (CORNERS - _anchor(stack.tileset_of(shape.gid).objectalignment)) * size
    pixels = in_pixels(shape, box) + (layer.offsetx, layer.offsety)
    placed: Points = pixels / stack.tile_size - stack.extent[:2]
    return placed


def covered(stack: Stack, layer: Layer, shape: MapObject) -> list[Tile]:
    """A tile object stands on the tile at its foot, and a very small shape on the one it is in."""
    points, whole = outline(stack, layer, shape), Rect(0, 0, *stack.extent[2:])
    if not shape.gid and (tiles := inside(points, whole)):
        return tiles
    (left, top), (right, bottom) = points.min(axis=0), points.max(axis=0)
    foot = (math.floor((left + right) / 2), math.floor(max((top + bottom) / 2, bottom - 0.5)))
    return [foot] if whole.holds(foot) else []


def inside(points: Points, within: Rect) -> list[Tile]:
    (left, top), (right, bottom) = points.min(axis=0), points.max(axis=0)
    first_x, first_y, width, height = within
    columns = np.arange(max(first_x, math.floor(left)), min(first_x + width, math.ceil(right)))
    rows = np.arange(max(first_y, math.floor(top)), min(first_y + height, math.ceil(bottom)))
    x, y = np.meshgrid(columns, rows)
    is_inside = np.zeros(x.shape, bool)
    for (x1, y1), (x2, y2) in zip(points, np.roll(points, 1, axis=0), strict=True):
        if y1 != y2:
            spans = (y1 > y + 0.5) != (y2 > y + 0.5)
            is_inside ^= spans & (x + 0.5 < x1 + (y + 0.5 - y1) * (x2 - x1) / (y2 - y1))
    return list(zip(x[is_inside].tolist(), y[is_inside].tolist(), strict=True))


def _anchor(alignment: str) -> tuple[float, float]:
    alignment = "bottomleft" if alignment == "unspecified" else alignment
    across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
    return across, 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5
