"""What calls cost. A price that is not known is never taken as zero."""

from collections.abc import Mapping

from sim.record.calls import Bill, Price, Usage

MILLION = 1_000_000

Prices = Mapping[str, Price]  # the user's own, by model; they override the table


def dollars(model: str, embedded: bool, usage: Usage, prices: Prices) -> float | None:
    if price := prices.get(model):
        paid = usage.prompt_tokens * price.prompt + usage.completion_tokens * price.completion
        return paid / MILLION
    return 0.0 if embedded else _from_the_table(model, usage)


def total_dollars(bill: Bill, prices: Prices) -> float | None:
    parts = [dollars(model, embedded, it, prices) for (_, model, embedded), it in bill.items()]
    return None if None in parts else round(sum(filter(None, parts)), 6)


def money(amount: float) -> str:
    return f"${amount:,.2f}" if amount >= 0.1 or not amount else f"${amount:.4f}"


def _from_the_table(model: str, usage: Usage) -> float | None:
    import genai_prices  # slow to load, and not needed for the embedded model

    # Some prices rise with the length of a prompt, so one call of average length is priced.
    calls = max(1, usage.calls)
    average = genai_prices.Usage(
        input_tokens=-(-usage.prompt_tokens // calls),
        cache_read_tokens=min(usage.cached_tokens, usage.prompt_tokens) // calls,
        output_tokens=-(-usage.completion_tokens // calls),
    )
    try:
        priced = genai_prices.calc_price(average, model)
    except (LookupError, ValueError):
        return None
    # The table also lists models for which it has no price.
    return calls * float(priced.total_price) if priced.model_price.input_mtok else None
