import hashlib
from collections import deque
from itertools import pairwise

import pytest
from hypothesis import given, strategies as st

from sim.world.clock import parse_hours
from sim.world.floorplan import PlaceBrief, RoomBrief, object_names
from sim.world.furniture import is_bed
from sim.world.layout import lay_out
from sim.world.paths import rejoined, shortest_path, spot_for
from sim.world.town import Town, distance, neighbours, place_name


@st.composite
def briefs(draw):
    objects = st.lists(st.sampled_from(["bed", "table", "stove"]), max_size=14).map(tuple)
    places = []
    for number in range(draw(st.integers(1, 7))):
        outdoor = draw(st.booleans())
        rooms = tuple(
            RoomBrief(f"room {index}", draw(objects), draw(st.sampled_from([None, 1])))
            for index in range(1 if outdoor else draw(st.integers(1, 5)))
        )
        hours = draw(st.sampled_from([None, parse_hours("9am-5pm")]))
        places.append(PlaceBrief(f"Place {number}", rooms, outdoor, hours, draw(st.booleans())))
    return places


def steps_from(town, start):
    steps, queue = {start: 0}, deque([start])
    while queue:
        tile = queue.popleft()
        for near in neighbours(tile):
            if near in town.walkable and near not in steps:
                steps[near] = steps[tile] + 1
                queue.append(near)
    return steps


@given(briefs(), st.integers(0, 999))
def test_every_object_is_placed_and_reachable(places, seed):
    town = lay_out(places, seed)
    reachable = steps_from(town, town.places["Place 0"].doorstep)
    assert set(reachable) == town.walkable
    assert len(town.things) == sum(len(room.objects) for it in places for room in it.rooms)
    for thing in town.things.values():
        spot = spot_for(town, thing.address)
        assert distance(spot, thing.tile) == 1
        assert town.room_at[spot] is town.room_at[thing.tile]


@given(briefs(), st.integers(0, 999))
def test_paths_are_shortest_and_cut_through_no_guarded_place(places, seed):
    town = lay_out(places, seed)
    start = town.places["Place 0"].doorstep
    steps = steps_from(town, start)
    for address in town.rooms:
        goal = spot_for(town, address)
        path = shortest_path(town, start, goal)
        assert len(path) == steps[goal]
        assert all(distance(a, b) == 1 for a, b in zip((start, *path), path, strict=False))
        for crossed in {town.address_at(tile) for tile in path} - {"", address}:
            place = town.place_of(crossed)
            assert town.rooms[crossed].capacity is None
            assert place.name == place_name(address) or not (place.private or place.hours)


def test_the_seed_decides_the_layout():
    places = [PlaceBrief(name, (RoomBrief("room", ("bed",)),)) for name in "ABCD"]
    assert lay_out(places, 1).rows == lay_out(places, 1).rows != lay_out(places, 2).rows


@pytest.mark.parametrize(
    ("count", "seed", "digest"),
    [(3, 0, "b70d9baefecb"), (12, 1, "c5e6a53f1d90"), (40, 2, "0fcd3915e39e")],
)
def test_a_scenario_keeps_its_map_from_release_to_release(count, seed, digest):
    def place(number):
        rooms = (RoomBrief("front", ("table",) * (number % 5)), RoomBrief("back", ("bed",)))
        kinds = {"outdoor": number % 6 == 0, "private": number % 3 == 1}
        return PlaceBrief(f"Place {number}", rooms[: 1 + number % 2], **kinds)

    rows = lay_out([place(number) for number in range(count)], seed).rows
    assert hashlib.sha256("\n".join(rows).encode()).hexdigest().startswith(digest)


def test_objects_of_one_kind_get_distinct_names():
    assert object_names(("table", "table", "table 2")) == ["table", "table 3", "table 2"]


def test_nobody_sleeps_in_a_flower_bed():
    assert [is_bed(kind) for kind in ("double bed", "flower bed", "bedside lamp")] == [1, 0, 0]


@pytest.mark.parametrize("length", [10, 100])
def test_an_interrupted_walk_is_taken_up_from_where_one_stands(length):
    town = Town(rows=("=" * (length + 1),) * 3, places={})
    walk = shortest_path(town, (0, 0), (length, 0))
    path = ((1, 2), *rejoined(town, (1, 2), walk, (length, 1)))
    assert path[-1] == (length, 1) and len(path) <= length + 3
    assert all(distance(*step) == 1 for step in pairwise(path))
