"""Who is where. With this, what a resident costs does not grow with the size of the town."""

from collections import Counter
from collections.abc import Set
from itertools import count

from sim.world.distances import Distances
from sim.world.sight import Sight
from sim.world.state import Body, WorldState
from sim.world.town import Room, Tile, Town

MOST_BYSTANDERS = 6  # in a crowd, a line does not carry past them


class Crowd:
    def __init__(self, town: Town, state: WorldState, sight: int, earshot: int) -> None:
        self.town, self.state, self.sight = town, state, sight
        self.in_sight_of = Sight(town, sight).from_tile
        self._in_earshot_of = Sight(town, earshot).from_tile
        self.distances = Distances(town)
        self.bound_for: Counter[Tile] = Counter()  # where people stand, or are about to
        self._occupied: set[Tile] = set()
        self._at: dict[Tile, dict[str, Body]] = {}
        self._tiles: dict[str, Tile] = {}
        self._ends: dict[str, Tile] = {}
        self._order: dict[str, int] = {}
        self._numbers = count()
        for name in state.bodies:
            self.note(name)

    def note(self, name: str) -> None:
        """They came, went, or took another path."""
        if name in self._ends:
            self.bound_for[self._ends.pop(name)] -= 1
            self._lift(name)
        if body := self.state.bodies.get(name):
            self._ends[name] = end = body.path[-1] if body.path else body.tile
            self.bound_for[end] += 1
            self._put(body)
            if name not in self._order:
                self._order[name] = next(self._numbers)
        else:
            del self._order[name]

    def stepped(self, body: Body) -> Tile:
        """Returns the tile that they left."""
        left = self._lift(body.name)
        self._put(body)
        return left

    def is_taken(self, tile: Tile, but: Body | None = None) -> bool:
        return self.bound_for[tile] > (but is not None and self._ends[but.name] == tile)

    def seeing_any(self, tiles: Set[Tile]) -> list[Body]:
        """In the order that they came to the town."""
        if len(tiles) > len(self._occupied) // 4:  # at a rush hour, this way round is quicker
            spots = {it for it in self._occupied if not tiles.isdisjoint(self.in_sight_of(it))}
        else:
            spots = set[Tile]().union(*(self._occupied & self.in_sight_of(it) for it in tiles))
        found = [body for tile in spots for body in self._at[tile].values()]
        return sorted(found, key=lambda body: self._order[body.name])

    def around(self, me: Body, tiles: frozenset[Tile]) -> list[Body]:
        """The others on those tiles, nearest first."""
        (x, y), order = me.tile, self._order
        found = [
            ((tile[0] - x) ** 2 + (tile[1] - y) ** 2, order[name], body)
            for tile in self._occupied & tiles
            for name, body in self._at[tile].items()
            if body is not me
        ]
        found.sort()
        return [it[2] for it in found]

    def bystanders(self, speaker: Body) -> tuple[str, ...]:
        """Who overhears, nearest first. Those asleep or in a conversation of their own do not."""
        near = self.around(speaker, self._in_earshot_of(speaker.tile))
        free = (it.name for it in near if not (it.conversation or it.is_sleeping or it.apart))
        return tuple(free)[:MOST_BYSTANDERS]

    def awake_in(self, room: Room | None) -> list[Body]:
        """In the order that they came to the town. The street is no room."""
        here = (it for it in self.state.bodies.values() if self.town.room_at.get(it.tile) is room)
        return [it for it in here if not it.is_sleeping] if room else []

    def _put(self, body: Body) -> None:
        self._tiles[body.name] = tile = body.tile
        self._at.setdefault(tile, {})[body.name] = body
        self._occupied.add(tile)

    def _lift(self, name: str) -> Tile:
        tile = self._tiles.pop(name)
        del self._at[tile][name]
        if not self._at[tile]:
            del self._at[tile]
            self._occupied.remove(tile)
        return tile
