"""The changing part of the world. It is only ever changed by applying events."""

from pydantic import BaseModel

from sim.world.goods import Goal, Notice, Stock
from sim.world.meeting import MeetingState
from sim.world.town import Tile


class Body(BaseModel):
    name: str
    tile: Tile
    event: int  # the event that last changed what they are doing
    path: tuple[Tile, ...] = ()  # the tiles still to walk, one a tick
    since: int  # the tick of that event
    activity: str = ""
    target: str = ""  # the address where the activity happens
    arrived: bool = False
    asleep: bool = False
    hosting: bool = False
    calling_on: str = ""
    turned_away: bool = False
    visitor: bool = False
    apart: bool = False  # cut off from all talk
    conversation: int | None = None

    @property
    def is_sleeping(self) -> bool:
        """In bed, and not just on the way there."""
        return self.asleep and self.arrived


class ObjectState(BaseModel):
    words: str
    event: int  # the event that set it
    user: str | None = None  # set while the state comes from ordinary use
    unusual: bool = False  # the author set it
    noticeable: bool = False  # heard or smelled throughout its place


class Conversation(BaseModel):
    members: tuple[str, ...]  # in the order that they came
    last_sound: int
    turn: str | None = None  # who is to speak; no one yet, after a line to everyone
    last_speaker: str | None = None
    newcomers: tuple[str, ...] = ()  # who have joined, and are yet to speak
    meeting: int | None = None  # if it is the debate at one

    def others_than(self, name: str | None) -> tuple[str, ...]:
        return tuple(it for it in self.members if it != name)

    def partner_of(self, name: str) -> str:
        """Whom a member faces: the last to speak, or else the first to have come."""
        others = self.others_than(name)
        return self.last_speaker if self.last_speaker in others else others[0]


class ActiveGoal(BaseModel):
    """A goal under way, with those of its holder's deeds that leave no other trace."""

    id: int
    goal: Goal
    told: list[tuple[str, str]] = []  # a listener or a board, and the words
    given: list[tuple[str, str]] = []  # to whom, and what
    used: list[str] = []
    cited: dict[str, int] = {}  # by board


class WorldState(BaseModel):
    tick: int
    bodies: dict[str, Body] = {}
    objects: dict[str, ObjectState] = {}  # objects that never changed are left out
    conversations: dict[int, Conversation] = {}
    meetings: dict[int, MeetingState] = {}  # from their announcement until their result
    holdings: dict[str, Stock] = {}  # by a resident's name or a container's address
    locked: list[str] = []
    notices: dict[str, list[Notice]] = {}  # by board
    goals: dict[str, ActiveGoal] = {}  # by resident
    requests: dict[str, str] = {}  # by resident: the call that awaits the user's ruling

    def stock_of(self, holder: str) -> Stock:
        return self.holdings.get(holder, {})

    def advance(self) -> list[Body]:
        """Move to the next tick, and return those who took a step."""
        self.tick += 1
        walkers = [body for body in self.bodies.values() if body.path]
        for body in walkers:
            body.tile, body.path = body.path[0], body.path[1:]
        return walkers
