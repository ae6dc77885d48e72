"""How long a walk takes. Many guests ask about one party, so one search serves them all."""

from collections import deque
from functools import lru_cache

from sim.world.paths import shortest_path, spot_for
from sim.world.town import Tile, Town

GOALS_KEPT = 100


class Distances:
    def __init__(self, town: Town) -> None:
        self._town = town
        self._search_from = lru_cache(GOALS_KEPT)(self._begin)

    def steps(self, start: Tile, address: str) -> int:
        """The search spreads out from the address, only as far as anyone has asked."""
        indoors, ways = self._town.building_at, self._town.ways
        goal, steps, frontier = self._search_from(address)
        passable = (None, indoors.get(goal))
        while frontier and start not in steps:
            tile = frontier.popleft()
            building = indoors.get(tile)
            for near in ways[tile]:
                if near not in steps and (building in passable or indoors.get(near) == building):
                    steps[near] = steps[tile] + 1
                    frontier.append(near)
        return steps[start] if start in steps else len(shortest_path(self._town, start, goal))

    def _begin(self, address: str) -> tuple[Tile, dict[Tile, int], deque[Tile]]:
        goal = spot_for(self._town, address)
        return goal, {goal: 0}, deque([goal])
