"""The engine's rules, tried by puppets: minds that submit fixed intents, however foolish."""

import pytest

from sim.minds.protocol import WakeAt
from sim.record import events
from sim.world.actions import Approach, Do, Say, SetState
from sim.world.perception import Heard, SawObject, SawPerson
from tests.towns import at, play, village

ANN, BO, CY = "Ann Ash", "Bo Birch", "Cy Birch"


def puppets(tmp_path, written, *moves):
    """Each move is a time and an intent, or a function from the view to one."""
    seen = {resident["name"]: [] for resident in written["residents"]}

    class Puppet:
        def __init__(self, briefing, view, journal):
            self.name, self.view = briefing.persona.name, view

        def wake(self, percepts):
            seen[self.name] += percepts
            yield self.act()

        def act(self):
            for time, intent in moves:
                if at(time) == self.view.now:
                    yield intent(self.view) if callable(intent) else intent
            yield WakeAt(self.view.now + 1)

        def close(self):
            return []

    return play(tmp_path, written, mind=Puppet), seen


def go(name, target, **flags):
    return Do(resident=name, activity="idling", target=target, **flags)


def barriers(run):
    return [(it.event.resident, it.event.barrier) for it in run.all(events.TurnedAway)]


def kinds(percepts, kind):
    return [percept for percept in percepts if isinstance(percept, kind)]


def test_a_closed_place_admits_only_keyholders(tmp_path):
    written = village(bo={"keys": ["Tea Room"]}, start="2025-03-03 06:00")
    run, _ = puppets(tmp_path, written, ("6:00", go(ANN, "Tea Room")), ("6:00", go(BO, "Tea Room")))
    assert barriers(run) == [(ANN, "closed")]
    assert [run.where(name, at("7:00")) for name in (ANN, BO)] == ["", "Tea Room/parlour"]


def test_customers_are_shown_out_at_closing_time(tmp_path):
    written = village(ann={"starts_at": "Tea Room/scullery"}, start="2025-03-03 17:30")
    run, _ = puppets(tmp_path, written)
    assert [it.tick for it in run.all(events.TurnedAway)] == [at("18:00")]
    assert run.where(ANN, at("18:05")) == ""


def test_homes_and_own_rooms_are_private(tmp_path):
    moves = [("9:00", go(ANN, "Birch House")), ("9:00", go(BO, "Birch House/west/bed"))]
    run, _ = puppets(tmp_path, village(), *moves)
    assert sorted(barriers(run)) == [(ANN, "private"), (BO, "private")]


def test_a_host_lets_guests_in_until_they_stop_hosting(tmp_path):
    run, _ = puppets(
        tmp_path,
        village(),
        ("9:00", go(ANN, "Ash House", hosting=True)),
        ("9:00", go(BO, "Ash House")),
        ("9:40", go(ANN, "Ash House/attic/bed")),
    )
    assert [run.where(BO, at(time)) for time in ("9:39", "9:45")] == ["Ash House/den", ""]


def test_a_full_room_admits_no_one_else(tmp_path):
    inside = {"starts_at": "Tea Room"}
    moves = [("9:00", go(name, "Tea Room/closet/toilet")) for name in (ANN, BO, CY)]
    run, _ = puppets(tmp_path, village(inside, inside, inside), *moves)
    assert [barrier for _, barrier in barriers(run)] == ["full", "full"]
    assert [run.where(name, at("9:30")) for name in (ANN, BO, CY)].count("Tea Room/closet") == 1


def test_use_changes_an_object_until_the_user_moves_on(tmp_path):
    moves = [("9:00", go(ANN, "Ash House/den/sofa")), ("9:30", go(ANN, "Long Meadow"))]
    run, _ = puppets(tmp_path, village(), *moves)
    states = [it.event.state for it in run.all(events.ObjectChanged)]
    assert states == ["in use by Ann Ash", "idle"]


def test_no_one_changes_an_object_from_afar(tmp_path):
    meddle = SetState(resident=ANN, object="Tea Room/scullery/kettle", state="dented")
    run, _ = puppets(tmp_path, village(), ("9:10", meddle))
    assert run.all(events.ObjectChanged) == []


@pytest.mark.parametrize(
    ("state", "noticed_by"), [("dented", [ANN]), ("on fire", [ANN, BO]), ("not burning", [ANN])]
)
def test_walls_hide_an_object_unless_its_state_carries(tmp_path, state, noticed_by):
    written = village(
        ann={"starts_at": "Tea Room/scullery"},
        bo={"starts_at": "Tea Room/closet"},
        events=[{"at": "9:10", "object": "Tea Room/scullery/kettle", "state": state}],
    )
    _, seen = puppets(tmp_path, written)
    assert [name for name in seen if kinds(seen[name], SawObject)] == noticed_by


@pytest.mark.parametrize(("limits", "count"), [({}, 2), ({"attention": 1}, 1)])
def test_attention_is_limited(tmp_path, limits, count):
    outside = {"starts_at": "Long Meadow"}
    written = village(outside, outside, outside)
    written["world"] |= limits
    _, seen = puppets(tmp_path, written)
    assert len(kinds(seen[ANN], SawPerson)) == count


@pytest.mark.parametrize(("sight", "noticed"), [(1, False), (30, True)])
def test_sight_is_limited(tmp_path, sight, noticed):
    event = {"at": "9:10", "object": "Tea Room/parlour/clock", "state": "dented"}
    written = village(ann={"starts_at": "Tea Room"}, events=[event])
    written["world"]["places"]["Tea Room"]["rooms"]["parlour"] = ["clock"]
    written["world"]["sight"] = sight
    _, seen = puppets(tmp_path, written)
    assert bool(kinds(seen[ANN], SawObject)) == noticed


@pytest.mark.parametrize(("where", "overhears"), [("Tea Room", True), ("Long Meadow", False)])
def test_bystanders_overhear(tmp_path, where, overhears):
    def speak(view):
        return Say(resident=ANN, conversation=view.talk.id if view.talk else 0, text="Psst.")

    inside = {"starts_at": "Tea Room"}
    moves = [("9:01", Approach(resident=ANN, other=BO)), ("9:02", speak)]
    run, seen = puppets(tmp_path, village(inside, inside, {"starts_at": where}), *moves)
    assert [heard.said.words for heard in kinds(seen[BO], Heard)] == ["Psst."]
    assert bool(kinds(seen[CY], Heard)) == overhears
    assert len(run.all(events.Parted)) == 1  # silence ends it


def test_no_one_talks_through_a_wall(tmp_path):
    run, _ = puppets(tmp_path, village(), ("9:01", Approach(resident=BO, other=CY)))
    assert run.all(events.Met) == []
