"""Which tiles a shape covers: those whose middle is inside it."""

import math

import numpy as np
from numpy.typing import NDArray

from sim.scenario.tiled.format import Layer, Shape
from sim.scenario.tiled.layers import Stack
from sim.world.town import Tile

Points = NDArray[np.float64]

_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_ROUND = 0.5 + 0.5 * np.array([(math.cos(it / 10), math.sin(it / 10)) for it in range(63)])


def outline(stack: Stack, layer: Layer, shape: Shape) -> Points:
    """In tiles from the map's corner."""
    size = np.array((shape.width, shape.height))
    if shape.polygon:
        points = np.array([(it.x, it.y) for it in shape.polygon])
    elif shape.gid:
        tileset = stack.tileset_of(shape.gid)
        size = size if size.all() else np.array((tileset.tilewidth, tileset.tileheight))
        points = (_CORNERS - _anchor(tileset.objectalignment)) * size
    else:
        points = (_ROUND if shape.ellipse else _CORNERS) * size
    cos, sin = (turn(math.radians(shape.rotation)) for turn in (math.cos, math.sin))
    turned = points @ np.array([(cos, sin), (-sin, cos)])
    pixels = turned + (shape.x + layer.offsetx, shape.y + layer.offsety)
    placed: Points = pixels / stack.tile_size - stack.extent[:2]
    return placed


def covered(stack: Stack, layer: Layer, shape: Shape) -> list[Tile]:
    """A tile object stands on the tile at its foot, and a very small shape on the one it is in."""
    points, (_, _, width, height) = outline(stack, layer, shape), stack.extent
    (left, top), (right, bottom) = points.min(axis=0), points.max(axis=0)
    middle = ((left + right) / 2, max((top + bottom) / 2, bottom - 0.5))
    columns = np.arange(max(0, math.floor(left)), min(width, math.ceil(right)))
    rows = np.arange(max(0, math.floor(top)), min(height, math.ceil(bottom)))
    x, y = np.meshgrid(columns, rows)
    inside = np.zeros(x.shape, bool)
    for (x1, y1), (x2, y2) in zip(points, np.roll(points, 1, axis=0), strict=True):
        if y1 != y2 and not shape.gid:
            spans = (y1 > y + 0.5) != (y2 > y + 0.5)
            inside ^= spans & (x + 0.5 < x1 + (y + 0.5 - y1) * (x2 - x1) / (y2 - y1))
    if inside.any():
        return list(zip(x[inside].tolist(), y[inside].tolist(), strict=True))
    on_the_map = 0 <= middle[0] < width and 0 <= middle[1] < height
    return [(int(middle[0]), int(middle[1]))] if on_the_map else []


def _anchor(alignment: str) -> tuple[float, float]:
    alignment = "bottomleft" if alignment == "unspecified" else alignment
    across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
    return across, 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5
