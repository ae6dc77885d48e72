"""The loader, on files that Hypothesis writes."""

import copy
import re
import unicodedata

import pytest
import yaml
from hypothesis import given, settings, strategies as st

from sim.errors import BadInput
from sim.minds.catalogue import mistakes_in
from sim.scenario.build import build_town
from sim.scenario.load import load_scenario
from sim.scenario.schema import Scenario
from sim.world.clock import DAY, MINUTE, clock_time, spoken_time
from tests.runs import MORNING

NAMES = st.sampled_from(
    ["No", "Yes", "On", "1984", "Zoë", "Ærø", "Ольга", "小林", "O'Neil", "ليلى"]
)
TIMES = st.integers(0, DAY // MINUTE - 1).map(lambda minutes: minutes * MINUTE)
ENCODINGS = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
JUNK = st.recursive(
    st.none() | st.text(max_size=8) | st.sampled_from(["9:00", "Tea Room", "-1", "1e999", "day 0"]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=5), inner, max_size=2)
    ),
    max_leaves=4,
)


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("written") / "town.yaml"


@given(NAMES, NAMES, TIMES, TIMES, ENCODINGS, st.sampled_from(["\n", "\r\n"]), st.randoms())
def test_however_it_is_typed_and_saved_it_means_the_same(
    file, person, place, opens, closes, encoding, line_end, rng
):
    def time(tick):
        spoken = spoken_time(tick)
        return rng.choice([clock_time(tick), spoken, f"{spoken[:-2]} {spoken[-2:].upper()}"])

    def anyhow(text):
        return rng.choice([text, text.upper(), text.lower(), unicodedata.normalize("NFD", text)])

    text = f"""\
{anyhow("start")}: 2025-03-03 {time(opens)}
world:
  {anyhow("places")}:
    {place}:
      {anyhow("open")}: {time(opens)} - {time(closes)}
      objects: {rng.choice(["bed, stove", "[bed, stove]"])}
residents:
  - name: {person}
    {anyhow("home")}: {anyhow(place)}
    {rng.choice(["age:", "about: ~", "# nothing"])}
events:
  - at: {time(closes)}
    resident: {anyhow(person)}
    {anyhow(rng.choice(["inner voice", "inner_voice", "inner-voice"]))}: Hm.
""".replace("\n", line_end)
    fits = text.encode(encoding, "replace").decode(encoding) == text
    file.write_bytes(text.encode(encoding if fits else "utf-8"))
    scenario = load_scenario(file)
    (resident,), (event,), spec = scenario.residents, scenario.events, scenario.world.places[place]
    assert (resident.name, resident.home, event.resident) == (person, place, person)
    assert (spec.open.opens, spec.open.closes, spec.objects) == (opens, closes, ("bed", "stove"))
    assert (scenario.first_tick, scenario.tick_of(event.at) % DAY) == (opens, closes)


def spots(value):
    """Every container, with each of its keys."""
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from spots(value[key])


def loads_or_says_where(file):
    try:
        scenario = load_scenario(file, mistakes_in)
    except BadInput as error:
        assert all(
            re.match(rf"{re.escape(str(file))}(:\d+)?: \S", it) for it in str(error).split("\n")
        )
        assert "\0" not in str(error)
    else:
        assert build_town(scenario).places
        stored = scenario.model_dump_json(by_alias=True)
        assert Scenario.model_validate_json(stored).model_dump() == scenario.model_dump()


@settings(max_examples=200)
@given(st.data())
def test_any_mistakes_get_a_file_and_a_line_and_never_a_crash(file, data):
    written = copy.deepcopy(MORNING)
    for _ in range(data.draw(st.integers(1, 3))):
        container, key = data.draw(st.sampled_from(list(spots(written))))
        if isinstance(container, dict) and data.draw(st.booleans()):
            container[data.draw(st.sampled_from([key[1:], "file", "name"]))] = container.pop(key)
        else:
            container[key] = data.draw(JUNK)
    file.write_text(yaml.safe_dump(written, allow_unicode=True), encoding="utf-8")
    loads_or_says_where(file)


@settings(max_examples=100)
@given(st.integers(0, 1000), st.integers(0, 30), st.binary(max_size=4))
def test_a_damaged_file_never_crashes(file, start, length, put_in):
    whole = yaml.safe_dump(MORNING).encode()
    file.write_bytes(whole[:start] + put_in + whole[start + length :])
    loads_or_says_where(file)


@pytest.mark.parametrize("junk", [None, [["a"]], [{}], {"a": None}])
def test_hours_written_as_a_mapping_never_crash(file, junk):
    written = copy.deepcopy(MORNING)
    written["world"]["places"]["Tea Room"]["open"] = {"from": junk}
    file.write_text(yaml.safe_dump(written), encoding="utf-8")
    with pytest.raises(BadInput, match="'from' is not a key here"):
        load_scenario(file)
