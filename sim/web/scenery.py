"""The parts of a page's town that do not move. `script/data.js` describes their shapes."""

from typing import Any

from pygame import Color

from sim.art import TILE, effects, light
from sim.art.sheets import scenery
from sim.art.stage import Prop, Stage
from sim.web.sprites import Sprites
from sim.world.clock import DAY, MINUTE
from sim.world.town import Place


def scenery_data(stage: Stage, sprites: Sprites) -> dict[str, Any]:
    skies = map(light.sky_at, range(0, DAY, 5 * MINUTE))
    lamps = (Prop(it.y, scenery("street lamp"), it) for it in stage.lamps)
    return {
        "size": [it * TILE for it in stage.tiles],
        "places": [_place(stage, it, sprites) for it in stage.town.places.values()],
        "lamps": [prop_data(it, sprites) for it in lamps],
        "litLamp": sprites.number(scenery("lit lamp", False)),
        "skies": [[_hex(it), light.lamps_are_on(it)] for it in skies],
        "lights": [_hex(it) for it in (light.NIGHTLIGHT, light.LAMPLIGHT, Color(light.GLOW))],
    }


def prop_data(prop: Prop, sprites: Sprites) -> list[float]:
    return [sprites.number(prop.sprite), round(prop.foot.x), round(prop.foot.y), prop.depth]


def effect_frames(name: str, sprites: Sprites) -> list[int]:
    seconds = ((it + 0.5) / effects.FRAMES_A_SECOND for it in range(effects.FRAMES))
    return [sprites.number(effects.effect_sprite(name, it)) for it in seconds]


def _place(stage: Stage, place: Place, sprites: Sprites) -> dict[str, Any]:
    things = (thing for room in place.rooms for thing in room.things)
    pictures = []
    if it := stage.buildings.get(place.name):
        pictures = [it.cutaway, it.roofed, it.lit_windows[False], it.lit_windows[True]]
    return {
        "name": place.name,
        "area": list(stage.areas[place.name]),
        "sign": list(stage.built_part_of(place).midtop),
        "isPrivate": place.private,
        "pictures": [sprites.number(it) for it in pictures],
        "rooms": [list(it) for it in stage.lit_areas(place)],
        "furniture": [prop_data(it, sprites) for thing in things for it in stage.furniture(thing)],
    }


def _hex(colour: Color) -> str:
    return colour.hex[:7]
