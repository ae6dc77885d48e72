"""On a drawn map, which rooms lie behind which, as a flat does behind a shop."""

import heapq
from collections import defaultdict

from sim.world.town import Room, Tile, Town, place_name

OWNED = 100  # what it costs to enter such a room, beside the 1 of any other


def with_access(town: Town) -> Town:
    """A room that can only be reached through someone's own is theirs too."""
    passed: dict[str, list[frozenset[str]]] = defaultdict(list)
    for tile, rooms in _rooms_on_the_way(town).items():
        passed[town.address_at(tile)].append(rooms)

    def placed(room: Room) -> Room:
        ways = set(passed[room.address])
        always = sorted(frozenset.intersection(*ways) - {room.address})
        before = (town.rooms[it] for it in always if place_name(it) == place_name(room.address))
        owners = room.owners or next((it.owners for it in before if it.owners), ())
        behind = tuple(sorted(frozenset.union(*ways) - {room.address}))
        return room.model_copy(update={"owners": owners, "behind": behind})

    places = {
        name: place.model_copy(update={"rooms": tuple(map(placed, place.rooms))})
        for name, place in town.places.items()
    }
    return Town(rows=town.rows, places=places, street=town.street)


def _rooms_on_the_way(town: Town) -> dict[Tile, frozenset[str]]:
    assert town.street
    found: dict[Tile, frozenset[str]] = {}
    frontier: list[tuple[int, Tile, frozenset[str]]] = [(0, town.street, frozenset())]
    while frontier:
        cost, tile, rooms = heapq.heappop(frontier)
        if tile in found:
            continue
        found[tile], here = rooms, town.room_at.get(tile)
        for near in town.ways[tile]:
            room = town.room_at.get(near)
            if room and room is not here:
                place = town.place_of(room.address)
                toll = OWNED if room.owners or room.capacity else 1 + 9 * place.is_guarded
                heapq.heappush(frontier, (cost + toll, near, rooms | {room.address}))
            elif near not in found:
                heapq.heappush(frontier, (cost, near, rooms))
    return found
