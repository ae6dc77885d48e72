"""How each body is drawn at a moment between two ticks: where, facing which way, doing what."""

import math
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass

from pygame import Rect, Surface, Vector2

from sim.art import TILE, people
from sim.art.furniture import sprite_name
from sim.art.people import Facing, Look, Stance
from sim.art.sheets import chance, pick
from sim.world.state import Body, WorldState
from sim.world.town import Thing, Tile, Town, distance

SEATS = {"chair", "armchair", "sofa", "bench"}
SAT_AT = {"table", "desk", "piano", "computer"}
STRAYS = 5  # pixels from the middle of a tile, so that a crowd is no grid
CLOSES_IN = 9  # and towards those whom one is talking with
STRIDES: tuple[Stance, ...] = ("1", "0", "2", "0")


@dataclass(frozen=True)
class Pose:
    body: Body
    sprite: Surface
    foot: Vector2  # the middle of the sprite's lower edge
    depth: float  # what has less is drawn first
    on_stool: bool = False
    sleeping: bool = False

    @property
    def area(self) -> Rect:
        return self.sprite.get_rect(midbottom=self.foot)


def foot_of(tile: Tile) -> Vector2:
    return Vector2(tile[0] * TILE + TILE // 2, (tile[1] + 1) * TILE)


def strike_poses(
    town: Town,
    state: WorldState,
    bodies: Collection[Body],
    fraction: float,
    look_of: Callable[[str], Look],
) -> dict[str, Pose]:
    sleepers = Counter(it.target for it in bodies if it.is_sleeping)
    tucked_in: Counter[str] = Counter()
    poses = {}
    for body in bodies:
        name = body.name
        look, thing = look_of(name), town.things.get(body.target) if body.arrived else None
        if body.path:
            poses[name] = _walking(body, look, fraction)
        elif body.is_sleeping:
            shift = 7 * (tucked_in[body.target] - (sleepers[body.target] - 1) / 2)
            tucked_in[body.target] += 1
            poses[name] = _sleeping(body, look, thing, shift)
        else:
            poses[name] = _still(body, look, thing, state)
    return poses


def _walking(body: Body, look: Look, fraction: float) -> Pose:
    foot = foot_of(body.tile).lerp(foot_of(body.path[0]), fraction) - (0, 2)
    stance = STRIDES[int(2 * (sum(body.tile) + fraction)) % len(STRIDES)]
    sprite = people.figure(look, _towards(body.tile, body.path[0]), stance)
    return Pose(body, sprite, foot - (0, stance != "0"), foot.y)


def _sleeping(body: Body, look: Look, bed: Thing | None, shift: float) -> Pose:
    if bed is None:
        foot = foot_of(body.tile)
        return Pose(body, people.lying(look), foot, foot.y, sleeping=True)
    foot = foot_of(bed.tile)
    return Pose(body, people.head(look, True), foot + (shift, -13), foot.y + 1, sleeping=True)


def _still(body: Body, look: Look, thing: Thing | None, state: WorldState) -> Pose:
    foot = foot_of(body.tile) - (0, 2)
    facing: Facing = "down"
    kind = ""
    if thing and distance(body.tile, thing.tile) < 1.5:
        facing, in_use = _towards(body.tile, thing.tile), state.objects.get(thing.address)
        kind = "" if in_use and in_use.unusual else sprite_name(thing.kind)
        if kind in SEATS and in_use and in_use.user == body.name:
            seat = foot_of(thing.tile)
            return Pose(body, people.figure(look, "down", "seated"), seat - (0, 1), seat.y + 1)
    shift = Vector2()
    if body.conversation:
        facing, shift = _in_a_knot(body, state)
    elif not thing:
        across, down = (2 * chance(body.name, body.tile, it) - 1 for it in "xy")
        shift = Vector2(across * STRAYS, -abs(down) * STRAYS)
        facing = pick(("down", "down", "left", "right"), body.name, body.tile)
    if kind in SAT_AT:
        return Pose(body, people.figure(look, facing, "seated"), foot - (0, 2), foot.y + 3, True)
    foot += (round(shift.x), round(shift.y))
    return Pose(body, people.figure(look, facing, "0"), foot, foot.y)


def _in_a_knot(body: Body, state: WorldState) -> tuple[Facing, Vector2]:
    """Which way they face, and how far they step towards a ring of their own."""
    talk = state.conversations[body.conversation or 0]
    tiles = [Vector2(state.bodies[it].tile) for it in talk.members]
    if talk.meeting and (speaker := talk.turn or talk.last_speaker) not in (None, body.name):
        return _towards(body.tile, state.bodies[speaker or ""].tile), Vector2()
    middle = sum(tiles, Vector2()) / len(tiles)
    inwards = (middle - body.tile) * TILE
    if talk.meeting or not inwards:
        return "down", Vector2()
    gap = inwards.length() - (2 + 2 * len(tiles))
    shift = inwards.normalize() * min(gap, CLOSES_IN)
    if abs(inwards.y) > abs(inwards.x):  # or one would hide the other
        shift = Vector2(math.copysign(6, inwards.y), shift.y)
        return ("left" if inwards.y > 0 else "right") if len(tiles) == 2 else _towards(
            body.tile, (middle.x, middle.y)
        ), shift
    return _towards(body.tile, (middle.x, middle.y)), shift


def _towards(here: Tile, there: tuple[float, float]) -> Facing:
    across, down = there[0] - here[0], there[1] - here[1]
    if across and abs(across) >= abs(down):
        return "right" if across > 0 else "left"
    return "up" if down < 0 else "down"
