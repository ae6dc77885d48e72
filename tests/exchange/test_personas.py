"""Each tool's personas, in files of the shape that its own repository gives."""

import base64
import csv
import json

import pytest
import yaml
from PIL import Image, PngImagePlugin

import sim
from tests.commands import on, townsfolk
from tests.standin import StandIn

CARD = {
    "name": "Ann Ash",
    "description": "{{char}} keeps bees,\nand sells {{User}} honey.",
    "personality": "calm, wry",
    "scenario": "<BOT> is at the fair.",
    "first_mes": "Mind the hives!",
}
BOOK = {
    "entries": [
        {"keys": ["queen"], "content": "The queen is old.", "enabled": True},
        {"keys": ["wasp"], "content": "A draft.", "enabled": False},
    ]
}


def write(path, written):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(written), encoding="utf-8")
    return path


def picture(path, **cards):
    chunks = PngImagePlugin.PngInfo()
    for keyword, card in cards.items():
        chunks.add_text(keyword, base64.b64encode(json.dumps(card).encode()).decode())
    Image.new("RGB", (4, 4)).save(path, pnginfo=chunks)
    return path


def imported(source, tmp_path):
    facts = sim.import_town(source, tmp_path / "out")
    return sim.check(facts["scenario"])["people"], facts["notes"]


def unused(tmp_path):
    return yaml.safe_load((tmp_path / "out/unused.yaml").read_text(encoding="utf-8"))


def test_tinytroupe_loses_no_field_and_a_memory_keeps_its_label(tmp_path):
    dislikes = [f"Meetings of kind number {it}." for it in range(60)]
    persona = {
        "name": "Ann Ash",
        "age": 41,
        "occupation": {"title": "Vet", "organization": "Ash & Co #1"},
        "personality": {"traits": ["You are calm.", "You are wry."], "big_five": {"openness": 3}},
        "skills": ["stitching", "riding"],
        "preferences": {"dislikes": dislikes},
        "relationships": [{"name": "Bo", "description": "Your brother."}],
    }
    source = write(tmp_path / "Ann.agent.json", {"type": "TinyPerson", "persona": persona})
    (ann,), notes = imported(source, tmp_path)
    assert (ann["age"], ann["traits"], notes) == (41, "You are calm, You are wry", [])
    assert ann["about"].startswith(
        "Occupation, title: Vet. Occupation, organization: Ash & Co #1. "
        "Personality, big five, openness: 3. Skills: stitching, riding."
    )
    whole = " ".join([ann["about"], *ann["memories"]])
    assert all(f"Preferences, dislikes: {it}" in whole for it in dislikes)
    assert ann["memories"][0].startswith("Preferences, dislikes:")
    assert whole.endswith("Relationships: name: Bo; description: Your brother.")


def test_a_bank_of_genagents(tmp_path):
    for folder, age in (("a1", 41), ("a2", "40-49")):
        scratch = {"first_name": "Ann", "last_name": "Ash", "age": age, "sex": "Female"}
        scratch["private_self_description"] = "I am in debt."
        write(tmp_path / f"bank/{folder}/scratch.json", scratch)
        write(tmp_path / f"bank/{folder}/meta.json", {"id": folder})
    node = {"node_id": 0, "node_type": "observation", "content": "I row.", "pointer_id": None}
    write(tmp_path / "bank/a1/memory_stream/nodes.json", [node])
    (first, second), (note,) = imported(tmp_path / "bank", tmp_path)
    assert (first["age"], first["about"], first["memories"]) == (41, "Sex: Female.", ("I row.",))
    assert [it["text"] for it in first["secrets"]] == ["I am in debt."]
    assert (second["name"], second["about"]) == ("Ann Ash 2", "Age: 40-49. Sex: Female.")
    assert "'Ann Ash' is called 'Ann Ash 2'" in note


def test_oasis_on_reddit(tmp_path):
    profile = {"realname": "Ann Ash", "username": "bees", "persona": "Ann is calm.", "age": 41}
    source = write(tmp_path / "users.json", [profile | {"interested_topics": ["Bees", "Tax"]}])
    (ann,), _ = imported(source, tmp_path)
    assert (ann["name"], ann["age"]) == ("Ann Ash", 41)
    assert ann["about"] == "Username: bees. Persona: Ann is calm. Interested topics: Bees, Tax."


def test_oasis_on_twitter(tmp_path):
    rows = [
        ["", "user_id", "name", "following_agentid_list", "previous_tweets", "user_char"],
        [0, 77, "Ann", [1], ["It's warm, too", "#bees"], "Beekeeper"],
        [1, 78, "Bo", [], [], "Singer"],
    ]
    with (tmp_path / "users.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    (ann, bo), _ = imported(tmp_path / "users.csv", tmp_path)
    posts = ('I once posted: "It\'s warm, too"', 'I once posted: "#bees"')
    assert ann["memories"] == (*posts, "Online, I follow Bo.")
    assert (bo["about"], bo["memories"]) == ("User char: Singer.", ())
    assert unused(tmp_path)["Bo"]["user_id"] == "78"


@pytest.mark.parametrize("form", ["v1", "v2", "v2.png", "v3.png"])
def test_a_character_card(tmp_path, form):
    card = {"spec": f"chara_card_{form[:2]}", "data": CARD | {"character_book": BOOK}}
    if form.endswith("png"):
        chunks = {"chara": card} if "2" in form else {"chara": CARD | {"name": "Old"}, "ccv3": card}
        source = picture(tmp_path / "ann.png", **chunks)
    else:
        source = write(tmp_path / "ann.json", CARD if form == "v1" else card)
    (ann,), _ = imported(source, tmp_path)
    assert ann["about"] == "Ann Ash keeps bees, and sells a visitor honey."
    assert (ann["name"], ann["traits"]) == ("Ann Ash", "calm, wry")
    assert ann["memories"] == ("Ann Ash is at the fair.", *["The queen is old."][: form != "v1"])
    assert unused(tmp_path)["Ann Ash"]["first_mes"] == "Mind the hives!"


def test_bad_files_keep_no_one_else_out_and_the_town_runs(tmp_path):
    write(tmp_path / "cards/ann.json", CARD | {"name": "../Ann/Ash"})
    write(tmp_path / "cards/fragment.json", {"type": "Fragment", "persona": {"style": "curt"}})
    (tmp_path / "cards/cut.json").write_text('{"name": ')
    picture(tmp_path / "cards/plain.png")
    done = townsfolk(tmp_path, "import", "cards", "-o", "out", "--json")
    notes = " ".join(json.loads(done.stdout)["notes"])
    for said in ("cut.json:1: not valid JSON", "fragment.json: only a person", "no character card"):
        assert said in notes
    assert [it.name for it in (tmp_path / "out/people").iterdir()] == ["1-ann-ash.yaml"]
    again = townsfolk(tmp_path, "import", "cards", "-o", "out")
    assert again.returncode == 2 and "is not replaced" in again.stderr
    with StandIn() as server:
        ran = townsfolk(tmp_path, "run", "out/scenario.yaml", "--for", "5m", *on(server))
    assert ran.returncode == 0 and any("keeps bees" in it.prompt for it in server.requests)


@pytest.mark.parametrize("name", ["absent.png", "absent.json", "nameless.json"])
def test_with_no_one_to_import_nothing_is_written(tmp_path, name):
    write(tmp_path / "nameless.json", [1, {"age": 3}])
    with pytest.raises(sim.BadInput, match=name):
        sim.import_town(tmp_path / name, tmp_path / "out")
    assert not (tmp_path / "out").exists()
