import pytest

from sim.minds.generative.places import places_in, without_place


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("at the old mill", ["Old Mill"]),
        ("meet me by the mill", ["Old Mill"]),
        ("baking for the Old Mill at Ash House", ["Ash House", "Old Mill"]),
        ("back at the house", []),
        ("the miller's tale", []),
    ],
)
def test_places_in_speech(text, expected):
    assert places_in(text, ["Old Mill", "Ash House", "Birch House"]) == expected


@pytest.mark.parametrize(
    ("activity", "expected"),
    [
        ("Reading at the Old Mill.", "reading"),
        ("sweeping in the mill", "sweeping"),
        ("resting at home", "resting"),
        ("looking at the accounts", "looking at the accounts"),
        ("shouting at Ann", "shouting at Ann"),
    ],
)
def test_activities_lose_their_place(activity, expected):
    assert without_place(activity, "Old Mill") == expected
