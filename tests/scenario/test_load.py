import pytest

from sim.errors import BadInput
from sim.minds.catalogue import mistakes_in
from sim.scenario.build import assign_beds, build_town
from sim.scenario.bundled import DATA
from sim.scenario.load import load_scenario
from sim.scenario.schema import Scenario
from sim.world.clock import HOUR, MINUTE
from tests.towns import save, village

SMALL = """\
start: 2025-03-03 07:00
duration: 2h30m
world:
  places:
    Café Noël:
      open: 8:00-17:00
      rooms:
        front: [table, table]
    Hut:
      objects: bed, stove
residents:
  - name: No
    home: hut
    traits: [calm, wry]
    about:
    memories:
      - My rule: never lie.
events:
  - at: 8:30
    object: café noël / FRONT / table 2
    state: wobbly
"""


def load(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "town.yaml"
    path.write_bytes(text.encode(encoding))
    return load_scenario(path)


def mistakes(tmp_path, text):
    with pytest.raises(BadInput) as caught:
        load(tmp_path, text)
    return str(caught.value).replace(f"{tmp_path / 'town.yaml'}:", "").splitlines()


def test_values_are_read_as_people_mean_them(tmp_path):
    scenario = load(tmp_path, SMALL)
    (resident,) = scenario.residents
    assert (scenario.name, scenario.duration) == ("town", 150 * MINUTE)
    assert scenario.world.places["Café Noël"].open.closes == 17 * HOUR
    assert scenario.world.places["Hut"].objects == ("bed", "stove")
    assert (resident.name, resident.home, resident.traits) == ("No", "Hut", "calm, wry")
    assert resident.memories == ("My rule: never lie.",)
    assert scenario.events[0].object == "Café Noël/front/table 2"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_line_ends(tmp_path, encoding):
    assert load(tmp_path, SMALL.replace("\n", "\r\n"), encoding) == load(tmp_path, SMALL)


def test_a_stored_scenario_reads_back_the_same():
    scenario = load_scenario("party")
    stored = scenario.model_dump_json(by_alias=True)
    assert Scenario.model_validate_json(stored).model_dump() == scenario.model_dump()


def test_mistakes_come_together_with_lines_and_suggestions(tmp_path):
    text = SMALL.replace("traits", "trats").replace("8:00-17:00", "mornings")
    assert mistakes(tmp_path, text) == [
        "6: 'mornings' is not a range of hours. Write it like 9:00-17:00.",
        "14: 'trats' is not a key here. Did you mean 'traits'?",
    ]


def test_references_are_checked(tmp_path):
    home, late = mistakes(tmp_path, SMALL.replace("hut\n", "Hutt\n").replace("8:30", "11:00"))
    assert home == "13: 'Hutt' is not a place or room in this town. Did you mean 'Hut'?"
    assert late.startswith("19: '11:00' is outside the run")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "a scenario is a YAML mapping"),
        ("a: [1", "not valid YAML"),
        ("a: &a [*a]", "nested 20 deep"),
        (SMALL + "seed: 1\nSeed: 2\n", "23: 'Seed' appears twice"),
        (SMALL.replace("8:00-17:00", "5:30-11pm"), "6: '5:30-11pm' could start before or after"),
        (SMALL.replace("about:", "starts at:\n    starts_at:"), "16: 'starts_at' appears twice"),
        (SMALL.replace("8:30", "day 1 24:00").replace("07:00", "0:00"), "is outside the run"),
        (SMALL + "retrieval: magic\n", "22: 'magic' is not a preset"),
        (SMALL + "prompts: {plan: town.yaml}\n", "22: 'town.yaml' is not a .jinja file"),
        (
            SMALL.replace("  - name: No", "  - nobody\n  - name: No"),
            "12: There is no file 'nobody'",
        ),
        (
            SMALL.replace("2025-03-03", "03/04/2025"),
            "1: '03/04/2025 07:00' could be day or month first",
        ),
        (SMALL.replace("2h30m", "99999d"), "2: '99999d' is longer than the limit"),
        (SMALL.replace("    state: wobbly\n", ""), "19: An event needs just one"),
    ],
)
def test_bad_files(tmp_path, text, expected):
    assert expected in mistakes(tmp_path, text)[0]


def test_a_persona_file_can_be_added_to(tmp_path):
    (tmp_path / "ann.yaml").write_text("name: Ann\nhome: Hut\nage: 30\nmemories: I keep bees.")
    extra = "  - {file: ann.yaml, home: , age: 31, memories: [I lost a hive.]}\nevents:"
    ann = load(tmp_path, SMALL.replace("events:", extra)).residents[1]
    assert (ann.age, ann.memories) == (31, ("I keep bees.", "I lost a hive."))


def test_a_mistake_in_a_persona_file_names_that_file(tmp_path):
    (tmp_path / "ann.yaml").write_text("name: Ann\nhome: Hut\nage: thirty")
    (mistake,) = mistakes(tmp_path, SMALL.replace("events:", "  - ann.yaml\nevents:"))
    assert mistake.endswith("ann.yaml:3: 'age' should be a whole number.")


def test_a_room_cannot_start_over_its_capacity(tmp_path):
    closet = {"starts_at": "Tea Room/closet"}
    with pytest.raises(BadInput, match="'Tea Room/closet' has room for 1"):
        load_scenario(save(tmp_path, village(closet, closet)))


def test_the_example_in_the_docs_loads(tmp_path):
    page = (DATA / "docs" / "scenarios.md").read_text(encoding="utf-8")
    example = page.split("```yaml\n")[1].split("```")[0]
    assert load(tmp_path, example).residents[0].name == "Ann Ash"


def test_presets(tmp_path):
    scenario = load(tmp_path, SMALL + "retrieval: paper\nmind: {preset: paper, recall: 5}\n")
    weights = scenario.retrieval
    assert (weights.recency, weights.importance, weights.relevance) == (1, 1, 1)
    assert (scenario.mind.reflect_after, scenario.mind.recall) == (150, 5)


def test_homes_are_private_and_everyone_has_their_own_bed(tmp_path):
    scenario = load_scenario(save(tmp_path, village()))
    town = build_town(scenario)
    assert [name for name, it in town.places.items() if it.private] == ["Ash House", "Birch House"]
    assert list(assign_beds(scenario, town).values()) == [
        "Ash House/attic/bed",
        "Birch House/east/bed",
        "Birch House/west/bed",
    ]


def test_a_scenario_pasted_from_a_web_page(tmp_path):
    path = save(tmp_path, village())
    clean = load_scenario(path)
    pasted = path.read_text(encoding="utf-8").replace(": ", ":\u00a0")
    path.write_text(f"```yaml\n{pasted}```\n", encoding="utf-8")
    assert load_scenario(path) == clean


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("8:00-17:00", "8 AM to 5:00 p.m."),
        ("8:00-17:00", "[8am, 17:00]"),
        ("8:00-17:00", "8-5pm"),
        ("2h30m", "2h30"),
        ("2h30m", "2 hours and 30 minutes"),
        ("2025-03-03 07:00", "3 March 2025, 7am"),
        ("    about:\n", '    about: ""\n    starts at:\n'),
        ("events:\n", "track:\nprompts: {plan: }\nmodels:\nmind: {preset: }\nevents:\n  -\n"),
        ("  - name: No\n", "  No:\n"),
        ("    home: hut\n", "    <<: {home: hut, traits: loud}\n"),
        ("        front: [table, table]", "        - front: table, table"),
    ],
)
def test_other_ways_to_write_the_same(tmp_path, clean, typed):
    assert clean in SMALL
    assert load(tmp_path, SMALL.replace(clean, typed)) == load(tmp_path, SMALL)


def test_a_reference_may_have_a_word_processors_apostrophe(tmp_path):
    text = SMALL.replace("Hut:", "Ann's Hut:").replace("home: hut", "home: Ann’s Hut")
    assert load(tmp_path, text).residents[0].home == "Ann's Hut"


def test_a_long_memory_with_a_colon_is_whole(tmp_path):
    text = f"{'My rule, ' * 40}in short: never lie."
    (resident,) = load(tmp_path, SMALL.replace("My rule: never lie.", text)).residents
    assert resident.memories == (text,)


def test_rooms_can_be_bare_names_and_hours_can_pass_midnight(tmp_path):
    text = SMALL.replace("objects: bed, stove", "rooms: 寝室、loft").replace("17:00", "2:00")
    places = load(tmp_path, text).world.places
    assert list(places["Hut"].rooms) == ["寝室", "loft"]
    assert [places["Café Noël"].open.contains(it * HOUR) for it in (1, 3, 23)] == [
        True,
        False,
        True,
    ]


def test_mistakes_of_every_kind_come_at_once(tmp_path):
    (tmp_path / "mine.jinja").write_text("{{ slot }}")
    text = SMALL.replace("traits", "trats").replace("hut\n", "Hutt\n").replace("8:30", "11:00")
    text = text.replace("table 2", "tabel").replace("events:", "  - {name: no, hom: Hut}\nevents:")
    text += "seed: 1\nseed: many\nprompts: {plan: mine.jinja}\nmodels: {raet: cheap}\n"
    (tmp_path / "town.yaml").write_text(text, encoding="utf-8")
    with pytest.raises(BadInput) as caught:
        load_scenario(tmp_path / "town.yaml", mistakes_in)
    found = [line.partition("town.yaml:")[2] for line in str(caught.value).splitlines()]
    assert [line[:24] for line in found] == [
        "13: 'Hutt' is not a plac",
        "14: 'trats' is not a key",
        "18: 'hom' is not a key h",
        "18: Two residents are ca",
        "20: '11:00' is outside t",
        "21: 'café noël / FRONT /",
        "24: 'seed' appears twice",
        "24: 'seed' should be a w",
        "25: The prompt 'plan' ha",
        "26: 'raet' is not a purp",
    ]


@pytest.mark.parametrize(
    ("clean", "faulty"),
    [("rooms:", "room:"), ("world:", "wrld:"), ("duration: 2h30m", "duraton: 2d"), ("07:00", "")],
)
def test_one_mistake_is_not_blamed_on_what_refers_to_it(tmp_path, clean, faulty):
    late = SMALL.replace("8:30", "day 2 8:30") if "2d" in faulty else SMALL
    assert len(mistakes(tmp_path, late.replace(clean, faulty))) == 1


def test_a_link_cannot_pass_a_private_file_off_as_a_prompt(tmp_path):
    (tmp_path / "secret").write_text("sk-secret")
    (tmp_path / "mine.jinja").symlink_to(tmp_path / "secret")
    assert "not a .jinja file" in mistakes(tmp_path, SMALL + "prompts: {plan: mine.jinja}")[0]


def doubled(first, times):
    levels = (f"a{it + 1}: &a{it + 1} [*a{it}, *a{it}, *a{it}]" for it in range(times))
    return "\n".join([f"a0: &a0 {first}", *levels])


HALLS = "".join(f"    Hall {it}: {{objects: *many}}\n" for it in range(900))
PAST_THE_LIMITS = {
    "limit of 2 MB": "#" * 2_000_001,
    "200,000 values": doubled("x", 15),
    "8,000,000 characters": doubled("x" * 100_000, 8),
    "nested 20 deep": "- " * 500_000,
    "the limit is 2,000": SMALL.replace("events:", "  - noor-haddad\n" * 2000 + "events:"),
    "the limit is 250,000": SMALL.replace("bed, stove\n", f"&many {'bed, ' * 200}\n{HALLS}"),
    "There are more": SMALL + "".join(f"key{it}: 1\n" for it in range(5000)),
}


@pytest.mark.parametrize("limit", PAST_THE_LIMITS)
def test_limits(tmp_path, limit):
    assert limit in mistakes(tmp_path, PAST_THE_LIMITS[limit])[-1]


@pytest.mark.parametrize(
    ("about", "encoding"),
    [("Живёт возле реки, ловит рыбу.", "cp1251"), ("他住在河边，每天钓鱼。", "gbk")],
)
def test_another_code_page_is_refused_and_not_garbled(tmp_path, about, encoding):
    path = save(tmp_path, village(*[{"about": about, "memories": [about] * 3}] * 3))
    path.write_bytes(path.read_text(encoding="utf-8").encode(encoding))
    with pytest.raises(BadInput, match="Save it as UTF-8"):
        load_scenario(path)
