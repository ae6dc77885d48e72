"""The parts of Tiled's JSON format that are used. Anything else in a file is ignored."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field

from sim.text import key_name, one_line

MAX_TILES = 1_000_000
FLIPPED_ACROSS, FLIPPED_DOWN, TRANSPOSED = 1 << 31, 1 << 30, 1 << 29
TILE_BITS = (1 << 28) - 1


def _by_name(written: Any) -> Any:
    if isinstance(written, list):
        written = {it.get("name", ""): it.get("value") for it in written if isinstance(it, dict)}
    if not isinstance(written, dict):
        return written
    return {key_name(str(key)): one_line(str(it)) for key, it in written.items() if it is not None}


Properties = Annotated[dict[str, str], BeforeValidator(_by_name)]
Pixels = Annotated[float, Field(ge=-1e8, le=1e8)]
Side = Annotated[int, Field(ge=1, le=4096)]
Count = Annotated[int, Field(ge=0, lt=2**32)]
Kind = Annotated[str, Field(validation_alias=AliasChoices("class", "type"))]


class Part(BaseModel):
    model_config = ConfigDict(defer_build=True)

    properties: Properties = {}

    def says(self, key: str) -> bool | None:
        """None if it has no such property."""
        written = self.properties.get(key, "").lower()
        return written in ("true", "yes", "on", "1") if written else None


class Point(Part):
    x: Pixels = 0
    y: Pixels = 0


class MapObject(Point):
    """What Tiled calls an object."""

    id: int = 0
    name: str = ""
    kind: Kind = ""
    width: Pixels = 0
    height: Pixels = 0
    rotation: Pixels = 0
    visible: bool = True
    gid: Count = 0
    ellipse: bool = False
    polygon: Annotated[list[Point], Field(max_length=5000)] = []
    polyline: Annotated[list[Point], Field(max_length=5000)] = []
    text: Any = None

    @property
    def is_a_point(self) -> bool:
        return not (self.gid or self.width or self.height or self.polygon or self.polyline)


class Chunk(Part):
    x: int = 0
    y: int = 0
    width: Count = 0
    height: Count = 0
    data: list[Count] | str = []


class Layer(Chunk):
    type: str
    name: str = ""
    kind: Annotated[str, Field(validation_alias="class")] = ""
    visible: bool = True
    opacity: Annotated[float, Field(ge=0, le=1)] = 1
    offsetx: Pixels = 0
    offsety: Pixels = 0
    compression: str = ""
    chunks: list[Chunk] = []
    objects: list[MapObject] = []
    layers: list["Layer"] = []
    image: str = ""
    transparentcolor: str = ""


class Collision(Part):
    objects: Annotated[list[MapObject], Field(max_length=100)] = []


class TileInfo(Part):
    id: Count
    kind: Kind = ""
    image: str = ""
    imagewidth: Count = 0
    imageheight: Count = 0
    objectgroup: Collision | None = None  # what was drawn in the collision editor
    # The part of that image, if not all of it.
    x: Count = 0
    y: Count = 0
    width: Count = 0
    height: Count = 0


class Tileset(Part):
    name: str = ""
    firstgid: Count
    folder: Path  # that its images are named from
    tilewidth: Side
    tileheight: Side
    image: str = ""
    columns: Count = 0
    margin: Count = 0
    spacing: Count = 0
    transparentcolor: str = ""
    objectalignment: str = "bottomleft"
    tileoffset: Point = Point()
    tiles: list[TileInfo] = []


class Map(Part):
    orientation: str = "orthogonal"
    width: Count
    height: Count
    tilewidth: Side
    tileheight: Side
    layers: list[Layer]
    tilesets: list[Tileset] = []
