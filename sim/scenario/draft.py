"""The keys that stand for many places or residents. The loader expands them, so no run has them."""

import re
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from sim.scenario.fields import ByName, Name, Names, Prose, Section, Sentence, Sentences, Span
from sim.scenario.schedule import Schedule
from sim.scenario.schema import (
    MAX_PLACES,
    MAX_RESIDENTS,
    Minded,
    Persona,
    PlaceSpec,
    Scenario,
    Seed,
    WorldSpec,
)
from sim.world.clock import MINUTE, Hours, parse_hours, parse_time

LARGEST_HOUSEHOLD = 12
OLDEST = 120
_TO = r"\s*(?:[-–—]|\bto\b)\s*"


class Between(NamedTuple):
    least: int
    most: int


def _between(least: int, most: int, example: str) -> BeforeValidator:
    def parse(written: Any) -> Between:
        text = "-".join(map(str, written)) if isinstance(written, list) else str(written)
        if match := re.fullmatch(rf"(\d{{1,4}})(?:{_TO}(\d{{1,4}})|(\+))?", text):
            found = Between(int(match[1]), most if match[3] else int(match[2] or match[1]))
            if least <= found.least <= found.most <= most:
                return found
        raise ValueError(
            f"'{text}' is not a number or a range from {least} to {most}. Write it like {example}."
        )

    return BeforeValidator(parse)


def _time_or_range(written: Any) -> Hours:
    text = "-".join(map(str, written)) if isinstance(written, list) else str(written)
    if re.search(_TO, text):
        return parse_hours(text)
    return Hours(opens=parse_time(text), closes=parse_time(text))


def _zero_as_number(written: Any) -> Any:
    return 0 if isinstance(written, str) and re.fullmatch(r"0 ?[a-z]*", written) else written


Ages = Annotated[Between, _between(0, OLDEST, "18-70")]
Sometime = Annotated[Hours, BeforeValidator(_time_or_range)]


class Job(Section):
    at: str | None = None
    share: Annotated[float, Field(gt=0, le=1_000_000)] = 1
    ages: Ages = Between(0, OLDEST)
    activity: Sentence = "working"
    schedule: Schedule = ()

    @classmethod
    def expand(cls, written: Any) -> Any:
        return {"at": written} if isinstance(written, str) else written


class Group(Minded):
    count: Annotated[int, Field(ge=1, le=MAX_RESIDENTS)]
    seed: Seed = 0
    ages: Ages = Between(18, 80)
    household: Annotated[Between, _between(1, LARGEST_HOUSEHOLD, "1-4")] = Between(1, 4)
    home: str | None = None  # by default, a new house for each household
    traits: Names = ()
    about: Prose = ""
    instructions: Prose = ""
    memories: Sentences = ()
    work: Annotated[dict[Name, Job], Field(max_length=100), ByName] = {}
    knows: Annotated[int, Field(ge=0, le=50)] = 3  # besides the places that they go to
    wakes: Sometime | None = None
    sleeps: Sometime | None = None
    stagger: Annotated[Span, BeforeValidator(_zero_as_number)] = 20 * MINUTE

    @classmethod
    def expand(cls, written: Any) -> Any:
        return {"count": written} if isinstance(written, str) else super().expand(written)

    @model_validator(mode="after")
    def _only_extras_have_schedules(self) -> Self:
        if self.mind != "routine" and any(job.schedule for job in self.work.values()):
            raise ValueError("Only a routine mind follows a schedule. Add 'mind: routine'.")
        return self


class DraftPlace(PlaceSpec):
    count: Annotated[int, Field(ge=1, le=MAX_PLACES)] | None = None
    names: Names = ()


class DraftWorld(WorldSpec):
    places: Annotated[  # type: ignore[assignment]
        dict[Name, DraftPlace], Field(min_length=1, max_length=MAX_PLACES), ByName
    ]


class Draft(Scenario):
    world: DraftWorld
    residents: Annotated[tuple[Persona, ...], Field(max_length=MAX_RESIDENTS)] = ()
    population: Annotated[tuple[Group, ...], Field(max_length=100)] = ()
