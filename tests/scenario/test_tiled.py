import base64
import gzip
import io
import json
import struct
import zlib

import pygame
import pytest

from sim.errors import BadInput
from sim.scenario.build import build_town
from sim.scenario.load import load_scenario
from tests.commands import townsfolk
from tests.maps import COLOURS, GIDS, PLAN, SIDE, box, drawn, layer, scenario_on
from tests.runs import difference
from tests.towns import play, villagers


def town_on(folder, tiled=None, **keys):
    return build_town(load_scenario(scenario_on(folder, tiled, **keys)))


def refusal(folder, tiled=None, **keys):
    with pytest.raises(BadInput) as caught:
        town_on(folder, tiled, **keys)
    return str(caught.value)


def picture_of(folder, tiled):
    png = load_scenario(scenario_on(folder, tiled)).world.map.picture
    return pygame.image.load(io.BytesIO(base64.b64decode(png)))


def test_the_layers_give_places_rooms_objects_and_rules(tmp_path):
    town = town_on(tmp_path)
    assert set(town.rooms) == {"Inn/bar", "Inn/cellar", "Hut/main room", "Green"}
    assert {address: it.tile for address, it in town.things.items()} == {
        "Inn/bar/counter": (2, 2),
        "Inn/cellar/barrel": (8, 2),
        "Hut/main room/bed": (14, 2),
    }
    assert town.places["Inn"].doorstep == (3, 6)
    assert town.places["Inn"].hours and town.places["Green"].outdoor
    assert town.rooms["Inn/cellar"].capacity == 2


def test_a_resident_walks_the_map_and_the_run_needs_none_of_its_files(tmp_path):
    run = play(tmp_path, scenario_on(tmp_path), villagers({"Ann": "Inn"}))
    walked = [it["Ann Ash"] for it in run.tiles.values()]
    assert run.where("Ann Ash", max(run.tiles)) == "Inn/bar"
    assert {(13, 5), (3, 5)} <= set(walked)  # both doors
    assert all(PLAN[y][x] != "#" for x, y in walked)
    for name in ("town.tmj", "plain.png"):
        (tmp_path / name).unlink()
    assert difference(run.path) is None
    assert townsfolk(tmp_path, "replay", run.path, "--screenshot", "a.png").returncode == 0
    seen = pygame.image.load(tmp_path / "a.png")
    for colour in COLOURS.values():
        assert pygame.mask.from_threshold(seen, colour, (12, 12, 12)).count() > 1000


def test_every_room_that_is_walled_off_is_named(tmp_path):
    plan = [*PLAN[:3], ".#___#___#..#__#", PLAN[4], ".##_######..####", *PLAN[6:]]
    message = refusal(tmp_path, drawn(plan))
    assert "town.tmj" in message and "'Inn/bar'" not in message
    assert "'Inn/cellar' at tile 6, 2 cannot be reached" in message
    assert "'Hut/main room' at tile 13, 2 cannot be reached" in message


def test_an_object_in_a_doorway_blocks_it_unless_it_is_not_solid(tmp_path):
    tiled = drawn()
    layer(tiled, "objects")["objects"].append(box("chest", 5, 3))
    assert "'Inn/cellar'" in refusal(tmp_path, tiled)
    layer(tiled, "objects")["objects"][-1] = box("rug", 5, 3, solid=False)
    assert "Inn/cellar" in town_on(tmp_path, tiled).rooms


def packed(compression, squeeze):
    def change(tiled):
        for it in tiled["layers"][:2]:
            raw = squeeze(struct.pack(f"<{len(it['data'])}I", *it["data"]))
            it |= {"data": base64.b64encode(raw).decode(), "compression": compression}

    return change


def grouped(tiled):
    tiled["layers"] = [{"type": "group", "name": "all", "layers": tiled["layers"]}]


def infinite(tiled):
    tiled |= {"infinite": True, "width": 3, "height": 3}
    for it in tiled["layers"][:2]:
        size = {"width": it["width"], "height": it["height"]}
        it["chunks"] = [{"x": -16, "y": 32, **size, "data": it.pop("data")}]
    for shape in (shape for it in tiled["layers"][2:] for shape in it["objects"]):
        shape |= {"x": shape["x"] - 16 * SIDE, "y": shape["y"] + 32 * SIDE}


def by_class(tiled):
    for it in tiled["layers"][2:]:
        for shape in it["objects"]:
            shape["type"] = it["name"].removesuffix("s").title()
        it["name"] = "Object Layer 1"


def by_tile_property(tiled):
    tiled["layers"].remove(layer(tiled, "walls"))
    collides = [{"name": "collides", "type": "bool", "value": True}]
    tiled["tilesets"][0]["tiles"] = [{"id": GIDS["#"] - 1, "properties": collides}]


def by_an_unsteady_hand(tiled):
    layer(tiled, "walls")["name"] = " Collision "
    for shape in (shape for it in tiled["layers"][2:] for shape in it["objects"]):
        shape |= {"x": shape["x"] + 2.5, "y": shape["y"] - 3, "name": f"{shape['name']} "}


@pytest.mark.parametrize(
    "change",
    [
        packed("", bytes),
        packed("zlib", zlib.compress),
        packed("gzip", gzip.compress),
        grouped,
        infinite,
        by_class,
        by_tile_property,
        by_an_unsteady_hand,
    ],
)
def test_other_ways_to_save_it_give_the_same_town(tmp_path, change):
    change(tiled := drawn())
    assert town_on(tmp_path, tiled) == town_on(tmp_path)


def test_a_tileset_and_a_template_in_files_of_their_own(tmp_path):
    (tmp_path / "art").mkdir()
    (tmp_path / "art/plain.tsx").write_text(
        f'<tileset name="plain" tilewidth="{SIDE}" tileheight="{SIDE}">'
        '<image source="..\\plain.png"/></tileset>'
    )
    (tmp_path / "art/bed.tx").write_text(
        f'<template><object name="bed" width="{SIDE}" height="{SIDE}"/></template>'
    )
    tiled = drawn() | {"tilesets": [{"firstgid": 1, "source": "art/plain.tsx"}]}
    layer(tiled, "objects")["objects"][2] = {"template": "art/bed.tx", "x": 14 * SIDE, "y": 32}
    assert town_on(tmp_path, tiled) == town_on(tmp_path)


def test_the_picture_has_the_tiles_of_the_visible_layers(tmp_path):
    tiled = drawn()
    layer(tiled, "ground")["data"] = [GIDS["."] | 1 << 31] * len("".join(PLAN))  # flipped
    assert picture_of(tmp_path, tiled).get_at((SIDE, SIDE))[:3] == COLOURS["#"]
    layer(tiled, "walls")["visible"] = False
    assert picture_of(tmp_path, tiled).get_at((SIDE, SIDE))[:3] == COLOURS["."]
    assert town_on(tmp_path, tiled).rows == town_on(tmp_path).rows


def test_the_scenario_adds_rules_and_nothing_else(tmp_path):
    rules = {"inn": {"rooms": {"Cellar": {"capacity": 1}}}}
    town = town_on(tmp_path, world={"map": "town.tmj", "places": rules})
    assert town.rooms["Inn/cellar"].capacity == 1
    rules = {"Inm": {"private": True}, "Hut": {"objects": ["stove"]}}
    message = refusal(tmp_path, world={"map": "town.tmj", "places": rules})
    assert "Did you mean 'Inn'" in message and "'objects' cannot be set here" in message


def with_shape(name, shape):
    return lambda tiled: layer(tiled, name)["objects"].append(shape)


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda it: it.update(orientation="isometric"), "only an orthogonal"),
        (lambda it: it.update(width=2000, height=2000), "4,000,000 tiles"),
        (lambda it: it.pop("tilewidth"), "tilewidth"),
        (lambda it: it.update(layers=it["layers"][:2]), "no places"),
        (lambda it: it["layers"][0]["data"].pop(), "the layer 'ground'"),
        (lambda it: it["layers"][0]["data"].__setitem__(0, 99), "has no tile 98"),
        (lambda it: it.update(layers=[it["layers"][0] | {"name": "Sector Blocks"}]), "import'"),
        (lambda it: it["tilesets"][0].update(image="village.yaml"), "cannot be read"),
        (packed("zstd", bytes), "CSV or zlib"),
        (with_shape("rooms", box("shed", 10, 2)), "'shed' at tile 10, 2 is in no place"),
        (with_shape("objects", box("", 3, 3)), "has no name"),
        (with_shape("objects", box("well", 90, 3)), "'well' is off the map"),
        (with_shape("places", box("Yard", 10, 1, 2, 2, open="soon")), "the place 'Yard'"),
    ],
)
def test_a_mistake_names_the_cause(tmp_path, change, told):
    change(tiled := drawn())
    assert told in refusal(tmp_path, tiled)


@pytest.mark.parametrize(
    "text",
    ["", "[]", json.dumps(drawn())[:300], "<map", '<!DOCTYPE m [<!ENTITY a "b">]><map/>', "<svg/>"],
)
def test_a_file_that_is_no_map(tmp_path, text):
    path = scenario_on(tmp_path)
    (tmp_path / "town.tmj").write_text(text)
    with pytest.raises(BadInput, match=r"town\.tmj.*save it again"):
        load_scenario(path)


@pytest.mark.parametrize("lost", [{"image": "gone.png"}, {"source": "gone.tsx"}])
def test_a_tileset_that_is_not_there_gives_way_to_our_own_art(tmp_path, caplog, lost):
    tiled = drawn()
    tiled["tilesets"][0] |= lost
    assert town_on(tmp_path, tiled).rows == town_on(tmp_path).rows
    assert caplog.text.count("gone.") == 1
    assert not load_scenario(scenario_on(tmp_path, tiled)).world.map.picture


def test_points_that_mark_nothing_of_ours_are_left_out(tmp_path, caplog):
    tiled = drawn()
    points = [box("Spawn", 3, 6, 0, 0), box("", 3, 3, 0, 0), box("Exit", 90, 3, 0, 0)]
    layer(tiled, "objects")["objects"] += points
    assert town_on(tmp_path, tiled) == town_on(tmp_path)
    assert all(it in caplog.text for it in ("'Spawn' at tile 3, 6", "no name", "'Exit'"))


def test_a_map_saved_as_json_is_told_from_a_world_in_json(tmp_path):
    (tmp_path / "map.json").write_text(json.dumps(drawn()))
    assert town_on(tmp_path, world="map.json") == town_on(tmp_path)
    (tmp_path / "map.json").write_text(json.dumps({"places": {"Hut": {}}}))
    assert list(town_on(tmp_path, world="map.json").places) == ["Hut"]
