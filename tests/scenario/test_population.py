import json
from collections import Counter, defaultdict

import pytest

from sim.scenario.build import assign_beds, build_town
from sim.scenario.bundled import DATA
from sim.scenario.load import load_scenario
from sim.scenario.schema import Scenario
from sim.world.clock import MINUTE
from tests.commands import townsfolk
from tests.scenario.test_load import load, mistakes
from tests.towns import at

TOWN = """\
start: 2025-03-03 06:00
world:
  places:
    Mill: {open: 7:00-18:00}
    Cafe: {count: 3, names: [Blue Door], objects: [table]}
    School:
population:
  count: 60
  ages: 5-70
  household: 2-4
  traits: [brisk, dreamy, gruff, shy]
  memories: The mill is old.
  work:
    waiter: {at: cafe, ages: 18+, activity: serving}
    pupil: {at: School, ages: 5-17, schedule: {8:00: learning at work}}
  schedule:
    7:30: work
    12:00: looking at wheels at the Mill
    17:00: home
"""
CAFES = ["Blue Door", "Cafe 2", "Cafe 3"]


def test_households_share_a_surname_and_a_house_with_a_bed_each(tmp_path):
    scenario = load(tmp_path, TOWN)
    town, homes = build_town(scenario), defaultdict(list)
    for persona in scenario.residents:
        homes[persona.home].append(persona)
    assert len({it.name for it in scenario.residents}) == 60
    assert len(set(assign_beds(scenario, town).values())) == 60
    for home, living in homes.items():
        assert town.places[home].private
        assert {it.name.split()[1] for it in living} == {home.split()[0]}
        assert len(living) <= 4
        assert 18 <= living[0].age <= 70
    assert {it.memories for it in scenario.residents} == {("The mill is old.",)}


def test_work_fits_age_and_is_spread_over_a_repeated_place(tmp_path):
    residents = load(tmp_path, TOWN).residents
    days = {it.age < 18: [stint.activity for stint in it.schedule] for it in residents}
    assert days == {True: ["learning"], False: ["serving", "looking at wheels", "passing the time"]}
    adults = [it for it in residents if it.age >= 18]
    staff = Counter(it.schedule[0].place for it in adults)
    assert sorted(staff) == CAFES
    assert max(staff.values()) - min(staff.values()) <= 1
    for it in adults:
        assert f"Waiter at {it.keys[0]}." in it.about
        assert [stint.place for stint in it.schedule] == [it.keys[0], "Mill", it.home]


def test_they_set_out_at_different_times_unless_told_not_to(tmp_path):
    def starts(text):
        return {it.schedule[0].at for it in load(tmp_path, text).residents if it.age >= 18}

    assert len(staggered := starts(TOWN)) > 20
    assert at("7:30") <= min(staggered) < max(staggered) <= at("7:30") + 20 * MINUTE
    assert starts(f"{TOWN}  stagger: 0m\n") == {at("7:30")}


def test_only_its_own_seed_changes_who_lives_there(tmp_path):
    people = load(tmp_path, TOWN).residents
    assert load(tmp_path, f"{TOWN}seed: 5\n").residents == people
    assert load(tmp_path, f"{TOWN}  seed: 5\n").residents != people


def test_check_lists_who_was_generated_and_events_may_name_them(tmp_path):
    text = TOWN[: TOWN.index("population")] + "population: [3, {count: 9, mind: routine}]\n"
    load(tmp_path, text)
    listed = json.loads(townsfolk(tmp_path, "check", "town.yaml", "--residents", "--json").stdout)
    first, last = listed["people"][0]["name"], listed["people"][-1]["name"]
    assert (listed["residents"], listed["extras"]) == (12, 9)
    event = "events: [{at: 9:00, inner_voice: Hm., resident: %s}]"
    assert load(tmp_path, text + event % first.lower()).events[0].resident == first
    assert "has a routine mind" in mistakes(tmp_path, text + event % last)[0]


def test_the_market_town_is_stored_as_plain_places_and_residents():
    scenario = load_scenario("market-town")
    stored = json.loads(scenario.model_dump_json(by_alias=True))
    assert "population" not in stored
    assert Scenario.model_validate(stored).model_dump() == scenario.model_dump()
    assert len({it.name for it in scenario.residents}) == 1000
    assert max(len(it.knows) for it in scenario.residents) <= 6
    first_names = Counter(it.name.split()[0] for it in scenario.residents)
    assert [first_names[it.name.split()[0]] for it in scenario.thinkers] == [1] * 4


def test_the_largest_population_can_share_one_home(tmp_path):
    text = TOWN.replace("count: 60", "count: 2000\n  home: Mill").replace("2-4", "12")
    scenario = load(tmp_path, text)
    assert (len({it.name for it in scenario.residents}), len(scenario.world.places)) == (2000, 5)


@pytest.mark.parametrize(
    ("clean", "faulty", "expected"),
    [
        ("5-70", "70-5", "9: '70-5' is not a number or a range from 0 to 120."),
        ("household", "houshold", "10: 'houshold' is not a key here. Did you mean 'household'?"),
        ("at: cafe", "at: caff", "14: 'caff' is not a place in this town. Did you mean 'Cafe'?"),
        ("the Mill", "Mill or Shool", "18: 'Shool' is not a place in this town. Did you mean"),
        ("17:00: home", "17:00: resting", "19: 'resting' does not say where."),
        ("17:00: home", "25:00: home", "19: '25:00' is not a time of day."),
        ("17:00: home", "noon: home", "16: The schedule has two lines for 12:00."),
        ("count: 60", "count: 60\n  mind: generative", "17: A generative mind plans its own day."),
        ("count: 60", "count: 60\n  mind: robot", "9: 'robot' is not a kind of mind."),
        ("count: 60", "count: 999999999", "8: 'count': Input should be less than or equal to 2000"),
        ("count: 3", "count: 999", "3: That makes 1,001 places, and the limit is 1,000."),
        ("count: 3", "count: 990", "7: That makes 1,01"),
        ("count: 3", "count: few", "5: 'count' should be a whole number."),
        ("Blue Door", "mill", "5: Two places are called 'mill'."),
        (TOWN[TOWN.index("population") :], "", "1: No one lives here."),
    ],
)
def test_mistakes(tmp_path, clean, faulty, expected):
    (mistake,) = mistakes(tmp_path, TOWN.replace(clean, faulty))
    assert mistake.startswith(expected)


def test_the_large_town_in_the_docs_loads(tmp_path):
    page = (DATA / "docs" / "scenarios.md").read_text(encoding="utf-8").split("## Large towns")[1]
    town, people = (page.split(f"```{kind}\n")[1].split("```")[0] for kind in ("yaml", "csv"))
    (tmp_path / "people.csv").write_text(people, encoding="utf-8")
    scenario = load(tmp_path, town)
    assert ([it.name for it in scenario.thinkers], len(scenario.extras)) == (["Ida Marsh"], 61)
