"""The questions that a study puts to a model. Each is small, and most take one word."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from sim.errors import ModelUnavailable
from sim.minds.prompts import Prompts
from sim.models.budget import Budget
from sim.models.gateway import Gateway, Question
from sim.models.shapes import Odds, Shape
from sim.record.calls import Attempt

T = TypeVar("T")
OnCall = Callable[[str, Attempt], None]

FAILURES_IN_A_ROW = 8


class Undecided(Exception):
    """The judge gave no usable reply to one question."""


class Judge:
    def __init__(
        self, gateway: Gateway, on_call: OnCall | None = None, budget: Budget | None = None
    ) -> None:
        self.model = gateway.model
        self._gateway = gateway
        self._on_call = on_call
        self._budget = budget
        self._prompts = Prompts([Path(__file__).parent / "prompts"], {})
        self._failures = 0

    async def support(self, evidence: Sequence[str], claim: str) -> float:
        """From 0 to 1: the odds that the evidence bears a claim out."""
        return (await self.odds("support", ("yes", "no"), evidence=evidence, claim=claim))["yes"]

    async def word(self, prompt: str, options: Sequence[str], **values: object) -> str:
        odds = await self.odds(prompt, options, **values)
        return max(odds, key=odds.__getitem__)

    async def odds(
        self, prompt: str, options: Sequence[str], /, after: object = None, **values: object
    ) -> dict[str, float]:
        """A question may come `after` another, whose prompt it continues."""
        names = (str(after), prompt) if after else (prompt,)
        messages = tuple(it for name in names for it in self._prompts.render(name, values))
        question = Question[dict[str, float]](messages, Odds(options), 1, 0, purpose=prompt)
        return await self._ask(question)

    async def fill(self, prompt: str, shape: Shape[T], room: int = 80, **values: object) -> T:
        messages = self._prompts.render(prompt, values)
        return await self._ask(Question(messages, shape, room, 0, purpose=prompt))

    async def put(self, question: Question[T], seed: int = 0) -> T | None:
        """Any question, such as a mind's, on the study's account."""

        def note(attempt: Attempt) -> None:
            if self._on_call:
                self._on_call(question.purpose, attempt)

        return await self._gateway.ask(question, seed=seed, on_attempt=note, budget=self._budget)

    async def _ask(self, question: Question[T]) -> T:
        if (answer := await self.put(question)) is None:
            self._failures += 1
            if self._failures >= FAILURES_IN_A_ROW:
                raise ModelUnavailable(
                    f"{self.model} does not answer in one word, or in the form that is asked for. "
                    "Choose another with --model."
                )
            raise Undecided
        self._failures = 0
        return answer
