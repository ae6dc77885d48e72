"""The one way to a language model: ask a question, get a checked answer or none."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar, cast

from sim.models.budget import Budget
from sim.models.completion import Completion
from sim.models.endpoint import Declined, Endpoint, NeedsMoreRoom
from sim.models.queue import UrgentFirst
from sim.models.shapes import Odds, Shape, Unusable, extract_json
from sim.record.calls import Attempt, Likely, Message

T = TypeVar("T")

OnAttempt = Callable[[Attempt], None]

ATTEMPTS = 2
ROOM_FOR_A_WORD = 8  # tokens, once a first token was no answer
CUT_OFF = "it was cut off; keep it short"


@dataclass(frozen=True)
class Question(Generic[T]):
    messages: tuple[Message, ...]
    shape: Shape[T] | Odds
    max_tokens: int
    temperature: float
    # Raises Unusable. It runs whenever the reply arrives, so it must read nothing that changes.
    check: Callable[[T], None] | None = None
    purpose: str = ""  # the name of its prompt

    def read(self, reply: str, likely: Likely = ()) -> T:
        answer = self._parse(reply, likely)
        if self.check:
            self.check(answer)
        return answer

    def is_understood_in(self, attempt: Attempt) -> bool:
        """It has the right shape, even if the check turns it down, as it does a repeated line."""
        try:
            self._parse(attempt.reply, attempt.likely)
        except Unusable:
            return False
        return True

    def room_after(self, errors: Sequence[str]) -> int:
        if errors and isinstance(self.shape, Odds):
            return ROOM_FOR_A_WORD
        return self.max_tokens * (2 if CUT_OFF in errors else 1)

    def _parse(self, reply: str, likely: Likely) -> T:
        if isinstance(self.shape, Odds):
            return cast(T, self.shape.weigh(reply, likely))
        return self.shape.parse(extract_json(reply))


class Gateway:
    def __init__(self, endpoint: Endpoint, model: str, queue: UrgentFirst, embedded: bool) -> None:
        self.model = model
        self.embedded = embedded
        self.endpoint = endpoint
        self._queue = queue

    async def ask(
        self,
        question: Question[T],
        *,
        seed: int,
        due: int = 0,
        on_attempt: OnAttempt | None = None,
        failed: Sequence[Attempt] = (),
        budget: Budget | None = None,
    ) -> T | None:
        """None if no attempt was usable. Questions with an earlier `due` go first.

        `failed` are the attempts made before the run was stopped, which are not made again.
        """
        errors = [attempt.error or "" for attempt in failed]
        quirks = self.endpoint.quirks[self.model]
        async with self._queue.turn(due):
            while len(errors) < ATTEMPTS:
                messages, had_room = question.messages, quirks.reasons
                if errors:
                    messages = _with_correction(messages, errors[-1])
                answer, attempt, reply = await self._attempt(
                    messages,
                    lambda reply: question.read(reply.text, reply.first_token),
                    budget or Budget(),
                    None if isinstance(question.shape, Odds) else question.shape.schema(),
                    max_tokens=question.room_after(errors),
                    temperature=question.temperature,
                    seed=seed + len(errors) + 1,
                    purpose=question.purpose,
                )
                was_cramped = reply.cut_off or isinstance(question.shape, Odds)
                if attempt.error and was_cramped and reply.reasoned and not had_room:
                    # The fault was ours, so it does not count as one of the model's attempts.
                    quirks.reasons = True
                    attempt = attempt.model_copy(update={"set_aside": True})
                quirks.reasons |= reply.thought
                if on_attempt:
                    on_attempt(attempt)
                if attempt.error is None:
                    return answer
                if not attempt.set_aside:
                    errors.append(attempt.error)
        return None

    async def weigh(
        self,
        messages: tuple[Message, ...],
        odds: Odds,
        on_attempt: OnAttempt | None = None,
        purpose: str = "",
    ) -> dict[str, float] | None:
        """The probability of each word, for the price of one token of reply."""
        question = Question[dict[str, float]](messages, odds, 1, 0, purpose=purpose)
        return await self.ask(question, seed=0, on_attempt=on_attempt)

    async def _attempt(
        self,
        messages: tuple[Message, ...],
        read: Callable[[Completion], T],
        budget: Budget,
        schema: dict[str, Any] | None,
        **options: Any,
    ) -> tuple[T | None, Attempt, Completion]:
        answer, error, reply = None, None, Completion("")
        room = partial(self.endpoint.quirks[self.model].room, options["max_tokens"])
        while True:
            async with budget.allowing((self.model, self.embedded), messages, room) as charge:
                began = time.monotonic()
                try:
                    reply = await self.endpoint.complete(self.model, messages, schema, **options)
                    charge(reply)
                    answer = read(reply)
                except NeedsMoreRoom:
                    continue
                except Declined as problem:
                    error = str(problem)
                except Unusable as problem:
                    error = (schema and _plainer_cause(reply)) or str(problem)
            break
        attempt = Attempt(
            messages=messages,
            reply=reply.text,
            error=error,
            prompt_tokens=reply.prompt_tokens,
            completion_tokens=reply.completion_tokens,
            cached_tokens=reply.cached_tokens,
            estimated=reply.estimated,
            seconds=round(time.monotonic() - began, 3),
            model=self.model,
            embedded=self.embedded,
            likely=() if schema else reply.first_token,
        )
        return answer, attempt, reply


def _plainer_cause(reply: Completion) -> str | None:
    if reply.refused:
        return "it was a refusal"
    return CUT_OFF if reply.cut_off else None if reply.text else "it was empty"


def _with_correction(messages: tuple[Message, ...], error: str) -> tuple[Message, ...]:
    # The bad reply itself is left out: a small model that sees it says it again.
    corrected = f"{messages[-1].content}\n(Your last reply was rejected: {error}.)"
    return *messages[:-1], Message(role="user", content=corrected)
