import json

import pytest
import yaml

from sim.art import TILE
from sim.scenario.build import build_town
from sim.scenario.bundled import DATA
from sim.scenario.load import load_scenario
from tests.commands import townsfolk
from tests.maps import layer
from tests.towns import save, village


def town_of(path):
    return build_town(load_scenario(path))


@pytest.mark.parametrize(("name", "file"), [("party", "town.tmx"), ("election", "town.tmj")])
def test_a_town_comes_back_from_its_map_as_it_was(tmp_path, name, file):
    assert townsfolk(tmp_path, "map", name, "-o", file).returncode == 0
    written = yaml.load((DATA / "worlds" / f"{name}.yaml").read_text(), yaml.BaseLoader)
    before, after = town_of(name), town_of(save(tmp_path, written | {"world": file}))
    assert after.rows == before.rows
    assert {key: it.tile for key, it in after.things.items()} == {
        key: it.tile for key, it in before.things.items()
    }
    for key, room in before.rooms.items():
        again = after.rooms[key]
        assert (set(again.tiles), again.capacity) == (set(room.tiles), room.capacity), key
    for key, place in before.places.items():
        again = after.places[key]
        assert again.rooms[0].address == place.rooms[0].address
        assert again.model_dump(exclude={"rooms"}) == place.model_dump(exclude={"rooms"})


def test_an_edit_shows_in_the_town_and_is_never_overwritten(tmp_path):
    townsfolk(tmp_path, "map", save(tmp_path, village()), "-o", "town.tmj")
    tiled = json.loads((path := tmp_path / "town.tmj").read_text())
    bench = next(it for it in layer(tiled, "objects")["objects"] if it["name"] == "bench")
    x, y = town_of(tmp_path / "village.yaml").things["Long Meadow/bench"].tile
    bench |= {"name": "throne", "x": bench["x"] + TILE}
    path.write_text(edited := json.dumps(tiled))
    refused = townsfolk(tmp_path, "map", "village.yaml", "-o", "town.tmj")
    assert (refused.returncode, path.read_text()) == (2, edited)
    town = town_of(save(tmp_path, village(world="town.tmj")))
    assert town.things["Long Meadow/throne"].tile == (x + 1, y)
