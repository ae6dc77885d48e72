"""The benchmarks still run, at a size that measures nothing."""

import json
import subprocess
import sys
from pathlib import Path

from tests.errands import doing
from tests.standin import StandIn

FOLDER = Path(__file__).parent.parent / "benchmarks"


def figures(name, *arguments):
    command = [sys.executable, FOLDER / f"{name}.py", *map(str, arguments), "--json"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_engine():
    assert figures("engine", "--towns", "3x1")["3x1"]["calls_per_resident_day"] > 10


def test_overlap():
    assert figures("overlap", "--residents", 3, "--for", "3h", "--latency", 0)["same_digest"]


def test_cost(gossip_run):
    assert figures("cost", gossip_run)["lines"] > 0


def test_tool_making(tmp_path):
    cases = [{"input": f"Double: {it}", "target": str(2 * it)} for it in range(1, 10)]
    (tmp_path / "doubling.json").write_text(json.dumps({"examples": cases}))
    script = doing(
        code="def double(n):\n    return 2 * n",
        call=lambda request: f"double({request.last.split()[-1]})",
        tool="double",
        answer="0",
    )
    with StandIn(script) as server:
        flags = ("--model", "stand-in", "--base-url", server.url, "--embedder", "words")
        found = figures("tool_making", tmp_path, "--questions", 3, *flags)["doubling"]
    assert (found["with_a_tool"]["right"], found["directly"]["right"]) == (1, 0)
