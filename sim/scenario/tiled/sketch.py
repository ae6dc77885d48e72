"""What a map says of a town, apart from any file format: its ground, and named sets of tiles."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from sim.world.town import Tile

Role = Literal["place", "room", "object"]

UNMARKED = " "  # ground that can be walked on: a floor indoors, and a lawn elsewhere


@dataclass
class Area:
    role: Role
    name: str
    tiles: list[Tile]
    properties: dict[str, str] = field(default_factory=dict)
    painted: bool = False  # the map's own tiles show it
    is_a_point: bool = False

    def says(self, key: str, default: bool = False) -> bool:
        written = self.properties.get(key, "").lower()
        return written in ("true", "yes", "on", "1") if written else default


@dataclass
class MapSketch:
    rows: list[str]  # a Terrain or UNMARKED for each tile
    areas: list[Area]
    picture: str = ""  # of the map's own tiles: a PNG, in base 64
    corner: Tile = (0, 0)  # what the author's editor calls the first tile
    images: list[Path] = field(default_factory=list)  # that the picture was made from

    def where(self, tile: Tile) -> str:
        return f"at tile {tile[0] + self.corner[0]}, {tile[1] + self.corner[1]}"
