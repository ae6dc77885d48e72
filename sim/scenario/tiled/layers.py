"""A map as a flat stack of layers on one grid, whether it is grouped, compressed or infinite."""

import base64
import logging
import zlib
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sim.errors import BadInput
from sim.scenario.tiled.files import AGAIN, find_beside, read_map
from sim.scenario.tiled.format import MAX_TILES, TILE_BITS, Chunk, Layer, TileInfo, Tileset
from sim.world.town import Rect

Grid = NDArray[np.uint32]  # by row, then column

MAX_CELLS = 30_000_000  # in all the layers together

log = logging.getLogger("townsfolk")


class Stack:
    def __init__(self, path: Path) -> None:
        self.path = path
        tiled = read_map(path)
        self.tile_size = (tiled.tilewidth, tiled.tileheight)
        self.nested = list(_flattened(tiled.layers, [Layer(type="group")]))
        self.layers = [layer for layer, _ in self.nested]
        self.images: dict[tuple[Path, str], Path | None] = {}  # by folder and name
        self._tilesets = sorted(tiled.tilesets, key=lambda it: it.firstgid)
        self._tiles = {own.firstgid + it.id: it for own in self._tilesets for it in own.tiles}
        chunks = [chunk for layer in self.layers for chunk in layer.chunks]
        # An infinite map ends where its tiles do.
        self.extent = _around(chunks) if chunks else Rect(0, 0, tiled.width, tiled.height)
        area = self.extent.width * self.extent.height
        cells = area * sum(layer.type == "tilelayer" for layer in self.layers)
        cells = max(cells, sum(it.width * it.height for it in (*chunks, *self.layers)))
        if not 0 < area <= MAX_TILES or cells > MAX_CELLS:
            raise BadInput(
                f"{path}: the map has {area:,} tiles. It may have 1 to {MAX_TILES:,}, and "
                f"{MAX_CELLS:,} in all its layers. Resize it, or merge some layers."
            )

    def grid(self, layer: Layer) -> Grid:
        left, top, width, height = self.extent
        grid = np.zeros((height, width), np.uint32)
        try:
            for chunk in layer.chunks or ([layer] if layer.data else []):
                x, y = chunk.x - left, chunk.y - top
                grid[y : y + chunk.height, x : x + chunk.width] = self._cells(chunk, layer)
        except (ValueError, zlib.error):
            problem = f"the layer '{layer.name}' does not have one tile for each cell"
            raise BadInput(f"{self.path}: {problem}. {AGAIN}") from None
        return grid

    def tileset_of(self, gid: int) -> Tileset:
        number = gid & TILE_BITS
        if not (index := bisect_right(self._tilesets, number, key=lambda it: it.firstgid)):
            raise BadInput(f"{self.path}: tile {number} is in no tileset. {AGAIN}")
        return self._tilesets[index - 1]

    def tile(self, gid: int) -> TileInfo:
        return self._tiles.get(gid & TILE_BITS) or TileInfo(id=0)

    def size_of(self, gid: int) -> tuple[int, int]:
        """In pixels."""
        tile, tileset = self.tile(gid), self.tileset_of(gid)
        width = tile.width or tile.imagewidth or tileset.tilewidth
        return width, tile.height or tile.imageheight or tileset.tileheight

    def has_own_art(self, gid: int) -> bool:
        """Else the viewer draws in its own way: the tile is only a sign, or its image is lost."""
        tileset = self.tileset_of(gid)
        name = self.tile(gid).image or tileset.image
        return not tileset.says("builtin") and bool(not name or self.image(tileset.folder, name))

    def image(self, folder: Path, name: str) -> Path | None:
        if (folder, name) not in self.images:
            self.images[folder, name] = find_beside(folder, name)
            if not self.images[folder, name]:
                log.warning(
                    "%s: the image %s is not there, so our own art takes its place. "
                    "To use it, put it beside the map.",
                    *(self.path, name),
                )
        return self.images[folder, name]

    def _cells(self, chunk: Chunk, layer: Layer) -> Grid:
        shape = (chunk.height, chunk.width)
        if not isinstance(chunk.data, str):
            return np.array(chunk.data, np.uint32).reshape(shape)
        raw = base64.b64decode(chunk.data)
        if layer.compression in ("zlib", "gzip"):
            raw = zlib.decompressobj(wbits=47).decompress(raw, 4 * chunk.width * chunk.height + 4)
        elif layer.compression:
            raise BadInput(
                f"{self.path}: {layer.compression} compression cannot be read. "
                "In Map Properties, set Tile Layer Format to CSV or zlib."
            )
        return np.frombuffer(raw, "<u4").reshape(shape)


def _flattened(layers: Iterable[Layer], groups: list[Layer]) -> Iterator[tuple[Layer, list[Layer]]]:
    """Each with the groups that it is in, the innermost first."""
    group = groups[0]
    for layer in layers:
        inherited = {
            "visible": layer.visible and group.visible,
            "opacity": layer.opacity * group.opacity,
            "offsetx": layer.offsetx + group.offsetx,
            "offsety": layer.offsety + group.offsety,
        }
        flat = layer.model_copy(update=inherited)
        if layer.type == "group":
            yield from _flattened(layer.layers, [flat, *groups])
        else:
            yield flat, groups


def _around(chunks: list[Chunk]) -> Rect:
    left, top = min(it.x for it in chunks), min(it.y for it in chunks)
    right, bottom = max(it.x + it.width for it in chunks), max(it.y + it.height for it in chunks)
    return Rect(left, top, right - left, bottom - top)
