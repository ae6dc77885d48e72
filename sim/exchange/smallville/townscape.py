"""A sketch of the original's map. Only what is blocked is known, so the rest is judged from that.

One can walk on just the tiles that one could in the original.
"""

import heapq
import random
from collections import Counter
from dataclasses import replace

from sim.exchange.smallville.maze import Maze
from sim.scenario.tiled.sketch import Area, MapSketch
from sim.text import words
from sim.world.furniture import is_bed
from sim.world.regions import patches
from sim.world.town import Rect, Terrain, Tile, neighbours

OPEN_AIR = {"garden", "park", "yard", "field", "square", "beach"}
HOLLOW = 4  # tiles, that are walled in
SMALL = 3  # tiles: an object no larger is one piece of furniture, and not a row of them


def sketch_of(maze: Maze, notes: list[str]) -> MapSketch:
    everywhere = set(Rect(0, 0, maze.width, maze.height).tiles())
    parts = patches(everywhere - maze.blocked)
    reached = set(max(parts, key=lambda it: sum(tile in maze.arenas for tile in it), default=()))
    maze = _within_reach(maze, reached, notes)
    ground = _ground(maze, everywhere, reached)
    _pave(ground, maze)
    _plant(ground)
    rows = ["".join(ground[x, y] for x in range(maze.width)) for y in range(maze.height)]
    return MapSketch(rows, _areas(maze, ground))


def _within_reach(maze: Maze, reached: set[Tile], notes: list[str]) -> Maze:
    """Without the sectors and arenas that are walled off."""
    sectors, arenas = dict(maze.sectors), dict(maze.arenas)
    for layer, above in ((sectors, ()), (arenas, (sectors,))):
        for names, tiles in maze.grouped(*above, layer).items():
            if reached.isdisjoint(tiles):
                notes.append(f"No one can walk to '{'/'.join(names)}', so it is left out.")
                for tile in tiles:
                    del layer[tile]
    return replace(maze, sectors=sectors, arenas=arenas)


def _ground(maze: Maze, everywhere: set[Tile], reached: set[Tile]) -> dict[Tile, Terrain]:
    open_air = {tile for tile, name in maze.arenas.items() if OPEN_AIR & set(words(name)[-1:])}
    roofed = {maze.sectors.get(tile) for tile in maze.arenas.keys() - open_air}
    indoors = {tile for tile in reached if maze.sectors.get(tile, "") in roofed} - open_air
    # A strip along an outer wall is no corridor.
    for patch in patches(indoors - maze.arenas.keys()):
        beside = Counter(it in indoors for t in patch for it in neighbours(t) if it in reached)
        doors = sum(it in indoors and it in maze.arenas for t in patch for it in neighbours(t))
        if not doors or beside[False] > len(patch):
            indoors.difference_update(patch)
    inner = indoors | {it for it in maze.blocked if it in maze.arenas and it not in open_air}
    ground = {}
    for tile in everywhere:
        around = list(Rect(*tile, 1, 1).grown(1).tiles())
        if tile in reached:
            ground[tile] = Terrain.FLOOR if tile in indoors else Terrain.LAWN
        elif tile in inner:
            enclosed = all(it in inner or it in maze.blocked for it in neighbours(tile))
            is_on_top = (tile[0], tile[1] - 1) not in inner and (tile[0], tile[1] + 1) in indoors
            ground[tile] = Terrain.OBSTACLE if enclosed and not is_on_top else Terrain.WALL
        elif tile in maze.blocked and tile not in open_air:
            built = any(it in indoors or (it in inner and tile in maze.sectors) for it in around)
            ground[tile] = Terrain.WALL if built else Terrain.OBSTACLE
        else:
            ground[tile] = Terrain.OBSTACLE if tile in maze.blocked else Terrain.GRASS
    hollows = (it for it in patches(everywhere - reached - maze.blocked) if len(it) <= HOLLOW)
    for tile in maze.blocked.union(*hollows) - maze.arenas.keys():  # the core of a thick wall
        if maze.sectors.get(tile, "") in roofed:
            ground[tile] = Terrain.WALL
    return ground


def _pave(ground: dict[Tile, Terrain], maze: Maze) -> None:
    """Join the doors with lanes, which keep away from the edges of the open ground."""
    lawn = {it for it, kind in ground.items() if kind == Terrain.LAWN and it not in maze.arenas}
    steps = {it for it in lawn if any(ground.get(n) == Terrain.FLOOR for n in neighbours(it))}
    doors = [it[len(it) // 2] for it in map(sorted, patches(steps))]
    cramped = {it: sum(t not in lawn for t in Rect(*it, 1, 1).grown(2).tiles()) for it in lawn}
    paved: set[Tile] = set(doors[:1])
    for door in doors:
        frontier: list[tuple[int, tuple[Tile, ...], int]] = [(0, (door,), 0)]
        seen = set()
        while frontier and frontier[0][1][-1] not in paved:
            cost, lane, heading = heapq.heappop(frontier)
            for turn, tile in enumerate(neighbours(lane[-1])):
                if tile in lawn and (tile, turn) not in seen:
                    seen.add((tile, turn))
                    step = 2 + cramped[tile] + 8 * (turn != heading)
                    heapq.heappush(frontier, (cost + step, (*lane, tile), turn))
        paved.update(frontier[0][1] if frontier else ())
    wide = {it for tile in paved for it in Rect(*tile, 2, 2).tiles()}
    ground |= dict.fromkeys(wide & lawn, Terrain.STREET)


def _plant(ground: dict[Tile, Terrain]) -> None:
    rng = random.Random(0)
    for x, y in sorted(ground):
        crown = Rect(x - 1, y - 2, 3, 4).tiles()
        if (
            all(ground.get(it, Terrain.GRASS) == Terrain.GRASS for it in crown)
            and rng.random() < 0.3
        ):
            ground[x, y] = Terrain.TREE


def _areas(maze: Maze, ground: dict[Tile, Terrain]) -> list[Area]:
    things = maze.grouped(maze.sectors, maze.arenas, maze.objects)
    arenas = maze.grouped(maze.sectors, maze.arenas)
    bedrooms = {key[:2] for key in things if is_bed(key[2])}
    washrooms = {key[:2] for key in things if "toilet" in words(key[2])} - bedrooms
    areas = []
    for (sector,), tiles in maze.grouped(maze.sectors).items():
        own = [key for key in arenas if key[0] == sector]

        def fitness(key: tuple[str, ...]) -> tuple[bool, bool, bool, int]:
            """As the room where guests go."""
            indoors = any(ground[it] == Terrain.FLOOR for it in arenas[key])
            furnished = sum(it[:2] == key for it in things)
            return indoors, key not in washrooms, key not in bedrooms, furnished

        main = max(own, key=fitness, default=None)
        # Unless it is a corridor, what no arena covers is left to the street.
        tiles = [it for it in tiles if it in maze.arenas or ground[it] != Terrain.LAWN or not own]
        tiles = [it for it in tiles if ground[it] != Terrain.STREET or not own]
        private = {"private": "true"} if bedrooms.intersection(own) else {}
        areas.append(Area("place", sector, tiles, private))
        for key in own:
            rules = (
                {"main": "true"} if key == main else {"capacity": "1"} if key in washrooms else {}
            )
            areas.append(Area("room", key[1], arenas[key], rules))
    unclaimed = {tile for tile, kind in ground.items() if kind == Terrain.OBSTACLE}
    # An object's tiles are where people stand. The furniture itself is what is blocked beside them.
    for (sector, arena, kind), spots in sorted(things.items(), key=lambda it: len(it[1])):
        beside = [(x + a, y + b) for a, b in ((0, -1), (-1, 0), (1, 0), (0, 1)) for x, y in spots]
        own_room = set(arenas[sector, arena])
        pieces = list(dict.fromkeys(it for it in beside if it in unclaimed and it in own_room))
        pieces = [] if is_bed(kind) else pieces[:1] if len(spots) <= SMALL else pieces
        unclaimed.difference_update(pieces)
        areas.append(Area("object", kind, spots + pieces, {"solid": "false"}))
    return areas
