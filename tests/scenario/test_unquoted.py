"""Sentences as people type them, with no quotes."""

import pytest

from sim.errors import BadInput
from sim.scenario.load import load_scenario
from sim.study.questions import load_survey

TOWN = """# Émile's ville, 镇
start: 2025-03-03 08:00 #9:00
duration: 3h #2h
seed: 1 #42
world: {places: {Hut: {objects: [bed, table]}}}
residents:
"""


def resident(folder, written):
    path = folder / "town.yaml"
    typed = written if written.startswith("{") else f"name: Ida\n    home: Hut\n    {written}"
    path.write_text(f"{TOWN}  - {typed}\n", encoding="utf-8")
    return load_scenario(path).residents[0]


@pytest.mark.parametrize(
    ("typed", "about", "warns"),
    [
        ("The town's #1 baker, and proud.", "The town's #1 baker, and proud.", False),
        ("The #1 baker.   # for now", "The #1 baker.", False),
        ("Posts about #bread all day.", "Posts about #bread all day.", True),
        ("Lives at flat # 2", "Lives at flat # 2", True),
        ("A baker # for now", "A baker", False),
        ("A baker  #for now", "A baker", False),
        ("A baker. #todo", "A baker.", False),
        ('"A baker" #1', "A baker", False),
    ],
)
def test_a_hash_in_a_sentence_is_text_and_a_comment_is_not(tmp_path, caplog, typed, about, warns):
    assert resident(tmp_path, f"about: {typed}").about == about
    assert ("town.yaml:9: '#" in caplog.text) == warns


@pytest.mark.parametrize(
    ("typed", "memories"),
    [
        (
            "I host a party, at 6pm, and all may come.",
            ["I host a party, at 6pm, and all may come."],
        ),
        ("I like Ann, Bob, Cy and Di., I row.", ["I like Ann, Bob, Cy and Di.", "I row."]),
        ("I owe 1,000 pounds, to Bob", ["I owe 1,000 pounds, to Bob"]),
        ("I swim, I row", ["I swim", "I row"]),
        ("likes cats, hates dogs", ["likes cats", "hates dogs"]),
        ('"I swim", "and I row."', ["I swim", "and I row."]),
    ],
)
def test_a_comma_in_brackets_does_not_cut_a_sentence(tmp_path, typed, memories):
    assert list(resident(tmp_path, f"memories: [{typed}]").memories) == memories


def test_nor_in_braces(tmp_path):
    ida = resident(
        tmp_path, "{name: Ida, about: A baker, who rows., traits: calm, kind, home: Hut}"
    )
    assert (ida.about, ida.traits, ida.home) == ("A baker, who rows.", "calm, kind", "Hut")


def test_a_hash_that_breaks_the_brackets_is_named(tmp_path):
    with pytest.raises(BadInput, match="' #'"):
        resident(tmp_path, "{name: Ida, about: The #1 baker, home: Hut}")


def test_a_row_of_a_table_may_begin_with_one(tmp_path):
    (tmp_path / "a.csv").write_text("about,name,home\n#1 baker,Ida,Hut\n#old,Bo,Hut\n")
    (tmp_path / "town.yaml").write_text(f"{TOWN}  - a.csv", encoding="utf-8")
    assert [it.about for it in load_scenario(tmp_path / "town.yaml").residents] == ["#1 baker"]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_questions_are_whole(tmp_path, ending):
    path = tmp_path / "survey.yaml"
    typed = "a:\n- Who is at flat #2?\n- Why?  # short\nb: [Tea, or coffee?, Who?]"
    path.write_text(typed, newline=ending)
    asked = [it.question for it in load_survey(str(path))]
    assert asked == ["Who is at flat #2?", "Why?", "Tea, or coffee?", "Who?"]


@pytest.mark.parametrize(
    "typed",
    [
        "{Bo: an old rival, and my foe}",
        "\n      bo: an old rival, and my foe",
        "\n      - Bo: an old rival, and my foe",
        "{Bo: [an old rival, and my foe]}",
    ],
)
def test_a_relationship_is_whole(tmp_path, typed):
    ida = resident(tmp_path, f"relationships: {typed}\n  - name: Bo")
    assert ida.relationships == {"Bo": "an old rival, and my foe"}


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("{Bob: a foe}", "town.yaml:9: 'Bob' is not a resident.*'Bo'"),
        ("{Ida: me}", "this resident"),
    ],
)
def test_a_relationship_is_with_another_resident(tmp_path, typed, message):
    with pytest.raises(BadInput, match=message):
        resident(tmp_path, f"relationships: {typed}\n  - name: Bo")
