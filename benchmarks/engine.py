"""The time, memory and disk that the engine alone takes, with recording on.

python benchmarks/engine.py [--towns 25x1 250x1 ...] [--json]

Each town is RESIDENTSxDAYS, and runs in a process of its own on the stand-ins of instant.py. The
time includes loading the scenario and laying out its map.
"""

import argparse
import asyncio
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from harness import show, show_case
from instant import instant_models
from towns import town_of

from sim.engine.run import RunOptions, advance_run, start_run
from sim.record.reader import RunReader
from sim.study.info import summarise_run

TOWNS = ["25x1", "250x1", "25x10", "100x1", "1000x1"]
TENFOLD = [("25x1", "250x1"), ("25x1", "25x10"), ("100x1", "1000x1")]


async def run(residents: int, days: int, path: Path) -> None:
    models = instant_models()
    await start_run(town_of(residents, f"{days}d", path.parent), path, models)
    await advance_run(path, RunOptions(models))


def measure(town: str) -> dict[str, float]:
    residents, days = map(int, town.split("x"))
    with tempfile.TemporaryDirectory() as folder:
        path, began = Path(folder) / "town.run", time.perf_counter()
        asyncio.run(run(residents, days, path))
        seconds = time.perf_counter() - began
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        with RunReader(path) as recorded:
            info = summarise_run(recorded)
        each = residents * days
        return {
            "seconds": round(seconds, 1),
            "peak_mb": round(peak / (1e6 if sys.platform == "darwin" else 1e3)),
            "kb_per_resident_day": round(path.stat().st_size / 1000 / each),
            "calls_per_resident_day": round(info["calls"] / each, 1),
            "memories_per_resident_day": round(info["memories"] / each),
            "fallbacks": info["fallbacks"],
        }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--towns", nargs="+", default=TOWNS)
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    figures = {}
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for town, found in zip(arguments.towns, pool.map(measure, arguments.towns), strict=True):
            show_case(town, found)
            figures[town] = found
    ratios = {
        f"{large}_over_{small}": round(figures[large]["seconds"] / figures[small]["seconds"], 1)
        for small, large in TENFOLD
        if small in figures and large in figures
    }
    show({"model": "stand-in", **figures, **ratios}, arguments.json)
