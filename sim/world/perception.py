"""What a resident can sense, and the percepts that tell a mind of it."""

import re
from dataclasses import dataclass

from sim.base import Data
from sim.world.meeting import Meeting
from sim.world.rules import Barrier

IDLE = "idle"
LARGEST_KNOT = 4  # so that a party falls into several conversations
# States that smoke, stink or make a noise, and so do not stay in their room.
_CARRIES = re.compile(
    r"\b(burning|on fire|ablaze|in flames|smoking|ringing|blaring|flooding|exploding|stinking)\b",
    re.IGNORECASE,
)
_NEGATED = re.compile(r"\b(not|no longer|stopped)\b", re.IGNORECASE)


def carries(state: str) -> bool:
    return bool(_CARRIES.search(state)) and not is_negated(state)


def is_negated(state: str) -> bool:
    return bool(_NEGATED.search(state))


@dataclass(frozen=True)
class SawPerson:
    event: int
    name: str
    activity: str
    address: str


@dataclass(frozen=True)
class SawObject:
    event: int
    address: str
    state: str
    unusual: bool  # not the doing of a resident


@dataclass(frozen=True)
class SawPlace:
    """The outside of a place, or the inside of one of its rooms."""

    event: int
    address: str


@dataclass(frozen=True)
class SawNotice:
    """One that the resident has not yet read."""

    event: int
    board: str
    number: int  # among the board's


class Said(Data):
    """Who said what to whom."""

    speaker: str
    listener: str  # who was addressed; for a line to everyone, whom the speaker faced
    words: str
    conversation: int
    also_to: tuple[str, ...] = ()  # the rest of a conversation of three or more
    to_all: bool = False

    @property
    def members(self) -> tuple[str, ...]:
        return self.speaker, self.listener, *self.also_to

    def as_remembered_by(self, name: str) -> str:
        addressed = self.members[1:] if self.to_all else (self.listener,)
        to = " and ".join("me" if it == name else it for it in addressed)
        to = "the meeting" if len(self.members) > LARGEST_KNOT and self.to_all else to
        if name not in self.members:
            return f'I overheard {self.speaker} say to {to}: "{self.words}"'
        return f'{"I" if name == self.speaker else self.speaker} said to {to}: "{self.words}"'


@dataclass(frozen=True)
class Heard:
    event: int
    said: Said
    overheard_by: tuple[str, ...] = ()
    topic: int | None = None  # only for the speaker, who hears their own words too


@dataclass(frozen=True)
class InnerVoice:
    event: int
    text: str


@dataclass(frozen=True)
class Began:
    """The resident reached the place of an activity and started on it."""

    event: int
    activity: str
    address: str


@dataclass(frozen=True)
class Barred:
    event: int
    address: str
    barrier: Barrier


class Excerpt(Data):
    """A document, the notices on a board, or a broadcast, whose title is its source."""

    title: str
    words: str


@dataclass(frozen=True)
class HeardBroadcast:
    event: int
    message: Excerpt


@dataclass(frozen=True)
class Invited:
    event: int
    meeting: Meeting


@dataclass(frozen=True)
class Outcome:
    """What came of something that the resident did, or that was done to them."""

    event: int
    text: str
    ok: bool = True
    own: bool = True
    read: Excerpt | None = None


@dataclass(frozen=True)
class Ruling:
    event: int
    approved: bool
    feedback: str


Seen = SawPerson | SawObject | SawPlace | SawNotice
Percept = Seen | Heard | HeardBroadcast | Invited | InnerVoice | Began | Barred | Outcome | Ruling
