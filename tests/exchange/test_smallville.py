import json
import shutil

import pytest

from sim.exchange.smallville.history import in_first_person
from sim.exchange.smallville.importing import import_folder
from sim.record import events, mind_events
from sim.record.reader import RunReader
from sim.scenario.build import build_town
from sim.scenario.load import load_scenario
from sim.world.town import WALKABLE
from tests.commands import on, townsfolk
from tests.runs import entries, info
from tests.standin import StandIn, answering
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
    thought = [it.event for it in entries(path, mind_events.Remembered, resident="Ada Lark")][-1]
    assert (thought.kind, thought.text) == ("reflection", "The mayor has bought a zeppelin.")
    line = by_id[by_id[thought.source.cites[-1]].source.cites[0]]
    assert (line.resident, line.text) == ("Ben Moss", thought.text)
    raw = tmp_path / imported(tmp_path, original.raw, to="raw")["run"]
    assert info(raw)["digest"] == info(path)["digest"]


@pytest.mark.real_model  # an imported run goes on with the default embedder
def test_an_imported_run_is_studied_and_carried_on(tmp_path, original):
    run = imported(tmp_path, original.compressed)["run"]
    assert "The mill has shut." in townsfolk(tmp_path, "replay", run, "--text").stdout
    with StandIn(answering("The mill has shut.")) as server:
        asked = townsfolk(tmp_path, "interview", run, "Ben", "Has the mill shut?", *on(server))
        assert 'Ada Lark said to me: "The mill has shut."' in " ".join(asked.stdout.split())
        assert "zeppelin" in townsfolk(tmp_path, "audit", run, *on(server)).stdout
        assert townsfolk(tmp_path, "report", run).returncode == 0
        server.script = lambda request: None
        resumed = townsfolk(tmp_path, "resume", run, "--for", "7h", *on(server)[:4])
    assert resumed.returncode == 0, resumed.stderr
    assert entries(tmp_path / run, mind_events.Planned)


def test_nothing_is_overwritten(tmp_path, original):
    imported(tmp_path, original.base)
    (path := tmp_path / "town/scenario.yaml").write_text("my edits")
    assert townsfolk(tmp_path, "import", original.base, "-o", "town").returncode == 2
    assert path.read_text() == "my edits"


@pytest.mark.parametrize(
    ("file", "text", "told"),
    [
        ("meta.json", '{"start_date": "soon"}', "start_date"),
        ("master_movement.json", '{"0": {"Ada Lark": {"movement": [99, 4]}}}', "Ada Lark's steps"),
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


def import_with(folder, original, file, change, source="base"):
    """Ben and the notes, with one JSON file changed."""
    path = getattr(original, source) / file
    changed = change(json.loads(path.read_text()))
    path.write_text(changed if isinstance(changed, str) else json.dumps(changed))
    done = import_folder(getattr(original, source), folder / "town", None, None)
    return done.scenario.residents[1], " ".join(done.notes)


BEN = "personas/Ben Moss/bootstrap_memory/scratch.json"


@pytest.mark.parametrize(
    ("lifestyle", "wakes", "sleeps"),
    [
        ("Ben reads late and climbs out of bed at 7am.", "7:00", None),
        ("Ben goes to bed around midnight, and awakes up around 9:30am.", "9:30", "0:00"),
        ("Ben stays in bed until 10am, and wakes his son at 11am.", None, None),
    ],
)
def test_hours_are_taken_only_where_they_are_plain(tmp_path, original, lifestyle, wakes, sleeps):
    ben, _ = import_with(tmp_path, original, BEN, lambda it: it | {"lifestyle": lifestyle})
    assert (ben.wakes, ben.sleeps) == (wakes and at(wakes), sleeps and at(sleeps))


@pytest.mark.parametrize(
    ("change", "home", "told"),
    [
        (lambda it: it | {"living_area": "v:Depot:office"}, "Lark house", "Ben Moss's home 'Depot"),
        (lambda it: it | {"living_area": "v:Shop:attic"}, "Shop", "so they live at Shop"),
        (lambda it: it | {"age": "old"}, "Lark house/den", "age could not be read"),
        (lambda it: "{", "Lark house", "scratch.json:1: not valid JSON"),
    ],
)
def test_one_bad_resident_is_imported_with_a_note(tmp_path, original, change, home, told):
    ben, notes = import_with(tmp_path, original, BEN, change)
    assert ben.home == home and told in notes


def test_one_who_starts_on_a_wall_starts_beside_it(tmp_path, original):
    on_a_wall = {"Ben Moss": {"x": 7, "y": 0}}
    ben, notes = import_with(tmp_path, original, "environment/0.json", lambda it: it | on_a_wall)
    assert ben.starts_on == (7, 1) and "Ben Moss cannot stand on tile 7, 0" in notes


@pytest.mark.parametrize("steps", ["none", "one astray"])
def test_one_residents_bad_steps_do_not_stop_the_run(tmp_path, original, steps):
    def change(moves):
        moves["20"]["Ben Moss"]["movement"] = [99, 99]
        for people in moves.values() if steps == "none" else ():
            people.pop("Ben Moss", None)
        return moves

    _, notes = import_with(tmp_path, original, "master_movement.json", change, "compressed")
    assert "Ben Moss" in notes and "still" in notes
    assert info(tmp_path / "town/imported.run")["status"] == "finished"


def test_a_walled_off_place_is_left_out(tmp_path, original):
    path = original.assets / "matrix/maze/collision_maze.csv"
    cells = path.read_text().split(", ")
    cells[5 * 16 + 11] = "9"  # the shop's door
    path.write_text(", ".join(cells))
    done = import_folder(original.base, tmp_path / "town", None, None)
    assert list(done.scenario.world.places) == ["Lark house"] and "'Shop'" in done.notes[0]


def test_the_history_that_covers_everyone_is_chosen(tmp_path, original):
    original.history.write_text(original.history.read_text() + "\nCy,A\nDi,B\nEd,C")
    original.history.with_name("agent_history_a.csv").write_text("Name,Whisper\nAda Lark,You row")
    assert import_folder(original.base, tmp_path / "town", None, None).history == original.history
