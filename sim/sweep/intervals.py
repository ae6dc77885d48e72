"""A mean with its 95% confidence interval, by Student's t."""

import math
import statistics
from collections.abc import Sequence
from functools import cache
from typing import Any

CONFIDENCE = 0.95


def estimate(values: Sequence[float]) -> dict[str, Any]:
    """With one value, or with all alike, nothing shows how far they vary: there is no interval."""
    n, mean = len(values), statistics.fmean(values) if values else None
    if mean is None or len(set(values)) == 1:
        return {"n": n, "mean": mean, "low": None, "high": None}
    margin = critical_t(n - 1) * statistics.stdev(values) / math.sqrt(n)
    return {"n": n, "mean": mean, "low": mean - margin, "high": mean + margin}


@cache
def critical_t(freedom: int) -> float:
    """By bisection on the angle atan(t / sqrt(freedom))."""
    low, high = 0.0, math.pi / 2
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if _share_within(middle, freedom) < CONFIDENCE else (low, middle)
    return math.sqrt(freedom) * math.tan(low)


def _share_within(angle: float, freedom: int) -> float:
    """Of the t distribution, between -t and t. For whole degrees of freedom it is a finite sum."""
    odd = freedom % 2
    total, term = 0.0, math.cos(angle) if odd else 1.0
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    return (angle + math.sin(angle) * total) * 2 / math.pi if odd else math.sin(angle) * total
