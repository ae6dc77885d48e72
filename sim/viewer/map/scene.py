"""Draw the town at one moment: ground, buildings, furniture, people, effects and light."""

import math
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import product

import pygame
from pygame import Rect, Surface, Vector2

from sim.art import TILE, effects, light
from sim.art.buildings import Building
from sim.art.furniture import furniture_sprite
from sim.art.ground import CHUNK
from sim.art.people import Look
from sim.art.poses import Pose, foot_of
from sim.art.sheets import chance, scenery
from sim.art.stage import Prop, Stage, effect_on, is_lit, props_of
from sim.viewer.map.camera import Camera
from sim.viewer.map.overview import Overview
from sim.viewer.map.painting import Painting
from sim.world.state import WorldState
from sim.world.town import Place, Terrain, Thing

RIPPLE = "#b4def2"
HAZE = 0.3  # dims the town from afar, so that people stand out
MOST_SQUARES = 400  # of ground kept drawn, at a quarter of a megabyte each


@dataclass(frozen=True)
class Moment:
    state: WorldState
    poses: Mapping[str, Pose]
    tick: float
    seconds: float  # on the wall clock, so that flames flicker at any speed


def thing_area(thing: Thing) -> Rect:
    return furniture_sprite(thing).get_rect(midbottom=foot_of(thing.tile) + (0, 1))


class Scene:
    def __init__(self, stage: Stage, camera: Camera, look_of: Callable[[str], Look]) -> None:
        self.stage, town = stage, stage.town
        self._town, self._buildings, self._areas = town, stage.buildings, stage.areas
        self._camera = camera
        self._painting = painting = Painting(stage.painting, camera) if stage.painting else None
        self._squares: dict[tuple[int, int], Surface] = {}
        self._ripples = [
            (x * TILE + 20 * chance(y, x) - 6, y * TILE, chance(x, y))
            for y, row in enumerate(town.rows)
            for x in range(1, len(row) - 1)
            if row[x - 1 : x + 2] == Terrain.WATER * 3
        ]
        self._drawn: set[tuple[str, bool]] = set()  # buildings, with or without their roofs
        self.overview = Overview(town, self._buildings.values(), painting, camera, look_of)
        self._lighting = light.Lighting()
        self.places_in_view: list[Place] = []
        self.things_in_view: list[Thing] = []

    def draw(
        self,
        surface: Surface,
        moment: Moment,
        unroofed: Collection[str],
        patience: float = math.inf,
    ) -> None:
        """After `patience` seconds, scenery that has never been drawn is left to later frames."""
        deadline = time.perf_counter() + patience
        seen = self._camera.seen.inflate(4 * TILE, 4 * TILE)
        in_view = [name for name, area in self._areas.items() if area.colliderect(seen)]
        self.places_in_view = [self._town.places[name] for name in in_view]
        awake = self.stage.awake_in(moment.state)
        unusual = [address for address, it in moment.state.objects.items() if it.unusual]
        if self._camera.is_far:
            self.things_in_view = [self._town.things[address] for address in unusual]
            self._draw_from_afar(surface, moment, awake)
            return
        roofed = self.stage.roofed(moment.state, awake).difference(unroofed)
        self.things_in_view = [
            thing
            for place in self.places_in_view
            for room in (() if place.name in roofed else place.rooms)
            for thing in room.things
        ]

        buildings = list(self._ready_buildings(in_view, roofed, deadline))
        self._draw_ground(surface, deadline)
        self._draw_ripples(surface, seen, moment.seconds)
        if self._painting:
            self._painting.draw(surface)
        for building, picture in buildings:
            self._put(surface, picture, Vector2(self._areas[building.place.name].midbottom))
        for _, sprite, foot in sorted(self._standing(moment, seen), key=lambda it: it[0]):
            self._put(surface, sprite, foot)

        shown = list(self._effects(moment))
        if (sky := light.sky_at(moment.tick)) != pygame.Color("white"):
            self._lighting.begin(surface.size, sky)
            fires = [foot for name, foot in shown if name in ("fire", "hearth")]
            self._light(surface, moment, [it for it, _ in buildings], roofed, awake, fires)
        for name, foot in shown:
            below = effects.SIZE[1] - effects.FOOT.y
            self._put(surface, effects.effect_sprite(name, moment.seconds), foot + (0, below))

    def _draw_from_afar(self, surface: Surface, moment: Moment, awake: Mapping[str, bool]) -> None:
        self.overview.draw_ground(surface)
        sky = light.sky_at(moment.tick)
        self._lighting.begin(surface.size, sky.lerp(light.NIGHT, HAZE))
        self._lighting.apply(surface)
        if light.lamps_are_on(sky):
            indoor = (place for place in self.places_in_view if place.name in self._buildings)
            self.overview.draw_windows(
                surface, (it for it in indoor if is_lit(it, moment.state.tick, awake))
            )
        self.overview.draw_people(surface, moment.state, moment.tick % 1)

    def _ready_buildings(
        self, names: list[str], roofed: Collection[str], deadline: float
    ) -> Iterator[tuple[Building, Surface]]:
        for name in names:
            has_roof, building = name in roofed, self._buildings.get(name)
            if building and ((name, has_roof) in self._drawn or time.perf_counter() < deadline):
                self._drawn.add((name, has_roof))
                yield building, building.roofed if has_roof else building.cutaway
            elif building and (name, not has_roof) in self._drawn:
                yield building, building.cutaway if has_roof else building.roofed

    def _draw_ground(self, surface: Surface, deadline: float) -> None:
        camera, side, squares = self._camera, CHUNK * TILE, self._squares
        exact = camera.seen
        columns = range(exact.left // side, exact.right // side + 1)
        wanted = list(product(columns, range(exact.top // side, exact.bottom // side + 1)))
        for key in wanted:
            if key in squares:
                squares[key] = squares.pop(key)  # the least lately seen come first
            elif time.perf_counter() < deadline:
                squares[key] = self.stage.landscape.square(*key)
        if not all(key in squares for key in wanted):
            self.overview.draw_ground(surface)
        for column, row in wanted:
            if square := squares.get((column, row)):
                surface.blit(camera.scaled(square), camera.to_screen((column * side, row * side)))
        while len(squares) > max(MOST_SQUARES, len(wanted)):
            del squares[next(iter(squares))]

    def _draw_ripples(self, surface: Surface, seen: Rect, seconds: float) -> None:
        camera = self._camera
        for x, y, phase in self._ripples:
            if seen.collidepoint(x, y):
                age = (seconds / 3 + phase) % 1
                spot = (x, y + 9 * age)
                length = round(12 * min(age, 1 - age)) * camera.scale
                pygame.draw.rect(surface, RIPPLE, (camera.to_screen(spot), (length, camera.scale)))

    def _standing(self, moment: Moment, seen: Rect) -> Iterator[Prop]:
        for lamp in filter(seen.collidepoint, self.stage.lamps):
            yield Prop(lamp.y, scenery("street lamp"), lamp)
        for thing in self.things_in_view:
            yield from self.stage.furniture(thing)
        for pose in moment.poses.values():
            if seen.collidepoint(pose.foot):
                yield from props_of(pose)

    def _effects(self, moment: Moment) -> Iterator[tuple[str, Vector2]]:
        for thing in self.things_in_view:
            if effect := effect_on(thing, moment.state):
                yield effect, foot_of(thing.tile)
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
            lit, has_roof = is_lit(place, moment.state.tick, awake), place.name in roofed
            if lit and dark:
                panes.append((building.lit_windows[has_roof], Vector2(area.midbottom)))
                for x, _ in building.window_centres(has_roof):
                    lighting.glow(
                        camera.to_screen((area.x + x, area.bottom + 2)), 1.3 * camera.zoom
                    )
        for place in (it for it in self.places_in_view if it.name not in roofed):
            lamp = light.LAMPLIGHT if is_lit(place, moment.state.tick, awake) else light.NIGHTLIGHT
            for area in self.stage.lit_areas(place):
                lighting.fill(camera.area_on_screen(area).inflate(1, 1), lamp)
        near = camera.seen.inflate(8 * TILE, 8 * TILE)
        lamps = [lamp for lamp in self.stage.lamps if near.collidepoint(lamp)] if dark else []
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
