import pytest

from sim.errors import BadInput
from sim.minds.catalogue import mistakes_with_no_own_tools
from sim.scenario.load import load_scenario
from tests.errands import FETCH, GOODS, errand
from tests.towns import save


def load(folder, written):
    return load_scenario(save(folder, written), mistakes_with_no_own_tools)


@pytest.mark.parametrize(
    "written",
    [
        "jam, 2 scones",
        ["The Jam", "scone x2"],
        ["jam", "a scone", "scone"],
        {"jam": None, "Scones": 2},
        ["jam", {"scone": 2}],
    ],
)
def test_items_as_people_write_them(tmp_path, written):
    ann = load(tmp_path, errand(FETCH, carries=written)).residents[0]
    assert {key.lower().removesuffix("s"): it for key, it in ann.carries.items()} == {
        "jam": 1,
        "scone": 2,
    }
    assert ann.goals[0].until[0].has.keys() <= ann.carries.keys()


def goal(**until):
    return {"task": "Do it.", "until": until}


def objects(changes):
    return {"objects": GOODS["objects"] | changes}


@pytest.mark.parametrize(
    ("written", "told"),
    [
        (errand("Get jam."), "needs 'task' and 'until'"),
        (errand({"task": "Get jam."}), "'until' is missing"),
        (errand(goal(has="jamm")), "Did you mean 'jam'?"),
        (errand(goal(has="jam", at="Tea Room")), "make 'until' a list"),
        (errand(goal(has="jam", who="Tea Room/kettle")), "an object with 'holds'"),
        (errand(goal(used="Tea Room/counter")), "an object with a 'use'"),
        (errand(goal(said="hello", to="Zed")), "a resident who talks"),
        (errand(FETCH, mind="generative"), "A generative mind has no goals"),
        (errand(FETCH, mind="reakt"), "not a kind of mind"),
        (errand(FETCH, tools={"tkae": "deny"}), "Did you mean 'take'?"),
        (errand(FETCH, tools={"take": "maybe"}), "allow, ask or deny"),
        (errand(FETCH, skills="skills.py"), "A react mind has no skills"),
        (errand(FETCH, mind="voyager", skills="village.yaml"), "not a .py file"),
        (errand(FETCH, mind="voyager", skills="skills.py"), "line 3: only functions"),
        (errand(FETCH, carries="0 jam"), "greater than or equal to 1"),
        (errand(FETCH, scenario=objects({"Tea Room/shelf": "jam"})), "not an object"),
        (errand(FETCH, scenario=objects({"Tea Room/parlour/counter": "jam"})), "appears twice"),
        (errand(FETCH, scenario={"documents": {"will": "All to Bo."}}), "No one carries 'will'"),
    ],
)
def test_a_mistake_has_its_line_and_its_remedy(tmp_path, written, told):
    (tmp_path / "skills.py").write_text("def f():\n    pass\nSECRET = 'x'\n")
    with pytest.raises(BadInput, match=r"village\.yaml:\d+: ") as caught:
        load(tmp_path, written)
    assert told in str(caught.value) and "\n" not in str(caught.value)
