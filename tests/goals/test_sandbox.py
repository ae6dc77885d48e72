import pytest

from sim.minds.goals import sandbox
from sim.minds.goals.tool import Result
from sim.record import events
from tests.errands import doing, errand, observed
from tests.runs import difference
from tests.towns import play


def test_code_pauses_at_each_tool_and_is_given_its_result():
    code = "try:\n    take(go('Mill'))\nexcept RuntimeError as error:\n    why = str(error)\nwhy"
    assert sandbox.advance(code, ["go", "take"], []).args == ("Mill",)
    assert sandbox.advance(code, ["go", "take"], [Result("flour")]).args == ("flour",)
    results = [Result("flour"), Result("none left", ok=False)]
    assert sandbox.advance(code, ["go", "take"], results).value == "none left"


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("while True: pass", "limit of 2 seconds"),
        ("'a' * 10**9", "limit of 32 MB"),
        ("def f(): f()\nf()", "RecursionError"),
        ("while True: go('Mill')", "limit of 60 calls"),
        ("take('flour')", "NameError"),
        ("import subprocess", "ModuleNotFoundError"),
        ("import os\nos.environ", "not supported"),
        ("open({path!r}).read()", "PermissionError"),
        ("open({path!r}, 'w').write('gone')", "PermissionError"),
    ],
)
def test_it_reaches_nothing_else_and_has_limits(tmp_path, code, error):
    (path := tmp_path / "mine.txt").write_text("mine")
    pause = sandbox.advance(code.format(path=str(path)), ["go"], [Result("ok")] * sandbox.CALLS)
    assert error in pause.error and path.read_text() == "mine"


def test_chance_and_the_clock_are_the_same_every_time():
    code = "import random, datetime\nrandom.random(), datetime.datetime.now()"
    assert len({sandbox.advance(code, [], []).value for _ in range(2)} - {""}) == 1


def test_a_skill_has_only_its_residents_tools_and_a_replay_runs_no_code(tmp_path, monkeypatch):
    goal = {"task": "Get a stick.", "until": {"has": "stick"}, "steps": 1}
    script = doing(code="def get_stick():\n    look()\n    take('stick')")
    run = play(tmp_path, errand(goal, mind="voyager", tools={"take": "deny"}), script)
    assert observed(run)[-1] == "NameError: name 'take' is not defined"
    assert not run.all(events.Moved)
    monkeypatch.delattr(sandbox, "advance")
    assert difference(run.path) is None
