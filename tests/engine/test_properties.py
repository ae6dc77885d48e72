"""The engine's rules, in towns that Hypothesis makes up, on a stand-in that chooses at random."""

from hypothesis import Phase, given, settings, strategies as st

from sim.record import events, mind_events
from sim.record.reader import RunReader
from sim.world.town import Terrain, distance, place_name
from tests.runs import difference
from tests.standin import WORDS
from tests.towns import play

ROOMS = st.fixed_dictionaries(
    {"objects": st.lists(st.sampled_from(["table", "bed", "stove"]), min_size=1, max_size=3)}
)
SECRETS = ["xylophone", "quagmire", "zeppelin", "kumquat", "juniper"]
OUT_OF_BOUNDS = (Terrain.WALL, Terrain.WATER, Terrain.TREE, Terrain.FENCE)


@st.composite
def towns(draw):
    def building():
        rooms = draw(st.lists(ROOMS, min_size=1, max_size=3))
        return {"rooms": {f"room {number}": room for number, room in enumerate(rooms)}}

    hours = draw(st.sampled_from(["8:00-9:30", "8:00-20:00", "20:00-10:00"]))
    places = {"Inn": building() | {"open": hours}, "Green": {"outdoor": True}}
    places |= {home: building() for home in ("Hut", "Mill")}
    residents = [
        {
            "name": name,
            "home": draw(st.sampled_from(["Hut", "Mill"])),
            "starts_at": draw(st.sampled_from(["Inn", "Green"])),
            "wakes": "7:00",
            "sleeps": draw(st.sampled_from(["22:00", "10:00"])),
            "memories": [f"I own a {secret}."],
        }
        for name, secret in zip(["Ann", "Bo", "Cy", "Di"], SECRETS, strict=False)
    ][: draw(st.integers(2, 4))]
    thing = f"Inn/room 0/{places['Inn']['rooms']['room 0']['objects'][0]}"
    senses = {key: draw(st.integers(1, 12)) for key in ("sight", "earshot", "attention")}
    return {
        "start": "2025-03-03 09:00",
        "duration": "2h",
        "seed": draw(st.integers(0, 99)),
        "world": {"places": places, **senses},
        "residents": residents,
        "events": [{"at": "9:10", "object": thing, "state": f"full of {SECRETS[-1]}"}],
    }


def gossiping(request):
    """Passes on every secret in its prompt, so that any leak spreads."""
    known = " ".join(secret for secret in SECRETS if secret in request.prompt)
    filler = " ".join(WORDS[request.body["seed"] % it] for it in (23, 19, 17, 13, 11))
    if request.purpose == "plan":
        where = ("Inn", "Green", "Hut", "Mill")[request.body["seed"] % 4]
        return dict.fromkeys(request.keys, f"idling at {where}")
    if request.speaker:
        return request.saying(f"{known} {filler}.")
    return "yes" if request.purpose == "start_talk" else None


@settings(max_examples=12, phases=[Phase.generate])
@given(towns())
def test_the_rules_hold_in_any_town(tmp_path_factory, written):
    run = play(tmp_path_factory.mktemp("town"), written, gossiping)
    with RunReader(run.path) as reader:
        town = reader.town
        no_one_is_in_a_wall(run, town)
        every_memory_was_perceived(run, town, written["world"])
        no_prompt_holds_what_its_resident_never_learned(run, reader)
    assert difference(run.path) is None


def no_one_is_in_a_wall(run, town):
    for tick, tiles in run.tiles.items():
        for name, (x, y) in tiles.items():
            assert town.rows[y][x] not in OUT_OF_BOUNDS
            assert distance((x, y), run.tiles.get(tick - 1, tiles)[name]) <= 1


def every_memory_was_perceived(run, town, limits):
    for entry in run.all(mind_events.Remembered):
        me, source, tiles = entry.event.resident, entry.event.source, run.tiles[entry.tick]
        assert (source.cites or source.how == "given") and all(it < entry.id for it in source.cites)
        for number in source.cites:
            match source.how, run.event(number):
                case "inferred", cited:
                    assert (type(cited), cited.resident) == (mind_events.Remembered, me)
                case "told", line:
                    then = run.tiles[run.entries[number - 1].tick]
                    in_earshot = distance(then[me], then[line.resident]) <= limits["earshot"]
                    assert line.text in entry.event.text and (me in line.audience or in_earshot)
                case "witnessed", events.ObjectChanged(object=address):
                    assert distance(tiles[me], town.things[address].tile) <= limits["sight"]
                    assert place_name(town.address_at(tiles[me])) in (place_name(address), "")
                case "witnessed", seen if seen.resident != me:
                    assert distance(tiles[me], tiles[seen.resident]) <= limits["sight"]


def no_prompt_holds_what_its_resident_never_learned(run, reader):
    learned = {}
    for entry in run.all(mind_events.Remembered):
        if entry.event.source.how != "inferred":
            for secret in (it for it in SECRETS if it in entry.event.text):
                learned.setdefault((entry.event.resident, secret), entry.tick)
    for call in map(reader.call, range(1, reader.last_call() + 1)):
        prompt = " ".join(it.content for it in reader.attempts(call.id)[0].messages)
        for secret in (it for it in SECRETS if it in prompt):
            assert learned[call.resident, secret] <= call.tick
