"""Daylight by the hour, and the lamps that push back the dark."""

from functools import cache

import numpy as np
import pygame
from pygame import Color, Rect, Surface

from sim.world.clock import DAY, HOUR

NIGHT = (84, 94, 160)
# The colour of the light at some hours of the day.
SKY = {
    0: NIGHT,
    4.5: NIGHT,
    5.75: (196, 184, 206),
    7: (255, 244, 228),
    8: (255, 255, 255),
    17: (255, 255, 255),
    18.75: (255, 234, 200),
    20: (224, 192, 186),
    21.25: NIGHT,
    24: NIGHT,
}
LAMPLIGHT = Color(255, 232, 190)
NIGHTLIGHT = Color(128, 124, 178)  # in a room where people sleep
GLOW = (215, 158, 52)
LAMPS_ON_BELOW = 238  # the sky's red


def sky_at(tick: float) -> Color:
    hour = tick % DAY / HOUR
    return Color(
        [round(np.interp(hour, list(SKY), band)) for band in zip(*SKY.values(), strict=True)]
    )


def lamps_are_on(sky: Color) -> bool:
    return sky.r < LAMPS_ON_BELOW


class Lighting:
    """A layer that the picture is multiplied by."""

    def __init__(self) -> None:
        self._layer = Surface((1, 1))

    def begin(self, size: tuple[int, int], sky: Color) -> None:
        if self._layer.size != size:
            self._layer = Surface(size)
        self._layer.fill(sky)
        self._darkness = round(8 * (255 - sky.r) / (255 - NIGHT[0])) / 8

    def glow(self, centre: tuple[int, int], radius: float) -> None:
        sprite = _glow(round(radius), self._darkness)
        self._layer.blit(sprite, sprite.get_rect(center=centre), special_flags=pygame.BLEND_RGB_ADD)

    def fill(self, area: Rect, colour: Color) -> None:
        self._layer.fill(colour, area.clip(self._layer.get_rect()), pygame.BLEND_RGB_MAX)

    def apply(self, surface: Surface) -> None:
        surface.blit(self._layer, special_flags=pygame.BLEND_RGB_MULT)


@cache
def _glow(radius: int, strength: float) -> Surface:
    span = np.linspace(-1, 1, 64)
    falloff = np.clip(1 - np.hypot(span[:, None], span[None, :]), 0, 1) ** 1.3
    small = pygame.surfarray.make_surface((strength * falloff[..., None] * GLOW).astype(np.uint8))
    size = (2 * radius, round(1.7 * radius))
    return pygame.transform.smoothscale(small.convert(Surface((1, 1))), size)
