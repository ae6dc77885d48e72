import pytest

from sim.errors import BadInput
from sim.record import events, mind_events
from sim.record.reader import RunReader
from sim.study.asking import refuse_extra
from sim.study.history import History
from sim.study.transcript import Narrator
from sim.world.clock import MINUTE, clock_time
from tests.commands import on, townsfolk
from tests.runs import difference, go_on, info, lively, sql
from tests.standin import StandIn
from tests.towns import at, play, save, village, villagers

STAYS_IN = {"mind": "routine"}


def extras(ann, bo=STAYS_IN, cy=STAYS_IN, **keys):
    return village(ann, bo, cy, **keys)


def outings(run, name):
    entries = run.all(events.SetOut, resident=name)
    return [(clock_time(it.tick), it.event.activity, it.event.target) for it in entries]


def test_a_schedule_repeats_daily_with_sleep_and_no_model(tmp_path):
    day = {"6:30": "eating at home", "10:00": "reading at Long Meadow/bench", "23:00": "Tea Room"}
    run = play(tmp_path, extras({"schedule": day}, duration="26h"))
    assert outings(run, "Ann Ash") == [
        ("09:00", "eating", "Ash House"),
        ("10:00", "reading", "Long Meadow/bench"),
        ("22:00", "sleeping", "Ash House/attic/bed"),
        ("07:00", "eating", "Ash House"),
        ("10:00", "reading", "Long Meadow/bench"),
    ]
    assert run.where("Ann Ash", at("10:45", day=2)) == "Long Meadow"
    assert run.server.requests == run.all(mind_events.MindEvent) == []


def test_an_extra_starts_where_the_schedule_has_them(tmp_path):
    run = play(tmp_path, extras({"schedule": "8:30 Tea Room"}, {"schedule": "8:30 Ash House"}))
    assert run.where("Ann Ash", at("9:00")) == "Tea Room/parlour"
    assert run.where("Bo Birch", at("9:00")) == "Birch House/east"


def test_closed_and_private_doors_are_not_hammered(tmp_path):
    hours = {"wakes": "5:00", "sleeps": "23:00"}
    early, just_early = (hours | {"schedule": {it: "Tea Room"}} for it in ("6:00", "7:35"))
    nosy = hours | {"schedule": "6:00 prying at Ash House"}
    run = play(tmp_path, extras(early, just_early, nosy, start="2025-03-03 05:30", duration="14h"))
    refusals = {
        name: len(run.all(events.TurnedAway, resident=name)) for name in run.tiles[at("6am")]
    }
    assert refusals == {"Ann Ash": 2, "Bo Birch": 2, "Cy Birch": 1}  # at opening, and at closing

    def everyone_at(time):
        return [run.where(name, at(time)).partition("/")[0] for name in refusals]

    assert everyone_at("7:58") == ["Ash House", "", "Birch House"]
    assert everyone_at("9:00") == ["Tea Room", "Tea Room", "Birch House"]
    assert everyone_at("19:00") == ["Ash House", "Birch House", "Birch House"]


@pytest.mark.parametrize(("vacated", "ends_in"), [("9:30", "Tea Room/closet"), ("11:00", "Birch")])
def test_a_full_room_is_tried_a_few_times(tmp_path, vacated, ends_in):
    closet = "washing in Tea Room/closet"
    ann = {"starts_at": "Tea Room/closet", "schedule": {"8:00": closet, vacated: "home"}}
    run = play(tmp_path, extras(ann, {"schedule": {"9:05": closet}}, duration="2h"))
    assert 1 <= len(run.all(events.TurnedAway, resident="Bo Birch", barrier="full")) <= 4
    assert run.where("Bo Birch", at("10:50")).startswith(ends_in)


AT_TEA = {"starts_at": "Tea Room"}
MIXED = village(AT_TEA, AT_TEA, {"schedule": "8:00 knitting at Tea Room; 9:40 Long Meadow"})


def test_others_see_an_extra_but_never_talk_to_one(tmp_path):
    run = play(tmp_path, MIXED, villagers({"Ann": "Tea Room", "Bo": "Tea Room"}, talks="yes"))
    assert any("I saw Cy Birch" in it for it in run.memories("Ann Ash"))
    met = {name for it in run.all(events.Met) for name in (it.event.resident, it.event.other)}
    assert met == {"Ann Ash", "Bo Birch"}
    with RunReader(run.path) as recorded:

        def transcript(*left_out):
            narrator = Narrator(recorded.scenario.calendar, left_out)
            return " ".join(it.text for it in map(narrator.narrate, run.entries) if it)

        assert "Cy Birch is knitting" in transcript()
        assert "apart" not in transcript()
        assert "Cy Birch is" not in transcript("Cy Birch")
        assert list(History(recorded).personas) == ["Ann Ash", "Bo Birch"]
        refuse_extra(recorded, "Ann Ash")
        with pytest.raises(BadInput, match=r"Cy Birch is an extra.*Ann Ash, Bo Birch"):
            refuse_extra(recorded, "Cy Birch")


def test_a_run_with_extras_resumes_forks_and_verifies(tmp_path):
    whole, parted = tmp_path / "whole.run", tmp_path / "parted.run"
    with StandIn(lively) as server:
        digest = go_on(whole, server, written=MIXED)["digest"]
        go_on(parted, server, at("9:41"), written=MIXED)
        assert go_on(parted, server)["digest"] == digest
        townsfolk(tmp_path, "fork", whole, "--at", "9:41", "-o", "fork.run", *on(server)[:4])
    assert info(tmp_path / "fork.run")["digest"] == digest
    assert difference(parted) is None


def test_an_extra_goes_on_in_a_run_that_cannot_be_re_executed(tmp_path):
    path = tmp_path / "old.run"
    with StandIn(lively) as server:
        go_on(path, server, at("9:20"), written=MIXED)
        sql(path, "UPDATE events SET data = replace(data, 'knitting', 'darning')")
        go_on(path, server)
    with RunReader(path) as run:
        assert run.amendments.restarts
        assert run.state_at(at("9:40") + MINUTE).bodies["Cy Birch"].target == "Long Meadow"


def test_a_town_of_extras_runs_and_resumes_with_no_model(tmp_path):
    extras = [it for it in MIXED["residents"] if it["name"] == "Cy Birch"]
    path = save(tmp_path, village(duration="1h") | {"residents": extras})
    started = townsfolk(tmp_path, "run", path, "--model", "absent.gguf", "-o", "a.run")
    assert started.returncode == 0 and "needs no model" in started.stderr
    assert "interview" not in started.stderr and "Cy Birch is" not in started.stdout
    longer = townsfolk(tmp_path, "resume", "a.run", "--for", "1h", "--model", "absent.gguf")
    assert longer.returncode == 0
    assert (info(tmp_path / "a.run")["simulated_hours"], difference(tmp_path / "a.run")) == (
        2,
        None,
    )
    for asking in (("interview", "a.run", "Cy", "Who are you?"), ("survey", "a.run", "standard")):
        refused = townsfolk(tmp_path, *asking, "--model", "absent.gguf")
        assert refused.returncode == 2 and "Cy Birch is an extra" in refused.stderr
