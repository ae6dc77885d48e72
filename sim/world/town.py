"""The fixed part of the world: tiles, and the tree of place, room and object.

Every node of the tree has an address: `Cafe`, `Cafe/kitchen`, `Cafe/kitchen/stove`. An outdoor
place is its own single room, so its objects are addressed `Park/bench`.
"""

import math
from collections.abc import Iterator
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

    def grown(self, by: int) -> "Rect":
        return Rect(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)


class Thing(Data):
    address: str
    kind: str
    tile: Tile

    @property
    def name(self) -> str:
        return leaf(self.address)


class Room(Data):
    address: str
    tiles: tuple[Tile, ...]
    things: tuple[Thing, ...] = ()
    capacity: int | None = None
    owners: tuple[str, ...] = ()  # if any, nobody else may enter


class Place(Data):
    name: str
    bounds: Rect
    doorstep: Tile  # the street tile outside its entrance
    rooms: tuple[Room, ...]  # the entrance leads into the first
    outdoor: bool = False
    hours: Hours | None = None
    private: bool = False
    keyholders: tuple[str, ...] = ()  # may enter at any hour

    def is_open(self, tick: int) -> bool:
        return self.hours is None or self.hours.contains(tick)


class Town(Data):
    rows: tuple[str, ...]  # one Terrain character per tile
    places: dict[str, Place]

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
        return self._tiles_of(WALKABLE) - {thing.tile for thing in self.things.values()}

    @cached_property
    def ways(self) -> dict[Tile, tuple[Tile, ...]]:
        """Where one can step from each walkable tile."""
        walkable = self.walkable
        return {tile: tuple(it for it in neighbours(tile) if it in walkable) for tile in walkable}

    @cached_property
    def building_at(self) -> dict[Tile, str]:
        buildings = (place for place in self.places.values() if not place.outdoor)
        return {tile: it.name for it in buildings for room in it.rooms for tile in room.tiles}

    @cached_property
    def walls(self) -> frozenset[Tile]:
        return self._tiles_of({Terrain.WALL})

    @cached_property
    def place_names(self) -> Names:
        return Names(self.places)

    def _tiles_of(self, terrains: set[Terrain]) -> frozenset[Tile]:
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
            return self.room_at[self.things[address].tile]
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
