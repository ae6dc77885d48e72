"""A sweep's limits are for all of its runs together, so each run is lent a part of them."""

import math
from collections.abc import Sequence
from dataclasses import replace

from sim.models.budget import Limits
from sim.models.prices import total_dollars
from sim.sweep.folder import Trial


class Allowance:
    def __init__(self, limits: Limits, trials: Sequence[Trial]) -> None:
        self._limits, self._trials = limits, trials
        self._lent: dict[Trial, Limits] = {}

    def lend(self, trial: Trial, among: int) -> Limits:
        """What it has used already, and an even part of what is neither used nor lent."""
        whole, tokens, dollars = self._limits, None, None
        if whole.tokens is not None:
            free = whole.tokens - sum(map(self._tokens, self._trials))
            tokens = self._tokens(trial) + max(0, free) // among
        if whole.dollars is not None:
            left = whole.dollars - math.fsum(map(self._dollars, self._trials))
            dollars = self._dollars(trial) + max(0, left) / among
        self._lent[trial] = replace(whole, tokens=tokens, dollars=dollars)
        return self._lent[trial]

    def take_back(self, trial: Trial) -> None:
        del self._lent[trial]

    def refusal(self) -> str:
        flags = {"--max-tokens": self._limits.tokens, "--max-cost": self._limits.dollars}
        given = " or ".join(f"{flag} {it}" for flag, it in flags.items() if it is not None)
        used = sum(map(self._tokens, self._trials))
        return f"The sweep has used {used:,} tokens, and the next call could pass {given}."

    def _tokens(self, trial: Trial) -> int:
        if trial in self._lent:
            return self._lent[trial].tokens or 0
        return sum(usage.tokens for usage in trial.bill.values())

    def _dollars(self, trial: Trial) -> float:
        if trial in self._lent:
            return self._lent[trial].dollars or 0
        return total_dollars(trial.bill, self._limits.all_prices) or 0
