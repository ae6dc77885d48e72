"""Hold a run within its limits. Before each call, the most that it could use is set aside."""

import asyncio
import logging
import math
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from sim.errors import BadInput, Stopped
from sim.models.completion import Completion, tokens_in
from sim.models.prices import Prices, dollars, money
from sim.record.calls import Bill, Message, Price, Usage

MARGIN = 1.25  # on the estimate of a prompt's length
TOKENS_A_MESSAGE = 8  # for its role and markers

Payee = tuple[str, bool]  # a model, and whether it is embedded

log = logging.getLogger("townsfolk")


@dataclass(frozen=True)
class Limits:
    tokens: int | None = None
    dollars: float | None = None
    prices: Mapping[str, Price] = field(default_factory=dict)  # the user's own
    providers: Mapping[str, str] = field(default_factory=dict)

    @property
    def all_prices(self) -> Prices:
        """To keep a limit, a model on a server that the table lacks is priced by its name."""
        known = {model: it for model, it in self.providers.items() if it or self.dollars is None}
        return {**known, **self.prices}

    def check_prices(self, payees: Iterable[Payee]) -> None:
        for model, embedded in dict.fromkeys(payees) if self.dollars is not None else ():
            if dollars(model, embedded, Usage(1, 1, 1), self.all_prices) is None:
                raise BadInput(
                    f"--max-cost needs the price of '{model}', which is not in the table. "
                    f"Give it in dollars for a million tokens: --price {model}=IN,OUT."
                )
            if model in self.providers and model not in self.all_prices:
                log.warning("'%s' is taken to cost what its makers ask. See --price.", model)


class OverBudget(Stopped):
    pass


class Budget:
    def __init__(self, limits: Limits | None = None, spent: Bill | None = None) -> None:
        self._limits = limits or Limits()
        self._spent: dict[Payee, Usage] = defaultdict(Usage)
        for (_, model, embedded), usage in (spent or {}).items():
            self._spent[model, embedded] += usage
        self._held: list[tuple[Payee, Usage]] = []
        self._settled = asyncio.Event()
        self._excess: dict[Payee, int] = {}  # the most that its count has passed our estimate by
        self._longest: Counter[Payee] = Counter()  # of its replies that passed their cap
        self._refusal = ""

    @asynccontextmanager
    async def allowing(
        self, payee: Payee, messages: Sequence[Message], room: Callable[[], int]
    ) -> AsyncIterator[Callable[[Completion], None]]:
        """Gives a function to charge the reply with. Raises OverBudget only once no call is in
        flight, so that stopping throws away nothing that was paid for."""
        estimate = math.ceil(MARGIN * tokens_in(messages)) + TOKENS_A_MESSAGE * len(messages)

        def most() -> tuple[Payee, Usage]:
            prompt = estimate + math.ceil(MARGIN * self._excess.get(payee, 0))
            return payee, Usage(1, prompt, max(room(), math.ceil(MARGIN * self._longest[payee])))

        def charge(reply: Completion) -> None:
            counts = (reply.prompt_tokens, reply.completion_tokens, reply.cached_tokens)
            self._spent[payee] += Usage(1, *counts)
            self._excess[payee] = max(self._excess.get(payee, 0), reply.prompt_tokens - estimate)
            if reply.completion_tokens > room():
                self._longest[payee] = max(self._longest[payee], reply.completion_tokens)

        limited = self._limits.tokens is not None or self._limits.dollars is not None
        while limited and (
            (refusal := self._refusal or self._limit_passed([*self._held, most()]))
            or (self._held and payee not in self._excess)  # first, see how this server counts
        ):
            if not self._held:
                self._refusal = refusal
                raise OverBudget(refusal)
            self._settled.clear()
            await self._settled.wait()
        self._held.append(held := most())
        try:
            yield charge
        finally:
            self._held.remove(held)
            self._settled.set()

    def _limit_passed(self, more: list[tuple[Payee, Usage]]) -> str:
        limits, spent = self._limits, list(self._spent.items())
        if limits.tokens is not None and _tokens(spent + more) > limits.tokens:
            return (
                f"The run has used {_tokens(spent):,} tokens, and the next call could pass "
                f"--max-tokens {limits.tokens:,}."
            )
        if limits.dollars is not None and self._dollars(spent + more) > limits.dollars:
            return (
                f"The run has cost {money(self._dollars(spent))}, and the next call could pass "
                f"--max-cost {limits.dollars:g}."
            )
        return ""

    def _dollars(self, used: Iterable[tuple[Payee, Usage]]) -> float:
        parts = (dollars(*payee, usage, self._limits.all_prices) for payee, usage in used)
        return sum(math.inf if part is None else part for part in parts)


def _tokens(used: Iterable[tuple[Payee, Usage]]) -> int:
    return sum(usage.tokens for _, usage in used)
