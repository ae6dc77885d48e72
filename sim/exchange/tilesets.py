"""The viewer's own ground and furniture, as tilesets to paint with in Tiled."""

import math
from typing import Any

from pygame import Rect, Surface
from pygame.transform import smoothscale

from sim.art import TILE, trees
from sim.art.furniture import furniture_sprite
from sim.art.ground import Landscape
from sim.art.masonry import Masonry
from sim.art.sheets import blank, sheet
from sim.world.town import Terrain, Thing, Town

BUILTIN = [{"name": "builtin", "type": "bool", "value": True}]
COLUMNS = 12
FURNITURE = 2 * TILE  # the side of a cell that any piece fits in


def ground_tileset() -> tuple[Surface, dict[str, Any]]:
    image = blank(TILE * len(Terrain), TILE)
    tiles = []
    for number, terrain in enumerate(Terrain):
        image.blit(_sample_of(terrain), (number * TILE, 0))
        named = {"name": "terrain", "type": "string", "value": terrain.name.lower()}
        tiles.append({"id": number, "properties": [named]})
    return image, _described("ground", image, TILE, tiles)


def furniture_tileset() -> tuple[Surface, dict[str, Any]]:
    kinds = list(sheet("furniture"))
    image = blank(COLUMNS * FURNITURE, math.ceil(len(kinds) / COLUMNS) * FURNITURE)
    for number, kind in enumerate(kinds):
        row, column = divmod(number, COLUMNS)
        cell = Rect(column * FURNITURE, row * FURNITURE, FURNITURE, FURNITURE)
        sprite = furniture_sprite(Thing(address=kind, kind=kind, tile=(0, 0)))
        image.blit(sprite, sprite.get_rect(midbottom=cell.midbottom))
    tiles = [{"id": number, "type": kind} for number, kind in enumerate(kinds)]
    return image, _described("furniture", image, FURNITURE, tiles) | {"objectalignment": "bottom"}


def _sample_of(terrain: Terrain) -> Surface:
    """From the middle of a patch of it, or of a row where it is to be seen from the side."""
    beside = {Terrain.WALL: Terrain.FLOOR, Terrain.OBSTACLE: Terrain.FLOOR}
    beside |= {Terrain.FENCE: Terrain.LAWN, Terrain.TREE: Terrain.GRASS}
    rows = [beside.get(terrain, terrain) * 7] * 7
    rows[3] = (Terrain.GRASS if terrain == Terrain.TREE else terrain) * 7
    town = Town(rows=tuple(rows), places={})
    square = Landscape(town, Masonry(town, {}, ())).square(0, 0)
    sample = square.subsurface(4 * TILE, 3 * TILE, TILE, TILE)
    if terrain == Terrain.TREE:
        sample.blit(smoothscale(trees.broadleaf(0), (TILE, TILE)))
    return sample


def _described(name: str, image: Surface, side: int, tiles: list[Any]) -> dict[str, Any]:
    return {
        "name": name,
        "tilewidth": side,
        "tileheight": side,
        "tilecount": image.width // side * (image.height // side),
        "columns": image.width // side,
        "margin": 0,
        "spacing": 0,
        "imagewidth": image.width,
        "imageheight": image.height,
        "properties": BUILTIN,
        "tiles": tiles,
    }
