"""The picture of a map's own tiles, laid over whatever the viewer draws of the ground."""

from functools import cache
from itertools import product

import pygame
from pygame import Rect, Surface

from sim.art import TILE
from sim.viewer.map.camera import Camera

PIECE = 8  # tiles along each side of what is scaled at once


class Painting:
    def __init__(self, picture: Surface, camera: Camera) -> None:
        self._camera = camera
        self._picture = picture
        self._side = max(1, self._picture.width // camera.tiles[0])  # pixels to a tile
        self._piece = cache(self._cut_out)

    def draw(self, surface: Surface) -> None:
        camera, side = self._camera, PIECE * TILE
        seen = camera.seen.clip(0, 0, *(it * TILE - 1 for it in camera.tiles))
        columns = range(seen.left // side, seen.right // side + 1)
        for column, row in product(columns, range(seen.top // side, seen.bottom // side + 1)):
            piece = camera.scaled(self._piece(column, row), self._side)
            surface.blit(piece, camera.to_screen((column * side, row * side)))

    def draw_onto(self, plan: Surface) -> None:
        plan.blit(pygame.transform.smoothscale(self._picture, plan.size))

    def _cut_out(self, column: int, row: int) -> Surface:
        return self._part(Rect(column * PIECE, row * PIECE, PIECE, PIECE))

    def _part(self, tiles: Rect) -> Surface:
        whole = self._picture.get_rect()
        area = Rect([it * self._side for it in tiles]).clip(whole)
        return self._picture.subsurface(area or Rect(0, 0, 0, 0))
