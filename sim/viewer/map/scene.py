"""Draw the town at one moment: ground, buildings, furniture, people, effects and light."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

import pygame
from pygame import Rect, Surface, Vector2

from sim.viewer.art import TILE, effects
from sim.viewer.art.buildings import Building
from sim.viewer.art.furniture import furniture_sprite, sprite_name
from sim.viewer.art.ground import CHUNK, Landscape
from sim.viewer.art.sheets import chance, scenery, shadow
from sim.viewer.map import light
from sim.viewer.map.camera import Camera
from sim.viewer.map.poses import Pose, foot_of
from sim.world.state import WorldState
from sim.world.town import Place, Terrain, Thing, Town, place_name

RIPPLE = "#b4def2"


@dataclass(frozen=True)
class Moment:
    state: WorldState
    poses: Mapping[str, Pose]
    tick: float
    seconds: float  # on the wall clock, so that flames flicker at any speed


def area_of(place: Place) -> Rect:
    return Rect([side * TILE for side in place.bounds])


def thing_area(thing: Thing) -> Rect:
    return furniture_sprite(thing).get_rect(midbottom=foot_of(thing.tile) + (0, 1))


class Scene:
    def __init__(self, town: Town, camera: Camera) -> None:
        self._town = town
        self._camera = camera
        self._landscape = Landscape(town)
        self._square = cache(self._landscape.square)
        indoor = (place for place in town.places.values() if not place.outdoor)
        self._buildings = {it.name: Building(town, it, number) for number, it in enumerate(indoor)}
        self._areas = {name: area_of(place) for name, place in town.places.items()}
        self._ripples = [
            (x * TILE + 20 * chance(y, x) - 6, y * TILE, chance(x, y))
            for y, row in enumerate(town.rows)
            for x in range(1, len(row) - 1)
            if row[x - 1 : x + 2] == Terrain.WATER * 3
        ]
        self._lighting = light.Lighting()
        self.places_in_view: list[Place] = []
        self.things_in_view: list[Thing] = []

    def draw(self, surface: Surface, moment: Moment, unroofed: Collection[str]) -> None:
        """A roof is off where someone is in, something is amiss, or the caller asks."""
        seen = self._camera.seen.inflate(4 * TILE, 4 * TILE)
        in_view = [name for name, area in self._areas.items() if area.colliderect(seen)]
        self.places_in_view = [self._town.places[name] for name in in_view]
        awake = self._awake_in(moment.state)
        amiss = {place_name(address) for address, it in moment.state.objects.items() if it.unusual}
        roofed = self._buildings.keys() - {*awake, *amiss, *unroofed}
        self.things_in_view = [
            thing
            for place in self.places_in_view
            for room in (() if place.name in roofed else place.rooms)
            for thing in room.things
        ]

        self._draw_ground(surface, seen, moment.seconds)
        buildings = [self._buildings[name] for name in in_view if name in self._buildings]
        for building in buildings:
            picture = building.roofed if building.place.name in roofed else building.cutaway
            self._put(surface, picture, Vector2(self._areas[building.place.name].midbottom))
        for _, sprite, foot in sorted(self._standing(moment, seen), key=lambda it: it[0]):
            self._put(surface, sprite, foot)

        shown = list(self._effects(moment))
        if (sky := light.sky_at(moment.tick)) != pygame.Color("white"):
            self._lighting.begin(surface.size, sky)
            fires = [foot for name, foot in shown if name in ("fire", "hearth")]
            self._light(surface, moment, buildings, roofed, awake, fires)
        for name, foot in shown:
            below = effects.SIZE[1] - effects.FOOT.y
            self._put(surface, effects.effect_sprite(name, moment.seconds), foot + (0, below))

    def _awake_in(self, state: WorldState) -> dict[str, bool]:
        """For each place with someone in it, whether anyone there is up."""
        awake: dict[str, bool] = {}
        for body in state.bodies.values():
            for tile in (body.tile, *body.path[:1]):
                if place := place_name(self._town.address_at(tile)):
                    awake[place] = awake.get(place, False) or not body.is_sleeping
        return awake

    def _draw_ground(self, surface: Surface, seen: Rect, seconds: float) -> None:
        camera, side = self._camera, CHUNK * TILE
        exact = camera.seen
        for column in range(exact.left // side, exact.right // side + 1):
            for row in range(exact.top // side, exact.bottom // side + 1):
                corner = camera.to_screen((column * side, row * side))
                surface.blit(camera.scaled(self._square(column, row)), corner)
        for x, y, phase in self._ripples:
            if seen.collidepoint(x, y):
                age = (seconds / 3 + phase) % 1
                spot = (x, y + 9 * age)
                length = round(12 * min(age, 1 - age)) * camera.scale
                pygame.draw.rect(surface, RIPPLE, (camera.to_screen(spot), (length, camera.scale)))

    def _standing(self, moment: Moment, seen: Rect) -> Iterator[tuple[float, Surface, Vector2]]:
        """Each sprite with its depth and its foot."""
        for lamp in map(foot_of, self._landscape.lamps):
            if seen.collidepoint(lamp):
                yield lamp.y, scenery("street lamp"), lamp
        for thing in self.things_in_view:
            foot = foot_of(thing.tile)
            yield foot.y, furniture_sprite(thing), foot + (0, 1)
            for side in (-TILE, TILE) if sprite_name(thing.kind) == "table" else ():
                if self._town.room_at.get((thing.tile[0] + side // TILE, thing.tile[1])):
                    yield foot.y - TILE, scenery("stool"), foot + (side, -1)
        for pose in moment.poses.values():
            if seen.collidepoint(pose.foot):
                if pose.on_stool:
                    yield pose.depth - 0.5, scenery("stool"), pose.foot + (0, 3)
                elif not pose.sleeping:
                    yield pose.depth - TILE, shadow(12, 5), Vector2(pose.foot.x, pose.depth + 1)
                yield pose.depth, pose.sprite, pose.foot

    def _effects(self, moment: Moment) -> Iterator[tuple[str, Vector2]]:
        for thing in self.things_in_view:
            state, kind = moment.state.objects.get(thing.address), sprite_name(thing.kind)
            if state and state.unusual:
                yield effects.effect_of_state(state.words), foot_of(thing.tile)
            elif state and state.user and (effect := effects.effect_of_use(kind)):
                yield effect, foot_of(thing.tile)
            elif kind == "fireplace":
                yield "hearth", foot_of(thing.tile)
        for pose in moment.poses.values():
            if pose.sleeping:
                yield "snores", pose.foot + (0, 10)

    def _light(
        self,
        surface: Surface,
        moment: Moment,
        buildings: list[Building],
        roofed: Collection[str],
        awake: Mapping[str, bool],
        fires: list[Vector2],
    ) -> None:
        camera, lighting = self._camera, self._lighting
        dark = light.lamps_are_on(light.sky_at(moment.tick))
        panes = []
        for building in buildings:
            place, area = building.place, self._areas[building.place.name]
            is_open = not place.private and place.is_open(int(moment.tick))
            lit, has_roof = is_open or awake.get(place.name, False), place.name in roofed
            if lit and dark:
                panes.append((building.lit_windows[has_roof], Vector2(area.midbottom)))
                for x, _ in building.window_centres(has_roof):
                    lighting.glow(
                        camera.to_screen((area.x + x, area.bottom + 2)), 1.3 * camera.zoom
                    )
            if not has_roof:
                rooms = camera.area_on_screen(Rect(area.x + 5, area.y, area.w - 10, area.h - 12))
                lighting.fill(rooms, light.LAMPLIGHT if lit else light.NIGHTLIGHT)
        lamps = [foot_of(tile) for tile in self._landscape.lamps] if dark else []
        for foot in (*lamps, *fires):
            lighting.glow(camera.to_screen(foot - (0, 8)), 3.6 * camera.zoom)
        for pose in moment.poses.values() if dark else ():
            if not pose.sleeping:  # so that no one is lost in the dark
                lighting.glow(camera.to_screen(pose.area.center), 1.4 * camera.zoom)
        lighting.apply(surface)
        for sprite, foot in (*panes, *((scenery("lit lamp", False), it - (0, 13)) for it in lamps)):
            self._put(surface, sprite, foot)

    def _put(self, surface: Surface, sprite: Surface, foot: Vector2) -> None:
        corner = (foot.x - sprite.width // 2, foot.y - sprite.height)
        surface.blit(self._camera.scaled(sprite), self._camera.to_screen(corner))
