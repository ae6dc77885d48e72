"""A scrolling list of cards. Only those in view are measured, so it may be any length."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from sim.art.people import portrait
from sim.viewer.ui import fonts
from sim.viewer.ui.canvas import (
    BODY,
    FAINT,
    HOVER,
    INK,
    RAISED,
    SMALL,
    SMALL_STRONG,
    STRONG,
    TEXT,
    Canvas,
)
from sim.viewer.watch import Watch
from sim.views.cards import GOLD, MUTED, Card

PAD = 8
GAP = 4
INDENT = 14
PICTURE = 36
BARS_HEIGHT = 28
TAG_GAP = 4


class CardList:
    def __init__(self, watch: Watch) -> None:
        self._watch = watch
        self._first = 0
        self._hidden = 0  # pixels of the first card that are above the top
        self.scrolled = False  # by the user

    def scroll(self, pixels: int) -> None:
        self._hidden += pixels
        self.scrolled = True

    def draw_all(
        self, canvas: Canvas, area: Rect, cards: Sequence[Card], anchor: int | None = None
    ) -> None:
        self.draw(canvas, area, len(cards), cards.__getitem__, anchor)

    def draw(
        self,
        canvas: Canvas,
        area: Rect,
        count: int,
        card_at: Callable[[int], Card],
        anchor: int | None = None,
    ) -> None:
        """Until the user scrolls, the card at `anchor` is kept in view."""
        if not count:
            return
        width = area.width - 8

        def height_at(index: int) -> int:
            return _height(card_at(index), width) + GAP

        if anchor is not None and not self.scrolled:
            self._first = min(anchor, count - 1)
            self._hidden = height_at(self._first) - area.height * 2 // 3
        self._settle(count, height_at, area.height)
        index, top = self._first, area.top - self._hidden
        with canvas.clipped(area):
            while index < count and top < area.bottom:
                card = card_at(index)
                spot = Rect(area.x, top, width, _height(card, width))
                top = _draw_card(canvas, card, spot, self._watch) + GAP
                index += 1
        if self._first or self._hidden or top > area.bottom + GAP or index < count:
            length = max(24, min(area.height // 2, area.height * (index - self._first) // count))
            along = self._first / max(1, count - (index - self._first))
            thumb = Rect(area.right - 4, area.y + along * (area.height - length), 4, length)
            canvas.box(thumb.clamp(area), HOVER, 2)

    def _settle(self, count: int, height_at: Callable[[int], int], room: int) -> None:
        """Make the offset fall within the first card, with no empty space at either end."""
        self._first = min(self._first, count - 1)
        while self._first < count - 1 and self._hidden >= (height := height_at(self._first)):
            self._first, self._hidden = self._first + 1, self._hidden - height
        filled, index = -self._hidden, self._first
        while index < count and filled < room:
            filled, index = filled + height_at(index), index + 1
        self._hidden -= max(0, room - filled)
        while self._first and self._hidden < 0:
            self._first -= 1
            self._hidden += height_at(self._first)
        self._hidden = max(0, self._hidden)


def _text_width(card: Card, width: int) -> int:
    return width - 2 * PAD - INDENT * card.indent - (PICTURE if card.person else 0)


def _height(card: Card, width: int) -> int:
    if card.section:
        return 26
    lines = fonts.wrap(card.text, BODY, _text_width(card, width))
    heading = STRONG.height if card.heading or card.note else 0
    tags = sum(len(_tag_lines(text, card, width)) * SMALL.height + TAG_GAP for text, _ in card.tags)
    return 12 + heading + len(lines) * BODY.height + tags + (BARS_HEIGHT if card.bars else 0)


def _tag_lines(text: str, card: Card, width: int) -> Sequence[str]:
    return fonts.wrap(text, SMALL, _text_width(card, width) - PAD)


def _draw_card(canvas: Canvas, card: Card, area: Rect, watch: Watch) -> int:
    if card.section:
        canvas.text(card.heading, (area.x + 2, area.y + 10), SMALL_STRONG, MUTED, area.width)
        return area.bottom
    room = _text_width(card, area.width)
    tags = [(_tag_lines(text, card, area.width), colour) for text, colour in card.tags]
    area = Rect(
        area.x + INDENT * card.indent, area.y, area.width - INDENT * card.indent, area.height
    )
    hovered = card.link is not None and canvas.hotspot(area, partial(watch.open, card.link))
    if hovered or not card.dim:
        canvas.box(area, HOVER if hovered or card.current else RAISED)
    if card.current:
        canvas.box(Rect(area.topleft, (3, area.height)), GOLD, 1)
    left, top = area.right - PAD - room, area.y + 6
    ink = watch.colour_of(card.person, 0.35) if card.person else card.colour
    if card.person:
        canvas.sprite(portrait(watch.look_of(card.person)), (area.x + PAD, top + 3))
    if card.heading or card.note:
        note = fonts.width(card.note, SMALL)
        canvas.text(card.heading, (left, top), STRONG, FAINT if card.dim else ink, room - note - 6)
        canvas.text(card.note, (left + room - note, top + 2), SMALL, FAINT if card.dim else MUTED)
        top += STRONG.height
    for line in fonts.wrap(card.text, BODY, room):
        top = canvas.text(line, (left, top), BODY, MUTED if card.dim else TEXT).bottom
    for lines, colour in tags:
        top += TAG_GAP
        canvas.box(Rect(left, top, 2, len(lines) * SMALL.height), colour, 1)
        for line in lines:
            canvas.text(line, (left + PAD, top), SMALL, colour)
            top += SMALL.height
    for number, (name, value, colour) in enumerate(card.bars):
        share = (room + 8) // len(card.bars)
        track = Rect(left + number * share, top + 21, share - 8, 5)
        canvas.text(f"{name} {value:.2f}", (track.x, top + 4), SMALL, MUTED, share)
        canvas.box(track, INK, 2)
        canvas.box(Rect(track.topleft, (max(2, round(track.width * min(1, value))), 5)), colour, 2)
    return area.bottom
