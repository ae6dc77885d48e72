"""The events of a town meeting. Its debate is a conversation, whose `Met` names it."""

from sim.base import Data
from sim.world.actions import Grounds
from sim.world.meeting import Meeting


class Announced(Data):
    """A meeting has this event's id."""

    meeting: Meeting


class NotHeld(Data):
    meeting: int


class Adjourned(Data):
    """The debate is over. If there is a vote, it is of those who are present."""

    meeting: int
    present: tuple[str, ...]


class Voted(Data):
    resident: str
    meeting: int
    choice: str
    odds: dict[str, float] = {}
    reason: str = ""  # in their own words, which no one hears
    grounds: Grounds = Grounds()


class Counted(Data):
    meeting: int
    tally: dict[str, int]

    @property
    def in_words(self) -> str:
        return ", ".join(f"{count} for “{option}”" for option, count in self.tally.items())


MeetingEvent = Announced | NotHeld | Adjourned | Voted | Counted
