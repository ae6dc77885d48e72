"""A mind's read-only window on the world: its own body, and the people around it."""

from dataclasses import dataclass

from sim.world.crowd import Crowd
from sim.world.goods import Goal, Stock
from sim.world.meeting import Meeting
from sim.world.perception import LARGEST_KNOT
from sim.world.sight import within
from sim.world.state import Body, WorldState
from sim.world.town import Town, place_name

WALKING, STANDING = "walking", "standing"


@dataclass(frozen=True)
class Talk:
    id: int
    others: tuple[str, ...]
    partner: str  # the one of them whom the resident faces
    my_turn: bool
    open_turn: bool  # another spoke to everyone, and whoever most wants to will answer
    meeting: Meeting | None = None


@dataclass(frozen=True)
class Ballot:
    """A vote that is open to the resident."""

    id: int  # the meeting's
    meeting: Meeting
    debate: int | None  # its conversation, if two or more came


def can_approach(town: Town, body: Body, other: Body, sight: int) -> bool:
    """To start a conversation of two."""
    return (
        not other.conversation
        and _could_talk(town, body, other)
        and within(town, body.tile, other.tile, sight)
    )


def can_join(town: Town, state: WorldState, body: Body, other: Body, sight: int) -> bool:
    """The conversation that the other is in. A visitor keeps a resident to themselves."""
    if other.conversation is None or not _could_talk(town, body, other):
        return False
    members = state.conversations[other.conversation].members
    return (
        len(members) < LARGEST_KNOT
        and not state.conversations[other.conversation].meeting
        and not any(state.bodies[name].visitor for name in (*members, body.name))
        and within(town, body.tile, other.tile, sight)
    )


def _could_talk(town: Town, body: Body, other: Body) -> bool:
    return (
        other is not body
        and not (other.asleep or other.apart)
        and not (body.asleep or body.conversation or body.apart)
        and town.room_at.get(body.tile) is town.room_at.get(other.tile)
    )


def outward_activity(body: Body) -> str:
    """What an onlooker sees: not where a walker is going, or why."""
    return body.activity if body.arrived else WALKING if body.path else STANDING


class View:
    def __init__(self, crowd: Crowd, name: str) -> None:
        self._crowd = crowd
        self._town = crowd.town
        self._state = crowd.state
        self._name = name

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
        name, talk = self._name, self._state.conversations[number]
        is_open = talk.turn is None and talk.last_speaker != name
        others = talk.others_than(name)
        meeting = self._state.meetings[talk.meeting].meeting if talk.meeting else None
        return Talk(number, others, talk.partner_of(name), talk.turn == name, is_open, meeting)

    def ballots(self) -> list[Ballot]:
        return [
            Ballot(number, it.meeting, it.conversation)
            for number, it in self._state.meetings.items()
            if self._name in (it.voters or ()) and self._name not in it.ballots
        ]

    def company(self) -> dict[str, str]:
        """Who is free to talk, nearest first, and what they are doing."""
        me = self._state.bodies[self._name]
        free = (it for it in self._in_sight() if not it.conversation)
        return {it.name: outward_activity(it) for it in free if _could_talk(self._town, me, it)}

    def knots(self) -> list[tuple[str, ...]]:
        """The members of each conversation that can be joined, the nearest first."""
        me, state = self._state.bodies[self._name], self._state
        joinable = (
            it.conversation
            for it in (self._in_sight() if state.conversations else ())
            if it.conversation and can_join(self._town, state, me, it, self._crowd.sight)
        )
        return [state.conversations[number].members for number in dict.fromkeys(joinable)]

    def bystanders(self) -> tuple[str, ...]:
        """Who would overhear a line that was spoken now."""
        return self._crowd.bystanders(self._state.bodies[self._name])

    def _in_sight(self) -> list[Body]:
        me = self._state.bodies[self._name]
        return self._crowd.around(me, self._crowd.in_sight_of(me.tile))

    @property
    def goal(self) -> tuple[int, Goal] | None:
        pursuit = self._state.goals.get(self._name)
        return (pursuit.id, pursuit.goal) if pursuit else None

    @property
    def carried(self) -> Stock:
        return dict(self._state.stock_of(self._name))

    def inside(self, address: str) -> Stock | None:
        """What a container in this place holds. None if it is locked, or elsewhere."""
        hidden = address in self._state.locked or place_name(address) != place_name(self.here)
        return None if hidden else dict(self._state.stock_of(address))

    def others_here(self) -> dict[str, str]:
        """Who else is in this place, and in which room."""
        place = place_name(self.here)
        others = (it for it in self._state.bodies.values() if it.name != self._name)
        rooms = ((it.name, self._town.address_at(it.tile)) for it in others if not it.asleep)
        return {name: room for name, room in rooms if room and place_name(room) == place}

    def in_the_room(self) -> tuple[str, ...]:
        """Who else is, awake and in sight. The street is no room."""
        here, awake = self.here, (it for it in self._in_sight() if not it.asleep)
        return tuple(it.name for it in awake if here and self._town.address_at(it.tile) == here)

    def walk_to(self, address: str) -> int:
        """How many ticks it takes."""
        return self._crowd.distances.steps(self._state.bodies[self._name].tile, address)
