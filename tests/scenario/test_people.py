"""People from a table with columns of its own, with no home, or with too much to say."""

import json

import pytest

from sim.errors import BadInput
from sim.scenario.build import build_town
from tests.scenario.test_load import load
from tests.scenario.test_table import TOWN, mistakes, read

PEOPLE = [
    {"name": "Ann Ash", "age": 41, "Wage": 900, "role": "vet", "bio": "Keeps bees 🐝", "_arm": "b"},
    {"name": "Bo Ash", "age": None, "Wage": float("nan"), "about": "Sings", "hometown": "Hull"},
]
AS_CSV = """\
First name,Last name,age,Wage,role,bio,_arm,about,hometown
Ann,Ash,41,900,vet,Keeps bees 🐝,b,,
Bo,Ash,,,,,,Sings,Hull
"""


def listed(tmp_path, text):
    (tmp_path / "people.json").write_text(text, encoding="utf-8")
    return load(tmp_path, TOWN.replace(".csv", ".json"))


def test_other_columns_describe_the_person_in_a_table_and_in_a_list(tmp_path):
    ann, bo = people = read(tmp_path, AS_CSV)
    assert (ann["name"], ann["age"], bo["age"]) == ("Ann Ash", 41, None)
    assert ann["about"] == "Wage: 900. Role: vet. Bio: Keeps bees 🐝."
    assert bo["about"] == "Sings. Hometown: Hull."
    in_json = listed(tmp_path, json.dumps(PEOPLE, indent="\t")).residents
    assert [it.model_dump() for it in in_json] == people


def test_whoever_has_no_home_gets_a_private_house_with_a_bed(tmp_path):
    people = [*PEOPLE, {"name": "Cy", "home": "hut"}, {"name": "x" * 80}]
    scenario = listed(tmp_path, json.dumps(people))
    ann, bo, cy, _ = (it.home for it in scenario.residents)
    town = build_town(scenario)
    assert cy == "Hut" and len(town.places) == 6
    for home in (ann, bo):
        assert home.startswith("Ash ") and town.places[home].private
        assert f"{home}/bedroom/bed" in town.things
    assert type(scenario).model_validate_json(scenario.model_dump_json(by_alias=True))


def test_whoever_has_a_home_is_not_taken_for_a_sum(tmp_path):
    assert [it["name"] for it in read(tmp_path, "traits,name,home\nmean,Ann,Hut\n")] == ["Ann"]


def test_a_bare_list_of_names(tmp_path):
    assert [it["name"] for it in read(tmp_path, "Name\nAsh, Ann\nBo\n")] == ["Ash, Ann", "Bo"]


def test_more_houses_than_a_town_holds(tmp_path):
    (mistake,) = mistakes(tmp_path, "name\n" + "".join(f"Ann {it}\n" for it in range(1001)))
    assert "the limit is 1,000" in mistake and "a 'home' to share" in mistake


def test_a_column_adds_to_a_persona_file(tmp_path):
    (tmp_path / "ann.yaml").write_text("{name: Ann, about: Runs the Mill., memories: [I row.]}")
    (ann,) = read(tmp_path, "file,party\nann.yaml,Green\n")
    assert (ann["about"], ann["memories"]) == ("Runs the Mill.", ("I row.", "Party: Green."))


def test_what_about_cannot_hold_becomes_memories(tmp_path):
    about = " ".join(f"Ann has hive number {it} behind the hut." for it in range(100))
    (tmp_path / "ann.json").write_text(json.dumps({"name": "Ann", "About": about}))
    (ann,) = load(tmp_path, TOWN.replace("people.csv", "[ann.json]")).residents
    assert 1400 < len(ann.about) <= 1500
    assert " ".join([ann.about, *ann.memories]) == about


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('[{"name": "Ann"}, {"name": "Bo", "age": "old"}]', "people.json, person 2: 'age' should"),
        ('[{"name": "Ann", "trats": "shy"}]', "Did you mean 'traits'?"),
        ('[{"age": 3}]', "person 1: 'name' is missing"),
        ('[{"name": "Ann"},\n]', "people.json:2: not valid JSON"),
        ('["Ann"]', "list the people like this"),
        pytest.param("[" * 5000 + "]" * 5000, "nested more than 20", id="deep"),
        ('{"type": "TinyPerson", "persona": {"name": "Ann"}}', "with 'townsfolk import'"),
    ],
)
def test_mistakes_in_a_list(tmp_path, text, expected):
    with pytest.raises(BadInput) as caught:
        listed(tmp_path, text)
    assert expected in str(caught.value)


def test_a_relationships_column_names_people_or_else_describes_the_person(tmp_path):
    table = "name,relationships,relationship status,wants\n"
    table += 'Ann Ash,"bo ash: my brother, a bore",single,A goat. | A pond.\nBo Ash,many,,\n'
    ann, bo = read(tmp_path, table)
    assert ann["relationships"] == {"Bo Ash": "my brother, a bore"}
    assert (ann["wants"], ann["about"]) == (("A goat.", "A pond."), "Relationship status: single.")
    assert (bo["relationships"], bo["about"]) == ({}, "Relationships: many.")
