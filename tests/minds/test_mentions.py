from datetime import date

import pytest
from sim.minds.generative.mentions import moment_in, places_in, without_place

from sim.world.clock import Calendar
from tests.towns import at

MONDAY = Calendar(date(2025, 3, 3))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Come at 5pm!", at("17:00")),
        ("It starts at 5:30 P.M. sharp", at("17:30")),
        ("See you at five.", at("17:00")),
        ("Be there at 17:15", at("17:15")),
        ("Half past six, at mine", at("18:30")),
        ("Lunch at noon?", at("12:00")),
        ("Drinks at 11 tonight", at("23:00")),
        ("Come by at 9.", at("21:00")),
        ("Tomorrow at 9, then", at("9:00", day=2)),
        ("I am busy today, so come tomorrow at 3pm", at("15:00", day=2)),
        ("The day after tomorrow at 3pm", at("15:00", day=3)),
        ("On Friday at 7 o'clock", at("19:00", day=5)),
        ("Next Monday at 2pm", at("14:00", day=8)),
        ("The fair is on March 14th from 5 to 7pm", at("17:00", day=12)),
        ("Good morning! The dance is tomorrow at 6.", at("18:00", day=2)),
        ("Open house 5-7pm today", at("17:00")),
        ("Tomorrow from 8 to 10pm", at("20:00", day=2)),
        ("From 11 until 2pm", at("11:00")),
        ("I opened the shop on 14 February at 9am", None),
        ("I got up at 6am", None),
        ("We met yesterday at 5pm", None),
        ("Sit at one of the tables", None),
        ("I sold 5 loaves for 3.50", None),
        ("I have 2 amazing ideas", None),
    ],
)
def test_times_in_speech(text, expected):
    assert moment_in(text, at("10:00"), MONDAY) == expected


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


@pytest.mark.parametrize("day", range(1, 40))
def test_a_time_that_is_passed_on_keeps_its_day(day):
    now, start = at("10:00"), at("17:30", day=day)
    assert moment_in(f"a dance {MONDAY.when(start, now)}", now, MONDAY) == start
