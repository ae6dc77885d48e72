"""How each resident looks, and their sprites."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Literal

import pygame
from pygame import Color, Surface

from sim.art.sheets import blank, outlined, paint, pick, shade, shades, sheet
from sim.scenario.schema import Persona

Facing = Literal["down", "up", "left", "right"]
Stance = Literal["0", "1", "2", "seated"]  # standing, and the two strides

SKINS = ("#fbd9b8", "#f0be94", "#d9a06f", "#b57a4e", "#8d5a3a")
HAIRS = ("#33283a", "#5b3a29", "#8a4f2b", "#c2612f", "#dcb356", "#3d2f28")
GREY = "#c4c2c9"
GREY_FROM = 60
STYLES = ("bun", "short", "cap", "long", "curls", "bob")
TROUSERS = ("#3f4a73", "#57463c", "#3d5a54", "#55505e")
GOLDEN_ANGLE = 137.5  # hues this far apart stay distinct however many there are


@dataclass(frozen=True)
class Look:
    shirt: tuple[int, int, int]
    skin: str
    hair: str
    style: str
    trousers: str


def looks_of(personas: Iterable[Persona]) -> Callable[[str], Look]:
    """Whoever is not among them is a visitor."""
    looks = {it.name: resident_look(number, it.name, it.age) for number, it in enumerate(personas)}
    return lambda name: looks.get(name) or visitor_look(name)


def colour_of(look: Look, lighter: float) -> str:
    return shade(Color(look.shirt), lighter).hex


def resident_look(number: int, name: str, age: int | None) -> Look:
    shirt = Color.from_hsva((8 + number * GOLDEN_ANGLE) % 360, 62, 88 - 14 * (number // 8 % 2), 100)
    hair = GREY if age and age >= GREY_FROM else pick(HAIRS, name, "hair")
    style = STYLES[number % len(STYLES)]
    return Look(
        (shirt.r, shirt.g, shirt.b), pick(SKINS, name), hair, style, pick(TROUSERS, name, 1)
    )


def visitor_look(name: str) -> Look:
    return Look((240, 236, 226), pick(SKINS, name), pick(HAIRS, name, "hair"), "hat", TROUSERS[0])


@cache
def figure(look: Look, facing: Facing, stance: Stance) -> Surface:
    view = "side" if facing in ("left", "right") else facing
    legs = _layer(look, f"legs {'side' if view == 'side' else 'down'} {stance}")
    sprite = blank(12, 15 + legs.height)
    sprite.blit(legs, (0, 15))
    sprite.blit(_layer(look, f"body {view}"), (0, 10))
    sprite.blit(_layer(look, f"head {view}"))
    sprite.blit(_layer(look, f"{look.style} {view}"))
    return outlined(pygame.transform.flip(sprite, facing == "left", False))


@cache
def head(look: Look, asleep: bool = False) -> Surface:
    sprite = blank(12, 10)
    sprite.blit(_layer(look, "head asleep" if asleep else "head down"))
    sprite.blit(_layer(look, f"{look.style} down"))
    return outlined(sprite)


@cache
def lying(look: Look) -> Surface:
    """For a sleeper with no bed."""
    sprite = figure(look, "down", "0").copy()
    sprite.blit(head(look, asleep=True))
    return pygame.transform.rotate(sprite, 90)


def _layer(look: Look, name: str) -> Surface:
    return paint(sheet("people")[name], _colours(look))


@cache
def _colours(look: Look) -> dict[str, Color]:
    return shades(Color(look.shirt)) | {
        "f": Color(look.skin),
        "F": Color(look.skin).lerp("#c2504a", 0.3),
        "h": Color(look.hair),
        "H": shade(look.hair, 0.25),
        "u": Color(look.trousers),
        "U": shade(look.trousers, -0.3),
    }


@cache
def portrait(look: Look, scale: int = 2) -> Surface:
    return pygame.transform.scale_by(figure(look, "down", "0").subsurface((0, 0, 14, 15)), scale)
