"""What a recorded run cost for each resident-day.

python benchmarks/cost.py RUN [--json]
"""

import argparse
from pathlib import Path

from harness import show

from sim.record.reader import RunReader
from sim.study.info import summarise_run


def cost(path: Path) -> dict[str, object]:
    with RunReader(path) as run:
        info = summarise_run(run)
    # Scaled to 24 hours. That overstates a daytime run, since sleep costs nothing.
    resident_days = info["residents"] * info["simulated_hours"] / 24
    tokens = info["prompt_tokens"] + info["completion_tokens"]
    return {
        "model": info["model"],
        "simulated_hours": info["simulated_hours"],
        "calls": info["calls"],
        "tokens": tokens,
        "calls_per_resident_day": round(info["calls"] / resident_days, 1),
        "tokens_per_resident_day": round(tokens / resident_days),
        "fallback_percent": round(100 * info["fallbacks"] / info["calls"], 2),
        "cached_percent": round(100 * info["cached_tokens"] / info["prompt_tokens"]),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    show(cost(arguments.run), arguments.json)
