"""Work a sketch out into places, rooms and objects, and find what cannot be reached."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from sim.scenario.schema import DrawnMap
from sim.scenario.tiled.sketch import UNMARKED, Area, MapSketch
from sim.text import fold
from sim.world.floorplan import object_names
from sim.world.regions import bounding, patches
from sim.world.town import WALKABLE, Place, Room, Terrain, Thing, Tile, distance, neighbours, spread

DOORWAY = 4  # tiles: a patch no larger than this is part of a room, and not a hall


@dataclass(eq=False)
class Space:
    """A place or a room, made of all the shapes that have its name."""

    drawn: Area
    place: "Space | None" = None
    floor: list[Tile] = field(default_factory=list)
    rooms: dict[str, "Space"] = field(default_factory=dict)
    objects: list[Area] = field(default_factory=list)

    @property
    def address(self) -> str:
        if self.place and self.place.drawn.says("outdoor"):
            return self.place.address
        return f"{self.place.address}/{self.drawn.name}" if self.place else self.drawn.name


class PlaceFinder:
    def __init__(self, sketch: MapSketch, complain: Callable[[str], None]) -> None:
        self._sketch, self._complain = sketch, complain
        self.places: dict[str, Space] = {}
        self._floor = {
            (x, y)
            for y, row in enumerate(sketch.rows)
            for x, terrain in enumerate(row)
            if terrain in WALKABLE or terrain == UNMARKED
        }
        self._place_at = self._lay(
            [(_joined(self.places, it, None), it) for it in self._areas("place")]
        )
        # Editors mark spawn points and waypoints so.
        self.strays = [
            it
            for it in self._areas("object")
            if it.is_a_point and not self._is_at_a_place(it.tiles[0])
        ]
        self._objects = [it for it in self._areas("object") if it not in self.strays]
        solid = (it for it in self._objects if it.says("solid", default=True))
        self._free = self._floor.difference(*(it.tiles for it in solid))
        self._room_at = self._lay(list(self._rooms_in_their_places()))
        outside = patches(self._free - self._place_at.keys())
        street = max(outside, key=self._doors_onto, default=[])
        self._depth = spread(street, self._free)  # steps from the street, for all within reach
        if not self.places:
            complain("It has no places. Draw a named rectangle in an object layer called 'places'.")
        elif not street:
            complain("Its places cover all the ground. Leave a street between them.")
        for place in self.places.values() if street else ():
            self._share_out(place)
        self._furnish()
        for place in self.places.values() if street else ():
            self._check_reach(place)

    def as_map(self) -> DrawnMap:
        """Only for a sketch in which no mistake was found."""
        rows = [list(row) for row in self._sketch.rows]
        for x, y in self._floor:
            if rows[y][x] == UNMARKED:
                place = self._place_at.get((x, y))
                indoors = place and not place.drawn.says("outdoor")
                rows[y][x] = Terrain.FLOOR if indoors else Terrain.LAWN
        places = {it.address: self._as_place(it) for it in self.places.values()}
        return DrawnMap(
            rows=tuple(map("".join, rows)),
            places=places,
            street=next(iter(self._depth)),
            picture=self._sketch.picture,
        )

    def _areas(self, role: str) -> list[Area]:
        return [area for area in self._sketch.areas if area.role == role]

    def _is_at_a_place(self, tile: Tile) -> bool:
        """In one, or on a wall beside one."""
        near = [tile] if tile in self._floor else [tile, *neighbours(tile)]
        return any(it in self._place_at for it in near)

    def _lay(self, shapes: list[tuple[Space, Area]]) -> dict[Tile, Space]:
        """Where two overlap, the smaller has the tile, so that one can be drawn inside another."""
        larger_first = sorted(shapes, key=lambda it: -len(it[1].tiles))
        owner = {tile: space for space, area in larger_first for tile in area.tiles}
        for tile, space in owner.items():
            if tile in self._floor:
                space.floor.append(tile)
        return owner

    def _rooms_in_their_places(self) -> Iterator[tuple[Space, Area]]:
        for area in self._areas("room"):
            under = [it for it in area.tiles if it in self._floor] or area.tiles
            places = Counter(self._place_at[it] for it in under if it in self._place_at)
            label = f"The room '{area.name}' {self._sketch.where(area.tiles[0])}"
            if not places:
                self._complain(f"{label} is in no place. Draw a place around it.")
            elif (place := places.most_common(1)[0][0]).drawn.says("outdoor"):
                self._complain(f"{label} is in an outdoor place, which has no rooms. Delete it.")
            else:
                inside = [it for it in area.tiles if self._place_at.get(it) is place]
                yield _joined(place.rooms, area, place), Area("room", area.name, inside)

    def _doors_onto(self, patch: list[Tile]) -> tuple[int, int]:
        near = (it for tile in patch for it in neighbours(tile) if it in self._free)
        return len({self._place_at[it] for it in near if it in self._place_at}), len(patch)

    def _share_out(self, place: Space) -> None:
        """Floor that no room covers joins the room that it leads to, or else makes a hall."""
        had_rooms = bool(place.rooms)
        name = "passage" if "hall" in place.rooms else "hall" if had_rooms else "main room"
        for patch in patches({it for it in place.floor if it not in self._room_at}):
            near = (it for tile in patch for it in neighbours(tile) if it in self._floor)
            beside = [it for it in near if it in self._room_at and self._place_at[it] is place]
            if had_rooms and not any(tile in self._depth for tile in patch):
                continue
            if beside and (len(patch) <= DOORWAY or len({self._room_at[it] for it in beside}) == 1):
                room = self._room_at[max(beside, key=lambda it: (self._depth.get(it, 0), it))]
            else:
                room = _joined(place.rooms, Area("room", name, patch), place)
            room.floor += patch
            self._room_at |= dict.fromkeys(patch, room)

    def _furnish(self) -> None:
        for area in self._objects:
            votes: Counter[Space] = Counter()
            for tile in area.tiles:
                if room := self._room_at.get(tile):
                    votes[room] += 20 if tile in self._floor else 4
                for near in neighbours(tile) if tile not in self._floor else ():
                    if near in self._depth and near in self._room_at:
                        votes[self._room_at[near]] += 1
            if votes:
                _add_object(votes.most_common(1)[0][0].objects, area)
            else:
                self._complain(
                    f"The object '{area.name}' {self._sketch.where(area.tiles[0])} is in no place. "
                    "Draw a place around it, or move it to a layer of scenery."
                )

    def _check_reach(self, place: Space) -> None:
        for room in place.rooms.values() or [place]:
            if not any(tile in self._depth for tile in room.floor):
                where = self._sketch.where((room.floor or room.drawn.tiles)[0])
                self._complain(
                    f"'{room.address}' {where} cannot be reached from the street. "
                    "Open a door, or move the wall or object that is in the way."
                )

    def _as_place(self, place: Space) -> Place:
        def depth(tiles: list[Tile]) -> int:
            return min(self._depth[tile] for tile in tiles if tile in self._depth)

        bounds, rooms = bounding(place.drawn.tiles), list(place.rooms.values())
        main = min(rooms, key=lambda it: (not it.drawn.says("main"), depth(it.floor)))
        around = (it for tile in place.floor if tile in self._depth for it in neighbours(tile))
        doorstep = min(
            (it for it in around if it in self._depth and self._place_at.get(it) is not place),
            key=lambda it: (self._depth[it], -it[1], abs(it[0] - bounds.centre[0]), it),
        )
        return Place(
            name=place.address,
            bounds=bounds,
            doorstep=doorstep,
            rooms=tuple(self._as_room(it) for it in (main, *(r for r in rooms if r is not main))),
            outdoor=place.drawn.says("outdoor"),
        )

    def _as_room(self, room: Space) -> Room:
        names = object_names(tuple(it.name for it in room.objects))
        things = [self._as_thing(room, *it) for it in zip(names, room.objects, strict=True)]
        tiles = {it for it in room.floor if it in self._depth or it not in self._free}
        tiles.update(it.tile for it in things)
        return Room(address=room.address, tiles=tuple(sorted(tiles)), things=tuple(things))

    def _as_thing(self, room: Space, name: str, area: Area) -> Thing:
        own = [it for it in area.tiles if self._room_at.get(it, room) is room] or area.tiles
        spots = [it for it in own if it in self._depth]
        blocked = [it for it in area.tiles if it not in self._free]
        middle = bounding(area.tiles).centre

        def fitness(tile: Tile) -> tuple[bool, bool, float]:
            is_walled_in = not any(it in self._depth for it in neighbours(tile))
            return tile not in own, is_walled_in, distance(tile, middle)

        tile = min([it for it in blocked if it in own] or own, key=fitness)
        return Thing(
            address=f"{room.address}/{name}",
            kind=area.name,
            tile=tile,
            more=tuple(it for it in blocked if it != tile),
            spots=tuple(spots),
            painted=area.painted,
        )


def _add_object(objects: list[Area], area: Area) -> None:
    parts = (it for it in objects if it.name == area.name and it.says("joined"))
    if area.says("joined") and (whole := next(parts, None)):
        whole.tiles += area.tiles
    else:
        objects.append(area)


def _joined(spaces: dict[str, Space], area: Area, place: Space | None) -> Space:
    space = spaces.setdefault(fold(area.name), Space(Area(area.role, area.name, []), place))
    space.drawn.tiles += area.tiles
    space.drawn.properties |= area.properties
    return space
