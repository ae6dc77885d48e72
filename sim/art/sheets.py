"""Read sprites from the text sheets, and colour them."""

import io
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

import pygame
from pygame import Color, Surface

T = TypeVar("T")

OUTLINE = (43, 34, 51, 215)
SHADOW = (24, 28, 48, 62)
PALETTE = {
    "k": "#2b2233",
    "K": "#46404f",
    "m": "#7d8493",
    "M": "#b9c2cc",  # ink and metal
    "w": "#f7f3ea",
    "W": "#d6cfc2",
    "s": "#8c8785",
    "S": "#bfb8ac",  # white and stone
    "d": "#573626",
    "o": "#875636",
    "O": "#b57e4c",
    "t": "#e0b67e",  # wood
    "r": "#b5433e",
    "R": "#dd7055",
    "n": "#ec9238",
    "y": "#f4cb4e",
    "Y": "#fff1ad",
    "g": "#2e6445",
    "G": "#4d9a4c",
    "l": "#93cb5c",
    "b": "#3a62a8",
    "B": "#69a8dc",
    "c": "#c2e7f5",
    "p": "#8b5aa8",
    "P": "#f29bb8",
}


@dataclass(frozen=True)
class Drawing:
    rows: tuple[str, ...]
    aliases: tuple[str, ...]


@cache
def sheet(name: str) -> dict[str, Drawing]:
    lines = (Path(__file__).parent / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    text = "\n".join(line for line in lines if not line.startswith("#"))
    drawings = {}
    for section in text.split("== ")[1:]:
        heading, *rows = section.strip().splitlines()
        title, _, aliases = heading.partition(": ")
        drawings[title] = Drawing(tuple(rows), tuple(filter(None, aliases.split(", "))))
    return drawings


def paint(drawing: Drawing, colours: Mapping[str, Color] | None = None) -> Surface:
    palette: dict[str, Color | str] = {**PALETTE, **(colours or {})}
    sprite = blank(max(map(len, drawing.rows)), len(drawing.rows))
    for y, row in enumerate(drawing.rows):
        for x, pixel in enumerate(row):
            if pixel != ".":
                sprite.set_at((x, y), palette[pixel])
    return sprite


@cache
def scenery(name: str, outline: bool = True) -> Surface:
    sprite = paint(sheet("scenery")[name])
    return outlined(sprite) if outline else sprite


def outlined(sprite: Surface, colour: tuple[int, ...] = OUTLINE) -> Surface:
    """A pixel larger on every side."""
    shape = pygame.mask.from_surface(sprite)
    grown = pygame.Mask((sprite.width + 2, sprite.height + 2))
    for offset in ((0, 1), (2, 1), (1, 0), (1, 2)):
        grown.draw(shape, offset)
    result = grown.to_surface(setcolor=colour, unsetcolor=(0, 0, 0, 0))
    result.blit(sprite, (1, 1))
    return result


@cache
def shadow(width: int, height: int) -> Surface:
    sprite = blank(width, height)
    pygame.draw.ellipse(sprite, SHADOW, sprite.get_rect())
    return sprite


def blank(width: int, height: int) -> Surface:
    return Surface((width, height), pygame.SRCALPHA)


def shade(colour: Color | str, amount: float) -> Color:
    """Lighter towards cream if positive, darker towards violet if negative."""
    return Color(colour).lerp("#fff6dc" if amount > 0 else "#241c38", abs(amount))


def shades(colour: Color | str) -> dict[str, Color]:
    return {"1": shade(colour, -0.3), "2": Color(colour), "3": shade(colour, 0.3)}


def chance(*key: object) -> float:
    """From 0 to 1, and always the same for the same key."""
    mixed = zlib.crc32(repr(key).encode())
    mixed = (mixed ^ mixed >> 15) * 0x2C1B3C6D % 2**32  # a checksum alone leaves patterns
    return (mixed ^ mixed >> 13) * 0x297A2D39 % 2**32 / 2**32


def pick(options: Sequence[T], *key: object) -> T:
    return options[int(chance(*key) * len(options))]


def as_png(image: Surface) -> bytes:
    pygame.image.save(image, file := io.BytesIO(), "png")
    return file.getvalue()
