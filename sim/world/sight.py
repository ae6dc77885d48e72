"""What can be seen, or heard, from where: anything near enough, with no wall in between."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from sim.world.town import Tile, Town, distance

VIEWS_KEPT = 60_000  # about 200 MB


def within(town: Town, a: Tile, b: Tile, reach: int) -> bool:
    if distance(a, b) > reach:
        return False
    x, y = a
    return town.walls.isdisjoint((x + dx, y + dy) for dx, dy in _between(b[0] - x, b[1] - y))


class Sight:
    """`within`, from one tile to all those where someone or something can be."""

    def __init__(self, town: Town, reach: int) -> None:
        self._reach = reach
        shape = (len(town.rows) + 2 * reach, len(town.rows[0]) + 2 * reach)
        self._walls, self._used = np.zeros(shape, bool), np.zeros(shape, bool)
        self._tiles = np.empty(shape, object)
        for x, y in town.walls:
            self._walls[y + reach, x + reach] = True
        for tile in town.walkable.union(town.room_at):
            at = (tile[1] + reach, tile[0] + reach)
            self._used[at], self._tiles[at] = True, tile
        self.from_tile = lru_cache(VIEWS_KEPT)(self._from_tile)

    def _from_tile(self, tile: Tile) -> frozenset[Tile]:
        side = 2 * self._reach + 1
        window = np.s_[tile[1] : tile[1] + side, tile[0] : tile[0] + side]
        in_reach, shadows = _shadows(self._reach)
        hidden = shadows[self._walls[window]].any(axis=0)
        return frozenset(self._tiles[window][self._used[window] & in_reach & ~hidden].tolist())


@cache
def _between(dx: int, dy: int) -> tuple[Tile, ...]:
    """The tiles on the way from (0, 0). They are the same on the way back, so sight is mutual."""
    if (dx, dy) < (0, 0):
        return tuple((x + dx, y + dy) for x, y in _between(-dx, -dy))
    steps = max(abs(dx), abs(dy))
    return tuple((round(dx * step / steps), round(dy * step / steps)) for step in range(1, steps))


@cache
def _shadows(reach: int) -> tuple[NDArray[np.bool], NDArray[np.bool]]:
    """Around a viewer: the tiles in reach, and for each tile, those that a wall on it hides."""
    side = 2 * reach + 1
    in_reach, shadows = np.zeros((side, side), bool), np.zeros((side,) * 4, bool)
    for row, column in np.ndindex(side, side):
        if distance((column, row), (reach, reach)) <= reach:
            in_reach[row, column] = True
            for x, y in _between(column - reach, row - reach):
                shadows[y + reach, x + reach, row, column] = True
    return in_reach, shadows
