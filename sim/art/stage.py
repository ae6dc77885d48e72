"""What stands where in a town, for whatever draws it: the window, the web page or the report."""

import base64
import io
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from sim.art import TILE, effects
from sim.art.buildings import Building, is_boxy
from sim.art.furniture import furniture_sprite, sprite_name
from sim.art.ground import CHUNK, Landscape
from sim.art.masonry import INDOORS, Masonry
from sim.art.materials import STYLES
from sim.art.plan import draw_plan
from sim.art.poses import Pose, foot_of
from sim.art.sheets import scenery, shadow
from sim.errors import BadInput
from sim.scenario.tiled.picture import MAX_PIXELS, pixels_in_png
from sim.world.regions import rectangles
from sim.world.state import WorldState
from sim.world.town import Place, Thing, Town, place_name

LARGE_TOWN = 20_000  # tiles: too many to draw in detail at once


class Prop(NamedTuple):
    depth: float  # what has less is drawn first
    sprite: Surface
    foot: Vector2


class Stage:
    def __init__(self, town: Town, picture: str = "") -> None:
        """`picture` is of a drawn map's own tiles."""
        self.town = town
        self.tiles = (len(town.rows[0]), len(town.rows))
        self.painting = _decoded(picture) if picture else None
        indoor = list(enumerate(place for place in town.places.values() if not place.outdoor))
        self.buildings = {
            it.name: Building(town, it, number)
            for number, it in indoor
            if not town.street or (is_boxy(town, it) and not self._is_painted(it))
        }
        styles = {it.name: STYLES[number % len(STYLES)] for number, it in indoor}
        whole = (tile for it in self.buildings.values() for tile in it.place.bounds.tiles())
        self.landscape = Landscape(town, Masonry(town, styles, set(whole)) if town.street else None)
        self.roofless = {
            it.name: _floor_of(town, it) for _, it in indoor if it.name not in self.buildings
        }
        self.lamps = [foot_of(tile) for tile in self.landscape.lamps]
        self.areas = {name: area_of(place) for name, place in town.places.items()}
        self._place_at = {tile: place_name(room.address) for tile, room in town.room_at.items()}

    def awake_in(self, state: WorldState) -> dict[str, bool]:
        """For each place with someone in it, whether anyone there is up."""
        awake: dict[str, bool] = {}
        for body in state.bodies.values():
            for tile in (body.tile, *body.path[:1]):
                if place := self._place_at.get(tile):
                    awake[place] = awake.get(place, False) or not body.is_sleeping
        return awake

    def roofed(self, state: WorldState, awake: Mapping[str, bool]) -> set[str]:
        """A roof is off where someone is in, or something is amiss."""
        amiss = (place_name(address) for address, it in state.objects.items() if it.unusual)
        return self.buildings.keys() - {*awake, *amiss}

    def lit_areas(self, place: Place) -> list[Rect]:
        """What its lamps light, with the roof off."""
        area = self.areas[place.name]
        rooms = [Rect(area.x + 5, area.y, area.w - 10, area.h - 12)]
        return rooms if place.name in self.buildings else self.roofless.get(place.name, [])

    def built_part_of(self, place: Place) -> Rect:
        """Without its gardens."""
        floor = self.roofless.get(place.name)
        return floor[0].unionall(floor).inflate(0, TILE) if floor else self.areas[place.name]

    def furniture(self, thing: Thing) -> Iterator[Prop]:
        if thing.painted:
            return
        for foot in map(foot_of, (thing.tile, *thing.more)):
            depth = foot.y - (thing.tile in thing.spots) * 3
            yield Prop(depth, furniture_sprite(thing), foot + (0, 1))
        x, y = thing.tile
        stools = thing.spots or ((x - 1, y), (x + 1, y))
        for tile in stools if sprite_name(thing.kind) == "table" else ():
            if tile != thing.tile and tile in self.town.walkable:
                yield Prop(foot_of(tile).y - TILE, scenery("stool"), foot_of(tile) + (0, -1))

    def ground(self) -> Surface:
        """All of it at once. A large town gives its plan, which has fewer pixels to a tile."""
        across, down = self.tiles
        if across * down > LARGE_TOWN:
            whole = draw_plan(self.town, self.buildings.values())
        else:
            whole, side = Surface((across * TILE, down * TILE)), CHUNK * TILE
            for column, row in product(range(-(-across // CHUNK)), range(-(-down // CHUNK))):
                whole.blit(self.landscape.square(column, row), (column * side, row * side))
        if self.painting:
            whole.blit(pygame.transform.smoothscale(self.painting, whole.size))
        return whole

    def picture(self, width: int) -> Surface:
        """The town by day, with no one about."""
        whole = self.ground()
        if whole.width == self.tiles[0] * TILE:
            whole.fblits((it.roofed, self.areas[name]) for name, it in self.buildings.items())
            places = (it for it in self.town.places.values() if it.name not in self.buildings)
            things = (thing for it in places for room in it.rooms for thing in room.things)
            for _, sprite, foot in (prop for it in things for prop in self.furniture(it)):
                whole.blit(sprite, sprite.get_rect(midbottom=foot))
        return pygame.transform.smoothscale_by(whole, min(1, width / whole.width))

    def _is_painted(self, place: Place) -> bool:
        if self.painting is None:
            return False
        side = max(1, self.painting.width // self.tiles[0])
        area = Rect([it * side for it in place.bounds]).clip(self.painting.get_rect())
        return bool(area and self.painting.subsurface(area).get_bounding_rect())


def area_of(place: Place) -> Rect:
    return Rect([side * TILE for side in place.bounds])


def is_lit(place: Place, tick: int, awake: Mapping[str, bool]) -> bool:
    return awake.get(place.name, False) or (not place.private and place.is_open(tick))


def props_of(pose: Pose) -> Iterator[Prop]:
    """The figure comes last."""
    if pose.on_stool:
        yield Prop(pose.depth - 0.5, scenery("stool"), pose.foot + (0, 3))
    elif not pose.sleeping:
        yield Prop(pose.depth - TILE, shadow(12, 5), Vector2(pose.foot.x, pose.depth + 1))
    yield Prop(pose.depth, pose.sprite, pose.foot)


def effect_on(thing: Thing, world: WorldState) -> str | None:
    state, kind = world.objects.get(thing.address), sprite_name(thing.kind)
    if state and state.unusual:
        return effects.effect_of_state(state.words)
    in_use = effects.effect_of_use(kind) if state and state.user else None
    return in_use or ("hearth" if kind == "fireplace" else None)


def _floor_of(town: Town, place: Place) -> list[Rect]:
    """The floor, and the furniture and walls around it."""
    floor = (it for room in place.rooms for it in room.tiles if town.rows[it[1]][it[0]] in INDOORS)
    return [Rect([side * TILE for side in it]).inflate(TILE, TILE) for it in rectangles(floor)]


def _decoded(png: str) -> Surface:
    try:
        raw = base64.b64decode(png)
        if 0 < pixels_in_png(raw) <= MAX_PIXELS:  # a run may come from a stranger
            picture = pygame.image.load(io.BytesIO(raw), "png")
            with_alpha = Surface(picture.size, pygame.SRCALPHA)
            with_alpha.blit(picture)
            return with_alpha
    except (ValueError, pygame.error):
        pass
    raise BadInput("The picture of this run's map is damaged. Fetch or copy the run again.")
