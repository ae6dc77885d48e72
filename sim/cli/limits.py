"""The options that limit what a run spends, and that say what its models cost."""

import math
from typing import TYPE_CHECKING, Annotated

import typer

from sim.errors import BadInput
from sim.text import suggest

if TYPE_CHECKING:
    from sim.models.budget import Limits
    from sim.models.choice import ModelChoice
    from sim.record.calls import Bill, Price

MaxTokens = Annotated[
    int | None,
    typer.Option(
        min=0, metavar="N", help="Stop before the whole run passes this.", rich_help_panel="Limits"
    ),
]
MaxCost = Annotated[
    str | None,
    typer.Option(
        metavar="DOLLARS", help="Stop before the whole run passes this.", rich_help_panel="Limits"
    ),
]
PriceList = Annotated[
    list[str] | None,
    typer.Option(
        "--price",
        metavar="[MODEL=]IN,OUT",
        help="Dollars for a million tokens, such as 0.15,0.60. By default, from a table.",
        rich_help_panel="Limits",
    ),
]


def limits_for(
    choice: "ModelChoice",
    max_tokens: int | None,
    max_cost: str | None,
    price: list[str] | None,
    spent: "Bill | None" = None,
) -> "Limits":
    from sim.models.budget import Limits
    from sim.models.connect import providers_of

    payees = choice.payees(spent)
    dollars = None if max_cost is None else _dollars(max_cost)
    if max_cost is not None and dollars is None:
        raise BadInput(f"--max-cost: write '{max_cost}' as a number of dollars, such as 2.50.")
    prices = prices_from(price, [model for model, _ in payees])
    limits = Limits(max_tokens, dollars, prices, providers_of(choice))
    limits.check_prices(payees)
    return limits


def prices_from(written: list[str] | None, models: list[str]) -> "dict[str, Price]":
    """A price with no name is that of the first model."""
    from sim.record.calls import Price

    prices = {}
    for text in written or ():
        model, _, amounts = text.rpartition("=")
        match [_dollars(part) for part in amounts.split(",")]:
            case [float(prompt), float(completion)]:
                prices[model or models[0]] = Price(prompt=prompt, completion=completion)
            case _:
                raise BadInput(
                    f"--price: write '{text}' as two prices with a comma between: 0.15,0.60."
                )
        if model and model not in models:
            raise BadInput(f"--price: '{model}' is not in use. {suggest(model, models)}")
    return prices


def _dollars(written: str) -> float | None:
    try:
        amount = float(written.strip(" $"))
    except ValueError:
        return None
    return amount if 0 <= amount < math.inf else None
