"""No command replaces a file of the user's that it was not told to, or one that it rests on."""

import json
import shutil
from pathlib import Path, PureWindowsPath

import pytest

from sim.cli.shell import for_the_shell
from sim.record.uri import uri_of
from tests.commands import on, townsfolk
from tests.maps import scenario_on
from tests.runs import go_on, lively
from tests.standin import Raw, StandIn
from tests.sweeps import experiment, sweep
from tests.towns import village, villagers

MINE = "name,my notes\nAnn,kind\n"


@pytest.mark.parametrize(
    ("command", "file"),
    [
        ("report gossip.run", "gossip.html"),
        ("export gossip.run", "gossip-export/memories.csv"),
        ("export gossip.run -o . --format jsonl", "calls.jsonl"),
        ("export gossip.run -o . --format graphml", "network.graphml"),
    ],
)
def test_a_name_that_we_chose_replaces_only_what_we_wrote(own_run, tmp_path, command, file):
    for _ in range(2):
        assert townsfolk(tmp_path, *command.split()).returncode == 0
    (tmp_path / file).write_text(MINE)
    refused = townsfolk(tmp_path, *command.split())
    assert refused.returncode == 2 and Path(file).name in refused.stderr
    assert (tmp_path / file).read_text() == MINE


def test_a_table_that_has_gained_a_column_is_someones_work(own_run, tmp_path):
    townsfolk(tmp_path, "export", own_run, "-o", ".", "--table", "utterances")
    path = tmp_path / "utterances.csv"
    path.write_bytes(path.read_bytes().replace(b"\n", b",my label\n", 1))
    assert townsfolk(tmp_path, "export", own_run, "-o", ".").returncode == 2
    assert not (tmp_path / "events.csv").exists()


@pytest.mark.parametrize("name", ["sweep.csv", "sweep.html"])
def test_a_sweep_is_refused_before_it_spends_anything(tmp_path, name):
    experiment(tmp_path)
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / name).write_text(MINE)
    with StandIn(lively) as server:
        assert sweep(tmp_path, server).returncode == 2 and not server.requests
    assert (tmp_path / "out" / name).read_text() == MINE


def test_no_output_replaces_a_file_that_the_scenario_was_read_from(tmp_path):
    (tmp_path / "people.csv").write_text("name;home;wakes;sleeps\nAnn Ash;Hut;7:00;22:00\n")
    (tmp_path / "asked.yaml").write_text("- How are you?")
    (tmp_path / "mine.csv").write_text("day,weather\n1,wet\n")
    path = scenario_on(tmp_path, residents="people.csv")
    shutil.copyfile(tmp_path / "people.csv", tmp_path / "others.csv")
    with StandIn(villagers({"Ann": "Hut"})) as server:
        assert townsfolk(tmp_path, "run", path, "-o", "a.run", *on(server)).returncode == 0
        before = {it: it.read_bytes() for it in tmp_path.iterdir()}
        survey = ["survey", "a.run", "asked.yaml", *on(server), "-o"]
        picture = ["replay", "a.run", "--screenshot", "plain.png"]
        for command in ([*survey, "people.csv"], [*survey, "others.csv"], picture):
            refused = townsfolk(tmp_path, *command)
            assert refused.returncode == 2 and "is an input" in refused.stderr
        assert before == {it: it.read_bytes() for it in tmp_path.iterdir()}
        assert townsfolk(tmp_path, *survey, "mine.csv").returncode == 0  # the user named it


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\server\share\a b.run", "file:////server/share/a%20b.run?mode=ro"),
        (r"C:\runs\a?.run", "file:///C:/runs/a%3F.run?mode=ro"),
    ],
)
def test_a_windows_path_has_no_host_for_sqlite(path, uri):
    assert uri_of(PureWindowsPath(path), "mode=ro") == uri


def test_a_command_is_quoted_for_the_shell_that_will_read_it():
    words = ["townsfolk", r"runs\a.run", "Ann Ash", "Who's in?"]
    assert for_the_shell(words, windows=True) == 'townsfolk runs\\a.run "Ann Ash" "Who\'s in?"'
    assert for_the_shell(words[2:3], windows=False) == "'Ann Ash'"


AT_TEA = {"starts_at": "Tea Room"}


@pytest.mark.parametrize(
    ("answers", "why"),
    [
        ({"start_talk": "yes"}, None),
        ({"start_talk": "no"}, "each time the model chose not to"),
        ({"start_talk": "yes", "converse": Raw("Hm.")}, "it is not a complete JSON object"),
    ],
)
def test_a_silent_run_says_why(tmp_path, answers, why):
    usual = villagers({"Ann": "Tea Room", "Bo": "Tea Room"})
    with StandIn(lambda it: answers.get(it.purpose) or usual(it)) as server:
        go_on(tmp_path / "a.run", server, written=village(AT_TEA, AT_TEA, duration="10m"))
    troubles = json.loads(townsfolk(tmp_path, "info", "a.run", "--json").stdout)["troubles"]
    assert [why in it for it in troubles] == ([True] if why else [])
