"""Draw a lens over the map: a ring of colour round each resident, and who told whom."""

from collections.abc import Mapping

from pygame import Rect, Vector2

from sim.viewer.ui.canvas import INK, PAPER, Canvas
from sim.views.lenses import Lens


def draw_lens(canvas: Canvas, lens: Lens, tick: int, figures: Mapping[str, Rect]) -> None:
    rings = {name: max(7, round(0.75 * it.width)) for name, it in figures.items()}
    for told, teller, hearer in lens.tellings:
        if told <= tick and {teller, hearer} <= figures.keys():
            _draw_arrow(
                canvas,
                Vector2(figures[teller].center),
                Vector2(figures[hearer].center),
                rings[hearer],
            )
    for name, radius in rings.items():
        ring = Rect(0, 0, 2 * radius, 2 * radius).move_to(center=figures[name].center)
        if ring.colliderect(canvas.clip):
            colour = lens.legend[lens.standing(name, tick)][1]
            canvas.box(ring, colour, radius, 64)
            canvas.outline(ring.inflate(2, 2), INK, radius + 1, 5)
            canvas.outline(ring, colour, radius, 3)


def _draw_arrow(canvas: Canvas, start: Vector2, end: Vector2, clearance: int) -> None:
    if start.distance_to(end) <= 2 * clearance + 2:
        return
    way = (end - start).normalize()
    tip = end - way * (clearance + 2)
    for colour, width in ((INK, 4), (PAPER, 2)):
        canvas.lines([start + way * clearance, tip], colour, width)
        canvas.lines([tip - way.rotate(30) * 9, tip, tip - way.rotate(-30) * 9], colour, width)
