"""Who may be where: opening hours, private homes and room capacity."""

from typing import Literal

from sim.world.state import Body, WorldState
from sim.world.town import Place, Room, Town, place_name

Barrier = Literal["closed", "private", "full"]


def barrier_to(
    town: Town, state: WorldState, body: Body, room: Room, ahead: int = 0
) -> Barrier | None:
    """What stops someone from stepping into a room on the next tick, behind `ahead` others.

    Nothing stops them on their way out.
    """
    place = town.place_of(room.address)
    inside = place_name(town.address_at(body.tile)) == place.name
    if (inside and room is place.rooms[0]) or _must_pass_through(town, body, room):
        return None
    leaving = inside and body.path and place_name(town.address_at(body.path[-1])) != place.name
    if not leaving and (barrier := barrier_at_door(town, state, body, place, state.tick + 1)):
        return barrier
    if room.owners and not {body.name, _answering(town, state, body, place)} & set(room.owners):
        return "private"
    if room.capacity and _headcount(town, state, room) + ahead >= room.capacity:
        return "full"
    return None


def barrier_at_door(
    town: Town, state: WorldState, body: Body, place: Place, tick: int
) -> Barrier | None:
    if body.name in place.keyholders:
        return None
    if not place.private and place.is_open(tick):
        return None
    if _has_host(state, place) or _answering(town, state, body, place):
        return None
    return "private" if place.private else "closed"


def _must_pass_through(town: Town, body: Body, room: Room) -> bool:
    """It lies on their way out, or on their way to somewhere of their own."""
    if (here := town.room_at.get(body.tile)) and room.address in here.behind:
        return True
    goal = town.room_at.get(body.path[-1]) if body.path else None
    if goal is None or room.address not in goal.behind:
        return False
    return body.name in (goal.owners or town.place_of(goal.address).keyholders)


def _answering(town: Town, state: WorldState, caller: Body, place: Place) -> str | None:
    """The one called on, if they hold the key and are there to open the door."""
    if caller.calling_on not in place.keyholders:
        return None
    host = state.bodies[caller.calling_on]
    is_in = place_name(town.address_at(host.tile)) == place.name
    return host.name if is_in and not host.asleep else None


def _has_host(state: WorldState, place: Place) -> bool:
    keyholders = (state.bodies[name] for name in place.keyholders)
    return any(
        body.hosting and body.arrived and place_name(body.target) == place.name
        for body in keyholders
    )


def _headcount(town: Town, state: WorldState, room: Room) -> int:
    return sum(town.room_at.get(body.tile) is room for body in state.bodies.values())
