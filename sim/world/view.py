"""A mind's read-only window on the world: its own body, and the people around it."""

from dataclasses import dataclass

from sim.world.paths import shortest_path, spot_for
from sim.world.perception import within
from sim.world.state import Body, WorldState
from sim.world.town import Town, distance

WALKING, STANDING = "walking", "standing"


@dataclass(frozen=True)
class Talk:
    id: int
    partner: str
    opened_by_me: bool


def can_approach(town: Town, body: Body, other: Body, sight: int) -> bool:
    return (
        other is not body
        and not any(one.asleep or one.conversation or one.apart for one in (body, other))
        and town.room_at.get(body.tile) is town.room_at.get(other.tile)
        and within(town, body.tile, other.tile, sight)
    )


def outward_activity(body: Body) -> str:
    """What an onlooker sees: not where a walker is going, or why."""
    return body.activity if body.arrived else WALKING if body.path else STANDING


class View:
    def __init__(self, town: Town, state: WorldState, name: str, sight: int) -> None:
        self._town = town
        self._state = state
        self._name = name
        self._sight = sight

    @property
    def now(self) -> int:
        return self._state.tick

    @property
    def body(self) -> Body:
        """A copy, so that changing it changes nothing."""
        return self._state.bodies[self._name].model_copy()

    @property
    def here(self) -> str:
        return self._town.address_at(self._state.bodies[self._name].tile)

    @property
    def talk(self) -> Talk | None:
        number = self._state.bodies[self._name].conversation
        if number is None:
            return None
        opener, other = self._state.conversations[number].members
        return Talk(number, other if opener == self._name else opener, opener == self._name)

    def company(self) -> dict[str, str]:
        """Who is free to talk, nearest first, and what they are doing."""
        me = self._state.bodies[self._name]
        near = (
            other
            for other in self._state.bodies.values()
            if can_approach(self._town, me, other, self._sight)
        )
        nearest_first = sorted(near, key=lambda other: distance(me.tile, other.tile))
        return {other.name: outward_activity(other) for other in nearest_first}

    def walk_to(self, address: str) -> int:
        """How many ticks it takes."""
        start = self._state.bodies[self._name].tile
        return len(shortest_path(self._town, start, spot_for(self._town, address)))
