"""Shortest paths over walkable tiles."""

import heapq
from collections.abc import Callable, Collection
from functools import partial

from sim.world.furniture import is_table
from sim.world.town import Rect, Tile, Town, distance, neighbours, place_name

Taken = Callable[[Tile], bool]

ELBOW_ROOM, MOST_AT_ELBOW = 2, 3  # tiles, and people
ENDS = 15  # tiles: further than anyone strays to talk


def _none_taken(tile: Tile) -> bool:
    return False


def shortest_path(town: Town, start: Tile, goal: Tile) -> tuple[Tile, ...]:
    """The tiles after `start`, up to and including `goal` (A*), keeping out of other places."""
    tolls, ways = town.tolls, town.ways
    ends = [town.address_at(start), town.address_at(goal)]
    own = {*ends, *map(place_name, ends)}
    came_from = {start: start}
    steps_to = {start: 0}
    frontier = [(0, 0, start)]
    goal_x, goal_y = goal
    while frontier:
        tile = heapq.heappop(frontier)[2]
        if tile == goal:
            path = []
            while tile != start:
                path.append(tile)
                tile = came_from[tile]
            return tuple(reversed(path))
        so_far = steps_to[tile]
        for near in ways[tile]:
            toll = tolls.get(near)
            steps = so_far + (toll[1] if toll and toll[0] not in own else 1)
            if near not in steps_to or steps < steps_to[near]:
                came_from[near], steps_to[near] = tile, steps
                left = abs(near[0] - goal_x) + abs(near[1] - goal_y)
                heapq.heappush(frontier, (steps + left, left, near))
    raise LookupError(f"no path from {start} to {goal}")


def rejoined(town: Town, start: Tile, walk: tuple[Tile, ...], goal: Tile) -> tuple[Tile, ...]:
    """Take up an interrupted walk. Only the ends of a long one are searched for again."""
    if len(middle := walk[ENDS:-ENDS]) < 2 * ENDS:
        return shortest_path(town, start, goal)
    onto, off = shortest_path(town, start, middle[0]), shortest_path(town, middle[-1], goal)
    return onto + middle[1:] + off


def spot_for(town: Town, address: str, taken: Taken = _none_taken) -> Tile:
    """Where to stand for an address: beside an object or mid-room, and not on someone's toes."""
    room = town.room_of(address)
    if thing := town.things.get(address):
        if thing.spots:
            return _nearest(town, thing.spots, thing.tile, taken)
        x, y = thing.tile
        chairs = [(x - 1, y), (x + 1, y)] if is_table(thing.kind) else []
        free = (it for it in chairs if it in town.walkable and town.room_at.get(it) is room)
        chair = next((it for it in free if not taken(it)), None)
        return chair or _nearest(town, room.tiles, thing.tile, taken)
    xs, ys = zip(*room.tiles, strict=True)
    middle = (sum(xs) // len(xs), sum(ys) // len(ys))
    spots = sorted(town.walkable.intersection(room.tiles), key=partial(_remoteness, middle))
    roomy = (it for it in spots if not taken(it) and _has_elbow_room(it, taken))
    return next(roomy, None) or _nearest(town, room.tiles, middle, taken)


def spot_near(town: Town, anchor: Tile, taken: Taken = _none_taken) -> Tile:
    """A tile close to `anchor`, in the same room or street."""
    room = town.room_at.get(anchor)
    around = room.tiles if room else [t for t in neighbours(anchor) if t not in town.room_at]
    return _nearest(town, [tile for tile in around if tile != anchor] or [anchor], anchor, taken)


def _nearest(town: Town, tiles: Collection[Tile], anchor: Tile, taken: Taken) -> Tile:
    return min(
        (tile for tile in tiles if tile in town.walkable),
        key=lambda tile: (taken(tile), _remoteness(anchor, tile)),
        default=anchor,
    )


def _remoteness(anchor: Tile, tile: Tile) -> tuple[float, int, int]:
    """Ties go to the lower tile, so that people stand in front of furniture."""
    return distance(tile, anchor), -tile[1], tile[0]


def _has_elbow_room(tile: Tile, taken: Taken) -> bool:
    """So that a crowd spreads through a room, and has space to form knots."""
    return sum(map(taken, Rect(*tile, 1, 1).grown(ELBOW_ROOM).tiles())) < MOST_AT_ELBOW
