"""How much faster a town runs when its calls overlap, against a slow server on loopback.

python benchmarks/overlap.py [--residents 25] [--for 1d] [--latency 0.2] [--json]

The server gives the replies of instant.py. Every way of running must give the same digest.
"""

import argparse
import asyncio
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from harness import show, show_case
from instant import InstantEmbedder, reply_to
from towns import town_of

from sim.engine.remote import Remote
from sim.engine.run import RunOptions, advance_run, start_run
from sim.models.choice import ModelChoice
from sim.models.connect import connect
from sim.scenario.schema import Scenario

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests.runs import info
from tests.standin import Raw, StandIn


class Lockstep(Remote):
    """Waits at the end of every tick for all that was asked in it."""

    async def between_ticks(self, simulation, entries, until) -> None:
        while simulation.scheduler.unanswered:
            await asyncio.sleep(0.001)


WAYS = {
    "one_at_a_time": (1, None),
    "waiting_at_every_tick": (32, Lockstep),
    "concurrency_8": (8, None),
    "concurrency_32": (32, None),
}


async def timed(
    scenario: Scenario, path: Path, choice: ModelChoice, remote: Remote | None
) -> float:
    async with connect(choice) as connected:
        models, began = replace(connected, embedder=InstantEmbedder()), time.perf_counter()
        await start_run(scenario, path, models)
        await advance_run(path, RunOptions(models, remote=remote))
        return time.perf_counter() - began


def run_one_way(way: str, scenario: Scenario, latency: float, folder: Path) -> dict[str, Any]:
    def slowly(request) -> Raw:
        time.sleep(latency)
        return Raw(reply_to(request.purpose, request.last, request.schema, request.body["seed"]))

    path, (concurrency, remote) = folder / f"{way}.run", WAYS[way]
    with StandIn(slowly) as server:
        choice = ModelChoice("stand-in", server.url, concurrency, "stand-in")
        seconds = asyncio.run(timed(scenario, path, choice, remote and remote()))
    figures = info(path)
    show_case(way, f"{seconds:.1f} s", figures["digest"])
    return {"seconds": seconds, "calls": figures["calls"], "digest": figures["digest"]}


def measure(scenario: Scenario, latency: float, folder: Path) -> dict[str, object]:
    run = partial(run_one_way, scenario=scenario, latency=latency, folder=folder)
    with ProcessPoolExecutor(len(WAYS)) as pool:  # side by side, as they mostly wait
        ways = dict(zip(WAYS, pool.map(run, WAYS), strict=True))
    slowest = ways["one_at_a_time"]
    return {
        "model": "stand-in",
        "calls": slowest["calls"],
        "seconds": {way: round(it["seconds"], 1) for way, it in ways.items()},
        "times_as_fast": {
            way: round(slowest["seconds"] / it["seconds"], 1) for way, it in ways.items()
        },
        "same_digest": len({it["digest"] for it in ways.values()}) == 1,
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--residents", type=int, default=25)
    parser.add_argument("--for", dest="duration", default="1d")
    parser.add_argument("--latency", type=float, default=0.2)
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        town = town_of(arguments.residents, arguments.duration, Path(name))
        show(measure(town, arguments.latency, Path(name)), arguments.json)
