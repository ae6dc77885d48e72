"""Lay a list of places out as a village: a high street, a river, lanes, fields and trees."""

import heapq
import math
import random
from collections.abc import Iterator, Sequence

from sim.world.floorplan import Floorplan, PlaceBrief, draw_floorplan
from sim.world.town import Rect, Terrain, Tile, Town, neighbours

GAP = 3  # tiles between places: room for a lane
BORDER = 5
TURN_COST = 3


def lay_out(briefs: Sequence[PlaceBrief], seed: int) -> Town:
    """The same places and seed always give the same town."""
    rng = random.Random(seed)
    plans = [draw_floorplan(brief, rng) for brief in briefs]
    site = _Site(rng, area=sum((plan.width + GAP) * (plan.height + GAP) for plan in plans))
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
    for plan in shops_first:
        _pave_lane(terrain, _doorstep(plan, lots[plan.brief.name]))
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

    def __init__(self, rng: random.Random, area: int) -> None:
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
        self._taken = self.high_street | banks
        self._radius = 0

    def claim(self, width: int, height: int) -> Rect:
        """The free lot nearest the centre."""
        self._radius = max(0, self._radius - 24)
        while True:
            self._radius += 1
            for x, y in self._ring():
                lot = Rect(x - width // 2, y - height // 2, width, height)
                if (x, y) not in self._taken and self._taken.isdisjoint(lot.grown(1).tiles()):
                    self._taken.update(lot.grown(GAP - 1).tiles())
                    return lot

    def _ring(self) -> Iterator[Tile]:
        steps = 4 * self._radius
        first = self._rng.uniform(0, math.tau)
        for step in range(steps):
            angle = first + math.tau * step / steps
            # Wider than tall, like a screen.
            yield round(1.7 * self._radius * math.cos(angle)), round(self._radius * math.sin(angle))


def _doorstep(plan: Floorplan, lot: Rect) -> Tile:
    return lot.x + plan.entrance[0], lot.y + lot.height


def _enclosing(rects: list[Rect]) -> Rect:
    left, top = min(rect.x for rect in rects), min(rect.y for rect in rects)
    right = max(rect.x + rect.width for rect in rects)
    bottom = max(rect.y + rect.height for rect in rects)
    return Rect(left, top, right - left, bottom - top)


def _pave_lane(terrain: dict[Tile, Terrain], doorstep: Tile) -> None:
    """Join a door to the nearest street, with few turns and away from walls."""
    open_ground = (Terrain.GRASS, Terrain.STREET)
    frontier: list[tuple[int, tuple[Tile, ...], int]] = [(0, (doorstep,), 0)]
    seen: set[tuple[Tile, int]] = set()
    while True:
        cost, lane, heading = heapq.heappop(frontier)
        if terrain[lane[-1]] == Terrain.STREET:
            terrain.update(dict.fromkeys(lane, Terrain.STREET))
            return
        for direction, tile in enumerate(neighbours(lane[-1])):
            if terrain.get(tile) in open_ground and (tile, direction) not in seen:
                seen.add((tile, direction))
                cramped = any(terrain.get(near) not in open_ground for near in neighbours(tile))
                step = 1 + cramped + TURN_COST * (direction != heading)
                heapq.heappush(frontier, (cost + step, (*lane, tile), direction))


def _plant_trees(terrain: dict[Tile, Terrain], edge: Rect, rng: random.Random) -> None:
    village = set(edge.grown(1 - BORDER).tiles())
    for tile in edge.tiles():
        around = Rect(tile[0] - 1, tile[1] - 2, 3, 4).tiles()  # its crown is above its tile
        clear = all(terrain.get(near, Terrain.GRASS) == Terrain.GRASS for near in around)
        if clear and rng.random() < (0.16 if tile in village else 0.7):
            terrain[tile] = Terrain.TREE
