"""The record of one request to a model."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from sim.base import Data


class Message(Data):
    role: Literal["system", "user", "assistant"]
    content: str


class Score(Data):
    """Why a memory was retrieved. Each part is scaled from 0 to 1."""

    memory: int
    recency: float
    importance: float
    relevance: float


Likely = tuple[tuple[str, float], ...]  # the likeliest first tokens, each with its probability


class Attempt(Data):
    """One request and its reply. A call has a second attempt if the first was unusable."""

    messages: tuple[Message, ...]
    reply: str
    error: str | None  # why the reply was unusable
    prompt_tokens: int
    completion_tokens: int
    cached_tokens: int
    estimated: bool  # the server did not report usage
    seconds: float
    model: str
    embedded: bool  # so it cost nothing
    likely: Likely = ()  # for a one-word question, where the server gives odds
    set_aside: bool = False  # paid for, but asked again


class Call(Data):
    id: int
    tick: int
    resident: str
    purpose: str
    scores: tuple[Score, ...] = ()


@dataclass(frozen=True)
class Usage:
    calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cached_tokens: int = 0
    estimated: bool = False

    @property
    def tokens(self) -> int:
        return self.prompt_tokens + self.completion_tokens

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.calls + other.calls,
            self.prompt_tokens + other.prompt_tokens,
            self.completion_tokens + other.completion_tokens,
            self.cached_tokens + other.cached_tokens,
            self.estimated or other.estimated,
        )


Bill = dict[tuple[str, str, bool], Usage]  # by purpose, model, and whether that was embedded


class Price(Data):
    """Dollars for a million tokens."""

    prompt: Annotated[float, Field(ge=0, allow_inf_nan=False)]
    completion: Annotated[float, Field(ge=0, allow_inf_nan=False)]


PRICES = TypeAdapter(dict[str, Price | str])  # by model; or else the provider whose list holds
