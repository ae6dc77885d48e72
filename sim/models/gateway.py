"""The one way to a language model: ask a question, get a checked answer or none."""

import asyncio
import heapq
import itertools
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Generic, TypeVar

from sim.models.endpoint import Completion, Endpoint, PromptTooLong
from sim.models.shapes import Odds, Shape, Unusable, extract_json
from sim.record.calls import Attempt, Message

T = TypeVar("T")

OnAttempt = Callable[[int, Attempt], None]

ATTEMPTS = 2
ROOM_TO_REASON = 600  # tokens


@dataclass(frozen=True)
class Question(Generic[T]):
    messages: tuple[Message, ...]
    shape: Shape[T]
    max_tokens: int
    temperature: float
    # Raises Unusable. It runs whenever the reply arrives, so it must read nothing that changes.
    check: Callable[[T], None] | None = None
    # An easier prompt for the second attempt. By default, the first again with the error.
    second_try: tuple[Message, ...] | None = None

    def read(self, reply: Completion) -> T:
        answer = self.shape.parse(extract_json(reply.text))
        if self.check:
            self.check(answer)
        return answer


class Gateway:
    def __init__(self, endpoint: Endpoint, model: str, concurrency: int) -> None:
        self.model = model
        self._endpoint = endpoint
        self._queue = _UrgentFirst(concurrency)
        self._room_for_a_word = 1

    async def ask(
        self,
        question: Question[T],
        *,
        seed: int,
        due: int = 0,
        on_attempt: OnAttempt | None = None,
    ) -> T | None:
        """None if no attempt was usable. Questions with an earlier `due` go first."""
        messages = question.messages
        async with self._queue.turn(due):
            for number in range(1, ATTEMPTS + 1):
                send = self._endpoint.complete(
                    self.model,
                    messages,
                    question.shape.schema(),
                    max_tokens=question.max_tokens,
                    temperature=question.temperature,
                    seed=seed + number,
                )
                answer, attempt = await _attempt(messages, send, question.read)
                if on_attempt:
                    on_attempt(number, attempt)
                if attempt.error is None:
                    return answer
                messages = question.second_try or _with_correction(question.messages, attempt.error)
        return None

    async def weigh(
        self, messages: tuple[Message, ...], odds: Odds, on_attempt: OnAttempt | None = None
    ) -> dict[str, float] | None:
        """The probability of each one-word answer, for the price of one token of reply."""
        async with self._queue.turn(0):
            for number in range(1, ATTEMPTS + 1):
                # A model that reasons first needs room, and is given it from then on.
                room = self._room_for_a_word if number == 1 else ROOM_TO_REASON
                send = self._endpoint.complete(
                    self.model, messages, None, max_tokens=room, temperature=0, seed=number
                )
                answer, attempt = await _attempt(
                    messages, send, lambda reply: odds.weigh(reply.text, reply.first_token)
                )
                if on_attempt:
                    on_attempt(number, attempt)
                if attempt.error is None:
                    self._room_for_a_word = room
                    return answer
                messages = _with_correction(messages, attempt.error)
        return None


async def _attempt(
    messages: tuple[Message, ...], send: Awaitable[Completion], read: Callable[[Completion], T]
) -> tuple[T | None, Attempt]:
    began = time.monotonic()
    answer, error, completion = None, None, Completion("", 0, 0, 0, estimated=False)
    try:
        completion = await send
        answer = read(completion)
    except PromptTooLong:
        error = "the prompt is too long for the model"
    except Unusable as problem:
        error = str(problem)
    return answer, Attempt(
        messages=messages,
        reply=completion.text,
        error=error,
        prompt_tokens=completion.prompt_tokens,
        completion_tokens=completion.completion_tokens,
        cached_tokens=completion.cached_tokens,
        estimated=completion.estimated,
        seconds=round(time.monotonic() - began, 3),
    )


def _with_correction(messages: tuple[Message, ...], error: str) -> tuple[Message, ...]:
    # The bad reply itself is left out: a small model that sees it says it again.
    corrected = f"{messages[-1].content}\n(Your last reply was rejected: {error}.)"
    return *messages[:-1], Message(role="user", content=corrected)


class _UrgentFirst:
    """A semaphore that admits the waiter with the lowest number."""

    def __init__(self, places: int) -> None:
        self._free = places
        self._waiting: list[tuple[int, int, asyncio.Future[None]]] = []
        self._arrivals = itertools.count()

    @asynccontextmanager
    async def turn(self, urgency: int) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()
        admitted = loop.create_future()
        heapq.heappush(self._waiting, (urgency, next(self._arrivals), admitted))
        loop.call_soon(self._admit)  # after the others asked on this tick have queued too
        try:
            await admitted
            yield
        finally:
            if not admitted.cancelled():
                self._free += 1
                # A moment's grace, for an urgent question that follows from this answer.
                loop.call_later(0.001, self._admit)

    def _admit(self) -> None:
        while self._free and self._waiting:
            admitted = heapq.heappop(self._waiting)[2]
            if not admitted.cancelled():
                self._free -= 1
                admitted.set_result(None)
