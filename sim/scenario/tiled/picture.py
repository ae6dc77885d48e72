"""Paint a map's own tiles into one picture, which a run keeps so as to need no other file."""

import base64
import io
import struct
from functools import cache
from pathlib import Path

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from sim.errors import BadInput
from sim.scenario.tiled.files import AGAIN
from sim.scenario.tiled.format import FLIPPED_ACROSS, FLIPPED_DOWN, TILE_BITS, TRANSPOSED, Layer
from sim.scenario.tiled.layers import Grid, Stack
from sim.scenario.tiled.shapes import outline
from sim.world.town import Tile

MAX_PIXELS = 70_000_000  # in an image that is read, and in the picture
FINEST = 48  # pixels to a tile


class Painter:
    def __init__(self, stack: Stack) -> None:
        self._stack = stack
        _, _, width, height = stack.extent
        self._side = min(max(stack.tile_size), FINEST)
        while self._side**2 * width * height > MAX_PIXELS:
            self._side //= 2
        self._scale = Vector2(self._side / stack.tile_size[0], self._side / stack.tile_size[1])
        self._canvas: Surface | None = None
        self._image, self._sprite = cache(_load), cache(self._cut_out)

    def add_tiles(self, layer: Layer, grid: Grid) -> None:
        if not layer.visible:
            return
        own = [it for it in np.unique(grid).tolist() if it and self._stack.has_own_art(it)]
        offset = self._scale.elementwise() * Vector2(layer.offsetx, layer.offsety)
        for y, x in np.argwhere(np.isin(grid, own)).tolist():
            sprite, shift = self._sprite(int(grid[y, x]))
            foot = offset + shift + (x * self._side, (y + 1) * self._side)
            self._put(sprite, foot - (0, sprite.height), layer)

    def add_objects(self, layer: Layer) -> None:
        tiles = (it for it in layer.objects if it.gid and it.visible and layer.visible)
        for shape in sorted(tiles, key=lambda it: it.y):
            if self._stack.has_own_art(shape.gid):
                sprite, shift = self._sprite(shape.gid)
                corners = outline(self._stack, layer, shape) * self._side
                size = np.linalg.norm(corners[[1, 3]] - corners[0], axis=1)
                sprite = pygame.transform.rotate(self._sized(sprite, *size), -shape.rotation)
                self._put(sprite, shift + corners.min(axis=0).tolist(), layer)

    def add_image(self, layer: Layer) -> None:
        is_shown = layer.image and layer.visible
        if is_shown and (path := self._stack.image(self._stack.path.parent, layer.image)):
            image = self._image(path, layer.transparentcolor)
            corner = self._scale.elementwise() * Vector2(layer.offsetx, layer.offsety)
            corner -= Vector2(self._stack.extent[:2]) * self._side
            self._put(
                self._sized(image, *(self._scale.elementwise() * Vector2(image.size))),
                corner,
                layer,
            )

    def covers(self, tile: Tile) -> bool:
        cell = Rect(Vector2(tile) * self._side, (self._side, self._side))
        return self._canvas is not None and bool(self._canvas.subsurface(cell).get_bounding_rect())

    def finish(self) -> str:
        if self._canvas is None:
            return ""
        pygame.image.save(self._canvas, png := io.BytesIO(), "png")
        return base64.b64encode(png.getvalue()).decode()

    def _put(self, sprite: Surface, corner: Vector2, layer: Layer) -> None:
        if self._canvas is None:
            self._canvas = Surface(Vector2(self._stack.extent[2:]) * self._side, pygame.SRCALPHA)
        sprite.set_alpha(round(255 * layer.opacity))
        self._canvas.blit(sprite, (round(corner.x), round(corner.y)))

    def _cut_out(self, gid: int) -> tuple[Surface, Vector2]:
        """A tile at the picture's scale, and how far its tileset shifts it."""
        tileset, tile = self._stack.tileset_of(gid), self._stack.tile(gid)
        number = (gid & TILE_BITS) - tileset.firstgid
        missing = f"{self._stack.path}: the tileset '{tileset.name}' has no tile {number}. {AGAIN}"
        name = tile.image or tileset.image
        if not (name and (path := self._stack.image(tileset.folder, name))):
            raise BadInput(missing)
        image = self._image(path, tileset.transparentcolor)
        part = [tile.x, tile.y, tile.width or image.width, tile.height or image.height]
        if not tile.image:
            across, down = (it + tileset.spacing for it in (tileset.tilewidth, tileset.tileheight))
            fitting = (image.width - tileset.margin + tileset.spacing) // across
            row, column = divmod(number, tileset.columns or fitting or 1)
            part[:2] = tileset.margin + column * across, tileset.margin + row * down
            part[2:] = tileset.tilewidth, tileset.tileheight
        if part[0] + part[2] > image.width or part[1] + part[3] > image.height:
            raise BadInput(missing)
        sprite = image.subsurface(part)
        if gid & TRANSPOSED:
            sprite = pygame.transform.flip(pygame.transform.rotate(sprite, 90), False, True)
        sprite = pygame.transform.flip(sprite, bool(gid & FLIPPED_ACROSS), bool(gid & FLIPPED_DOWN))
        shift = self._scale.elementwise() * Vector2(tileset.tileoffset.x, tileset.tileoffset.y)
        return self._sized(sprite, *(self._scale.elementwise() * Vector2(sprite.size))), shift

    def _sized(self, sprite: Surface, width: float, height: float) -> Surface:
        if width * height > MAX_PIXELS or max(width, height) > 30_000:
            raise BadInput(f"{self._stack.path}: an image is stretched too far. Make it smaller.")
        resize = pygame.transform.smoothscale if width < sprite.width else pygame.transform.scale
        return resize(sprite, (max(1, round(width)), max(1, round(height))))


def pixels_in_png(start: bytes) -> int:
    """From its header, before anything is unpacked; 0 if it is no PNG."""
    if not (start.startswith(b"\x89PNG") and len(start) >= 24):
        return 0
    width, height = struct.unpack(">II", start[16:24])
    return int(width * height)


def _load(path: Path, transparent: str) -> Surface:
    try:
        with path.open("rb") as file:
            if pixels_in_png(file.read(24)) > MAX_PIXELS:
                raise BadInput(f"{path}: an image has at most {MAX_PIXELS:,} pixels. Split it.")
        image = pygame.image.load(path)
        if transparent:
            image.set_colorkey(f"#{transparent.lstrip('#')[-6:]}")
    except (OSError, ValueError, pygame.error):
        raise BadInput(f"{path}: this image cannot be read. Save it as a PNG.") from None
    with_alpha = Surface(image.size, pygame.SRCALPHA)
    with_alpha.blit(image)
    return with_alpha
