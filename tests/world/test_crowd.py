"""The indexes that make large towns fast must agree with looking at everything."""

import random

import pytest

from sim.scenario.build import build_town
from sim.scenario.load import load_scenario
from sim.text import Names, mentions
from sim.world.crowd import Crowd
from sim.world.distances import Distances
from sim.world.paths import shortest_path, spot_for
from sim.world.sight import Sight, within
from sim.world.state import Body, WorldState
from sim.world.town import distance


@pytest.fixture(scope="module")
def town():
    return build_town(load_scenario("party"))


@pytest.mark.parametrize("reach", [1, 4, 10, 30])
def test_what_is_in_sight_is_mutual_and_stops_at_walls(town, reach):
    sight, tiles = Sight(town, reach), sorted(town.walkable.union(town.room_at))
    hidden = 0
    for here in [tiles[0], tiles[-1], *random.Random(reach).sample(tiles, 12)]:
        seen = sight.from_tile(here)
        assert seen == {tile for tile in tiles if within(town, here, tile, reach)}
        assert all(within(town, tile, here, reach) for tile in seen)
        hidden += sum(distance(here, tile) <= reach for tile in tiles) - len(seen)
    assert hidden or reach == 1


def test_a_crowd_follows_those_who_come_walk_and_go(town):
    rng, state = random.Random(0), WorldState(tick=0)
    crowd, tiles = Crowd(town, state, 10, 4), sorted(town.walkable)[:300]
    for _ in range(300):
        name = f"P{rng.randrange(20)}"
        if name in state.bodies and rng.random() < 0.3:
            del state.bodies[name]
        else:
            body = Body(name=name, tile=rng.choice(tiles), event=0, since=0)
            state.bodies.setdefault(name, body).path = tuple(rng.sample(tiles, rng.randrange(4)))
        crowd.note(name)
        for walker in state.advance():
            crowd.stepped(walker)

        bodies = list(state.bodies.values())
        me = rng.choice(bodies)
        near = [it for it in bodies if within(town, me.tile, it.tile, 10)]
        assert crowd.seeing_any({me.tile}) == near
        stirred = set(rng.sample(tiles, 8))
        seeing = [it for it in bodies if any(within(town, it.tile, at, 10) for at in stirred)]
        assert crowd.seeing_any(stirred) == seeing
        others = sorted(
            (it for it in near if it is not me), key=lambda it: distance(me.tile, it.tile)
        )
        assert crowd.around(me, crowd.in_sight_of(me.tile)) == others
        ends = {(it.tile, *it.path)[-1] for it in bodies if it is not me}
        assert {tile for tile in tiles if crowd.is_taken(tile, but=me)} == ends


@pytest.mark.parametrize(
    "text",
    ["At the old mill's door.", "MINERS' HALL, or Café 12?", "Millie is at 茶屋 ... now", ""],
)
def test_names_are_found_as_by_looking_for_each(text):
    names = ["Old Mill", "Mill", "Miners' Hall", "Café 1", "Cafe\u0301 12", "茶屋", "..."]
    assert Names(names).found_in(text) == [name for name in names if mentions(text, name)]


def test_a_walk_takes_as_many_steps_as_its_path_has(town):
    rng, distances = random.Random(0), Distances(town)
    for address in rng.sample([*town.rooms, *town.things], 6):
        for start in rng.sample(sorted(town.walkable), 15):
            path = shortest_path(town, start, spot_for(town, address))
            assert distances.steps(start, address) == len(path)
