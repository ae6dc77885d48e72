"""The record of one request to a model."""

from typing import Literal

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


class Call(Data):
    id: int
    tick: int
    resident: str
    purpose: str
    scores: tuple[Score, ...] = ()
