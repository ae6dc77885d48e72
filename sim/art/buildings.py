"""A building, drawn twice: cut away to show its rooms, and under its roof."""

from functools import cached_property

import numpy as np
import pygame
from pygame import Surface

from sim.art import TILE
from sim.art.furniture import sprite_name
from sim.art.materials import STYLES, WET_FLOOR, cover
from sim.art.noise import speckle, tones
from sim.art.sheets import (
    OUTLINE,
    PALETTE,
    SHADOW,
    blank,
    chance,
    outlined,
    paint,
    pick,
    scenery,
    shade,
    shades,
    sheet,
)
from sim.world.regions import bounding
from sim.world.town import Place, Room, Terrain, Tile, Town

INSET = 5  # from a tile's side to the wall that runs down its middle
TOP = 4  # the thickness of a wall, seen from above
FACADE = 26
CLUTTER = ("pot plant", "basket", "pot plant", "firewood", "sacks")
HANGINGS = ("picture", "jars", "sconce")
WET = {"toilet", "shower", "bath", "sink", "refrigerator"}


def is_boxy(town: Town, place: Place) -> bool:
    """Whether it has the shape that `Building` draws: oblong rooms, and one door, in front."""
    door = (place.doorstep[0], place.doorstep[1] - 1)
    rim = set(place.bounds.tiles()) - set(place.bounds.grown(-1).tiles())
    if rim - town.walls != {door} or door[1] != place.bounds.y + place.bounds.height - 1:
        return False
    unexplained = set(place.bounds.tiles()) - town.walls
    for room in place.rooms:
        floor = [(x, y) for x, y in room.tiles if town.rows[y][x] == Terrain.FLOOR]
        if not floor or len(floor) != len(list(bounding(floor).tiles())):
            return False
        unexplained -= {(x, y) for x, y in room.tiles if town.rows[y][x] == Terrain.DOOR}
        unexplained -= set(floor)
    return not unexplained and min(place.bounds[2:]) >= 4


class Building:
    """Both pictures are as large as the place's bounds."""

    def __init__(self, town: Town, place: Place, number: int) -> None:
        self.place = place
        self._town = town
        self.style = STYLES[number % len(STYLES)]
        self._size = (place.bounds.width * TILE, place.bounds.height * TILE)
        self._door = self._cell((place.doorstep[0], place.doorstep[1] - 1))
        columns = range(TILE + TILE // 2, self._size[0] - TILE, TILE)
        self._windows = [x for x in columns if abs(x - self._door.centerx) % (2 * TILE) == TILE]

    @cached_property
    def cutaway(self) -> Surface:
        surface = self._with_shadow()
        for room in self.place.rooms:
            self._lay_floor(surface, room)
        walls = [tile for tile in self.place.bounds.tiles() if self._is_wall(tile)]
        for tile in walls:
            self._draw_face(surface, tile)
        tops = blank(*self._size)
        for tile in walls:
            self._draw_top(tops, tile)
        surface.blit(outlined(tops), (-1, -1))
        self._glaze(surface, scenery("window"), roofed=False)
        return surface

    @cached_property
    def roofed(self) -> Surface:
        surface = self._with_shadow()
        width, height = self._size
        front = pygame.Rect(INSET, height - FACADE, width - 2 * INSET, FACADE)
        cover(surface, front, self.style.siding)
        surface.fill(PALETTE["s"], (front.x, height - 3, front.width, 3))
        _darken(surface, pygame.Rect(front.topleft, (front.width, 5)))
        pygame.draw.rect(surface, OUTLINE[:3], front.inflate(2, 0), 1)
        door = outlined(paint(sheet("scenery")["door"], shades(self.style.trim)))
        surface.blit(door, door.get_rect(midbottom=(self._door.centerx, height + 1)))
        self._glaze(surface, scenery("window"), roofed=True)
        for x in self._windows:
            trimming = scenery("window box", outline=False) if self.place.private else self._awning
            top = height - (9 if self.place.private else 23)
            surface.blit(trimming, trimming.get_rect(midtop=(x, top)))
        surface.blit(outlined(self._roof(width - 4, front.y)), (1, 0))
        surface.blit(scenery("chimney"), self.chimney - (5, 0))
        return surface

    @property
    def chimney(self) -> pygame.Vector2:
        across = 0.3 + 0.4 * round(chance(self.place.name))
        return pygame.Vector2(round(self._size[0] * across), (self._size[1] - FACADE) // 5)

    @cached_property
    def lit_windows(self) -> dict[bool, Surface]:
        """By whether the roof is on."""
        panes = {roofed: blank(*self._size) for roofed in (False, True)}
        for roofed, surface in panes.items():
            self._glaze(surface, scenery("lit window", outline=False), roofed)
        return panes

    def window_centres(self, roofed: bool) -> list[tuple[int, int]]:
        return [(x, self._size[1] - (12 if roofed else 6)) for x in self._windows]

    def _glaze(self, surface: Surface, window: Surface, roofed: bool) -> None:
        for centre in self.window_centres(roofed):
            surface.blit(window, window.get_rect(center=centre))

    def _with_shadow(self) -> Surface:
        surface = blank(*self._size)
        surface.fill(SHADOW, (INSET, 8, self._size[0], self._size[1]))
        return surface

    def _lay_floor(self, surface: Surface, room: Room) -> None:
        cells = [self._cell(tile) for tile in room.tiles if self._terrain(tile) == Terrain.FLOOR]
        kinds = {sprite_name(thing.kind) for thing in room.things}
        wet = kinds & WET and room is not self.place.rooms[0]
        floor = cells[0].unionall(cells)
        material = WET_FLOOR if wet else self.style.floor
        cover(surface, floor.inflate(TILE, 0), material)
        _darken(surface, pygame.Rect(floor.x - TILE // 2, floor.y, floor.width + TILE, 3))
        for tile in room.tiles:
            if self._terrain(tile) == Terrain.DOOR:
                cover(surface, self._cell(tile), self.style.floor)
                surface.fill(shade(self.style.trim, -0.1), self._cell(tile).inflate(-4, -9))
        if not wet:
            size = (min(floor.width - 24, 72), min(floor.height - 26, 36))
            rug = pygame.Rect((0, 0), size).move_to(center=(floor.centerx, floor.centery + 7))
            _draw_rug(surface, rug, self.style.trim)
        # No furniture stands in a room's last row, so its corners are free for clutter.
        for x in (floor.left + 2, floor.right - 2):
            if chance(room.address, x) < (0.85 if floor.width > 4 * TILE else 0.4):
                clutter = scenery(pick(CLUTTER, room.address, x, "clutter"))
                surface.blit(
                    clutter,
                    clutter.get_rect(midbottom=(x, floor.bottom - 1)).clamp(floor.inflate(8, 0)),
                )

    def _draw_face(self, surface: Surface, tile: Tile) -> None:
        x, y = tile
        if (span := self._span(tile)) is None:
            return
        face = pygame.Rect(span.x, span.y + TOP, span.width, TILE - TOP)
        outside = y == self.place.doorstep[1] - 1
        cover(surface, face, self.style.siding if outside else ("stripes", self.style.paper))
        skirting = (face.x, face.bottom - 2, face.width, 2)
        surface.fill(PALETTE["s" if outside else "o"], skirting)
        bare = (x, y + 1) in self._town.walkable and face.width == TILE
        if bare and not outside and (x % 2 == 0 or chance(tile) < 0.25):
            is_window = y == self.place.bounds.y and x % 2 == 0
            hung = scenery("window" if is_window else pick(HANGINGS, tile), outline=is_window)
            surface.blit(hung, hung.get_rect(center=(face.centerx, face.centery - 1)))

    def _draw_top(self, surface: Surface, tile: Tile) -> None:
        colour, cell = shade(self.style.roof, -0.35), self._cell(tile)
        if span := self._span(tile):
            surface.fill(colour, (span.x, span.y + 1, span.width, TOP - 1))
        if self._is_wall((tile[0], tile[1] + 1)):
            surface.fill(colour, (cell.x + INSET, cell.y + 1, TILE - 2 * INSET, TILE + TOP - 1))

    def _span(self, tile: Tile) -> pygame.Rect | None:
        """The part of a tile that a wall running across takes up."""
        x, y = tile
        left, right = (self._terrain((x + it, y)) in (Terrain.WALL, Terrain.DOOR) for it in (-1, 1))
        cell = self._cell(tile)
        first, last = cell.x + INSET * (not left), cell.right - INSET * (not right)
        return pygame.Rect(first, cell.y, last - first, TILE) if left or right else None

    def _roof(self, width: int, height: int) -> Surface:
        """Hipped and shingled: each pixel is on the slope whose eave is nearest."""
        x, y = np.arange(width)[:, None], np.arange(height)[None, :]
        ridge, hip = height * 0.36, min(width * 0.3, height * 0.45)
        climbs = np.stack(
            np.broadcast_arrays(
                x / hip, (width - 1 - x) / hip, y / ridge, (height - 1 - y) / (height - ridge)
            )
        )
        slope = climbs.argmin(axis=0)
        up, along = np.where(slope < 2, x, y), np.where(slope < 2, y, x)
        course = up // 5
        along = along + 4 * (course % 2)
        tone = np.array([7, 2, 3, 5])[slope] + (speckle(along // 8, course, 5) > 0.72)
        tone -= 2 * (up % 5 == 4) + ((along % 8 == 0) & (up % 5 < 4))
        seam = (slope != np.roll(slope, 2, 0)) | (slope != np.roll(slope, 2, 1))
        tone = np.where(seam, 10, np.where(y >= height - 2, 0, tone))
        colours = tones(*(shade(self.style.roof, (step - 5) * 0.06) for step in range(11)))
        roof = blank(width, height)
        roof.blit(pygame.surfarray.make_surface(colours[tone]))
        if height > 70:
            for across in (0.5,) if width < 150 else (0.36, 0.64):
                self._draw_dormer(roof, round(width * across), round(height * 0.72))
        return roof

    def _draw_dormer(self, roof: Surface, x: int, y: int) -> None:
        gable = [(x - 9, y + 8), (x - 9, y - 3), (x, y - 10), (x + 9, y - 3), (x + 9, y + 8)]
        _darken(roof, pygame.Rect(x - 7, y - 3, 21, 14))
        pygame.draw.polygon(roof, self.style.siding[1], gable)
        pygame.draw.polygon(roof, OUTLINE[:3], gable, 1)
        eaves = [(x - 11, y - 2), (x, y - 11), (x + 11, y - 2)]
        pygame.draw.lines(roof, shade(self.style.roof, -0.4), False, eaves, 4)
        roof.blit(scenery("window"), (x - 5, y - 2))

    @cached_property
    def _awning(self) -> Surface:
        awning = blank(18, 6)
        for stripe in range(6):
            colour = PALETTE["w"] if stripe % 2 else self.style.trim
            awning.fill(colour, (3 * stripe, 0, 3, 5))
            awning.fill(shade(colour, -0.2), (3 * stripe + 1, 5, 1, 1))
        return outlined(awning)

    def _cell(self, tile: Tile) -> pygame.Rect:
        bounds = self.place.bounds
        return pygame.Rect((tile[0] - bounds.x) * TILE, (tile[1] - bounds.y) * TILE, TILE, TILE)

    def _terrain(self, tile: Tile) -> str:
        return self._town.rows[tile[1]][tile[0]]

    def _is_wall(self, tile: Tile) -> bool:
        return self._terrain(tile) == Terrain.WALL


def _darken(surface: Surface, area: pygame.Rect) -> None:
    surface.fill((205, 198, 215), area, pygame.BLEND_RGB_MULT)


def _draw_rug(surface: Surface, rug: pygame.Rect, colour: str) -> None:
    for y in range(rug.y + 1, rug.bottom, 2):
        pygame.draw.line(surface, PALETTE["W"], (rug.x - 2, y), (rug.right + 1, y))
    surface.fill(shade(colour, 0.12), rug)
    pygame.draw.rect(surface, shade(colour, 0.5), rug.inflate(-4, -4), 1)
    middle = rug.inflate(-rug.width // 2, -rug.height // 2)
    diamond = (middle.midleft, middle.midtop, middle.midright, middle.midbottom)
    pygame.draw.polygon(surface, shade(colour, 0.3), diamond)
