import itertools
import json

import jsonschema
import pytest
import yaml

from sim.scenario.load import load_scenario
from tests.commands import on, townsfolk
from tests.standin import WORDS, Raw, StandIn


def fits_its_schema(path):
    named = path.read_text().splitlines()[0].rpartition("$schema=")[2]
    schema = json.loads(path.with_name(named).read_text())
    jsonschema.validate(
        json.loads(json.dumps(yaml.safe_load(path.read_text()), default=str)), schema
    )


def test_the_starter_runs_and_is_never_overwritten(tmp_path):
    assert townsfolk(tmp_path, "new", "no: #1").returncode == 0
    path = tmp_path / "no: #1.yaml"
    assert load_scenario(path).name == "no: #1"
    fits_its_schema(path)
    with StandIn() as server:
        assert townsfolk(tmp_path, "run", path, *on(server)).returncode == 0
    path.write_text("my edits")
    assert townsfolk(tmp_path, "new", "no: #1").returncode == 2
    assert path.read_text() == "my edits"


def test_a_draft_has_the_models_words_and_runs(tmp_path):
    names = (it.title() for it in itertools.cycle(WORDS))

    def drafts(request):
        if "news" in request.keys:
            return {"news": "The dog Rex is missing.", "question": "Have you seen Rex?"}
        if "job" in request.keys:
            person = {"first name": next(names), "surname": "Frost", "job": "guide"}
            return person | {"traits": "calm, wry"}
        return None if "thought" in request.keys else {key: next(names) for key in request.keys}

    about = "a ski village\nwith a missing dog: {{ 7 * 7 }}"
    with StandIn(drafts) as server:
        done = townsfolk(tmp_path, "new", "ski", "--about", about, *on(server)[:4])
        assert done.returncode == 0, done.stderr
        assert "a missing dog: {{ 7 * 7 }}" in server.requests[0].last
        server.script = lambda request: None
        assert townsfolk(tmp_path, "run", "ski.yaml", "--for", "1h", *on(server)).returncode == 0
    fits_its_schema(tmp_path / "ski.yaml")
    residents = load_scenario(tmp_path / "ski.yaml").residents
    assert ["The dog Rex is missing." in it.memories for it in residents] == [True] + [False] * 4


def test_a_model_that_cannot_draft_leaves_no_file(tmp_path):
    with StandIn(lambda request: Raw("Hm.")) as server:
        done = townsfolk(tmp_path, "new", "ski", "--about", "snow", *on(server)[:4])
    assert done.returncode != 0 and "nothing was written" in " ".join(done.stderr.split())
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("arguments", [[" "], ["gone/town"], ["a", "--about", " "]])
def test_bad_input(tmp_path, arguments):
    assert townsfolk(tmp_path, "new", *arguments).returncode == 2
    assert not list(tmp_path.iterdir())
