"""The inside of one place: its rooms, walls, doors and furniture."""

import math
import random
from collections import Counter
from dataclasses import dataclass, field

from sim.world.clock import Hours
from sim.world.furniture import is_bed, stands_free
from sim.world.town import Place, Rect, Room, Terrain, Thing, Tile


@dataclass(frozen=True)
class RoomBrief:
    name: str
    objects: tuple[str, ...] = ()
    capacity: int | None = None
    owners: tuple[str, ...] = ()


@dataclass(frozen=True)
class PlaceBrief:
    """What an author says of a place: everything but its shape."""

    name: str
    rooms: tuple[RoomBrief, ...]
    outdoor: bool = False
    hours: Hours | None = None
    private: bool = False
    keyholders: tuple[str, ...] = ()


@dataclass
class Floorplan:
    """A place drawn with its top left corner at (0, 0) and its entrance in the bottom row."""

    brief: PlaceBrief
    width: int
    height: int
    entrance: Tile
    terrain: dict[Tile, Terrain]
    rooms: list[Room] = field(default_factory=list)

    def placed_at(self, left: int, top: int) -> Place:
        def moved(tile: Tile) -> Tile:
            return tile[0] + left, tile[1] + top

        def moved_room(room: Room) -> Room:
            things = tuple(it.model_copy(update={"tile": moved(it.tile)}) for it in room.things)
            tiles = tuple(map(moved, room.tiles))
            return room.model_copy(update={"tiles": tiles, "things": things})

        return Place(
            name=self.brief.name,
            bounds=Rect(left, top, self.width, self.height),
            doorstep=moved((self.entrance[0], self.height)),
            rooms=tuple(map(moved_room, self.rooms)),
            outdoor=self.brief.outdoor,
            hours=self.brief.hours,
            private=self.brief.private,
            keyholders=self.brief.keyholders,
        )


def draw_floorplan(brief: PlaceBrief, rng: random.Random) -> Floorplan:
    return _draw_grounds(brief, rng) if brief.outdoor else _draw_building(brief, rng)


def rough_area(brief: PlaceBrief) -> int:
    """In tiles, without drawing it."""
    least = (11, 8) if brief.outdoor else (5, 4)
    sizes = [_room_size(room, least) for room in brief.rooms]
    return sum(width + 1 for width, _ in sizes) * (max(height for _, height in sizes) + 2)


def _draw_grounds(brief: PlaceBrief, rng: random.Random) -> Floorplan:
    (room,) = brief.rooms
    width, height = _room_size(room, least=(rng.randint(10, 13), rng.randint(7, 9)))
    lawn = Rect(1, 1, width, height)
    # A guarded place gets a fence with one gate, so that no shortest path cuts through it.
    guarded = brief.private or brief.hours or room.capacity
    terrain = dict.fromkeys(lawn.grown(1).tiles(), Terrain.FENCE if guarded else Terrain.LAWN)
    gate = (lawn.centre[0], height + 1)
    terrain |= dict.fromkeys([*lawn.tiles(), gate], Terrain.LAWN)
    tiles = [tile for tile, kind in terrain.items() if kind == Terrain.LAWN]
    furnished = _furnish(brief.name, room, lawn, tiles, rng)
    return Floorplan(brief, width + 2, height + 2, gate, terrain, [furnished])


def _draw_building(brief: PlaceBrief, rng: random.Random) -> Floorplan:
    """A front room along the street, and a row of rooms behind it that open onto it."""
    front, back = _front_and_back(brief.rooms)
    sizes = [_room_size(room, least=(3 + rng.randint(0, 1), 3)) for room in back]
    back_width = sum(width + 1 for width, _ in sizes) - 1
    back_height = max((height for _, height in sizes), default=-1)
    least_width, least_height = (5, 4) if brief.private else (9, 5)
    width, height = _room_size(front, least=(max(back_width, least_width), least_height))

    front_floor = Rect(1, back_height + 2, width, height)
    entrance = (rng.randint(2, width - 1), front_floor.y + height)
    outline = Rect(0, 0, width + 2, entrance[1] + 1)
    terrain = dict.fromkeys(outline.tiles(), Terrain.WALL)
    plan = Floorplan(brief, outline.width, outline.height, entrance, terrain)

    floors = [(front, front_floor, entrance)]
    left = 1
    for index, (room, (room_width, _)) in enumerate(zip(back, sizes, strict=True)):
        if index == len(back) - 1:
            room_width = width + 1 - left
        floor = Rect(left, 1, room_width, back_height)
        floors.append((room, floor, (floor.centre[0], back_height + 1)))
        left += room_width + 1
    doors = [door for _, _, door in floors]
    for room, floor, door in floors:
        terrain |= dict.fromkeys(floor.tiles(), Terrain.FLOOR) | {door: Terrain.DOOR}
        address = f"{brief.name}/{room.name}"
        plan.rooms.append(_furnish(address, room, floor, [*floor.tiles(), door], rng, doors))
    return plan


def _front_and_back(rooms: tuple[RoomBrief, ...]) -> tuple[RoomBrief, list[RoomBrief]]:
    """Everyone passes through the front room, so it is never a bedroom or a guarded one."""
    if len(rooms) == 1:
        return rooms[0], []
    for room in rooms:
        if not (room.capacity or room.owners or any(map(is_bed, room.objects))):
            return room, [other for other in rooms if other is not room]
    name = "hall"
    while name in {room.name.lower() for room in rooms}:
        name = f"outer {name}"
    return RoomBrief(name), list(rooms)


def _room_size(room: RoomBrief, least: tuple[int, int]) -> tuple[int, int]:
    """Big enough for an object on every second tile, with a free row along the door."""
    count = len(room.objects)
    width = max(least[0], 2 * math.ceil(math.sqrt(count * 1.5)) - 1)
    rows = math.ceil(count / ((width + 1) // 2))
    # One more row, for slots lost to doors in the back wall.
    return width, max(least[1], 2 * rows + (2 if count > 2 else 1))


def _furnish(
    address: str,
    brief: RoomBrief,
    floor: Rect,
    tiles: list[Tile],
    rng: random.Random,
    doors: list[Tile] | None = None,
) -> Room:
    # No two slots touch, even at a corner, so furniture can never wall anything in.
    slots = [
        (x, y)
        for y in range(floor.y, floor.y + floor.height - 1, 2)
        for x in range(floor.x, floor.x + floor.width, 2)
        if (x, y - 1) not in (doors or ())
    ]
    rng.shuffle(slots)

    def is_by_a_wall(slot: Tile) -> tuple[bool, bool]:
        return slot[1] == floor.y, slot[0] in (floor.x, floor.x + floor.width - 1)

    things = []
    for name, kind in zip(object_names(brief.objects), brief.objects, strict=True):
        in_the_open = stands_free(kind) or doors is None
        slot = min(slots, key=is_by_a_wall if in_the_open else lambda slot: slot[1])
        slots.remove(slot)
        things.append(Thing(address=f"{address}/{name}", kind=kind, tile=slot))
    return Room(
        address=address,
        tiles=tuple(tiles),
        things=tuple(things),
        capacity=brief.capacity,
        owners=brief.owners,
    )


def object_names(kinds: tuple[str, ...]) -> list[str]:
    """Two tables become `table` and `table 2`."""
    names: list[str] = []
    count: Counter[str] = Counter()
    for kind in kinds:
        name = kind
        while name in names or (name != kind and name in kinds):
            count[kind] += 1
            name = f"{kind} {count[kind] + 1}"
        names.append(name)
    return names
