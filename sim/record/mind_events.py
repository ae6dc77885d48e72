"""The events that a mind notes down. They change nothing in the world."""

from typing import Literal

from pydantic import JsonValue

from sim.base import Data
from sim.world.actions import Grounds
from sim.world.clock import DAY, Calendar, midnight
from sim.world.perception import Excerpt, Said

BELIEVED = 0.5  # the degree from which a statement is believed, and not doubted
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
    overheard_by: tuple[str, ...] = ()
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
    hosting: bool = False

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
    people: tuple[str, ...] = ()  # who were talking or listening too, or would hear the secret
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


class Believed(Data):
    """A memory bore on a statement. A belief has the id of its first event."""

    resident: str
    statement: str
    degree: float  # from 0 to 1, after this
    memory: int
    supports: bool = True  # or else the memory speaks against it
    belief: int | None = None  # if it was held before
    is_view: bool = False  # another's, on what should be done
    grounds: Grounds = Grounds()


class Related(Data):
    """How one resident now stands with another."""

    resident: str
    other: str
    familiarity: float = 0  # from 0 to 1
    liking: float = 0  # from -1 to 1
    trust: float = 0
    sentence: str = ""  # in the resident's own words, or the author's
    sentence_from: tuple[int, ...] = ()  # memories
    because: tuple[int, ...] = ()  # the memories behind this change
    odds: dict[str, float] = {}
    grounds: Grounds = Grounds()


class Wanted(Data):
    """A memory was taken as a want, or that want was met."""

    resident: str
    memory: int
    met_by: tuple[int, ...] = ()  # the lines that met it
    hosting: bool = False  # the memory is of their own event, to which they want people to come
    until: int | None = None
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
