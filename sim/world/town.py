"""The fixed part of the world: tiles, and the tree of place, room and object.

Every node of the tree has an address: `Cafe`, `Cafe/kitchen`, `Cafe/kitchen/stove`. An outdoor
place is its own single room, so its objects are addressed `Park/bench`.
"""

import math
from collections import deque
from collections.abc import Container, Iterable, Iterator
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from sim.base import Data
from sim.text import Names
from sim.world.clock import Hours

Tile = tuple[int, int]


class Terrain(StrEnum):
    GRASS = "."
    TREE = "T"
    WATER = "~"
    FIELD = "f"
    STREET = "="
    BRIDGE = "-"
    LAWN = ","
    FENCE = "|"
    WALL = "#"
    DOOR = "+"
    FLOOR = "_"
    OBSTACLE = "o"  # furniture or a hedge, which can be seen over


# What a walker counts for each step through somewhere that they are not going.
SHORT_CUT, TRESPASS = 4, 1000
WALKABLE = {Terrain.STREET, Terrain.BRIDGE, Terrain.LAWN, Terrain.DOOR, Terrain.FLOOR}


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def centre(self) -> Tile:
        return self.x + self.width // 2, self.y + self.height // 2

    def tiles(self) -> Iterator[Tile]:
        for y in range(self.y, self.y + self.height):
            for x in range(self.x, self.x + self.width):
                yield x, y

    def holds(self, tile: Tile) -> bool:
        return 0 <= tile[0] - self.x < self.width and 0 <= tile[1] - self.y < self.height

    def grown(self, by: int) -> "Rect":
        return Rect(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)


class Thing(Data):
    address: str
    kind: str
    tile: Tile
    # Only on a drawn map:
    more: tuple[Tile, ...] = ()  # the other tiles that it blocks
    spots: tuple[Tile, ...] = ()  # the tiles that it covers, and people stand on
    painted: bool = False  # the map's picture shows it

    @property
    def name(self) -> str:
        return leaf(self.address)


class Room(Data):
    address: str
    tiles: tuple[Tile, ...]
    things: tuple[Thing, ...] = ()
    capacity: int | None = None
    owners: tuple[str, ...] = ()  # if any, nobody else may enter
    behind: tuple[str, ...] = ()  # on a drawn map, the rooms between it and the street


class Place(Data):
    name: str
    bounds: Rect
    doorstep: Tile  # the street tile outside its entrance
    rooms: tuple[Room, ...]  # someone who goes to the place goes to the first
    outdoor: bool = False
    hours: Hours | None = None
    private: bool = False
    keyholders: tuple[str, ...] = ()  # may enter at any hour

    @property
    def is_guarded(self) -> bool:
        return self.private or self.hours is not None

    def is_open(self, tick: int) -> bool:
        return self.hours is None or self.hours.contains(tick)


class Town(Data):
    rows: tuple[str, ...]  # one Terrain character per tile
    places: dict[str, Place]
    street: Tile | None = None  # on a drawn map, whatever cannot be reached from here is scenery

    @cached_property
    def rooms(self) -> dict[str, Room]:
        return {room.address: room for place in self.places.values() for room in place.rooms}

    @cached_property
    def things(self) -> dict[str, Thing]:
        return {thing.address: thing for room in self.rooms.values() for thing in room.things}

    @cached_property
    def room_at(self) -> dict[Tile, Room]:
        return {tile: room for room in self.rooms.values() for tile in room.tiles}

    @cached_property
    def walkable(self) -> frozenset[Tile]:
        things = self.things.values()
        blocked = {tile for it in things for tile in (it.tile, *it.more) if tile not in it.spots}
        free = self.tiles_of(WALKABLE) - blocked
        return frozenset(spread([self.street], free)) if self.street else free

    @cached_property
    def ways(self) -> dict[Tile, tuple[Tile, ...]]:
        """Where one can step from each tile that one can be on."""
        walkable = self.walkable
        return {
            tile: tuple(it for it in neighbours(tile) if it in walkable)
            for tile in walkable.union(self.room_at)
        }

    @cached_property
    def building_at(self) -> dict[Tile, str]:
        buildings = (place for place in self.places.values() if not place.outdoor)
        return {tile: it.name for it in buildings for room in it.rooms for tile in room.tiles}

    @cached_property
    def tolls(self) -> dict[Tile, tuple[str, int]]:
        """For each tile that is no thoroughfare: whose it is, and what a step on it counts for."""
        tolls: dict[Tile, tuple[str, int]] = {}
        for place in self.places.values():
            for room in place.rooms:
                if room.owners or room.capacity:
                    tolls |= dict.fromkeys(room.tiles, (room.address, TRESPASS))
                elif place.is_guarded or not place.outdoor:
                    toll = TRESPASS if place.is_guarded else SHORT_CUT
                    tolls |= dict.fromkeys(room.tiles, (place.name, toll))
        return tolls

    @cached_property
    def walls(self) -> frozenset[Tile]:
        return self.tiles_of({Terrain.WALL})

    @cached_property
    def place_names(self) -> Names:
        return Names(self.places)

    def tiles_of(self, terrains: set[Terrain]) -> frozenset[Tile]:
        return frozenset(
            (x, y)
            for y, row in enumerate(self.rows)
            for x, terrain in enumerate(row)
            if terrain in terrains
        )

    def place_of(self, address: str) -> Place:
        return self.places[place_name(address)]

    def room_of(self, address: str) -> Room:
        """The room an address is in; for a whole place, the room its entrance leads to."""
        if address in self.things:
            return self.rooms[address.rpartition("/")[0]]
        return self.rooms.get(address) or self.places[address].rooms[0]

    def address_at(self, tile: Tile) -> str:
        """The room that holds a tile, or "" in the street."""
        room = self.room_at.get(tile)
        return room.address if room else ""

    def has(self, address: str) -> bool:
        return address in self.places or address in self.rooms or address in self.things


def place_name(address: str) -> str:
    return address.partition("/")[0]


def leaf(address: str) -> str:
    return address.rpartition("/")[2]


def whereabouts(address: str) -> str:
    """`at Cafe`, or `in the street` for no address."""
    return f"at {place_name(address)}" if address else "in the street"


def neighbours(tile: Tile) -> tuple[Tile, ...]:
    x, y = tile
    return (x, y + 1), (x + 1, y), (x - 1, y), (x, y - 1)


def distance(a: Tile, b: Tile) -> float:
    return math.dist(a, b)


def spread(starts: Iterable[Tile], through: Container[Tile]) -> dict[Tile, int]:
    """The steps to each tile that can be reached."""
    steps = dict.fromkeys(starts, 0)
    frontier = deque(steps)
    while frontier:
        tile = frontier.popleft()
        for near in neighbours(tile):
            if near in through and near not in steps:
                steps[near] = steps[tile] + 1
                frontier.append(near)
    return steps
