import json
import shutil

import pytest

from sim.exchange.smallville.history import in_first_person
from sim.record import events
from sim.record.reader import RunReader
from sim.scenario.build import build_town
from sim.scenario.load import load_scenario
from sim.world.town import WALKABLE
from tests.commands import on, townsfolk
from tests.runs import entries, info
from tests.standin import StandIn
from tests.towns import at, play, villagers


def imported(folder, source, *flags, to="town"):
    done = townsfolk(folder, "import", source, "-o", to, "--json", *flags)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_a_base_town_comes_whole_and_runs(tmp_path, original):
    facts = imported(tmp_path, original.base)
    assert (facts["run"], facts["notes"]) == (None, [])
    scenario = load_scenario(path := tmp_path / "town/scenario.yaml")
    ada, ben = scenario.residents
    assert ada.memories == (
        "Ada Lark is saving for a boat.",
        "I like tea, and jam.",  # the comma makes a second column
        "Ben Moss is my lodger.",
    )
    assert (ada.home, ada.wakes, ada.sleeps) == ("Lark house/den", at("6:00"), at("23:00"))
    assert ben.knows == ("Shop",)
    town = build_town(scenario)
    assert set(town.things) == {"Lark house/den/bed", "Shop/store/shelf"}
    walkable = [[it in WALKABLE for it in row] for row in town.rows]
    assert walkable == [[it != "#" for it in row] for row in original.plan]

    path.write_text(path.read_text().replace("2 days", "9h"))
    run = play(tmp_path, path, villagers({"Ada": "Shop"}))
    starts = {it.event.resident: it.event.tile for it in run.all(events.Appeared)}
    assert starts == {"Ada Lark": (4, 4), "Ben Moss": (7, 1)}
    assert run.where("Ada Lark", at("8:30")) == "Shop/store"


def test_flags_name_a_map_and_a_history_that_are_elsewhere(tmp_path, original):
    shutil.move(original.assets, tmp_path / "a/b")
    refused = townsfolk(tmp_path, "import", original.base, "-o", "town")
    assert refused.returncode == 2 and "--map" in refused.stderr
    assert not (tmp_path / "town").exists()
    (tmp_path / "own.csv").write_text('Name;Whisper\r\nada lark;"You sing; You row"', "utf-16")
    facts = imported(tmp_path, original.base, "--map", "a/b", "--history", "own.csv")
    assert "Ben Moss" in facts["notes"][0]
    ada = load_scenario(tmp_path / "town/scenario.yaml").residents[0]
    assert ada.memories[1:] == ("I sing.", "I row.")


def test_a_finished_simulation_becomes_a_run_with_sources(tmp_path, original):
    path = tmp_path / imported(tmp_path, original.compressed)["run"]
    with RunReader(path) as run:
        walked = [run.state_at(tick).bodies["Ada Lark"].tile for tick in range(5, 17)]
    assert walked == original.walk
    by_id = {it.id: it.event for it in entries(path)}
    thought = [it.event for it in entries(path, events.Remembered, resident="Ada Lark")][-1]
    assert (thought.kind, thought.text) == ("reflection", "The mayor has bought a zeppelin.")
    line = by_id[by_id[thought.source.cites[-1]].source.cites[0]]
    assert (line.resident, line.text) == ("Ben Moss", thought.text)
    raw = tmp_path / imported(tmp_path, original.raw, to="raw")["run"]
    assert info(raw)["digest"] == info(path)["digest"]


@pytest.mark.real_model  # an imported run goes on with the default embedder
def test_an_imported_run_is_studied_and_carried_on(tmp_path, original):
    run = imported(tmp_path, original.compressed)["run"]
    assert "The mill has shut." in townsfolk(tmp_path, "replay", run, "--text").stdout
    with StandIn(lambda it: dict.fromkeys(it.keys, "The mill has shut.")) as server:
        asked = townsfolk(tmp_path, "interview", run, "Ben", "Has the mill shut?", *on(server))
        assert 'Ada Lark said to me: "The mill has shut."' in " ".join(asked.stdout.split())
        assert "zeppelin" in townsfolk(tmp_path, "audit", run, *on(server)).stdout
        assert townsfolk(tmp_path, "report", run).returncode == 0
        server.script = lambda request: None
        resumed = townsfolk(tmp_path, "resume", run, "--for", "7h", *on(server)[:4])
    assert resumed.returncode == 0, resumed.stderr
    assert entries(tmp_path / run, events.Planned)


def test_nothing_is_overwritten(tmp_path, original):
    imported(tmp_path, original.base)
    (path := tmp_path / "town/scenario.yaml").write_text("my edits")
    assert townsfolk(tmp_path, "import", original.base, "-o", "town").returncode == 2
    assert path.read_text() == "my edits"


@pytest.mark.parametrize(
    ("file", "text", "told"),
    [
        ("personas/Ben Moss/bootstrap_memory/scratch.json", "{", "scratch.json:1: not valid JSON"),
        ("personas/Ben Moss/bootstrap_memory/scratch.json", "{}", "living_area"),
        ("meta.json", '{"start_date": "soon"}', "start_date"),
        ("master_movement.json", '{"0": {"Ada Lark": {"movement": [4, 4]}}}', "Ben Moss's steps"),
    ],
)
def test_a_broken_file_is_named_and_nothing_is_written(tmp_path, original, file, text, told):
    (original.compressed / file).write_text(text)
    refused = townsfolk(tmp_path, "import", original.compressed, "-o", "town")
    assert refused.returncode == 2 and told in " ".join(refused.stderr.split())
    assert [it.name for it in tmp_path.iterdir()] == ["frontend_server"]


def test_the_folder_of_all_simulations_suggests_one(tmp_path, original):
    refused = townsfolk(tmp_path, "import", "frontend_server/storage", "-o", "town")
    assert refused.returncode == 2 and "base_vale" in refused.stderr


@pytest.mark.parametrize(
    ("whisper", "memory"),
    [
        ("You are proud of your bees", "I am proud of my bees."),
        ("You and Ben Moss are friends", "Ben Moss and I are friends."),
        ("Ben helped you, and he talks to you daily", "Ben helped me, and he talks to me daily."),
    ],
)
def test_a_whisper_becomes_a_memory(whisper, memory):
    assert in_first_person(whisper) == memory
