"""The whole town at a few pixels to a tile, which is quick to draw however large it is."""

from collections.abc import Iterable

import numpy as np
import pygame
from pygame import Rect, Surface

from sim.art import ground
from sim.art.buildings import Building
from sim.art.noise import clouds, speckle, tones
from sim.art.sheets import PALETTE, shade
from sim.art.trees import LEAVES
from sim.world.town import Terrain, Town

PLAN_TILE = 4  # pixels
_COLOURS = {
    Terrain.WATER: ground.WATER[2],
    Terrain.FIELD: ground.SOIL[1],
    Terrain.STREET: ground.STREET[2],
    Terrain.BRIDGE: tones(PALETTE["O"])[0],
    Terrain.LAWN: ground.LAWN[1],
    Terrain.FENCE: tones(PALETTE["t"])[0],
    Terrain.WALL: tones(PALETTE["K"])[0],
    Terrain.FLOOR: tones(PALETTE["t"])[0],
    Terrain.DOOR: tones(PALETTE["t"])[0],
    Terrain.OBSTACLE: tones(PALETTE["o"])[0],
}


def draw_plan(town: Town, buildings: Iterable[Building]) -> Surface:
    tiles = np.array([list(row) for row in town.rows]).T
    x, y = np.arange(tiles.shape[0])[:, None], np.arange(tiles.shape[1])[None, :]
    pixels = ground.GRASS[np.digitize(clouds(x, y, 5) + 0.1 * speckle(x, y), (0.3, 0.55, 0.8))]
    for terrain, colour in _COLOURS.items():
        pixels[tiles == terrain] = colour
    small = pygame.surfarray.make_surface(pixels).convert(Surface((1, 1)))
    plan = pygame.transform.scale_by(small, PLAN_TILE)
    for left, top in (PLAN_TILE * np.argwhere(tiles == Terrain.FIELD)).tolist():
        plan.fill(PALETTE["l"], (left, top + 1, PLAN_TILE, 1))
    crowns = [(shade(leaf, -0.3), shade(leaf, -0.05)) for leaf in LEAVES]
    for number, (left, top) in enumerate((PLAN_TILE * np.argwhere(tiles == Terrain.TREE)).tolist()):
        dark, light = crowns[number % len(crowns)]
        pygame.draw.circle(plan, dark, (left + 2, top), 4)
        pygame.draw.circle(plan, light, (left + 1, top - 1), 3)
    for building in buildings:
        _draw_house(plan, building)
    return plan


def _draw_house(plan: Surface, building: Building) -> None:
    area, style = Rect([side * PLAN_TILE for side in building.place.bounds]), building.style
    roof = Rect(area.topleft, (area.width, area.height - 6))
    plan.fill(style.siding[1], area.inflate(-2, 0))
    plan.fill(style.trim, (building.place.doorstep[0] * PLAN_TILE, roof.bottom + 1, 4, 5))
    plan.fill(shade(style.roof, -0.15), roof)
    hip, ridge = min(roof.width * 0.3, roof.height * 0.45), roof.y + roof.height * 0.36
    left, right = (roof.x + hip, ridge), (roof.right - hip, ridge)
    inner = roof.inflate(-1, -1)
    pygame.draw.polygon(plan, style.roof, [inner.bottomleft, left, right, inner.bottomright])
    pygame.draw.polygon(plan, shade(style.roof, 0.14), [inner.topleft, left, inner.bottomleft])
    pygame.draw.rect(plan, shade(style.roof, -0.55), roof, 1)
