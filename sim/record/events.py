"""Everything that can happen in a run. An event's id is its place in the stream, from 1.

A memory or an appointment has the id of the event that made it, so every reference in a run
points into this one stream, and always backwards.
"""

from dataclasses import dataclass
from typing import Literal, get_args

from pydantic import JsonValue

from sim.base import Data
from sim.record.inner_life import Believed, Related, Wanted
from sim.record.meetings import MeetingEvent
from sim.world.actions import Ending, Grounds, Intervention
from sim.world.clock import DAY, Calendar, midnight
from sim.world.goods import Citation, Goal, Stock
from sim.world.perception import Excerpt, Said
from sim.world.rules import Barrier
from sim.world.town import Tile, leaf

# What the engine does to the world.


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

# What a mind notes down. These change nothing in the world.

MemoryKind = Literal[
    "identity", "background", "observation", "speech", "inner voice", "plan", "reflection", "belief"
]


class Source(Data):
    """Where a memory came from.

    given: the scenario (an inner voice cites its Whispered event); witnessed: world events;
    told: a line, a broadcast or an announcement; inferred: other memories.
    """

    how: Literal["given", "witnessed", "told", "inferred"]
    cites: tuple[int, ...] = ()


class Remembered(Data):
    resident: str
    kind: MemoryKind
    text: str
    source: Source
    people: tuple[str, ...] = ()  # who was seen; for speech, the speaker and the listener
    address: str = ""  # what or where it was, for an observation
    said: Said | None = None  # for speech
    read: Excerpt | None = None
    topic: int | None = None  # for one's own speech, the memory it was meant to bring up
    grounds: Grounds = Grounds()

    @property
    def words(self) -> str:
        """Of what was heard or read, only the words themselves."""
        quotation = self.said or self.read
        return quotation.words if quotation else self.text


class Rated(Data):
    resident: str
    importance: dict[int, int]  # memory: 1 to 10
    grounds: Grounds


class Recalled(Data):
    """Memories were retrieved, which refreshes their access time."""

    resident: str
    memories: tuple[int, ...]


class Learned(Data):
    """A resident came to know of a place or room, or saw an object's state."""

    resident: str
    address: str
    event: int
    state: str | None = None
    unusual: bool = False


class Step(Data):
    start: int
    end: int
    activity: str
    target: str


class Block(Step):
    kind: Literal["planned", "sleep", "appointment", "reaction"] = "planned"
    appointment: int | None = None
    leaves: str | None = None  # the state in which a reaction leaves its object
    seeking: str = ""  # whom an errand looks for


class Planned(Data):
    """New blocks. Where blocks overlap, a reaction beats an appointment beats the day plan."""

    resident: str
    reason: Literal["asleep", "day", "replan", "appointment", "reaction", "barred"]
    blocks: tuple[Block, ...]
    grounds: Grounds = Grounds()


class Refined(Data):
    resident: str
    steps: tuple[Step, ...]
    grounds: Grounds


class Appointment(Data):
    """One resident's copy of a commitment, as it was made, declined, moved or called off."""

    resident: str
    what: str
    place: str  # empty while none is settled
    start: int | None  # None until both its day and its time are settled
    end: int | None
    accepted: bool
    source: int  # the memory in which it was proposed, or changed
    proposer: str
    open_to_all: bool  # unlike a private arrangement
    grounds: Grounds
    day: int | None = None  # with no `start`: its midnight, if that much is settled
    time: int | None = None  # with no `start`: its time of day, if that much is settled
    people: tuple[str, ...] = ()  # whom it was arranged with
    called_off: bool = False
    replaces: int | None = None  # the earlier state of the same commitment
    read_from: tuple[int, ...] = ()  # all the memories that it was read from
    odds: dict[str, float] = {}  # of going

    @property
    def day_and_time(self) -> tuple[int | None, int | None]:
        if self.start is None:
            return self.day, self.time
        return midnight(self.start), self.start % DAY

    def in_words(self, calendar: Calendar, now: int) -> str:
        return calendar.occasion(self.what, self.place, *self.day_and_time, now)

    def is_over(self, now: int) -> bool:
        end = self.end if self.day is None else self.day + DAY
        return end is not None and end <= now


Reaction = Literal[
    "carry on", "talk", "join", "deal with it", "listen", "seek", "not raise", "replan"
]
Decision = (
    Reaction
    | Literal["stay", "leave", "speak up", "agree", "refuse", "tell", "not tell", "reveal", "hide"]
    | Literal["keep quiet", "argue for"]
)


class Decided(Data):
    """What a resident chose to do about a person, an object, a secret or their inner voice."""

    resident: str
    choice: Decision
    about: str  # a name, an address, a meeting's question or option, or "inner voice"
    memory: int | None = None  # what prompted it, or the news or secret
    people: tuple[str, ...] = ()  # those who were talking, or would have heard the secret
    odds: dict[str, float] = {}  # the model's, for each answer to its question
    grounds: Grounds


class Secrecy(Data):
    """Whether memories are secrets: as the scenario says, or as the model read them."""

    resident: str
    memories: tuple[int, ...]
    secret: bool
    kept_from: tuple[str, ...] = ()  # by default, everyone
    odds: dict[str, float] = {}
    grounds: Grounds = Grounds()


class Habits(Data):
    """When a resident gets up and goes to bed, where the scenario does not say."""

    resident: str
    wakes: int
    sleeps: int
    grounds: Grounds


class Summarised(Data):
    resident: str
    yesterday: str
    self_summary: str
    grounds: Grounds


class Reflected(Data):
    """A round of reflection began. Its insights follow as memories."""

    resident: str
    questions: tuple[str, ...]
    grounds: Grounds


class FellBack(Data):
    """A model gave no usable reply, so the code chose in its place."""

    resident: str
    purpose: str
    call: int


class Called(Data):
    """A step towards a goal. With no `tool`, the model gave nothing usable."""

    resident: str
    goal: int
    tool: str
    arguments: dict[str, JsonValue] = {}
    wording: str = ""
    reasons: dict[str, str] = {}  # such as the thought, or a criticism
    by_code: bool = False  # a skill called it, so it is not a step of its own
    grounds: Grounds = Grounds()


class Observed(Data):
    resident: str
    step: int
    text: str
    ok: bool
    memories: tuple[int, ...] = ()  # those that it made


class Noted(Data):
    """A strategy's working notes, such as a task list."""

    resident: str
    goal: int
    label: str
    lines: tuple[str, ...]
    grounds: Grounds = Grounds()


class Mastered(Data):
    """A skill passed its test, and joined the resident's library."""

    resident: str
    name: str
    source: str
    grounds: Grounds = Grounds()


class Computed(Data):
    """What the sandbox or a user's tool gave, so that neither need run again."""

    resident: str
    result: str


GoalNote = Called | Observed | Noted | Mastered
MindEvent = (
    Remembered
    | Rated
    | Recalled
    | Learned
    | Planned
    | Refined
    | Appointment
    | Decided
    | Secrecy
    | Believed
    | Related
    | Wanted
    | Habits
    | Summarised
    | Reflected
    | FellBack
    | GoalNote
    | Computed
)

Event = WorldEvent | MindEvent
EVENT_TYPES: dict[str, type[Event]] = {kind.__name__: kind for kind in get_args(Event)}


@dataclass(frozen=True)
class Entry:
    id: int
    tick: int
    event: Event
