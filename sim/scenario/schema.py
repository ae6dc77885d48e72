"""The keys of a scenario file. docs/scenarios.md explains each."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    PrivateAttr,
    ValidationInfo,
    field_validator,
    model_validator,
)

from sim.base import Data
from sim.scenario.events import ScriptedEvent, Tracked
from sim.scenario.fields import (
    AsOneText,
    ByName,
    MapTile,
    Name,
    Names,
    OpeningHours,
    Prose,
    Section,
    Sentence,
    Sentences,
    Span,
    Start,
    TimeOfDay,
)
from sim.scenario.goals import STRATEGIES, WRITE_CODE, Goals, Permissions, Strategy
from sim.scenario.goods import Items, ObjectSpec, Recipe
from sim.scenario.migration import with_current_purposes
from sim.scenario.schedule import Schedule
from sim.scenario.settings import MindSettings, RetrievalSettings
from sim.text import fold, key_name
from sim.world.clock import DAY, Calendar, Hours, parse_moment
from sim.world.town import Place, Tile

MAX_RESIDENTS = 2000
MAX_PLACES = 1000
ENGLISH = "English"

Seed = Annotated[int, Field(ge=-(2**63), lt=2**63)]


class RoomSpec(Section):
    objects: Names = ()
    capacity: Annotated[int, Field(ge=1)] | None = None

    @classmethod
    def expand(cls, written: Any) -> Any:
        return written if isinstance(written, dict) else {"objects": written}


class PlaceSpec(Section):
    open: OpeningHours | None = None
    outdoor: bool = False
    private: bool | None = None  # by default: somebody's home, with no opening hours
    rooms: Annotated[dict[Name, RoomSpec], Field(max_length=30), ByName] = {}
    objects: Names = ()
    capacity: Annotated[int, Field(ge=1)] | None = None

    @model_validator(mode="after")
    def _rooms_or_objects(self) -> Self:
        if self.rooms and self.outdoor:
            raise ValueError("An outdoor place has no rooms. List its things under 'objects'.")
        if self.rooms and (self.objects or self.capacity):
            raise ValueError("In a place with rooms, 'objects' and 'capacity' go inside a room.")
        return self

    @property
    def all_rooms(self) -> dict[str, RoomSpec]:
        return self.rooms or {"main room": RoomSpec(objects=self.objects, capacity=self.capacity)}

    def is_private(self, lived_in: bool) -> bool:
        is_home = lived_in and self.open is None and not self.outdoor
        return is_home if self.private is None else self.private


class DrawnMap(Data):
    """What a Tiled map gave: the shape of each place, and none of its rules."""

    rows: tuple[str, ...]
    places: dict[str, Place]
    street: Tile
    picture: str = ""  # of its own tiles: a PNG, in base 64


class WorldSpec(Section):
    map: DrawnMap | None = None  # a file's path as written
    places: Annotated[dict[Name, PlaceSpec], Field(min_length=1, max_length=MAX_PLACES), ByName]
    seed: Seed | None = None  # of its layout; by default, the scenario's
    sight: Annotated[int, Field(ge=1, le=30)] = 10
    earshot: Annotated[int, Field(ge=1, le=30)] = 4
    attention: Annotated[int, Field(ge=1)] = 4


def _kind_of_mind(written: Any) -> str:
    kinds = ("generative", "routine", *STRATEGIES)
    if (kind := fold(str(written))) not in kinds:
        raise ValueError(f"'{written}' is not a kind of mind. Choose from: {', '.join(kinds)}.")
    return kind


Kind = Annotated[Literal["generative", "routine"] | Strategy, BeforeValidator(_kind_of_mind)]


class Minded(Section):
    """A resident, or a group of them. A schedule implies a routine mind, and goals ReAct."""

    mind: Kind = "generative"
    schedule: Schedule = ()

    @classmethod
    def expand(cls, written: Any) -> Any:
        if not isinstance(written, dict):
            return written
        given = {key_name(key) for key, value in written.items() if value}
        implied = "routine" if "schedule" in given else "react" if "goals" in given else None
        return written | {"mind": implied} if implied and "mind" not in given else written

    @field_validator("schedule")
    @classmethod
    def _only_if_routine(cls, schedule: Schedule, others: ValidationInfo) -> Schedule:
        if schedule and (mind := others.data.get("mind", "routine")) != "routine":
            raise ValueError(
                f"A {mind} mind plans its own day. "
                "Remove the schedule, or write 'routine' for the mind."
            )
        return schedule


class Secret(Section):
    text: Sentence
    kept_from: Names = Field((), alias="from")  # by default, everyone

    @classmethod
    def expand(cls, written: Any) -> Any:
        """YAML reads the sentence `- My secret: I stole it.` as a mapping."""
        keys = {key_name(key) for key in written} if isinstance(written, dict) else set()
        return written if keys & {"text", "from"} or len(keys) > 1 else {"text": written}


def _one_or_more(written: Any) -> Any:
    return [written] if isinstance(written, str | dict) else written


class Persona(Minded):
    name: Name
    home: str = ""  # by default, the loader makes a house
    age: Annotated[int, Field(ge=0)] | None = None
    traits: Prose = ""
    about: Prose = ""
    instructions: Prose = ""
    memories: Sentences = ()
    secrets: Annotated[tuple[Secret, ...], BeforeValidator(_one_or_more)] = ()
    wants: Sentences = ()
    relationships: Annotated[
        dict[Name, Annotated[Sentence, AsOneText]], Field(max_length=200), ByName
    ] = {}
    knows: Names | None = None  # by default, every public place
    keys: Names = ()
    starts_at: str | None = None
    starts_on: MapTile | None = None
    wakes: TimeOfDay | None = None
    sleeps: TimeOfDay | None = None
    carries: Items = {}
    goals: Goals = ()
    role: Prose = ""
    tools: Permissions = {}
    skills: str = ""  # a file's path as written, and its text once loaded

    @property
    def pursues_goals(self) -> bool:
        return self.mind in STRATEGIES

    @field_validator("goals", "role", "tools", "skills")
    @classmethod
    def _only_if_pursued(cls, value: Any, others: ValidationInfo) -> Any:
        able = WRITE_CODE if others.field_name == "skills" else STRATEGIES
        if value and (mind := others.data.get("mind", able[0])) not in able:
            raise ValueError(
                f"A {mind} mind has no {others.field_name}. For 'mind', choose from: "
                f"{', '.join(able)}."
            )
        return value

    @model_validator(mode="after")
    def _a_whole_night(self) -> Self:
        if self.mind == "routine" and (self.wakes is None) != (self.sleeps is None):
            raise ValueError("A routine needs both 'wakes' and 'sleeps'. Add the other.")
        return self

    def starts_in_bed(self, tick: int) -> bool:
        return not self.starts_at and self.is_usually_in_bed(tick)

    def is_usually_in_bed(self, tick: int) -> bool:
        if self.wakes is None or self.sleeps is None:
            return False
        return not Hours(opens=self.wakes, closes=self.sleeps).contains(tick)


@dataclass(frozen=True)
class Sources:
    """The names of the files that a scenario was read from. They are no part of what it says."""

    names: tuple[str, ...] = field(default=(), compare=False)


class Scenario(Section):
    name: Prose
    start: Start
    duration: Span = DAY
    seed: Seed = 0
    language: Name = ENGLISH  # of speech, plans and answers
    world: WorldSpec
    residents: Annotated[tuple[Persona, ...], Field(min_length=1, max_length=MAX_RESIDENTS)]
    objects: Annotated[dict[str, ObjectSpec], Field(max_length=2000)] = {}
    documents: Annotated[
        dict[Name, Annotated[Prose, Field(min_length=1)]], Field(max_length=500)
    ] = {}
    recipes: Annotated[dict[Name, Recipe], Field(max_length=200)] = {}
    events: tuple[ScriptedEvent, ...] = ()
    track: dict[Name, Tracked] = {}
    retrieval: RetrievalSettings = RetrievalSettings()
    mind: MindSettings = MindSettings()
    prompts: dict[str, str] = {}  # a file's path as written, and its text once loaded
    models: dict[str, Sentence] = {}  # by purpose. Only names: the user alone chooses a server
    _sources: Sources = PrivateAttr(Sources())

    @field_validator("prompts", "models", mode="before")
    @classmethod
    def _without_empty_keys(cls, written: Any) -> Any:
        is_mapping = isinstance(written, dict)
        return {key: it for key, it in written.items() if it is not None} if is_mapping else written

    @field_validator("models")
    @classmethod
    def _with_current_purposes(cls, models: dict[str, str]) -> dict[str, str]:
        return with_current_purposes(models)

    @field_validator("language")
    @classmethod
    def _english_in_one_spelling(cls, language: str) -> str:
        return ENGLISH if fold(language) in ("english", "en", "en-gb", "en-us") else language

    def read_from(self, files: Iterable[Path]) -> Self:
        copy = self.model_copy()
        names = (name for it in files for name in (it.name, it.resolve().name))
        copy._sources = Sources(tuple(sorted(set(names))))
        return copy

    @property
    def sources(self) -> tuple[str, ...]:
        return self._sources.names

    @cached_property
    def calendar(self) -> Calendar:
        return Calendar(self.start.date())

    @property
    def thinkers(self) -> tuple[Persona, ...]:
        """The residents who remember and talk."""
        return tuple(persona for persona in self.residents if persona.mind != "routine")

    @property
    def extras(self) -> frozenset[str]:
        """The names of the rest."""
        return frozenset(persona.name for persona in self.residents if persona.mind == "routine")

    @property
    def facts(self) -> dict[str, Tracked]:
        return {name: it for name, it in self.track.items() if it.fact}

    @property
    def opinions(self) -> dict[str, Tracked]:
        return {name: it for name, it in self.track.items() if it.opinion}

    @property
    def first_tick(self) -> int:
        return self.calendar.tick_of(self.start)

    @property
    def last_tick(self) -> int:
        return self.first_tick + self.duration

    def namesake_of(self, visitor: str) -> str | None:
        """A resident who would be taken for this visitor. Those who talk go by first names."""
        for persona in self.residents:
            parts = None if persona.mind == "routine" else 1
            if fold(persona.name).split()[:parts] == fold(visitor).split()[:parts]:
                return persona.name
        return None

    def first_sign_of(self, event: ScriptedEvent) -> int:
        """Its tick or, for a meeting, that of its announcement."""
        if not event.meeting:
            return self.tick_of(event.at)
        return self.tick_of(event.announced) if event.announced else self.first_tick

    def tick_of(self, moment: str) -> int:
        return parse_moment(moment, self.calendar, self.first_tick)
