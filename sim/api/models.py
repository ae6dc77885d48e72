"""How a program names its language model and its embedder, and what they may cost."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import TYPE_CHECKING, Any, TypedDict

from sim.errors import BadArgument
from sim.models.choice import LOCAL, OWN_EMBEDDER, ModelChoice, as_before
from sim.record.calls import Bill, Price
from sim.record.reader import RunReader
from sim.text import suggest

if TYPE_CHECKING:
    from sim.models.budget import Limits

# Dollars for a million tokens, in and out: of the main model, or by name, where "" is the main one.
Prices = tuple[float, float] | Mapping[str, tuple[float, float]]


@dataclass(frozen=True)
class Model:
    """The command line's model flags."""

    name: str = LOCAL
    base_url: str | Sequence[str] | None = None
    _: KW_ONLY
    concurrency: int | None = None
    timeout: float | None = None
    retry_for: float | None = None
    price: Prices | None = None

    def __post_init__(self) -> None:
        _check_at_least(1, concurrency=self.concurrency)
        _check_at_least(0.01, timeout=self.timeout)
        _check_at_least(0, retry_for=self.retry_for)
        _by_model(self.price)


@dataclass(frozen=True)
class Embedder:
    """Your own: `embed` takes a list of texts, and gives a vector for each. A run keeps `name`."""

    name: str
    embed: Callable[[list[str]], Any]


class Using(TypedDict, total=False):
    model: Model | str
    embedder: Embedder | str


def choice_of(
    model: Model | str = "", embedder: Embedder | str = "", run: RunReader | None = None
) -> ModelChoice:
    """What is left empty is local or, to go on with a `run`, its own."""
    it = Model(model) if isinstance(model, str) else model
    choice = ModelChoice(it.name, it.base_url, it.concurrency, "", it.timeout, it.retry_for)
    if isinstance(embedder, str):
        choice = replace(choice, embedder=embedder)
    else:
        choice = replace(choice, embedder=f"{OWN_EMBEDDER}{embedder.name}", embed=embedder.embed)
    if run:
        return as_before(run, choice)
    return replace(choice, model=choice.model or LOCAL, embedder=choice.embedder or LOCAL)


def limits_of(
    model: Model | str,
    choice: ModelChoice,
    max_tokens: int | None = None,
    max_cost: float | None = None,
    spent: Bill | None = None,
) -> "Limits":
    from sim.models.budget import Limits
    from sim.models.connect import providers_of

    _check_at_least(0, max_tokens=max_tokens, max_cost=max_cost)
    payees = choice.payees(spent)
    prices = prices_of(None if isinstance(model, str) else model.price, [it for it, _ in payees])
    limits = Limits(max_tokens, max_cost, prices, providers_of(choice))
    limits.check_prices(payees)
    return limits


def prices_of(given: Prices | None, models: Sequence[str]) -> dict[str, Price]:
    """`models` are those in use, the main one first."""
    for model in (it for it in _by_model(given) if it and it not in models):
        raise BadArgument("price", f"'{model}' is not in use. {suggest(model, models)}")
    return {model or models[0]: it for model, it in _by_model(given).items()}


def _by_model(given: Prices | None) -> dict[str, Price]:
    pairs = given if isinstance(given, Mapping) else {"": given} if given else {}
    if not all(len(it) == 2 and all(0 <= part < math.inf for part in it) for it in pairs.values()):
        raise BadArgument("price", "give two amounts of dollars, such as (0.15, 0.60).")
    return {model: Price(prompt=it[0], completion=it[1]) for model, it in pairs.items()}


def _check_at_least(least: float, **arguments: float | None) -> None:
    for name, value in arguments.items():
        if value is not None and not value >= least:
            raise BadArgument(name, f"give a number from {least} up, and not {value}.")
