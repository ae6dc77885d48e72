"""A large town from afar: its plan, with a dot for everyone who is up."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property

import pygame
from pygame import Rect, Surface

from sim.art import TILE
from sim.art.buildings import Building
from sim.art.people import Look
from sim.art.plan import PLAN_TILE, draw_plan
from sim.art.sheets import PALETTE, blank, shade
from sim.viewer.map.camera import Camera
from sim.viewer.map.painting import Painting
from sim.world.state import WorldState
from sim.world.town import Place, Town

WOODS = "#3a7545"


class Overview:
    def __init__(
        self,
        town: Town,
        buildings: Iterable[Building],
        painting: Painting | None,
        camera: Camera,
        look_of: Callable[[str], Look],
    ) -> None:
        self._town, self._buildings, self._camera, self._look_of = town, buildings, camera, look_of
        self._painting = painting
        self._shrunk = cache(self._shrink)
        self._dot_of = cache(self._dot)
        self.dots: dict[str, tuple[int, int]] = {}  # on the screen

    def draw_ground(self, surface: Surface) -> None:
        """From close up, this stands in for whatever has yet to be drawn in detail."""
        camera = self._camera
        surface.fill(WOODS)
        if camera.zoom <= PLAN_TILE:
            surface.blit(self._shrunk(camera.zoom), camera.to_screen((0, 0)))
            return
        left, top = camera.tile_at(camera.view.topleft)
        across, down = (side // camera.zoom + 2 for side in camera.view.size)
        tiles = Rect(left, top, across, down).clip(0, 0, *camera.tiles)
        part = self._plan.subsurface([side * PLAN_TILE for side in tiles])
        enlarged = pygame.transform.scale(part, [side * camera.zoom for side in tiles.size])
        surface.blit(enlarged, camera.to_screen((tiles.x * TILE, tiles.y * TILE)))

    def draw_windows(self, surface: Surface, lit: Iterable[Place]) -> None:
        zoom, (left, top) = self._camera.zoom, self._camera.to_screen((0, 0))
        pane = Surface((max(2, zoom), max(2, zoom * 3 // 4)))
        pane.fill(PALETTE["y"])
        surface.fblits(
            (pane, (left + x * zoom, top + (place.doorstep[1] - 1) * zoom))
            for place in lit
            for x in range(place.bounds.x + 1, place.bounds.x + place.bounds.width - 1, 2)
        )

    def draw_people(self, surface: Surface, state: WorldState, fraction: float) -> None:
        zoom, (left, top) = self._camera.zoom, self._camera.to_screen((TILE / 2, TILE / 2))
        radius, (width, height) = 2 + zoom // 3, surface.size
        self.dots, sprites = {}, []
        for name, body in state.bodies.items():
            if body.asleep and body.arrived:
                continue
            (x, y), (to_x, to_y) = body.tile, body.path[0] if body.path else body.tile
            x = left + int((x + (to_x - x) * fraction) * zoom)
            y = top + int((y + (to_y - y) * fraction) * zoom)
            if 0 <= x < width and 0 <= y < height:
                self.dots[name] = (x, y)
                sprites.append((self._dot_of(name, radius), (x - radius - 1, y - radius - 1)))
        surface.fblits(sprites)

    @cached_property
    def _plan(self) -> Surface:
        plan = draw_plan(self._town, self._buildings)
        if self._painting:
            self._painting.draw_onto(plan)
        return plan

    def _shrink(self, zoom: int) -> Surface:
        return pygame.transform.smoothscale_by(self._plan, zoom / PLAN_TILE)

    def _dot(self, name: str, radius: int) -> Surface:
        dot, middle = blank(2 * radius + 2, 2 * radius + 2), (radius + 1, radius + 1)
        pygame.draw.circle(dot, PALETTE["k"], middle, radius + 1)
        pygame.draw.circle(dot, shade(pygame.Color(self._look_of(name).shirt), 0.5), middle, radius)
        return dot
