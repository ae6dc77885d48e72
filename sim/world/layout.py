"""Lay a list of places out as a village: a high street, a river, lanes, fields and trees."""

import heapq
import math
import random
from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from sim.world.floorplan import Floorplan, PlaceBrief, draw_floorplan
from sim.world.town import Rect, Terrain, Tile, Town, neighbours

GAP = 3  # tiles between places: room for a lane
BORDER = 5
TURN_COST = 3


def lay_out(briefs: Sequence[PlaceBrief], seed: int) -> Town:
    """The same places and seed always give the same town."""
    rng = random.Random(seed)
    plans = [draw_floorplan(brief, rng) for brief in briefs]
    area = sum((plan.width + GAP) * (plan.height + GAP) for plan in plans)
    site = _Site(rng, area, widest=max(plan.width for plan in plans))
    shops_first = sorted(plans, key=lambda plan: plan.brief.private)
    lots = {plan.brief.name: site.claim(plan.width, plan.height) for plan in shops_first}
    sizes = [(rng.randint(5, 8), rng.randint(3, 5)) for _ in range(1 + len(plans) // 4)]
    fields = [site.claim(*size) for size in sizes]
    edge = _enclosing([*lots.values(), *fields, Rect(site.crossing, 0, 1, 1)]).grown(BORDER)

    terrain = dict.fromkeys(edge.tiles(), Terrain.GRASS)
    terrain |= {tile: Terrain.WATER for tile in site.river if tile in terrain}
    for x, y in site.high_street.intersection(terrain):
        terrain[x, y] = Terrain.BRIDGE if abs(x - site.crossing) <= 2 else Terrain.STREET
    terrain |= {tile: Terrain.FIELD for field in fields for tile in field.tiles()}
    for plan in plans:
        lot = lots[plan.brief.name]
        terrain |= {(x + lot.x, y + lot.y): kind for (x, y), kind in plan.terrain.items()}
    tolls = _Tolls(terrain)
    for plan in shops_first:
        _pave_lane(terrain, tolls, _doorstep(plan, lots[plan.brief.name]))
    _plant_trees(terrain, edge, rng)

    rows = tuple(
        "".join(terrain[x, y] for x in range(edge.x, edge.x + edge.width))
        for y in range(edge.y, edge.y + edge.height)
    )
    corners = {name: (lot.x - edge.x, lot.y - edge.y) for name, lot in lots.items()}
    places = {plan.brief.name: plan.placed_at(*corners[plan.brief.name]) for plan in plans}
    return Town(rows=rows, places=places)


class _Site:
    """Open ground around (0, 0), where a winding high street crosses a river."""

    def __init__(self, rng: random.Random, area: int, widest: int) -> None:
        self._rng = rng
        reach = 4 * math.isqrt(area) + 200
        self.crossing = rng.choice((-1, 1)) * rng.randint(12, 18)
        # Both curves are at their flattest where they meet, so that the bridge is straight.
        street_bend, river_bend = rng.choice((-2.4, 2.4)), rng.choice((-2.6, 2.6))
        bridge_y = round(street_bend)
        self.high_street = {
            (x, round(street_bend * math.cos((x - self.crossing) / 11)) + lane)
            for x in range(-reach, reach)
            for lane in (-1, 0, 1)
        }
        self.river = {
            (self.crossing + round(river_bend * (1 - math.cos((y - bridge_y) / 6))) + across, y)
            for y in range(-reach, reach)
            for across in (-1, 0, 1)
        }
        banks = {near for tile in self.river for near in neighbours(tile)}
        self._middle = reach + widest  # where (0, 0) is in the grid
        self._taken = np.zeros((2 * self._middle, 2 * self._middle), bool)
        xs, ys = np.array(list(self.high_street | banks)).T + self._middle
        self._taken[xs, ys] = True
        self._radius = 0

    def claim(self, width: int, height: int) -> Rect:
        """The free lot nearest the centre."""
        self._radius = max(0, self._radius - 24)
        needed = Rect(-(width // 2), -(height // 2), width, height).grown(1)
        side = len(self._taken)
        # A few tiles of each lot rule out nearly all of a ring at once.
        probes = [
            (needed.x + (needed.width - 1) * across // 2) * side
            + (needed.y + (needed.height - 1) * down // 2)
            for across, down in ((1, 1), (0, 0), (2, 2), (0, 2), (2, 0), (1, 0), (1, 2))
        ]
        while True:
            self._radius += 1
            xs, ys = self._ring()
            spots = (xs + self._middle) * side + ys + self._middle
            for probe in probes:
                spots = spots[~self._taken.take(spots + probe)]
            for spot in spots.tolist():
                x, y = (it - self._middle for it in divmod(spot, side))
                lot = Rect(x - width // 2, y - height // 2, width, height)
                if not self._under(lot.grown(1)).any():
                    self._under(lot.grown(GAP - 1))[:] = True
                    return lot

    def _under(self, area: Rect) -> NDArray[np.bool_]:
        left, top = area.x + self._middle, area.y + self._middle
        return self._taken[left : left + area.width, top : top + area.height]

    def _ring(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        steps = 4 * self._radius
        angles = self._rng.uniform(0, math.tau) + math.tau * np.arange(steps) / steps
        # Wider than tall, like a screen.
        xs, ys = 1.7 * self._radius * np.cos(angles), self._radius * np.sin(angles)
        return np.rint(xs).astype(np.int64), np.rint(ys).astype(np.int64)


def _doorstep(plan: Floorplan, lot: Rect) -> Tile:
    return lot.x + plan.entrance[0], lot.y + lot.height


def _enclosing(rects: list[Rect]) -> Rect:
    left, top = min(rect.x for rect in rects), min(rect.y for rect in rects)
    right = max(rect.x + rect.width for rect in rects)
    bottom = max(rect.y + rect.height for rect in rects)
    return Rect(left, top, right - left, bottom - top)


class _Tolls(dict[Tile, int]):
    """What it costs a lane to cross each tile, or 0 if it cannot. Paving changes none of them."""

    def __init__(self, terrain: dict[Tile, Terrain]) -> None:
        self._open = {it for it, kind in terrain.items() if kind in (Terrain.GRASS, Terrain.STREET)}

    def __missing__(self, tile: Tile) -> int:
        cramped = not self._open.issuperset(neighbours(tile))
        self[tile] = 1 + cramped if tile in self._open else 0
        return self[tile]


def _pave_lane(terrain: dict[Tile, Terrain], tolls: _Tolls, doorstep: Tile) -> None:
    """Join a door to the nearest street, with few turns and away from walls."""
    frontier: list[tuple[int, tuple[Tile, ...], int]] = [(0, (doorstep,), 0)]
    seen: set[tuple[Tile, int]] = set()
    while True:
        cost, lane, heading = heapq.heappop(frontier)
        if terrain[lane[-1]] == Terrain.STREET:
            terrain.update(dict.fromkeys(lane, Terrain.STREET))
            return
        for direction, tile in enumerate(neighbours(lane[-1])):
            if (toll := tolls[tile]) and (tile, direction) not in seen:
                seen.add((tile, direction))
                step = toll + TURN_COST * (direction != heading)
                heapq.heappush(frontier, (cost + step, (*lane, tile), direction))


def _plant_trees(terrain: dict[Tile, Terrain], edge: Rect, rng: random.Random) -> None:
    village = edge.grown(1 - BORDER)
    columns, rows = (range(village[it], village[it] + village[it + 2]) for it in (0, 1))
    used = np.array([terrain[tile] != Terrain.GRASS for tile in edge.tiles()])
    # A tree needs three tiles by four, as its crown is above its own tile.
    padded = np.pad(used.reshape(edge.height, edge.width), ((2, 1), (1, 1)))
    crowded = np.asarray(sliding_window_view(padded, (4, 3)).any(axis=(2, 3)))
    for down, across in np.argwhere(~crowded).tolist():
        x, y = edge.x + across, edge.y + down
        if not crowded[down, across] and rng.random() < (
            0.16 if x in columns and y in rows else 0.7
        ):
            terrain[x, y] = Terrain.TREE
            crowded[down : down + 3, max(0, across - 1) : across + 2] = True
