"""The landscape, a square at a time: grass, streets, water, and all that grows or stands on it."""

from collections.abc import Iterator

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from sim.art import TILE, trees
from sim.art.masonry import Masonry
from sim.art.noise import Field, blurred, clouds, speckle, tones
from sim.art.sheets import PALETTE, chance, pick, scenery, shade
from sim.text import words
from sim.world.town import Rect, Terrain, Tile, Town, distance, neighbours

CHUNK = 16  # tiles along each side of a square
OVERHANG = 3  # tiles by which a tree may reach into the next square
GRASS = tones("#5f9f4e", "#6aab52", "#76b557", "#84bf5d")
LAWN = tones("#8cc663", "#96cd6a")
STREET = tones("#b39368", "#cfb083", "#d8bc8f", "#e4cda3")
WATER = tones("#c5e6ee", "#6fb9dc", "#56a3d4", "#4a90c8")
BANK = tones("#7f7350", "#cdbb8a")
SOIL = tones("#6b4a34", "#84603f")
CROPS = ("cabbage", "wheat", "wheat", "pumpkin", "cabbage")
FESTIVE = {"green", "park", "square", "plaza", "market", "fair"}  # these get bunting
PETALS = ("#f7f3ea", "#f4cb4e", "#f29bb8", "#b9a3ec")


class Landscape:
    def __init__(self, town: Town, masonry: Masonry | None = None) -> None:
        self._town, self._masonry = town, masonry
        self.width, self.height = len(town.rows[0]), len(town.rows)
        self.lamps: list[Tile] = []
        for x, y in self._spots_for_lamps():
            hidden = any(self.at(*it) == Terrain.TREE for it in Rect(x - 1, y, 3, 3).tiles())
            if not hidden and all(distance((x, y), other) > 3 for other in self.lamps):
                self.lamps.append((x, y))

    def at(self, x: int, y: int) -> str:
        """Past the edge of the map, the street and the river run on through woods."""
        terrain = self._town.rows[min(max(y, 0), self.height - 1)][min(max(x, 0), self.width - 1)]
        if 0 <= x < self.width and 0 <= y < self.height:
            return terrain
        if terrain in (Terrain.STREET, Terrain.WATER):
            return terrain
        return Terrain.TREE if (x + y) % 2 and chance(x, y) < 0.5 else Terrain.GRASS

    def square(self, column: int, row: int) -> Surface:
        inner = Rect(column * CHUNK, row * CHUNK, CHUNK, CHUNK)
        surface = self._soil(inner)
        tiles = list(inner.grown(OVERHANG).tiles())
        for layer in (self._lay_flat, self._stand_up):
            for x, y in tiles:
                layer(
                    surface, x, y, pygame.Rect((x - inner.x) * TILE, (y - inner.y) * TILE, 16, 16)
                )
        return surface

    def _soil(self, inner: Rect) -> Surface:
        area = inner.grown(1)
        columns, rows = range(area.x, area.x + area.width), range(area.y, area.y + area.height)
        tiles = np.array([[self.at(x, y) for y in rows] for x in columns])
        x = np.arange(area.x * TILE, (area.x + area.width) * TILE)[:, None]
        y = np.arange(area.y * TILE, (area.y + area.height) * TILE)[None, :]
        grain, ragged = speckle(x, y), (clouds(x, y, 5, 1) - 0.5) * 0.22

        def cover(radius: int, *terrains: Terrain) -> Field:
            """Near 1 inside those terrains and near 0 outside, with rounded, uneven edges."""
            mask = np.isin(tiles, terrains).repeat(TILE, 0).repeat(TILE, 1)
            return blurred(mask, radius) + ragged if mask.any() else ragged

        def fill(
            where: NDArray[np.bool_], colours: NDArray[np.uint8], tone: NDArray[np.generic]
        ) -> None:
            pixels[where] = colours[np.broadcast_to(tone, where.shape)[where].astype(int)]

        patches = 0.65 * clouds(x, y, 70) + 0.35 * clouds(x, y, 19, 2) + 0.07 * grain
        pixels = GRASS[np.digitize(patches, (0.33, 0.52, 0.72))]
        fill(cover(5, Terrain.LAWN, Terrain.FENCE) > 0.5, LAWN, x // TILE % 2)
        fill(cover(3, Terrain.FIELD) > 0.5, SOIL, y % 8 < 5)
        paved = (Terrain.STREET, Terrain.BRIDGE, Terrain.DOOR)
        # The finer cover keeps the lanes, and the coarser smooths the steps of the high street.
        street = np.maximum(cover(7, *paved), cover(14, *paved) + 0.07)
        worn = 1 + (clouds(x, y, 13, 3) + 0.2 * grain > 0.55) + (grain > 0.97)
        fill(street > 0.46, STREET, np.where((street < 0.55) | (grain < 0.012), 0, worn))
        water = cover(11, Terrain.WATER, Terrain.BRIDGE) - 0.5 * ragged
        fill((water > 0.3) & (street < 0.46), BANK, water < 0.42)
        fill((water > 0.5) & (street < 0.8), WATER, np.digitize(water, (0.56, 0.76, 0.97)))
        return pygame.surfarray.make_surface(pixels[TILE:-TILE, TILE:-TILE])

    def _lay_flat(self, surface: Surface, x: int, y: int, cell: pygame.Rect) -> None:
        terrain, luck = self.at(x, y), chance(x, y, "flat")
        spot = pygame.Vector2(cell.topleft) + (2 + luck * 997 % 10, 3 + luck * 9973 % 9)
        if self._masonry and (x, y) in self._masonry.tiles:
            self._masonry.draw(surface, (x, y), cell)
        elif terrain == Terrain.BRIDGE:
            for plank in range(cell.x, cell.right, 4):
                pygame.draw.rect(surface, PALETTE["o"], (plank, cell.y, 4, TILE))
                wood = shade(PALETTE["O"], 0.25 * chance(x, plank - cell.x))
                pygame.draw.rect(surface, wood, (plank, cell.y, 3, TILE))
        elif terrain == Terrain.WATER and luck < 0.07:
            surface.blit(scenery("lily", outline=False), spot)
        elif terrain == Terrain.LAWN and Terrain.GRASS in (
            self.at(*it) for it in neighbours((x, y))
        ):
            for offset in ((-1, 0), (4, 3), (0, 5), (5, -2)):  # a border of flowers
                pygame.draw.circle(surface, "#559448", spot + offset + (0, 1), 3)
                _flower(surface, spot + offset, pick(PETALS, x // 2, y // 2))
        elif terrain in (Terrain.GRASS, Terrain.LAWN) and luck < 0.09:
            for offset in ((0, 0), (5, 3), (-2, 5))[: 1 + int(luck * 33)]:
                _flower(surface, spot + offset, pick(PETALS, x // 5, y // 5))
        elif terrain == Terrain.GRASS and luck < 0.5:
            blades = [spot + it for it in ((0, 0), (1, 2), (2, -1), (3, 2), (4, 0))]
            pygame.draw.lines(surface, "#559448", False, blades)

    def _stand_up(self, surface: Surface, x: int, y: int, cell: pygame.Rect) -> None:
        terrain = self.at(x, y)
        if (
            terrain == Terrain.LAWN
            and self.at(x, y - 1) == Terrain.GRASS
            and self._is_festive(x, y)
        ):
            _bunting(surface, cell, x, [self.at(x + it, y) != Terrain.LAWN for it in (-1, 1)])
        elif terrain == Terrain.FENCE:
            joins = [self.at(*near) == Terrain.FENCE for near in neighbours((x, y))]
            _rail(surface, cell, down=joins[0], right=joins[1])
        elif terrain == Terrain.BRIDGE:
            for side, drop in ((-1, -10), (1, 3)):
                if self.at(x, y + side) != Terrain.BRIDGE:
                    goes_on = self.at(x + 1, y) == Terrain.BRIDGE
                    _rail(surface, cell.move(0, drop), down=False, right=goes_on)
        elif terrain == Terrain.FIELD:
            crop = scenery(CROPS[y % len(CROPS)], outline=False)
            for across, down in ((4, 5), (12, 5), (4, 13), (12, 13)):
                if chance(x, y, across, down) < 0.85:
                    surface.blit(crop, crop.get_rect(midbottom=(cell.x + across, cell.y + down)))
        elif sprite := self._growth(x, y, terrain):
            sway = round(6 * chance(x, y, "sway")) - 3
            surface.blit(sprite, sprite.get_rect(midbottom=(cell.centerx + sway, cell.bottom)))

    def _is_festive(self, x: int, y: int) -> bool:
        return not FESTIVE.isdisjoint(words(self._town.address_at((x, y))))

    def _growth(self, x: int, y: int, terrain: str) -> Surface | None:
        luck, seed = chance(x, y, "growth"), int(42 * chance(x, y, "seed"))
        if terrain == Terrain.TREE:
            evergreen = luck < (0.75 if chance(x // 9, y // 9) < 0.35 else 0.08)
            return trees.conifer(seed % 6) if evergreen else trees.broadleaf(seed)
        if terrain == Terrain.OBSTACLE and self._masonry and (x, y) not in self._masonry.tiles:
            return trees.bush(seed % 15)
        if terrain != Terrain.GRASS or luck > 0.3 or (x, y) in self.lamps:
            return None
        around = [self.at(*near) for near in neighbours((x, y))]
        if Terrain.WATER in around:
            return scenery("reeds", outline=False) if luck < 0.25 else None
        if Terrain.WALL in around[1:] or (Terrain.LAWN in around and Terrain.STREET not in around):
            return trees.bush(seed % 15)
        if luck < 0.03 and Terrain.STREET not in around:
            strays = (*map(scenery, ("rock", "stump", "mushroom")), trees.bush(0), trees.bush(3))
            return pick(strays, x, y)
        return None

    def _spots_for_lamps(self) -> Iterator[Tile]:
        """Along the high street, and beside each door."""
        doorsteps = (place.doorstep for place in self._town.places.values())
        yield from ((x + 2, y) for x, y in doorsteps if self.at(x + 2, y) == Terrain.GRASS)
        for x in range(4, self.width, 9):
            for y in range(self.height):
                street = (self.at(x + side, y + down) for side in (-1, 0, 1) for down in (1, 2, 3))
                if (
                    self.at(x, y) == Terrain.GRASS
                    and sum(it == Terrain.STREET for it in street) > 7
                ):
                    yield x, y


def _flower(surface: Surface, centre: pygame.Vector2, petals: str) -> None:
    pygame.draw.line(surface, petals, centre - (1, 0), centre + (1, 0))
    pygame.draw.line(surface, petals, centre - (0, 1), centre + (0, 1))
    pygame.draw.line(surface, PALETTE["n"], centre, centre)


def _rail(surface: Surface, cell: pygame.Rect, down: bool, right: bool) -> None:
    post = pygame.Rect(cell.centerx - 2, cell.y + 3, 4, 11)
    bars = [pygame.Rect(post.right, post.y + drop, 12, 2) for drop in (2, 6)] if right else []
    bars += [pygame.Rect(post.x + 1, post.bottom - 4, 2, 10)] if down else []
    for wood in (*bars, post):
        pygame.draw.rect(surface, PALETTE["d"], wood.move(0, 1))
        pygame.draw.rect(surface, PALETTE["t" if wood is post else "O"], wood)


def _bunting(surface: Surface, cell: pygame.Rect, x: int, ends: list[bool]) -> None:
    sag = (0, 2, 3, 2) if x % 2 else (2, 3, 2, 0)
    for flag, drop in enumerate(sag):
        left, top = cell.x + 4 * flag, cell.y - 13 + drop
        pygame.draw.line(surface, PALETTE["d"], (left, top), (left + 3, top))
        corners = [(left, top + 1), (left + 2, top + 1), (left + 1, top + 4)]
        pygame.draw.polygon(surface, PALETTE["rywB"[flag]], corners)
    for pole in [cell.x] * (x % 2 or ends[0]) + [cell.right] * ends[1]:
        pygame.draw.rect(surface, PALETTE["o"], (pole - 1, cell.y - 15, 2, 18))
