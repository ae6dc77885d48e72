"""What the engine and a mind expect of each other.

A thought is a generator. It yields intents and requests, and the engine resumes it at a tick
that the thought itself names. So a mind's code only ever runs inside the tick loop, in a fixed
order, however fast or slow the model answers.
"""

from collections.abc import Callable, Collection, Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from sim.minds.prompts import Prompts
from sim.minds.roster import Roster
from sim.models.gateway import Question
from sim.record.calls import Score
from sim.record.events import Entry
from sim.record.mind_events import MindEvent
from sim.record.tools import ToolSpec
from sim.scenario.goods import ObjectSpec, Recipe
from sim.scenario.schema import Persona
from sim.scenario.settings import MindSettings, RetrievalSettings
from sim.world.actions import Grounds, Intent
from sim.world.clock import Calendar
from sim.world.perception import Percept
from sim.world.town import Town
from sim.world.view import View

T = TypeVar("T")

MINDS_VERSION = 10  # raise it when the same replies would no longer lead to the same events


@dataclass(frozen=True)
class Ask(Generic[T]):
    """Put a question to the model, and resume with an Answer `takes` ticks later."""

    purpose: str
    question: Question[T]
    takes: int
    scores: tuple[Score, ...] = ()
    shared: bool = False  # it holds nothing private, so one reply serves all who ask the same

    @property
    def asks(self) -> "tuple[Ask[T]]":
        return (self,)


@dataclass(frozen=True)
class AskAll:
    """Put them all at once, and resume with a list of Answers when the slowest is due."""

    asks: tuple[Ask[Any], ...]


@dataclass(frozen=True)
class Answer(Generic[T]):
    call: int
    value: T | None  # None if the model gave nothing usable
    retried: bool = False


@dataclass(frozen=True)
class Embed:
    """Resume, on the same tick, with a vector of length 1 for each text."""

    texts: Sequence[str]


@dataclass(frozen=True)
class WakeAt:
    """Set the mind's one alarm, replacing the last."""

    tick: int


@dataclass(frozen=True)
class Compute:
    """Resume, on the same tick, with an event's id and the function's result, which is recorded.

    When the past is re-executed the function is not called, so it may have effects or vary.
    """

    function: Callable[[], str]


Thought = Generator[Ask[Any] | AskAll | Embed | Compute | WakeAt | Intent, Any, T]
Journal = Callable[[MindEvent], Entry]


@dataclass
class Ratings:
    """Importance depends on the words alone, so a whole town rates each text once."""

    known: dict[str, tuple[int, Grounds]] = field(default_factory=dict)
    underway: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class OwnTool:
    spec: ToolSpec
    function: Callable[..., object] | None  # None where only the past is re-executed


@dataclass(frozen=True)
class Briefing:
    """All that a mind is told of the scenario: no events, tracking, conditions or other minds."""

    persona: Persona
    bed: str
    roster: Roster
    town: Town
    calendar: Calendar
    retrieval: RetrievalSettings
    settings: MindSettings
    prompts: Prompts
    ratings: Ratings
    language: str
    seed_at: Callable[[int], int]  # by tick, as a fork may go on with another
    # For minds with goals:
    objects: Mapping[str, ObjectSpec]  # what kind each is, and not what it holds
    recipes: Mapping[str, Recipe]
    items: Sequence[str]
    documents: Collection[str]  # the items that can be read
    extras: Collection[str]
    helpers: Collection[str]  # the residents who can be sent on an errand
    own_tools: Sequence[OwnTool]
    past: Sequence[Entry] = ()  # what this mind noted before, if it is being rebuilt from a record


class Mind(Protocol):
    def wake(self, percepts: Sequence[Percept]) -> Iterable[Thought[None]]:
        """Called at the start, on a percept, at the alarm, and after the model has answered."""
        ...

    def close(self) -> Iterable[Thought[None]]:
        """Called at the end, until it gives nothing. These thoughts take no time and cannot act.

        If the run is extended, the mind is woken again, and its unfinished thoughts go on.
        """
        ...


MindFactory = Callable[[Briefing, View, Journal], Mind]
