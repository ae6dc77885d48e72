"""Every sprite of a page, packed into one picture."""

import base64

from pygame import Surface

from sim.art.sheets import as_png, blank

WIDTH = 2048


class Sprites:
    def __init__(self) -> None:
        self._numbers: dict[Surface, int] = {}

    def number(self, sprite: Surface) -> int:
        return self._numbers.setdefault(sprite, len(self._numbers))

    def packed(self) -> tuple[Surface, list[list[int]]]:
        """The picture, and each sprite's area in it. They stand on shelves, the tallest first."""
        width = max(WIDTH, *(it.width for it in self._numbers))
        areas, left, top, bottom = {}, 0, 0, 0
        for sprite in sorted(self._numbers, key=lambda it: -it.height):
            if left + sprite.width > width:
                left, top = 0, bottom
            areas[sprite] = [left, top, *sprite.size]
            left, bottom = left + sprite.width + 2, max(bottom, top + sprite.height + 2)
        sheet = blank(width, bottom)
        sheet.fblits((sprite, area[:2]) for sprite, area in areas.items())
        return sheet, [areas[it] for it in self._numbers]


def as_address(picture: Surface) -> str:
    return f"data:image/png;base64,{base64.b64encode(as_png(picture)).decode()}"
