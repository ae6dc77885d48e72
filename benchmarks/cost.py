"""What a recorded run cost for each resident-day, and what its residents did for that.

python benchmarks/cost.py RUN [--json]
"""

import argparse
from pathlib import Path

from harness import show

from sim.record.reader import RunReader
from sim.study.report.figures import report_figures

COUNTED = ("knew_at_start", "know_at_end", "agreed", "attended")


def cost(path: Path) -> dict[str, object]:
    with RunReader(path) as run:
        report = report_figures(run, {})
    info = report["run"]
    # Scaled to 24 hours. That overstates a daytime run, since sleep costs nothing.
    resident_days = info["residents"] * info["simulated_hours"] / 24
    tokens = info["prompt_tokens"] + info["completion_tokens"]
    # What a processor waits for: a generated token takes about as long as two that are read.
    effort = {
        purpose: it["prompt_tokens"] - it["cached_tokens"] + 2 * it["completion_tokens"]
        for purpose, it in info["by_purpose"].items()
    }
    return {
        "model": info["model"],
        "simulated_hours": info["simulated_hours"],
        "calls": info["calls"],
        "tokens": tokens,
        "calls_per_resident_day": round(info["calls"] / resident_days, 1),
        "tokens_per_resident_day": round(tokens / resident_days),
        "effort_per_resident_day": round(sum(effort.values()) / resident_days),
        "fallback_percent": round(100 * info["fallbacks"] / info["calls"], 2),
        "cached_percent": round(100 * info["cached_tokens"] / info["prompt_tokens"]),
        "kb_per_resident_day": round(path.stat().st_size / 1000 / resident_days),
        "calls_by_purpose": {purpose: it["calls"] for purpose, it in info["by_purpose"].items()},
        "effort_by_purpose": dict(sorted(effort.items(), key=lambda it: -it[1])),
        "conversations": info["conversations"],
        "lines": sum(len(it["lines"]) for it in report["conversations"]),
        "reflections": info["reflections"],
        "track": {
            name: {key: len(tracked[key]) for key in COUNTED if tracked.get(key) is not None}
            for name, tracked in report["track"].items()
        },
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    show(cost(arguments.run), arguments.json)
