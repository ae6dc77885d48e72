"""How long the quickest commands take, from start to exit, beside Python's own start.

python benchmarks/startup.py [RUN] [--json]
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from harness import DATA, show

TIMES = 15


def seconds(times: int, *arguments: str) -> float:
    def once() -> float:
        began = time.perf_counter()
        subprocess.run([sys.executable, *arguments], stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - began

    return round(median(once() for _ in range(times)), 2)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", nargs="?", type=Path, default=DATA / "quarry.run")
    parser.add_argument("--times", type=int, default=TIMES)
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    figures = {
        "python_seconds": seconds(arguments.times, "-c", "pass"),
        "help_seconds": seconds(arguments.times, "-m", "sim", "--help"),
        "info_seconds": seconds(arguments.times, "-m", "sim", "info", str(arguments.run)),
    }
    show(figures, arguments.json)
