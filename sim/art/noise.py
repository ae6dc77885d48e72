"""Noise that depends only on position, so that pieces drawn apart join without a seam."""

import numpy as np
from numpy.typing import NDArray
from pygame import Color

Field = NDArray[np.float32]
Grid = NDArray[np.int64]


def speckle(x: Grid, y: Grid, seed: int = 0) -> Field:
    """From 0 to 1, and unrelated from one point to the next."""
    mixed = (x * 374761393 + y * 668265263 + seed * 1442695041).astype(np.uint32)
    mixed = (mixed ^ mixed >> 13) * np.uint32(1274126177)
    return ((mixed ^ mixed >> 16) & 0xFFFF).astype(np.float32) / np.float32(65536)


def clouds(x: Grid, y: Grid, size: int, seed: int = 0) -> Field:
    """From 0 to 1, changing smoothly over `size` pixels. `x` is a column and `y` a row."""
    left, top = x // size, y // size
    across, down = (np.float32(1 / size) * (it % size).astype(np.float32) for it in (x, y))
    upper, lower = (
        speckle(left, row, seed) * (1 - across) + speckle(left + 1, row, seed) * across
        for row in (top, top + 1)
    )
    return np.asarray(upper * (1 - down) + lower * down, np.float32)


def blurred(mask: NDArray[np.bool_], radius: int) -> Field:
    field = mask.astype(np.float32)
    for axis in (0, 1):
        sums = field.cumsum(axis)
        field = (np.roll(sums, -radius, axis) - np.roll(sums, radius + 1, axis)) / (2 * radius + 1)
    return field


def tones(*colours: Color | str) -> NDArray[np.uint8]:
    return np.array([Color(colour)[:3] for colour in colours], np.uint8)
