"""What the engine does to the world, and the stream that holds those events and the minds'.

An event's id is its place in the stream, from 1. A memory or an appointment has the id of the event
that made it, so every reference in a run points into this one stream, and always backwards.
"""

from dataclasses import dataclass
from typing import get_args

from sim.base import Data
from sim.record.meetings import MeetingEvent
from sim.record.mind_events import MindEvent
from sim.world.actions import Ending, Grounds, Intervention
from sim.world.goods import Citation, Goal, Stock
from sim.world.perception import Excerpt, Said
from sim.world.rules import Barrier
from sim.world.town import Tile, leaf


class Appeared(Data):
    resident: str
    tile: Tile
    address: str
    visitor: bool = False  # a person from outside the town, who has no mind


class Departed(Data):
    """A visitor left the town."""

    resident: str


class SetOut(Data):
    """A resident took up an activity, and walks `path` to it from the next tick on."""

    resident: str
    activity: str
    target: str
    path: tuple[Tile, ...]
    asleep: bool = False
    hosting: bool = False
    calling_on: str = ""


class Rerouted(Data):
    """A new path with the same aim: to stop and talk, or to walk on afterwards."""

    resident: str
    path: tuple[Tile, ...]


class Arrived(Data):
    resident: str
    activity: str
    target: str


class TurnedAway(Data):
    """A resident was kept out of an address, or shown out of it along `path`."""

    resident: str
    address: str
    barrier: Barrier
    path: tuple[Tile, ...] = ()


class ObjectChanged(Data):
    object: str
    state: str
    resident: str | None = None  # None when the author did it
    by_use: bool = False
    noticeable: bool = False


class Met(Data):
    """A conversation began. It has this event's id."""

    resident: str
    other: str
    address: str
    meeting: int | None = None


class Joined(Data):
    resident: str
    conversation: int


class Left(Data):
    """One went, and the conversation goes on."""

    resident: str
    conversation: int


class TookTurn(Data):
    """Of those who could have answered a line to everyone, this one most wanted to."""

    resident: str
    conversation: int


class Spoke(Data):
    resident: str
    listener: str  # who was addressed; for a line to everyone, whom the speaker faced
    text: str
    conversation: int
    address: str
    also_to: tuple[str, ...] = ()  # the rest of a conversation of three or more
    to_all: bool = False
    overheard_by: tuple[str, ...] = ()
    topic: int | None = None
    grounds: Grounds = Grounds()
    scripted: bool = False  # the words are the author's

    @property
    def audience(self) -> tuple[str, ...]:
        return self.listener, *self.also_to

    @property
    def said(self) -> Said:
        return Said(
            speaker=self.resident,
            listener=self.listener,
            words=self.text,
            conversation=self.conversation,
            also_to=self.also_to,
            to_all=self.to_all,
        )


class Parted(Data):
    conversation: int


class Whispered(Data):
    resident: str
    text: str


class Unheard(Data):
    """A scripted line came when its speaker was alone, asleep or kept apart."""

    resident: str
    text: str


class Broadcasted(Data):
    source: str
    text: str
    heard_by: tuple[str, ...]
    place: str = ""


class KeptApart(Data):
    """The author cut a resident off from all talk, or let them back in."""

    resident: str
    apart: bool


class Intervened(Data):
    """Someone watching the run submitted an intent. What came of it follows as other events."""

    intent: Intervention


class Stocked(Data):
    """What a resident or an object holds at the start."""

    holder: str
    items: Stock = {}
    notices: tuple[str, ...] = ()
    locked: bool = False


class Moved(Data):
    resident: str
    item: str
    source: str
    to: str


class Crafted(Data):
    resident: str
    item: str
    count: int
    used: Stock


class Used(Data):
    resident: str
    object: str
    state: str


NOTICES_READ = 5  # the latest on a board


class Perused(Data):
    """A document or a notice board was read."""

    resident: str
    what: str
    text: str
    notice: int | None = None  # if only one of a board's was

    @property
    def excerpt(self) -> Excerpt:
        return Excerpt(title=leaf(self.what), words=self.text)


class Posted(Data):
    resident: str
    board: str
    text: str
    citations: tuple[Citation, ...] = ()  # if it is a report
    grounds: Grounds = Grounds()


class Refused(Data):
    resident: str
    reason: str


class GoalSet(Data):
    """A goal has this event's id."""

    resident: str
    goal: Goal


class Claimed(Data):
    """A resident said that they were done, and the engine checked."""

    resident: str
    goal: int
    true: bool
    answer: str = ""


class GoalEnded(Data):
    resident: str
    goal: int
    status: Ending


class Requested(Data):
    resident: str
    call: str


class Ruled(Data):
    resident: str
    approved: bool
    feedback: str = ""


Handled = Moved | Crafted | Used | Perused | Posted | Refused
GoalEvent = GoalSet | Claimed | GoalEnded | Requested | Ruled
WorldEvent = (
    Appeared
    | Departed
    | SetOut
    | Rerouted
    | Arrived
    | TurnedAway
    | ObjectChanged
    | Met
    | Joined
    | Left
    | TookTurn
    | Spoke
    | Parted
    | Whispered
    | Unheard
    | Broadcasted
    | MeetingEvent
    | KeptApart
    | Intervened
    | Stocked
    | Handled
    | GoalEvent
)

# With none of these, and no one walking or talking, the town is quiet.
STIRRINGS: tuple[type[WorldEvent], ...] = (SetOut, Met, Joined, Spoke, ObjectChanged, Whispered)
STIRRINGS += get_args(Unheard | Broadcasted | MeetingEvent | Handled | GoalEvent)

Event = WorldEvent | MindEvent
EVENT_TYPES: dict[str, type[Event]] = {kind.__name__: kind for kind in get_args(Event)}


@dataclass(frozen=True)
class Entry:
    id: int
    tick: int
    event: Event
