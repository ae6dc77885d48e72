"""What an object's state looks like: flames, smoke, a puddle. Each is a short loop of frames."""

import math
import re
from functools import cache

import pygame
from pygame import Surface

from sim.art.sheets import blank, scenery
from sim.world.perception import is_negated

FRAMES = 12
FRAMES_A_SECOND = 8
SIZE = (40, 56)  # an effect stands on the same spot as its object
FOOT = pygame.Vector2(20, 50)

_WORDS = {
    "fire": "burning|on fire|ablaze|aflame|flames?|blazing|explod\\w+|alight",
    "smoke": "smok\\w+|smou?ldering|scorched|burnt|charred",
    "water": "flood\\w*|leak\\w*|drip\\w*|overflow\\w*|spill\\w*|spray\\w*|burst|wet",
    "sparks": "spark\\w*|short\\w*.circuit\\w*|crackling",
    "notes": "ringing|blaring|playing|beeping|chiming",
    "fumes": "stink\\w*|rott\\w+|mou?ldy|smell\\w*|spoil\\w+",
    "cracks": "broken|crack\\w*|smashed|shattered|collapsed|dented",
}
_IN_USE = {"stove": "steam", "oven": "steam", "coffee machine": "steam", "shower": "steam"}
_IN_USE |= {"bath": "steam", "piano": "notes"}


def effect_of_state(state: str) -> str:
    """For a state that the author set. One that has no look of its own gets a warning mark."""
    matching = (name for name, it in _WORDS.items() if re.search(rf"\b({it})\b", state, re.I))
    return "alert" if is_negated(state) else next(matching, "alert")


def effect_of_use(sprite_name: str) -> str | None:
    return _IN_USE.get(sprite_name)


def effect_sprite(name: str, seconds: float) -> Surface:
    return _frame(name, int(seconds * FRAMES_A_SECOND) % FRAMES)


@cache
def _frame(name: str, number: int) -> Surface:
    sprite, phase = blank(*SIZE), number / FRAMES
    match name:
        case "fire":
            _puffs(sprite, phase, (58, 52, 62), rise=26, start=22)
            for offset, (x, y) in enumerate(((0, -14), (-5, -7), (5, -5))):
                _put(sprite, scenery(f"flame {(number + offset) % 3}", outline=False), x, y)
        case "hearth":
            flame = scenery(f"flame {number // 2 % 3}", outline=False)
            _put(sprite, pygame.transform.scale(flame, (8, 7)), 0, -4)
        case "smoke":
            _puffs(sprite, phase, (74, 70, 80), rise=34, start=10)
        case "fumes":
            _puffs(sprite, phase, (140, 176, 72), rise=26, start=10)
        case "steam":
            _puffs(sprite, phase, (250, 250, 255), rise=16, start=16, size=0.5)
        case "water":
            _puddle(sprite, phase)
        case "sparks":
            _put(sprite, scenery("spark"), *((-6, -12), (5, -16), (0, -8), (7, -7))[number % 4])
        case "cracks":
            _put(sprite, scenery("crack", outline=False), 0, -4)
            _put(sprite, scenery("alert"), 0, -24 - number // 6)
        case "notes" | "snores":
            for lag in (0, 0.5):
                age = (phase + lag) % 1
                mark = scenery("note" if name == "notes" else "snore")
                _put(sprite, mark, 6 + 6 * age, -18 - 14 * age)
        case _:
            _put(sprite, scenery("alert"), 0, -24 - number // 6)
    return sprite


def _put(sprite: Surface, part: Surface, x: float, y: float) -> None:
    sprite.blit(part, part.get_rect(midbottom=FOOT + (x, y)))


def _puffs(
    sprite: Surface,
    phase: float,
    colour: tuple[int, int, int],
    rise: int,
    start: int,
    size: float = 1,
) -> None:
    for number in range(5):
        age = (phase + number / 5) % 1
        centre = FOOT + (5 * age * math.sin(2.4 * number), -start - rise * age)
        pygame.draw.circle(sprite, (*colour, round(235 - 170 * age)), centre, size * (3 + 4 * age))


def _puddle(sprite: Surface, phase: float) -> None:
    puddle = pygame.Rect(2, 45, 36, 11)
    pygame.draw.ellipse(sprite, (86, 163, 222, 205), puddle)
    pygame.draw.ellipse(sprite, (210, 238, 250), puddle.scale_by(0.25 + 0.7 * phase), 1)
    for number in range(8):
        age = (2 * phase + number / 8) % 1
        reach = (4 + 3 * (number % 4)) * (-1) ** (number // 2)
        drop = FOOT + (reach * age, -14 - 34 * age + 46 * age**2)
        pygame.draw.circle(sprite, (120, 196, 240), drop, 1.5)
