"""How a program names its language model and its embedder."""

from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import KW_ONLY, dataclass, replace

from numpy.typing import ArrayLike

from sim.errors import BadInput
from sim.models.budget import Limits
from sim.models.choice import LOCAL, OWN_EMBEDDER, ModelChoice
from sim.models.connect import Models, connect, providers_of
from sim.models.embedders import OwnEmbedder
from sim.record.calls import Bill, Price


@dataclass(frozen=True)
class Model:
    """The command line's model flags. `price` is dollars for a million tokens, in and out."""

    name: str = LOCAL
    base_url: str | Sequence[str] | None = None
    _: KW_ONLY
    concurrency: int | None = None
    timeout: float | None = None
    retry_for: float | None = None
    price: tuple[float, float] | None = None

    def __post_init__(self) -> None:
        least = {"concurrency": 1, "timeout": 0.01, "retry_for": 0}
        for key, bound in least.items():
            if (value := getattr(self, key)) is not None and not value >= bound:
                raise BadInput(f"{key}: give a number from {bound} up, and not {value}.")
        if self.price and not all(0 <= it < float("inf") for it in self.price):
            raise BadInput("price: give two amounts of dollars, such as (0.15, 0.60).")


@dataclass(frozen=True)
class Embedder:
    """Your own: `embed` takes a list of texts, and gives a vector for each. A run keeps `name`."""

    name: str
    embed: Callable[[list[str]], ArrayLike]


def choice_of(model: Model | str, embedder: Embedder | str) -> ModelChoice:
    model = Model(model) if isinstance(model, str) else model
    named = embedder if isinstance(embedder, str) else f"{OWN_EMBEDDER}{embedder.name}"
    return ModelChoice(
        model.name, model.base_url, model.concurrency, named, model.timeout, model.retry_for
    )


def connected(choice: ModelChoice, embedder: Embedder | str) -> AbstractAsyncContextManager[Models]:
    if isinstance(embedder, str):
        return connect(choice)
    return connect(replace(choice, embedder=LOCAL), OwnEmbedder(choice.embedder, embedder.embed))


def limits_of(
    model: Model | str,
    choice: ModelChoice,
    max_tokens: int | None,
    max_cost: float | None,
    spent: Bill | None = None,
) -> Limits:
    for key, limit in (("max_tokens", max_tokens), ("max_cost", max_cost)):
        if limit is not None and not limit >= 0:
            raise BadInput(f"{key}: give a number from 0 up, and not {limit}.")
    payees = choice.payees(spent)
    price = None if isinstance(model, str) else model.price
    prices = {payees[0][0]: Price(prompt=price[0], completion=price[1])} if price else {}
    limits = Limits(max_tokens, max_cost, prices, providers_of(choice))
    limits.check_prices(payees)
    return limits
