"""How long to wait before asking a server again."""

import random
import re
import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime

# In seconds.
FIRST_PAUSE, LONGEST_PAUSE = 0.25, 8
LONGEST_PAUSE_WHEN_LIMITED = 30
_SECONDS = {"ms": 0.001, "h": 3600, "m": 60, "s": 1}
_AMOUNT = r"(\d{1,9}(?:\.\d+)?) ?(ms|h|m|s)"
# "Please try again in 20s", "retry after 6 seconds", "retry in 1h30m0s", "retryDelay": "12s"
_IN_WORDS = re.compile(rf"(?:try again|retry)\D{{0,12}}((?:{_AMOUNT})+)", re.IGNORECASE)


def pause_after(tries: int, longest: float = LONGEST_PAUSE) -> float:
    return min(longest, FIRST_PAUSE * 2.0 ** min(tries - 1, 10)) * random.uniform(0.7, 1)


def wait_asked_for(headers: Mapping[str, str], body: str) -> float:
    """In seconds, or 0 if the server names none."""
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        if re.fullmatch(r"\d{1,9}(\.\d+)?", number := headers.get(name, "").strip()):
            return float(number) * unit
    try:
        return max(
            0, parsedate_to_datetime(headers.get("retry-after", "")).timestamp() - time.time()
        )
    except (ValueError, OverflowError):
        said = _IN_WORDS.search(body.replace("millisecond", "ms"))
    amounts = re.findall(_AMOUNT, said[1].lower()) if said else []
    return sum(float(number) * _SECONDS[unit] for number, unit in amounts)
