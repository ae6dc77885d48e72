"""One frame's surface, the colours of the interface, and what can be clicked on it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

import pygame
from pygame import Rect, Surface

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
    def __init__(self, surface: Surface, mouse: Point | None) -> None:
        self.surface = surface
        self.mouse = mouse
        self._hotspots: list[Hotspot] = []

    def text(
        self, text: str, at: Point, face: Face = BODY, colour: str = TEXT, room: int | None = None
    ) -> Rect:
        shown = text if room is None else fonts.shorten(text, face, room)
        rendered = fonts.render(shown, face, colour)
        self.surface.blit(rendered, at)
        return rendered.get_rect(topleft=at)

    def centred(self, text: str, at: Point, face: Face = BODY, colour: str = TEXT) -> Rect:
        corner = (at[0] - fonts.width(text, face) // 2, at[1] - face.height // 2)
        return self.text(text, corner, face, colour)

    def box(self, area: Rect, colour: str, radius: int = 6, opacity: int = 255) -> None:
        self.surface.blit(_rounded(area.size, colour, radius, opacity), area)

    def button(
        self, label: str, at: Point, action: Action, on: bool = False, tip: str = "", pad: int = 10
    ) -> Rect:
        """A label that is the name of an icon is drawn as that icon."""
        inner = 14 if label in ICONS else fonts.width(label, BODY)
        area = Rect(at, (inner + 2 * pad, BUTTON_HEIGHT))
        hovered = self.hotspot(area, action, tip)
        self.box(area, GOLD if on else HOVER if hovered else RAISED)
        colour = INK if on else TEXT
        for polygon in ICONS.get(label, ()):
            points = [(area.centerx - 6 + x, area.centery - 6 + y) for x, y in polygon]
            pygame.draw.polygon(self.surface, colour, points)
            pygame.draw.aalines(self.surface, colour, True, points)
        if label not in ICONS:
            self.centred(label, area.center, BODY, colour)
        return area

    def hotspot(self, area: Rect, action: Action | None, tip: str = "") -> bool:
        """Make an area clickable, over whatever was there. True if the mouse is on it."""
        area = area.clip(self.surface.get_clip())
        self._hotspots.append(Hotspot(area, action, tip))
        return self.mouse is not None and area.collidepoint(self.mouse)

    def hotspot_at(self, point: Point) -> Hotspot | None:
        return next((it for it in reversed(self._hotspots) if it.area.collidepoint(point)), None)

    @contextmanager
    def clipped(self, area: Rect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(area.clip(before))
        yield
        self.surface.set_clip(before)

    def draw_tip(self) -> None:
        if self.mouse and (spot := self.hotspot_at(self.mouse)) and spot.tip:
            tip = fonts.shorten(spot.tip, BODY, 420)
            area = Rect(0, 0, fonts.width(tip, BODY) + 16, 24)
            area.midbottom = (self.mouse[0], spot.area.top - 6)
            area.clamp_ip(self.surface.get_rect())
            self.box(area, PAPER)
            self.centred(tip, area.center, BODY, INK)


@lru_cache(maxsize=512)
def _rounded(size: Point, colour: str, radius: int, opacity: int) -> Surface:
    """Drawn at twice the size, for smooth corners."""
    large = Surface((2 * size[0], 2 * size[1]), pygame.SRCALPHA)
    solid = pygame.Color(colour)[:3]
    large.fill((*solid, 0))
    pygame.draw.rect(large, (*solid, opacity), large.get_rect(), border_radius=2 * radius)
    return pygame.transform.smoothscale(large, size)
