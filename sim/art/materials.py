"""What each building is made of, and the patterns of its floors and walls."""

from dataclasses import dataclass
from functools import cache

import pygame
from pygame import Surface

from sim.art.sheets import chance, shade


@dataclass(frozen=True)
class Style:
    siding: tuple[str, str]  # a pattern and its colour
    floor: tuple[str, str]
    paper: str
    trim: str  # doors, awnings and rugs
    roof: str


STYLES = (
    Style(("brick", "#c4705a"), ("planks", "#d3a26b"), "#f0dfba", "#3f7f78", "#b5523f"),
    Style(("boards", "#7fa6bd"), ("planks", "#b08a63"), "#b9cfd4", "#c9574b", "#56678c"),
    Style(("plaster", "#f1e6cf"), ("checks", "#cfdcd2"), "#cfe3cf", "#4f86b8", "#4f8a80"),
    Style(("boards", "#dfb867"), ("parquet", "#cf9c62"), "#e6d3a1", "#5a8a52", "#8f5a48"),
    Style(("stone", "#aaa59c"), ("planks", "#a9744d"), "#c99a83", "#9a3f48", "#66607a"),
    Style(("plaster", "#ecc9b0"), ("parquet", "#dcb27e"), "#e8c4c0", "#6d64a8", "#c9784a"),
    Style(("stone", "#c7b697"), ("stone", "#bdb4a5"), "#d9d2b4", "#b8773a", "#c2a057"),
    Style(("brick", "#a5655c"), ("planks", "#dab98a"), "#c4c7e0", "#3e6494", "#5b7f9c"),
    Style(("boards", "#9dba8c"), ("planks", "#c28b5b"), "#dfe3b8", "#b5523f", "#a04a52"),
)
WET_FLOOR = ("checks", "#c9dde3")
# The width and height of one piece, and whether alternate rows are offset.
PIECES = {
    "planks": (32, 4, True),
    "parquet": (8, 8, False),
    "checks": (8, 8, False),
    "stone": (8, 4, True),
    "brick": (8, 4, True),
    "boards": (64, 4, False),
    "plaster": (16, 64, False),
    "stripes": (4, 64, False),
}
SWATCH = 64


def cover(surface: Surface, area: pygame.Rect, material: tuple[str, str]) -> None:
    surface.set_clip(area)
    for x in range(area.x - area.x % SWATCH, area.right, SWATCH):
        for y in range(area.y - area.y % SWATCH, area.bottom, SWATCH):
            surface.blit(_swatch(*material), (x, y))
    surface.set_clip(None)


@cache
def _swatch(pattern: str, colour: str) -> Surface:
    swatch = Surface((SWATCH, SWATCH))
    joints = {"brick": 0.35, "plaster": -0.45, "stripes": -0.05, "checks": -0.08}
    swatch.fill(shade(colour, joints.get(pattern, -0.17)))
    width, height, staggered = PIECES[pattern]
    for row in range(SWATCH // height):
        offset = (row * 12 if pattern == "planks" else row * 4) % width if staggered else 0
        for column in range(-1, SWATCH // width):
            tone = 0.14 * chance(pattern, row, column % (SWATCH // width)) - 0.06
            if pattern in ("checks", "parquet"):
                tone = (0.4 if pattern == "checks" else 0.12) * ((row + column) % 2)
            piece = (column * width + offset, row * height, width - 1, height - 1)
            pygame.draw.rect(swatch, shade(colour, tone), piece)
    return swatch
