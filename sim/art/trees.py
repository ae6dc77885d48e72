"""Trees and bushes, grown from a seed."""

import random
from functools import cache

import pygame
from pygame import Surface

from sim.art.sheets import PALETTE, blank, outlined, shade, shadow

LEAVES = ("#4b9447", "#3f8a4c", "#5ea345", "#4b9447", "#77a83f", "#3f8a4c")
FRUITS = (None, None, None, None, "#e0574a", None, "#f7c6d8")
EDGE = (30, 58, 48, 255)


@cache
def broadleaf(seed: int) -> Surface:
    rng = random.Random(seed)
    crown = _foliage(rng, rng.randint(30, 38), rng.randint(27, 32), LEAVES[seed % len(LEAVES)])
    _dot(crown, rng, FRUITS[seed % len(FRUITS)], 14)
    return _on_trunk(crown, 9)


@cache
def conifer(seed: int) -> Surface:
    rng = random.Random(seed)
    tiers, colour = rng.randint(4, 5), rng.choice(("#2f7553", "#2c6b57", "#387d4c"))
    crown = blank(29, 7 * tiers + 6)
    for tier in reversed(range(tiers)):
        top, reach = 7 * tier - 2 * bool(tier), 5 + 9 * tier // (tiers - 1)
        base = 7 * tier + 10
        hem = [(14 + x, base + 2 - abs(x) // 4 - x % 2) for x in range(reach, -reach - 1, -1)]
        pygame.draw.polygon(crown, shade(colour, -0.4), [(14, top), *((x, y + 2) for x, y in hem)])
        pygame.draw.polygon(crown, colour, [(14, top), *hem])
        lit = [(14, top), (12, base - 1), (16 - reach, base - 2)]
        pygame.draw.polygon(crown, shade(colour, 0.14), lit)
    return _on_trunk(crown, 5)


@cache
def bush(seed: int) -> Surface:
    rng = random.Random(seed)
    leaves = _foliage(rng, rng.randint(13, 17), rng.randint(10, 12), LEAVES[seed % len(LEAVES)])
    _dot(leaves, rng, (None, "#f29bb8", "#f7f3ea", None, "#f4cb4e")[seed % 5], 7)
    return outlined(leaves, EDGE)


def _foliage(rng: random.Random, width: int, height: int, colour: str) -> Surface:
    """Clumps of leaves, from the bottom up, each lit from the upper left."""
    sprite = blank(width, height)
    radius = max(3, width // 6)
    pygame.draw.ellipse(sprite, shade(colour, -0.38), sprite.get_rect().inflate(-2, -2))
    points = [(rng.uniform(-1, 1), rng.uniform(-1, 1)) for _ in range(width * 2)]
    for x, y in sorted((it for it in points if it[0] ** 2 + it[1] ** 2 < 1), key=lambda it: -it[1]):
        centre = pygame.Vector2(x * (width / 2 - radius), y * (height / 2 - radius - 1))
        centre += sprite.get_rect().center
        light = round((-0.2 * y - 0.08 * x) * 10) / 10
        pygame.draw.circle(sprite, shade(colour, light - 0.2), centre + (0, 1), radius)
        pygame.draw.circle(sprite, shade(colour, light), centre, radius)
        sprite.fill(shade(colour, light + 0.16), (centre - (2, radius - 2), (3, 1)))
    return sprite


def _dot(sprite: Surface, rng: random.Random, colour: str | None, count: int) -> None:
    for _ in range(count if colour else 0):
        spot = rng.randrange(2, sprite.width - 3), rng.randrange(2, sprite.height - 3)
        if colour and sprite.get_at(spot).a:
            sprite.fill(colour, (spot, (2, 2)))


def _on_trunk(crown: Surface, height: int) -> Surface:
    tree = blank(crown.width, crown.height + height - 2)
    middle, foot = tree.width // 2, tree.height
    tree.fill(PALETTE["o"], (middle - 2, foot - height - 4, 5, height + 4))
    tree.fill(PALETTE["o"], (middle - 3, foot - 2, 7, 2))
    tree.fill(PALETTE["d"], (middle + 1, foot - height - 4, 2, height + 4))
    tree.blit(crown)
    sprite = blank(tree.width + 2, tree.height + 6)
    sprite.blit(shadow(tree.width - 4, 12), (4, sprite.height - 12))
    sprite.blit(outlined(tree, EDGE))
    return sprite
