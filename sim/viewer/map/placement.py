"""Find room on the screen for labels, so that none covers another."""

from collections.abc import Hashable, Iterable, Sequence

from pygame import Rect

Offset = tuple[int, int]
MARGIN = 2
NEAREST_FEW = 40


def around(step: Offset, reach: Offset, downward_cost: float = 1) -> list[Offset]:
    """Offsets on a grid, nearest first."""
    grid = (
        (x * step[0], y * step[1])
        for x in range(-reach[0], reach[0] + 1)
        for y in range(-reach[1], reach[1] + 1)
    )
    return sorted(
        grid, key=lambda it: it[0] ** 2 + it[1] ** 2 * (downward_cost if it[1] > 0 else 1)
    )


class Placer:
    def __init__(self) -> None:
        self._view = Rect(0, 0, 0, 0)
        self._taken: list[Rect] = []
        self._figures: list[Rect] = []
        self._offsets: dict[Hashable, Offset] = {}
        self._before: dict[Hashable, Offset] = {}

    def begin(self, view: Rect, taken: Iterable[Rect], figures: Iterable[Rect]) -> None:
        self._view = view.inflate(-8, -8)
        self._taken, self._figures = list(taken), list(figures)
        self._before, self._offsets = self._offsets, {}

    def place(self, key: Hashable, wanted: Rect, offsets: Sequence[Offset]) -> Rect | None:
        """The first free spot. It covers a figure only if none of the nearest few is clear."""
        # Last frame's spot comes second, so that a label moves no more than it has to.
        tries = [offsets[0], self._before.get(key, offsets[0]), *offsets[1:]]
        for spots, avoided in ((tries[:NEAREST_FEW], self._figures), (tries, [])):
            for offset in spots:
                spot = wanted.move(offset).clamp(self._view)
                if spot.collidelist(self._taken) < 0 and spot.collidelist(avoided) < 0:
                    self.reserve(spot.inflate(2 * MARGIN, 2 * MARGIN))
                    self._offsets[key] = offset
                    return spot
        return None

    def reserve(self, area: Rect) -> None:
        self._taken.append(area)

    def keep_off_figures(self) -> None:
        """From here on, a label is left out rather than cover anyone."""
        self._taken += self._figures
