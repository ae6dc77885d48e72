"""A sprite for any object, found by the words of its name."""

from functools import cache

from pygame import Surface

from sim.art.sheets import blank, outlined, paint, pick, shades, shadow, sheet
from sim.text import words
from sim.world.town import Thing

ANY_OTHER = "crate"
FABRICS = ("#c2574f", "#4f7fb8", "#5a9a6e", "#c9964a", "#8d68ab", "#3f9598", "#cf7d94")


@cache
def sprite_name(kind: str) -> str:
    """The last word counts most, and two count more than one: a flower bed is not a bed."""
    known = {
        word: name
        for name, drawing in sheet("furniture").items()
        for word in (name, *drawing.aliases)
    }
    parts = words(kind)
    for end in range(len(parts), 0, -1):
        for phrase in (" ".join(parts[max(0, end - 2) : end]), parts[end - 1]):
            for spelling in (phrase, phrase.removesuffix("s"), phrase.removesuffix("es")):
                if spelling in known:
                    return known[spelling]
    return ANY_OTHER


def furniture_sprite(thing: Thing) -> Surface:
    return _sprite(sprite_name(thing.kind), pick(FABRICS, thing.address))


@cache
def _sprite(name: str, fabric: str) -> Surface:
    drawn = outlined(paint(sheet("furniture")[name], shades(fabric)))
    sprite = blank(drawn.width + 2, drawn.height + 2)
    sprite.blit(shadow(sprite.width, 7), (0, sprite.height - 7))
    sprite.blit(drawn, (1, 0))
    return sprite
