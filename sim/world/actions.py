"""Intents: all that a mind, a scenario or a person can ask of the world."""

from typing import Literal

from sim.base import Data
from sim.world.goods import Citation
from sim.world.meeting import Meeting
from sim.world.town import Tile


class Grounds(Data):
    """Why a mind did something: the model call, and the memories that were in its prompt."""

    call: int | None = None
    memories: tuple[int, ...] = ()
    retried: bool = False  # the first reply was unusable
    fallback: bool = False  # the reply was unusable, so this is the code's doing


class Do(Data):
    """Walk to an address and do something there."""

    resident: str
    activity: str
    target: str
    asleep: bool = False
    hosting: bool = False  # lets guests into the resident's home
    calling_on: str = ""  # someone who, if they are there and awake, lets the resident in


class Approach(Data):
    """Start a conversation with someone close by, or join the one that they are in."""

    resident: str
    other: str


class Say(Data):
    resident: str
    conversation: int
    text: str
    to: str | None = None  # by default, everyone in the conversation
    topic: int | None = None  # the memory the speaker meant to bring up
    last: bool = False  # the speaker then leaves
    grounds: Grounds = Grounds()


class Bid(Data):
    """Ask for the next turn, after a line to everyone. The strongest urge gets it.

    At a meeting an urge of 0 is no bid, and gives the floor up if one has it.
    """

    resident: str
    conversation: int
    urge: float


class Leave(Data):
    """Leave a conversation without another word."""

    resident: str


class SetState(Data):
    object: str
    state: str
    resident: str | None = None  # None for the author, who need not stand beside it
    was: str | None = None  # if given, nothing happens unless this is still its state
    noticeable: bool | None = None  # None leaves it to the wording


class Whisper(Data):
    """Speak as a resident's inner voice."""

    resident: str
    text: str


class Broadcast(Data):
    """Tell everyone, or those who are at a place, or those named."""

    message: str
    source: str
    place: str = ""
    names: tuple[str, ...] = ()


class Dictate(Data):
    """Have a resident say these very words, to whoever is in the room."""

    resident: str
    line: str


class Announce(Data):
    meeting: Meeting


class CallOff(Data):
    meeting: Meeting


class Vote(Data):
    resident: str
    meeting: int
    choice: str
    odds: dict[str, float] = {}
    reason: str = ""
    grounds: Grounds = Grounds()


class KeepApart(Data):
    """From now on a resident neither talks nor hears talk, or else does so again."""

    resident: str
    apart: bool


class Visit(Data):
    """A person from outside the town appears on a tile or, once there, walks to it."""

    visitor: str
    tile: Tile


class Tell(Data):
    """A visitor walks up to a resident and says something."""

    visitor: str
    other: str
    text: str


class Depart(Data):
    visitor: str


class Move(Data):
    """Take one item from a container, or give one to a resident or a container."""

    resident: str
    item: str
    source: str
    to: str


class Craft(Data):
    resident: str
    item: str


class Use(Data):
    resident: str
    object: str


class Read(Data):
    resident: str
    what: str  # a document, or a notice board's address
    notice: int | None = None  # one of the board's, and not the latest few


class Post(Data):
    resident: str
    board: str
    text: str
    citations: tuple[Citation, ...] = ()
    grounds: Grounds = Grounds()


Ending = Literal["achieved", "gave up", "out of steps", "out of tokens", "looping"]


class ClaimGoal(Data):
    """Say that a goal is achieved."""

    resident: str
    goal: int
    answer: str = ""


class Abandon(Data):
    resident: str
    goal: int
    status: Ending


class Delegate(Data):
    """Have another resident fetch an item."""

    resident: str
    goal: int
    other: str
    item: str


class Request(Data):
    """Ask the user's leave to call a tool. The town stands still until they rule."""

    resident: str
    goal: int
    call: str


class Rule(Data):
    """The user's answer to a request."""

    resident: str
    approved: bool
    feedback: str = ""


Handling = Move | Craft | Use | Read | Post
Pursuing = ClaimGoal | Abandon | Delegate | Request
Talking = Approach | Say | Bid | Leave
Treatment = SetState | Whisper | Broadcast | Dictate
Intent = Do | Talking | Vote | Treatment | Announce | CallOff | KeepApart | Handling | Pursuing
Intervention = Treatment | Visit | Tell | Depart | Rule  # what a person watching can do
