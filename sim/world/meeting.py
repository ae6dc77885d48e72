"""A town meeting: as it is announced, and as it stands."""

from pydantic import BaseModel

from sim.base import Data

TOWN_MEETING = "town meeting"


class Meeting(Data):
    question: str
    place: str
    start: int
    end: int  # at the latest
    chair: str = ""
    options: tuple[str, ...] = ()  # to vote on


class MeetingState(BaseModel):
    meeting: Meeting
    conversation: int | None = None  # once the debate has begun
    came: tuple[str, ...] = ()
    speakers: tuple[str, ...] = ()  # one for each line
    voters: tuple[str, ...] | None = None  # once the debate is over
    ballots: dict[str, str] = {}  # by voter
