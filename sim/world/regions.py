"""Sets of tiles: how they connect, and the rectangles that cover them."""

from collections.abc import Collection, Container, Iterable, Iterator

from sim.world.town import Rect, Tile, spread


def patches(tiles: Collection[Tile]) -> Iterator[list[Tile]]:
    """The connected parts, from the left."""
    left = set(tiles)
    for tile in sorted(tiles):
        if tile in left:
            patch = list(spread([tile], left))
            left.difference_update(patch)
            yield patch


def bounding(tiles: Iterable[Tile]) -> Rect:
    xs, ys = zip(*tiles, strict=True)
    return Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


def rectangles(tiles: Iterable[Tile], spare: Container[Tile] = ()) -> Iterator[Rect]:
    """A few that cover the tiles between them, and besides those only `spare` ones."""
    wanted = set(tiles)
    left = set(wanted)
    while left:
        x, y = min(left, key=lambda it: it[::-1])
        best, whole = Rect(x, y, 1, 1), bounding(left)
        for step in ((-1, 0, 1, 0), (0, 0, 1, 0), (0, 0, 0, 1)):  # leftwards, rightwards, down
            while True:
                grown = Rect(*(side + by for side, by in zip(best, step, strict=True)))
                fresh = set(grown.tiles()) - set(best.tiles())
                if not all(whole.holds(it) and (it in wanted or it in spare) for it in fresh):
                    break
                best = grown
        covered = left.intersection(best.tiles())
        left -= covered
        yield bounding(covered)
