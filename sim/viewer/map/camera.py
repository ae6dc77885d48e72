"""Which part of the town is on the screen, and how large."""

import pygame
from pygame import Rect, Surface, Vector2

from sim.art import TILE
from sim.art.stage import LARGE_TOWN
from sim.world.town import Tile

ZOOMS = (1, 2, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96)  # screen pixels to a tile
CLOSE = 32
DETAILED_FROM = 12  # the zoom, in a large town
GLIDE = 7  # how quickly the camera closes on what it follows, per second
MOST_CACHED_PIXELS = 40_000_000


class Camera:
    """Points in the town are in pixels of art."""

    def __init__(self, tiles: Tile) -> None:
        self.tiles = tiles
        self._extent = Vector2(tiles) * TILE
        self.view = Rect(0, 0, 1, 1)
        self.zoom = CLOSE
        self.scale = CLOSE / TILE
        self._scaled: dict[Surface, Surface] = {}
        self._cached_pixels = 0
        self.look_at(self._extent / 2)

    @property
    def is_far(self) -> bool:
        """Too much is in view to draw in detail."""
        return self.zoom < DETAILED_FROM and self.tiles[0] * self.tiles[1] > LARGE_TOWN

    @property
    def seen(self) -> Rect:
        corner = self.to_town(self.view.topleft)
        return Rect(corner, Vector2(self.view.size) / self.scale).inflate(2, 2)

    def to_screen(self, point: Vector2 | tuple[float, float]) -> tuple[int, int]:
        x, y = self._origin
        return x + round(point[0] * self.scale), y + round(point[1] * self.scale)

    def area_on_screen(self, area: Rect) -> Rect:
        size = (area.width * self.scale, area.height * self.scale)
        return Rect(self.to_screen(area.topleft), size)

    def to_town(self, point: tuple[int, int]) -> Vector2:
        return (Vector2(point) - self._origin) / self.scale

    def tile_at(self, point: tuple[int, int]) -> Tile:
        x, y = self.to_town(point) // TILE
        return int(x), int(y)

    def look_at(self, point: Vector2) -> None:
        self.centre = Vector2(
            pygame.math.clamp(point.x, 0, self._extent.x),
            pygame.math.clamp(point.y, 0, self._extent.y),
        )
        # Where the town's corner is on the screen: in whole pixels, so that nothing shimmers.
        corner = self.view.center - self.centre * self.scale
        self._origin = (round(corner.x), round(corner.y))

    def set_view(self, view: Rect) -> None:
        self.view = view
        self.look_at(self.centre)

    def glide_to(self, point: Vector2, seconds: float) -> None:
        self.look_at(self.centre.lerp(point, min(1, GLIDE * seconds)))

    def pan(self, screen_pixels: Vector2) -> None:
        self.look_at(self.centre + screen_pixels / self.scale)

    def show_all(self) -> None:
        self.look_at(self._extent / 2)
        self.set_zoom(self._zoom_for_all)

    def zoom_by(self, steps: int, around: tuple[int, int] | None = None) -> None:
        """What is under the point `around` stays there."""
        around = around or self.view.center
        fixed = self.to_town(around)
        levels = [self._zoom_for_all, *(it for it in ZOOMS if it > self._zoom_for_all)]
        nearest = min(range(len(levels)), key=lambda level: abs(levels[level] - self.zoom))
        self.set_zoom(levels[max(0, min(nearest + steps, len(levels) - 1))])
        self.look_at(self.centre + fixed - self.to_town(around))

    def set_zoom(self, zoom: int) -> None:
        if zoom != self.zoom:
            self.zoom, self.scale = zoom, zoom / TILE
            self.look_at(self.centre)
            self._forget_sprites()

    def scaled(self, sprite: Surface, side: int = TILE) -> Surface:
        """Sharp at a whole multiple of `side`, its pixels to a tile, and else smoothed down."""
        if sprite not in self._scaled:
            if self._cached_pixels > MOST_CACHED_PIXELS:
                self._forget_sprites()
            result = pygame.transform.scale_by(sprite, -(-self.zoom // side))
            if self.zoom % side:
                size = [max(1, round(it * self.zoom / side)) for it in sprite.size]
                result = pygame.transform.smoothscale(result, size)
            self._scaled[sprite] = result
            self._cached_pixels += result.width * result.height
        return self._scaled[sprite]

    @property
    def _zoom_for_all(self) -> int:
        """The woods at the edge may be cut off."""
        inner = self._extent / TILE - (6, 6)
        return max(ZOOMS[0], int(min(self.view.width / inner.x, self.view.height / inner.y, CLOSE)))

    def _forget_sprites(self) -> None:
        self._scaled, self._cached_pixels = {}, 0
