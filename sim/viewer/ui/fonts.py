"""Text in any script: each character is set in the first font that has it."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

import pygame
import pygame.freetype
from pygame import Surface

from sim.text import one_line

BUNDLED = ("", "SC", "JP", "KR", "Arabic", "Hebrew", "Georgian")  # of Noto Sans
# Scripts whose letters join or reorder, by the first word of their Unicode names.
SHAPED = {"ARABIC": "Arab", "HEBREW": "Hebr", "DEVANAGARI": "Deva", "BENGALI": "Beng"}
SHAPED |= {"TAMIL": "Taml", "TELUGU": "Telu", "GUJARATI": "Gujr", "GURMUKHI": "Guru"}
SHAPED |= {"KANNADA": "Knda", "MALAYALAM": "Mlym", "SINHALA": "Sinh", "THAI": "Thai"}
SHAPED |= {"KHMER": "Khmr", "MYANMAR": "Mymr"}
RIGHT_TO_LEFT = ("Arab", "Hebr")


@dataclass(frozen=True)
class Face:
    size: int
    bold: bool = False

    @property
    def height(self) -> int:
        return round(self.size * 1.38)


@lru_cache(maxsize=4096)
def render(text: str, face: Face, colour: str, scale: float = 1) -> Surface:
    if scale != 1:  # set larger, and no wider than the room that was measured for it
        large = render(text, Face(round(face.size * scale), face.bold), colour)
        room = round(width(text, face) * scale)
        return (
            pygame.transform.smoothscale(large, (room, large.height))
            if large.width > room
            else large
        )
    surface = Surface((width(text, face), face.height), pygame.SRCALPHA)
    left = 0
    for font, run in _runs(text, face):
        if advance := font.size(run)[0]:
            top = round(face.size * 1.05) - font.get_ascent()
            surface.blit(font.render(run, True, colour), (left, top))
            left += advance
    return surface


@lru_cache(maxsize=65536)
def width(text: str, face: Face) -> int:
    return sum(font.size(run)[0] for font, run in _runs(text, face))


@lru_cache(maxsize=4096)
def wrap(text: str, face: Face, room: int) -> tuple[str, ...]:
    """Lines no wider than `room`. A word too long for a line is broken where it must be."""
    lines = []
    for paragraph in text.splitlines():
        line = ""
        for word in one_line(paragraph).split():
            if line and width(f"{line} {word}", face) <= room:
                line = f"{line} {word}"
                continue
            lines += [line] if line else []
            while len(line := _fitting(word, face, room)) < len(word):
                lines.append(line)
                word = word[len(line) :]
        lines.append(line)
    return tuple(lines)


@lru_cache(maxsize=4096)
def shorten(text: str, face: Face, room: int) -> str:
    if _fitting(text, face, room) == text:
        return text
    return _fitting(text, face, room - width("…", face)).rstrip() + "…"


def file_for(text: str) -> Path:
    """For a widget that takes a single font: that of the last character to need another."""
    plain = _bundled(False)[0]
    files = (_file_with(char, False) for char in reversed(text))
    return next((file for file in files if file != plain), plain)


def _fitting(text: str, face: Face, room: int) -> str:
    """The longest start of a text that fits, and at least one character."""
    if len(text) <= room and width(text, face) <= room:
        return text
    fits, too_many = 1, min(len(text), room)
    while too_many - fits > 1:
        middle = (fits + too_many) // 2
        fits, too_many = (
            (middle, too_many) if width(text[:middle], face) <= room else (fits, middle)
        )
    return text[:fits]


def _runs(text: str, face: Face) -> Iterator[tuple[pygame.Font, str]]:
    text = unicodedata.normalize("NFC", one_line(text))
    if text.isascii():
        yield _font(_bundled(face.bold)[0], face.size, ""), text
        return
    keys = [(_file_with(char, face.bold), _script(char)) for char in text]
    for index in range(1, len(text) - 1):
        # A space or a joiner inside a phrase stays with it, so that its words keep their order.
        if text[index] in " \u200c\u200d" and keys[index - 1] == keys[index + 1]:
            keys[index] = keys[index - 1]
    for (file, script), run in groupby(zip(keys, text, strict=True), key=lambda it: it[0]):
        yield _font(file, face.size, script), "".join(char for _, char in run)


@cache
def _script(char: str) -> str:
    return SHAPED.get(unicodedata.name(char, " ").partition(" ")[0], "")


@cache
def _font(file: Path, size: int, script: str) -> pygame.Font:
    pygame.font.init()
    font = pygame.Font(file, size)
    if script:
        font.set_script(script)
    if script in RIGHT_TO_LEFT:
        font.set_direction(pygame.DIRECTION_RTL)
    return font


@cache
def _file_with(char: str, bold: bool) -> Path:
    bundled = _bundled(bold)
    found = next((file for file in bundled if _has(file, char)), None)
    return found or next((file for file in _installed() if _has(file, char)), bundled[0])


@cache
def _bundled(bold: bool) -> list[Path]:
    """The Noto fonts that come with pygame_gui."""
    package = find_spec("pygame_gui")
    assert package and package.origin
    folder, weight = Path(package.origin).parent / "data", "Bold" if bold else "Regular"
    return [next(folder.glob(f"NotoSans{family}-{weight}.*")) for family in BUNDLED]


@cache
def _installed() -> list[Path]:
    names = sorted(pygame.font.get_fonts(), key=lambda name: ("sans" not in name, name))
    return [Path(file) for file in map(pygame.font.match_font, names) if file]


def _has(file: Path, char: str) -> bool:
    probe = _probe(file)
    return probe is not None and probe.get_metrics(char)[0] is not None


@lru_cache(maxsize=32)  # each holds a file open
def _probe(file: Path) -> pygame.freetype.Font | None:
    pygame.freetype.init()
    try:
        font = pygame.freetype.Font(file, 12, ucs4=True)
    except (OSError, pygame.error):
        return None
    return font if font.scalable else None
