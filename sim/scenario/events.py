"""The `events` and `track` sections of a scenario."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from sim.scenario.fields import Name, Names, Options, Section, Sentence, Span, Words
from sim.world.clock import HOUR, MINUTE

UNNAMED_SOURCE = "a public announcement"
MEETING_LASTS = 30 * MINUTE
# By the key that says what kind an event is: the keys that it needs, and those that it may have.
KINDS = {
    "state": (("object",), ("noticeable",)),
    "inner_voice": (("resident",), ()),
    "say": (("resident",), ()),
    "apart": (("resident",), ()),
    "broadcast": ((), ("from", "to")),
    "meeting": (("place",), ("for", "chair", "vote", "announced", "held")),
}


class ScriptedEvent(Section):
    at: str
    object: str | None = None
    state: Sentence | None = None
    noticeable: bool | None = None
    resident: str | None = None
    inner_voice: Sentence | None = None
    say: Sentence | None = None
    apart: bool | None = None
    broadcast: Sentence | None = None
    source: Name | None = Field(None, alias="from")
    to: Names = ()  # a place, or residents; by default, everyone
    meeting: Sentence | None = None
    place: str | None = None
    lasts: Annotated[Span, Field(ge=2 * MINUTE)] | None = Field(None, alias="for")
    chair: str | None = None
    vote: Options = ()
    announced: str | None = None  # by default, as the run starts
    held: bool | None = None

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        given = set(self.model_dump(exclude_defaults=True, by_alias=True)) - {"at"}
        if len(kinds := [it for it in KINDS if it in given]) != 1:
            raise ValueError(
                "An event needs just one of these: 'object' and 'state'; 'resident' and one of "
                "'inner_voice', 'say' and 'apart'; 'broadcast'; or 'meeting' and 'place'."
            )
        needed, allowed = KINDS[kinds[0]]
        if missing := [it for it in needed if it not in given]:
            raise ValueError(f"An event with '{kinds[0]}' needs '{missing[0]}' too. Add it.")
        if stray := sorted(given - {*kinds, *needed, *allowed, "noticeable"}):
            raise ValueError(f"An event with '{kinds[0]}' has no '{stray[0]}'. Remove it.")
        return self


class Gathering(Section):
    place: str
    start: str = Field(alias="from")
    end: str = Field(alias="to")


class Tracked(Section):
    fact: Words = ""
    question: Sentence | None = None
    gathering: Gathering | None = None
    opinion: Words = ""
    every: Annotated[Span, Field(ge=5 * MINUTE)] = HOUR

    @model_validator(mode="after")
    def _a_fact_or_an_opinion(self) -> Self:
        if bool(self.fact) == bool(self.opinion):
            raise ValueError("Give either a 'fact' to follow, or an 'opinion' to put to everyone.")
        if self.opinion and (self.question or self.gathering):
            raise ValueError("An opinion has no 'question' or 'gathering'. Remove it.")
        if self.fact and self.every != HOUR:
            raise ValueError("Only an opinion is asked for 'every' so often. Remove that.")
        return self
