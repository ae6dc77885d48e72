"""Kill a run at random moments until it has died so many times, resuming it after each.

python benchmarks/kills.py [SCENARIO] [--kills 50] [--seed 0] [--json]

The server is the tests' stand-in, whose replies depend on the request alone. After each kill the
run must open and verify, and each run that finishes must have the digest of an unbroken one.
"""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from harness import show

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests.commands import COMMAND, on
from tests.runs import difference, info, lively, paid_for, prompts
from tests.standin import StandIn

KILLS_A_RUN = 8  # roughly
LATENCY = 0.05  # seconds, at most


def start(scenario: str, path: Path, server: StandIn) -> subprocess.Popen[bytes]:
    """Returns once it says that it is running, since a kill during the imports proves little."""
    arguments = ["resume", path] if path.exists() else ["run", scenario, "-o", path]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    process = subprocess.Popen([*COMMAND, *arguments, *on(server)], **quiet)
    process.stderr.readline()
    return process


def measure(scenario: str, kills: int, rng: random.Random, folder: Path) -> dict[str, object]:
    with StandIn(lively, LATENCY) as server:
        process, began = start(scenario, folder / "unbroken.run", server), time.monotonic()
        process.communicate()
    seconds, needed = time.monotonic() - began, prompts(server.requests)
    digest = info(folder / "unbroken.run")["digest"]
    counts: Counter[str] = Counter()
    while counts["kills"] < kills:
        path, left, done = folder / f"{counts['runs']}.run", needed, 0.0
        while not path.exists() or info(path)["status"] != "finished":
            with StandIn(lively, LATENCY) as server:
                process = start(scenario, path, server)
                # Later kills get longer, as re-executing the past takes longer. Some land in that.
                life = rng.uniform(0, seconds * (2 / KILLS_A_RUN + done / 2))
                try:
                    process.communicate(timeout=life if counts["kills"] < kills else None)
                except subprocess.TimeoutExpired:
                    process.kill()
                    process.communicate()
                    counts["kills"] += 1
                    counts["kills_before_any_new_call"] += not server.requests
                    counts["opened_and_verified"] += difference(path) is None
            counts["recorded_replies_asked_again"] += (prompts(server.requests) - left).total()
            counts["requests"] += prompts(server.requests).total()
            left = needed - Counter(paid_for(path))
            done = 1 - left.total() / needed.total()
        counts["runs"] += 1
        counts["same_digest"] += info(path)["digest"] == digest
    lost = counts.pop("requests") - counts["runs"] * needed.total()
    return {"model": "stand-in", **counts, "in_flight_lost_a_kill": round(lost / kills, 1)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", nargs="?", default="party")
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        rng = random.Random(arguments.seed)
        figures = measure(arguments.scenario, arguments.kills, rng, Path(folder))
    show(figures, arguments.json)
