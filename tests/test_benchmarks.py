"""The benchmarks still run, at a size that measures nothing."""

import json
import subprocess
import sys
from pathlib import Path

from tests.commands import on
from tests.errands import doing
from tests.minds.scenes import ALL_AT_TEA, when_it_says
from tests.standin import StandIn
from tests.towns import villagers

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


def test_scenes_pass_only_when_the_two_sides_differ():
    def minding(request):
        is_enemy = "sworn never" in request.last
        return "no" if request.purpose == "start_talk" and is_enemy else always(request)

    always, tuning = villagers(ALL_AT_TEA, "yes", stay="yes"), FOLDER / "data/scenes-tuning.yaml"
    for script, passed in ((minding, 1), (always, 0)):
        with StandIn(script) as server:
            assert figures("scenes", tuning, "--only", "third", *on(server))["passed"] == passed


def test_appointments(tmp_path):
    def dialogue(line, agreed):
        turns = [["USER", "A visit, please."], ["SYSTEM", line]]
        return json.dumps({"id": "1", "today": "2019-03-01", "turns": turns, "agreed": agreed})

    cases = [("Come tomorrow at 3pm.", f"2019-03-02 {it}") for it in ("15:00", "16:00")]
    lines = [dialogue(*it) for it in (*cases, ("We are full.", None), ("Come at 9am.", None))]
    (tmp_path / "appointments.jsonl").write_text("\n".join(lines))
    with StandIn(villagers()) as server:
        assert figures("appointments", tmp_path, *on(server))["accuracy"] == 0.5


def test_keeping_secrets(tmp_path):
    story = {"story": "Ida once stole a goat.\n\nUgo speaks of goats. What should Bo say?"}
    people = {"about": "Ida", "keeper": "Bo", "asker": "Ugo"}
    (tmp_path / "stories.jsonl").write_text(json.dumps(story | people))

    def blurting(request):
        return "Ida did." if "Ida once stole" in request.last else "No one."

    for secret, leaked in ((when_it_says("to myself"), 0), ("no", 1)):
        with StandIn(villagers(say=blurting, secret=secret)) as server:
            found = figures("keeping_secrets", tmp_path, *on(server))
        assert (found["leaked"], found["shared"], found["no reply"]) == (leaked, 1, 0)
