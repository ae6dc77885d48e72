"""The commands, run as a user runs them."""

import json
import re
from pathlib import Path

import av
import pytest
from PIL import Image

from sim.minds.generative.estimate import estimate_usage
from sim.record.calls import Usage
from sim.record.reader import RunReader
from tests.commands import on, townsfolk
from tests.errands import FETCH, errand
from tests.standin import Raw, StandIn
from tests.towns import save, village, villagers

TEA = {"starts_at": "Tea Room"}
NASTY = "Dance in Long Meadow at 9:45am [red]or[/red] else \x1b[2J:smile:"


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("made")
    voice = {"at": "9:30", "resident": "Bo Birch", "inner_voice": "The zither needs strings."}
    scenario = save(folder, village(TEA, TEA, events=[voice]))
    with StandIn(villagers(talks="yes", lines={"Ann": [NASTY]})) as server:
        result = townsfolk(folder, "run", scenario, *on(server))
    assert result.returncode == 0, result.stderr
    return folder, result, server


def test_run_prints_the_doings_and_what_to_try_next(made):
    folder, result, _ = made
    assert "Bo Birch will go to the dance at Long Meadow today at 9:45am." in result.stdout
    assert "interview village.run 'Cy Birch'" in result.stderr
    assert re.search(r"resume village.run --model .* --for 5m", result.stderr)
    assert sorted(path.name for path in folder.iterdir()) == ["village.run", "village.yaml"]


def test_model_text_reaches_the_terminal_as_text(made):
    assert "[red]or[/red] else [2J:smile:" in made[1].stdout
    assert "\x1b" not in made[1].stdout


def test_replay_is_what_the_run_printed(made):
    folder, result, _ = made
    assert townsfolk(folder, "replay", "village.run", "--text").stdout == result.stdout


def test_replay_from_a_moment_as_json(made):
    lines = json.loads(townsfolk(made[0], "replay", "village.run", "--json", "--at", "9:30").stdout)
    assert (lines[0]["time"], lines[0]["resident"]) == ("2025-03-03T09:30", "Bo Birch")


def test_info(made):
    folder, _, server = made
    info = json.loads(townsfolk(folder, "info", "village.run", "--json").stdout)
    expected = {"format": 3, "status": "finished", "model": "stand-in", "residents": 3, "goals": []}
    assert {key: info[key] for key in expected} == expected
    assert (info["simulated_hours"], info["fallbacks"]) == (1, 0)
    assert info["calls"] == len(server.requests)
    assert info["prompt_tokens"] == sum(len(request.prompt) // 4 for request in server.requests)
    assert info["digest"] in townsfolk(folder, "info", "village.run").stdout


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["check", "partty"], "Did you mean 'party'?"),
        (["run", "village.yaml", "-o", "village.run"], "never overwritten"),
        (["run", "village.yaml", "-o", "missing/x.run"], "does not exist"),
        (["run", "village.yaml", "--for", "ages"], "--for: 'ages' is not a length of time"),
        (["run", "village.yaml", "--model", "lost.gguf"], "no such model file"),
        (["info", "village.yaml"], "not a Townsfolk run"),
        (["replay", "village.run", "--text", "--at", "5pm"], "is outside village.run"),
        (["replay", "village.run"], "There is no display"),
        (["replay", "village.run", "--screenshot", "a.txt"], "must end in .png"),
        (["replay", "village.run", "--screenshot", "nowhere/a.png"], "cannot be written"),
        (["replay", "village.run", "--screenshot", "a.png", "--size", "9x9"], "from 960x540"),
        (["replay", "village.run", "--screenshot", "a.png", "--follow", "Birch"], "Bo Birch or"),
        (["replay", "village.run", "--screenshot", "a.png", "--text"], "Choose one of"),
        (["replay", "village.run", "--video", "a.gif", "--speed", "1"], "the limit is 60"),
        (["interview", "village.run", "Birch", "Well?"], "Bo Birch or Cy Birch"),
        (["interview", "village.run", "Bo", " "], "1 to 1,000 characters"),
        (["interview", "village.run", "Bo", "Well?", "--without", "plams"], "Did you mean 'plans'"),
        (["survey", "village.run", "standart"], "Did you mean 'standard'?"),
        (["survey", "village.run", "-o", "village.run"], "must end in .csv"),
        (["survey", "village.run", "-r", "Ann,Zed"], "no one resident is called 'Zed'"),
        (["audit", "village.yaml"], "not a Townsfolk run"),
        (["trace", "village.run", "?"], "Name what to trace"),
        (["report", "village.run", "-o", "village.run"], "must end in .html"),
        (["report", "village.run", "--price", "cheap"], "two prices with a comma"),
    ],
)
def test_bad_input_gets_a_plain_message(made, arguments, expected):
    result = townsfolk(made[0], *arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert expected in result.stderr
    assert "Traceback" not in result.stderr


def test_check(tmp_path):
    checked = json.loads(townsfolk(tmp_path, "check", "party", "--json").stdout)
    assert (checked["residents"], checked["simulated_hours"]) == (8, 24)
    free = checked["estimate"]
    assert free["dollars"] == 0 and free["calls"] > 0
    priced = townsfolk(tmp_path, "check", "party", "--json", "--model", "m", "--price", "1,0")
    assert json.loads(priced.stdout)["estimate"]["dollars"] == free["prompt_tokens"] / 1e6
    assert "unknown on m" in townsfolk(tmp_path, "check", "party", "--model", "m").stdout


def test_a_goal_with_few_steps_is_expected_to_take_few_calls(tmp_path):
    def calls(steps):
        path = save(tmp_path, errand(FETCH | {"steps": steps}, mind="researcher"))
        return json.loads(townsfolk(tmp_path, "check", path, "--json").stdout)["estimate"]["calls"]

    assert calls(2) < calls(20) / 4


def test_the_estimate_is_near_what_a_real_run_used():
    with RunReader(Path(__file__).parents[2] / "benchmarks/data/commons.run") as run:
        used = sum(run.usage().values(), Usage())
        # It was stopped early: before its meeting, and before it judged its tracked facts.
        so_far = {"duration": run.last_tick - run.scenario.first_tick, "events": (), "track": {}}
        guessed = sum(estimate_usage(run.scenario.model_copy(update=so_far)).values(), Usage())
    for count in ("calls", "prompt_tokens", "completion_tokens"):
        assert 0.7 < getattr(guessed, count) / getattr(used, count) < 1.4


def test_a_second_run_gets_its_own_file_and_takes_flags(tmp_path):
    (tmp_path / "first.run").write_text("precious")
    with StandIn() as server:
        result = townsfolk(tmp_path, "run", "first", "--for", "6m", "--json", *on(server))
    figures = json.loads(result.stdout)
    assert (figures["run"], figures["simulated_hours"]) == ("first-2.run", 0.1)
    assert (tmp_path / "first.run").read_text() == "precious"


@pytest.mark.parametrize(("good_replies", "code", "kept"), [(0, 1, False), (10, 3, True)])
def test_a_failing_server_stops_the_run_and_keeps_what_was_paid_for(
    tmp_path, good_replies, code, kept
):
    def script(_):
        return Raw(status=401, body={}) if len(server.requests) > good_replies else None

    with StandIn(script) as server:
        result = townsfolk(tmp_path, "run", "first", *on(server))
    assert (result.returncode, (tmp_path / "first.run").exists()) == (code, kept)
    assert "refused the key" in result.stderr


def test_watch_with_no_display_says_so_and_runs(tmp_path):
    with StandIn(villagers()) as server:
        scenario = save(tmp_path, village(duration="5m"))
        result = townsfolk(tmp_path, "run", scenario, "--watch", "--json", *on(server))
    assert "There is no display" in result.stderr and "ssh -X" in result.stderr
    assert (result.returncode, json.loads(result.stdout)["status"]) == (0, "finished")


def test_a_screenshot_is_of_the_moment_asked_for(made, tmp_path):
    def shot(name, *flags):
        run = made[0] / "village.run"
        result = townsfolk(tmp_path, "replay", run, "--screenshot", name, "--json", *flags)
        return json.loads(result.stdout), Image.open(tmp_path / name)

    facts, picture = shot("a.png", "--at", "9:50", "--size", "1000x601")
    assert (facts["time"], picture.size) == ("2025-03-03T09:50", (1000, 601))
    assert len(picture.getcolors(10**6)) > 1000
    assert picture.tobytes() == shot("b.png", "--at", "9:50", "--size", "1000x601")[1].tobytes()
    assert picture.tobytes() != shot("c.png", "--at", "9:20", "--size", "1000x601")[1].tobytes()


@pytest.mark.parametrize(("name", "frames"), [("a.mp4", 60), ("a.gif", 20)])
def test_video(made, tmp_path, name, frames):
    flags = ["--for", "2m", "--speed", "60", "--size", "961x541", "--follow", "Ann"]
    result = townsfolk(tmp_path, "replay", made[0] / "village.run", "--video", name, *flags)
    assert result.stdout == f"{name}\n" and [it.name for it in tmp_path.iterdir()] == [name]
    with av.open(tmp_path / name) as video:
        pictures = [frame.to_ndarray(format="rgb24") for frame in video.decode(video=0)]
    assert len(pictures) == frames and (pictures[0] != pictures[-1]).any()
