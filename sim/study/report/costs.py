"""Calls, tokens and dollars, by purpose. A price that is not known is never taken as zero."""

from dataclasses import asdict, dataclass
from typing import Any

import genai_prices

from sim.models.connect import LOCAL_REPO
from sim.record.reader import RunReader, Usage

MILLION = 1_000_000


@dataclass(frozen=True)
class Price:
    """Dollars for a million tokens."""

    prompt: float
    completion: float


def cost_figures(run: RunReader, price: Price | None) -> list[dict[str, Any]]:
    """`price` is for the run's own model, and overrides the table."""
    model = run.meta("model")
    embedded = run.meta("served") == "embedded" or model == LOCAL_REPO
    used = [("run", it, model, embedded, usage) for it, usage in run.usage_by_purpose().items()]
    used += [("study", *key, usage) for key, usage in run.study_usage().items()]
    return [
        {"part": part, "purpose": purpose, "model": name, **asdict(usage)}
        | {"dollars": _dollars(name, free, usage, price if name == model else None)}
        for part, purpose, name, free, usage in used
    ]


def _dollars(model: str, embedded: bool, usage: Usage, price: Price | None) -> float | None:
    if price:
        paid = usage.prompt_tokens * price.prompt + usage.completion_tokens * price.completion
        return round(paid / MILLION, 6)
    if embedded:
        return 0.0
    # Some prices rise with the length of a prompt, so one call of average length is priced.
    average = genai_prices.Usage(
        input_tokens=usage.prompt_tokens // usage.calls,
        cache_read_tokens=min(usage.cached_tokens, usage.prompt_tokens) // usage.calls,
        output_tokens=round(usage.completion_tokens / usage.calls),
    )
    try:
        return round(usage.calls * float(genai_prices.calc_price(average, model).total_price), 6)
    except LookupError:
        return None
