"""What calls cost. A price that is not known is never taken as zero."""

from collections.abc import Mapping
from functools import cache

from sim.record.calls import Bill, Price, Usage

MILLION = 1_000_000

# By model: the user's own price, or the provider whose list holds, or "" if none is known to.
# A model that is left out goes by its name alone.
Prices = Mapping[str, Price | str]


def dollars(model: str, embedded: bool, usage: Usage, prices: Prices) -> float | None:
    if isinstance(price := prices.get(model), Price):
        paid = usage.prompt_tokens * price.prompt + usage.completion_tokens * price.completion
        return paid / MILLION
    return 0.0 if embedded else None if price == "" else _from_the_table(model, price, usage)


@cache
def provider_at(url: str) -> str:
    """Who sells the models at an address. On the user's own server, a hosted name means nothing."""
    from genai_prices.data_snapshot import get_snapshot

    try:
        return get_snapshot().find_provider(None, None, url).id
    except LookupError:
        return ""


def total_dollars(bill: Bill, prices: Prices) -> float | None:
    parts = [dollars(model, embedded, it, prices) for (_, model, embedded), it in bill.items()]
    return None if None in parts else round(sum(filter(None, parts)), 6)


def money(amount: float) -> str:
    return f"${amount:,.2f}" if amount >= 0.1 or not amount else f"${amount:.4f}"


def _from_the_table(model: str, provider: str | None, usage: Usage) -> float | None:
    import genai_prices  # slow to load, and not needed for the embedded model

    # Some prices rise with the length of a prompt, so one call of average length is priced.
    calls = max(1, usage.calls)
    average = genai_prices.Usage(
        input_tokens=-(-usage.prompt_tokens // calls),
        cache_read_tokens=min(usage.cached_tokens, usage.prompt_tokens) // calls,
        output_tokens=-(-usage.completion_tokens // calls),
    )
    try:
        priced = genai_prices.calc_price(average, model, provider_id=provider)
    except (LookupError, ValueError):
        return None
    # The table also lists models for which it has no price.
    return calls * float(priced.total_price) if priced.model_price.input_mtok else None
