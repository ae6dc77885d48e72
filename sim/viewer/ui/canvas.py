"""One frame's surface, the colours of the interface, and what can be clicked on it."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Rect, Surface, Vector2
from pygame.typing import ColorLike, Point as Position, RectLike

from sim.viewer.ui import fonts
from sim.viewer.ui.fonts import Face
from sim.views.cards import GOLD

Point = tuple[int, int]
Action = Callable[[], object]

INK, PANEL, RAISED, HOVER = "#17151f", "#211f2d", "#2e2b3e", "#413d57"
TEXT, FAINT, PAPER = "#f3eee3", "#7d7893", "#fffaf0"
TITLE, STRONG, BODY = Face(19, bold=True), Face(13, bold=True), Face(13)
SMALL, SMALL_STRONG = Face(11), Face(11, bold=True)
BUTTON_HEIGHT = 28

# Polygons on a grid of 12 by 12.
ICONS = {
    "play": [[(2, 0), (12, 6), (2, 12)]],
    "pause": [[(1, 0), (4, 0), (4, 12), (1, 12)], [(8, 0), (11, 0), (11, 12), (8, 12)]],
    "back": [[(1, 1), (2, 1), (2, 11), (1, 11)], [(11, 1), (4, 6), (11, 11)]],
    "forward": [[(10, 1), (11, 1), (11, 11), (10, 11)], [(1, 1), (8, 6), (1, 11)]],
}


@dataclass(frozen=True)
class Hotspot:
    area: Rect
    action: Action | None
    tip: str


class Canvas:
    """Places and sizes are in points, of which each is `scale` pixels of the surface."""

    def __init__(
        self, surface: Surface, mouse: Point | None, scale: float = 1, has_buttons: bool = True
    ) -> None:
        self._surface = surface
        self.mouse = mouse
        self.scale = scale
        self.area = Rect(0, 0, math.ceil(surface.width / scale), math.ceil(surface.height / scale))
        self.clip = self.area
        self.has_buttons = has_buttons
        self._hotspots: list[Hotspot] = []

    def text(
        self, text: str, at: Point, face: Face = BODY, colour: str = TEXT, room: int | None = None
    ) -> Rect:
        shown = text if room is None else fonts.shorten(text, face, room)
        area = Rect(at, (fonts.width(shown, face), face.height))
        self._surface.blit(fonts.render(shown, face, colour, self.scale), self._in_pixels(area))
        return area

    def centred(self, text: str, at: Point, face: Face = BODY, colour: str = TEXT) -> Rect:
        corner = (
            at[0] - round(fonts.render(text, face, colour, self.scale).width / self.scale) // 2,
            at[1] - face.height // 2,
        )
        return self.text(text, corner, face, colour)

    def box(self, area: Rect, colour: str, radius: int = 6, opacity: int = 255) -> None:
        area = self._in_pixels(area)
        self._surface.blit(_rounded(area.size, colour, round(radius * self.scale), opacity), area)

    def fill(self, area: RectLike, colour: ColorLike, blend: int = 0) -> None:
        self._surface.fill(colour, self._in_pixels(Rect(area)), blend)

    def outline(self, area: Rect, colour: str, radius: int, width: int = 2) -> None:
        thickness, rounding = round(width * self.scale), round(radius * self.scale)
        pygame.draw.rect(self._surface, colour, self._in_pixels(area), thickness, rounding)

    def polygon(self, corners: Sequence[Position], colour: str) -> None:
        pygame.draw.polygon(self._surface, colour, [Vector2(it) * self.scale for it in corners])

    def lines(self, corners: Sequence[Position], colour: str, width: int = 1) -> None:
        for start, end in pairwise(Vector2(it) * self.scale for it in corners):
            pygame.draw.aaline(self._surface, colour, start, end, round(width * self.scale))

    def sprite(self, sprite: Surface, at: Position) -> None:
        area = self._in_pixels(sprite.get_rect(topleft=at))
        self._surface.blit(
            sprite if self.scale == 1 else pygame.transform.scale(sprite, area.size), area
        )

    @contextmanager
    def picture(self, area: Rect) -> Iterator[Surface]:
        """To draw on at a pixel a point. The area starts at the canvas's corner."""
        if self.scale == 1:
            yield self._surface.subsurface(area)
        else:
            yield (drawn := Surface(area.size))
            self.sprite(drawn, area.topleft)

    def button(
        self, label: str, at: Point, action: Action, on: bool = False, tip: str = "", pad: int = 10
    ) -> Rect:
        """A label that is the name of an icon is drawn as that icon."""
        if not self.has_buttons:
            return Rect(at, (0, 0))
        inner = 14 if label in ICONS else fonts.width(label, BODY)
        area = Rect(at, (inner + 2 * pad, BUTTON_HEIGHT))
        hovered = self.hotspot(area, action, tip)
        self.box(area, GOLD if on else HOVER if hovered else RAISED)
        colour = INK if on else TEXT
        for polygon in ICONS.get(label, ()):
            points = [(area.centerx - 6 + x, area.centery - 6 + y) for x, y in polygon]
            self.polygon(points, colour)
            self.lines([*points, points[0]], colour)
        if label not in ICONS:
            self.centred(label, area.center, BODY, colour)
        return area

    def hotspot(self, area: Rect, action: Action | None, tip: str = "") -> bool:
        """Make an area clickable, over whatever was there. True if the mouse is on it."""
        area = area.clip(self.clip)
        self._hotspots.append(Hotspot(area, action, tip))
        return self.mouse is not None and area.collidepoint(self.mouse)

    def hotspot_at(self, point: Point) -> Hotspot | None:
        return next((it for it in reversed(self._hotspots) if it.area.collidepoint(point)), None)

    @contextmanager
    def clipped(self, area: Rect) -> Iterator[None]:
        before, self.clip = self.clip, area.clip(self.clip)
        self._surface.set_clip(self._in_pixels(self.clip))
        yield
        self.clip = before
        self._surface.set_clip(self._in_pixels(before))

    def draw_tip(self) -> None:
        if self.mouse and (spot := self.hotspot_at(self.mouse)) and spot.tip:
            tip = fonts.shorten(spot.tip, BODY, 420)
            area = Rect(0, 0, fonts.width(tip, BODY) + 16, 24)
            area.midbottom = (self.mouse[0], spot.area.top - 6)
            area.clamp_ip(self.area)
            self.box(area, PAPER)
            self.centred(tip, area.center, BODY, INK)

    def _in_pixels(self, area: Rect) -> Rect:
        if self.scale == 1:
            return area
        left, top, right, bottom = (
            round(it * self.scale) for it in (*area.topleft, *area.bottomright)
        )
        return Rect(left, top, right - left, bottom - top)


@lru_cache(maxsize=512)
def _rounded(size: Point, colour: str, radius: int, opacity: int) -> Surface:
    """Drawn at twice the size, for smooth corners."""
    large = Surface((2 * size[0], 2 * size[1]), pygame.SRCALPHA)
    solid = pygame.Color(colour)[:3]
    large.fill((*solid, 0))
    pygame.draw.rect(large, (*solid, opacity), large.get_rect(), border_radius=2 * radius)
    return pygame.transform.smoothscale(large, size)
