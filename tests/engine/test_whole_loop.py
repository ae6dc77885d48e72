"""A day of the bundled town over real HTTP, on a stand-in whose choices are random."""

import json

import pytest

from sim.record import events, mind_events
from sim.record.reader import RunReader
from sim.scenario.bundled import bundled_names
from sim.world.town import distance, place_name
from tests.commands import on, townsfolk
from tests.standin import Raw, StandIn
from tests.towns import play, village


@pytest.fixture(scope="module")
def day(tmp_path_factory):
    return play(tmp_path_factory.mktemp("day"), "party", concurrency=16, jitter=0.01)


def digest(run):
    with RunReader(run.path) as reader:
        return reader.digest()


def test_the_digest_is_the_same_at_any_concurrency(day, tmp_path):
    one_by_one = play(tmp_path, "party", concurrency=1)
    assert one_by_one.server.most_at_once == 1
    assert day.server.most_at_once > 4
    assert digest(one_by_one) == digest(day)


def test_the_digest_follows_what_happens(tmp_path):
    plain = play(tmp_path, village())
    whisper = {"at": "9:30", "resident": "Ann Ash", "inner_voice": "Hm."}
    assert digest(plain) != digest(play(tmp_path, village(events=[whisper]), name="b"))


@pytest.mark.parametrize("name", bundled_names("worlds"))
def test_bundled_scenarios_run(tmp_path, name):
    with StandIn() as server:
        done = townsfolk(tmp_path, "run", name, "--for", "10m", "--json", *on(server))
    figures = json.loads(done.stdout)
    assert (figures["status"], figures["fallbacks"]) == ("finished", 0) and figures["calls"]


def test_every_memory_has_a_source_that_the_resident_had_access_to(day):
    hows = set()
    for entry in day.all(mind_events.Remembered):
        memory, source = entry.event, entry.event.source
        hows.add(source.how)
        assert all(number < entry.id for number in source.cites)
        cited = [day.event(number) for number in source.cites]
        assert cited or source.how == "given"
        if source.how == "told":
            assert memory.resident in (*cited[0].audience, *cited[0].overheard_by)
            assert cited[0].text in memory.text
        elif source.how == "witnessed":
            assert isinstance(cited[0], events.WorldEvent)
        elif source.how == "inferred":
            assert {(type(it), it.resident) for it in cited} == {
                (mind_events.Remembered, memory.resident)
            }
    assert hows == {"given", "witnessed", "told", "inferred"}


def test_every_memory_is_rated_once(day):
    rated = [memory for entry in day.all(mind_events.Rated) for memory in entry.event.importance]
    assert sorted(rated) == [entry.id for entry in day.all(mind_events.Remembered)]


def test_lines_and_plans_record_the_speakers_own_memories(day):
    said = day.all(events.Spoke) + day.all(mind_events.Planned, reason="day")
    assert len(said) > 30
    for entry in said:
        assert entry.event.grounds.memories
        owners = {day.event(number).resident for number in entry.event.grounds.memories}
        assert owners == {entry.event.resident}


def test_everyone_walks_a_tile_at_a_time_and_keeps_out_of_walls_and_homes(day):
    with RunReader(day.path) as run:
        town = run.town
    for tick, tiles in day.tiles.items():
        for name, tile in tiles.items():
            assert tile in town.walkable
            assert distance(tile, day.tiles.get(tick - 1, tiles)[name]) <= 1
            if address := town.address_at(tile):
                place = town.places[place_name(address)]
                assert not place.private or name in place.keyholders


def test_the_file_gives_back_the_world_as_the_engine_had_it(day):
    with RunReader(day.path) as run:
        for tick in list(day.tiles)[::37]:
            bodies = run.state_at(tick).bodies.values()
            assert {body.name: body.tile for body in bodies} == day.tiles[tick]


def test_no_mind_sees_what_is_tracked(tmp_path):
    run = play(tmp_path, village(track={"x": {"fact": "The zeppelin has landed."}}))
    assert run.server.requests
    assert not any("zeppelin" in request.prompt for request in run.server.requests)


def test_fallbacks_are_recorded_and_marked(tmp_path):
    run = play(
        tmp_path, village(), lambda request: Raw("no") if request.purpose == "plan" else None
    )
    assert [it.event.purpose for it in run.all(mind_events.FellBack)] == ["plan"] * 3
    assert [it.event.grounds.fallback for it in run.all(mind_events.Planned)] == [True] * 3
