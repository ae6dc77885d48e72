"""Buildings of any shape, as a map may have: drawn a tile at a time, and with no roof."""

from collections import Counter
from collections.abc import Collection, Mapping

from pygame import BLEND_RGB_MULT, Rect, Surface
from pygame.typing import ColorLike

from sim.art import TILE
from sim.art.buildings import HANGINGS
from sim.art.furniture import sprite_name
from sim.art.materials import STYLES, WET_FLOOR, Style, cover
from sim.art.sheets import OUTLINE, PALETTE, chance, pick, scenery, shade
from sim.world.regions import patches
from sim.world.town import Room, Terrain, Tile, Town, neighbours, place_name

INDOORS = (Terrain.FLOOR, Terrain.DOOR)
OUTDOORS = (Terrain.LAWN, Terrain.STREET, Terrain.GRASS)
CAP = 5  # of a wall that faces us, the part seen from above
DIM = (205, 198, 215)
WASHING = {"toilet", "shower", "bath"}
ON_SHELVES = ("pot plant", "basket", "jars", "sacks")


class Masonry:
    def __init__(self, town: Town, styles: Mapping[str, Style], taken: Collection[Tile]) -> None:
        """`taken` tiles belong to buildings that are drawn whole."""
        self._town, self._styles = town, styles
        self._furnished = {tile for it in town.things.values() for tile in (it.tile, *it.more)}
        blocked = patches(town.tiles_of({Terrain.OBSTACLE}))
        self._furniture = {tile for patch in blocked if self._is_indoors(patch) for tile in patch}
        self.tiles = (town.tiles_of({Terrain.WALL, *INDOORS}) | self._furniture).difference(taken)

    def draw(self, surface: Surface, tile: Tile, cell: Rect) -> None:
        room = self._room_near(tile)
        style = self._styles.get(place_name(room.address), STYLES[0]) if room else STYLES[0]
        if tile in self._town.walls:
            self._draw_wall(surface, tile, cell, style)
            return
        wet = room and WASHING & {sprite_name(it.kind) for it in room.things}
        cover(surface, cell, WET_FLOOR if wet else style.floor)
        if (tile[0], tile[1] - 1) in self._town.walls:
            surface.fill(
                DIM, Rect(cell.topleft, (TILE, 3)).clip(surface.get_rect()), BLEND_RGB_MULT
            )
        if self._at(tile) == Terrain.DOOR:
            _fill(surface, shade(style.trim, -0.1), cell.inflate(-4, -9))
        elif tile in self._furniture and tile not in self._furnished:
            self._draw_sideboard(surface, tile, cell)

    def _draw_wall(self, surface: Surface, tile: Tile, cell: Rect, style: Style) -> None:
        below, right, left, above = (it in self._town.walls for it in neighbours(tile))
        top = shade(style.roof, -0.35)
        _fill(surface, top, cell)
        if not below:
            face, before = Rect(cell.x, cell.y + CAP, TILE, TILE - CAP), (tile[0], tile[1] + 1)
            inside = self._at(before) in INDOORS or before in self._furniture
            cover(surface, face, ("stripes", style.paper) if inside else style.siding)
            _fill(surface, PALETTE["o" if inside else "s"], Rect(face.x, face.bottom - 2, TILE, 2))
            _fill(surface, OUTLINE[:3], Rect(face.topleft, (TILE, 1)))
            if left and right and before not in self._furnished and tile[0] % 3 == 0:
                hung = scenery(pick(HANGINGS, tile), False) if inside else scenery("window")
                surface.blit(hung, hung.get_rect(center=(face.centerx, face.centery - 1)))
        _outline(surface, cell, left=not left, right=not right, top=not above)

    def _draw_sideboard(self, surface: Surface, tile: Tile, cell: Rect) -> None:
        """It stands for furniture that has no name, and joins up with its like."""
        plain = (it in self._furniture and it not in self._furnished for it in neighbours(tile))
        below, right, left, above = plain
        body = Rect(cell.x + (not left), cell.y + 2 * (not above), 0, 0)
        body.size = (cell.right - (not right) - body.x, cell.bottom - body.y)
        _fill(surface, PALETTE["O"], body)
        if not below:
            _fill(surface, PALETTE["o"], Rect(body.x, body.bottom - 6, body.width, 6))
            _fill(surface, PALETTE["t"], Rect(body.x, body.bottom - 7, body.width, 1))
            _fill(surface, PALETTE["d"], Rect(body.x, body.bottom - 1, body.width, 1))
            _fill(surface, PALETTE["y"], Rect(body.centerx - 1, body.bottom - 4, 2, 1))
        _outline(surface, body, left=not left, right=not right, top=not above)
        if chance(tile, "shelf") < 0.3:
            thing = scenery(pick(ON_SHELVES, tile))
            surface.blit(thing, thing.get_rect(midbottom=(cell.centerx, cell.bottom - 6)))

    def _is_indoors(self, patch: list[Tile]) -> bool:
        beside = Counter(self._at(near) for tile in patch for near in neighbours(tile))
        return sum(beside[it] for it in INDOORS) >= sum(beside[it] for it in OUTDOORS)

    def _room_near(self, tile: Tile) -> Room | None:
        x, y = tile
        for reach in range(4):
            ring = ((0, reach), (0, -reach), (reach, 0), (-reach, 0), (reach, reach))
            for across, down in (*ring, (-reach, reach), (reach, -reach), (-reach, -reach)):
                near = (x + across, y + down)
                if (room := self._town.room_at.get(near)) and self._at(near) not in OUTDOORS:
                    return room
        return None

    def _at(self, tile: Tile) -> str:
        (x, y), rows = tile, self._town.rows
        return rows[y][x] if 0 <= y < len(rows) and 0 <= x < len(rows[0]) else Terrain.GRASS


def _outline(surface: Surface, area: Rect, left: bool, right: bool, top: bool) -> None:
    edges = [
        (left, Rect(area.topleft, (1, area.height))),
        (right, Rect(area.right - 1, area.y, 1, area.height)),
        (top, Rect(area.topleft, (area.width, 1))),
    ]
    for wanted, edge in edges:
        if wanted:
            _fill(surface, OUTLINE[:3], edge)


def _fill(surface: Surface, colour: ColorLike, area: Rect) -> None:
    surface.fill(colour, area.clip(surface.get_rect()))  # unclipped, it would be moved to fit
