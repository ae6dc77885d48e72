"""The questions that a study puts to a model. Each takes one word, and its odds are the answer."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path

from sim.errors import ModelUnavailable
from sim.minds.prompts import Prompts
from sim.models.gateway import Gateway
from sim.models.shapes import Odds
from sim.record.calls import Attempt
from sim.study.wording import closeness

OnCall = Callable[[str, Attempt], None]

ODDS_OF_YES = Odds(("yes", "no"))
FAILURES_IN_A_ROW = 8
SURE = 0.001  # a server that gives no odds is taken to be this far from certain
WORDING_WEIGHT = 3.0


def log_odds(probability: float) -> float:
    bounded = min(max(probability, SURE), 1 - SURE)
    return math.log(bounded / (1 - bounded))


class Undecided(Exception):
    """The judge gave no usable reply to one question."""


class Judge:
    def __init__(self, gateway: Gateway, on_call: OnCall | None = None) -> None:
        self.model = gateway.model
        self._gateway = gateway
        self._on_call = on_call
        self._prompts = Prompts([Path(__file__).parent / "prompts"], {})
        self._failures = 0

    async def support(self, evidence: Sequence[str], claim: str) -> float:
        """From 0 to 1: the model's odds that the evidence bears a claim out, moved up or down by
        how closely the claim keeps to its words."""
        yes = await self._weigh("support", ODDS_OF_YES, evidence=evidence, claim=claim)
        wording = WORDING_WEIGHT * (closeness(claim, " ".join(evidence)) - 0.5)
        return 1 / (1 + math.exp(-log_odds(yes) - wording))

    async def conflict(self, evidence: str, claim: str) -> float:
        return await self._weigh("conflict", ODDS_OF_YES, evidence=evidence, claim=claim)

    async def factual(self, sentence: str) -> float:
        return await self._weigh("factual", Odds(("fact", "opinion")), sentence=sentence)

    async def is_name(self, name: str, sentence: str) -> bool:
        odds = Odds(("other", "person", "place"))
        return await self._weigh("name", odds, name=name, sentence=sentence) < 0.5

    async def answerable(self, memories: Sequence[str], question: str) -> float:
        return await self._weigh("answerable", ODDS_OF_YES, memories=memories, question=question)

    async def _weigh(self, prompt: str, odds: Odds, **values: object) -> float:
        """The probability of the first option."""

        def note(attempt: Attempt) -> None:
            if self._on_call:
                self._on_call(prompt, attempt)

        weights = await self._gateway.weigh(
            self._prompts.render(prompt, values), odds, note, prompt
        )
        if weights is None:
            self._failures += 1
            if self._failures >= FAILURES_IN_A_ROW:
                raise ModelUnavailable(
                    f"{self.model} does not answer one-word questions with one word. "
                    "Choose another with --model."
                )
            raise Undecided
        self._failures = 0
        return weights[odds.options[0]]
