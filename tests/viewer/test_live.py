"""A run in progress, steered from the window."""

import threading
from contextlib import closing, nullcontext

import pygame
import pytest

from sim.api.launch import resumed_run
from sim.api.models import Model
from sim.art.stage import area_of
from sim.errors import ModelUnavailable, Stopped
from sim.models.choice import ModelChoice
from sim.record import events, mind_events
from sim.record.reader import RunReader
from sim.scenario.load import load_scenario
from sim.viewer import launch
from sim.viewer.map.scene import thing_area
from sim.world.actions import Depart, SetState, Tell, Visit, Whisper
from tests.errands import FETCH, errand, fetching
from tests.standin import Raw, StandIn
from tests.towns import Recorded, at, play, run_scenario, save, village, villagers
from tests.viewer.user import User

ANN, BO, CY = "Ann Ash", "Bo Birch", "Cy Birch"
TEA = {"starts_at": "Tea Room"}
AT_TEA = {"Ann": "Tea Room", "Bo": "Tea Room"}


@pytest.fixture
def live(tmp_path, monkeypatch):
    """Runs a scenario under a window that `steer` uses, and that closes when it returns."""

    def watch(steer, script=None, written=None, ends=Stopped, skips_quiet=True):
        scenario = load_scenario(save(tmp_path, written or village(TEA, TEA, duration="8h")))
        path = tmp_path / "live.run"

        def keep_open(viewer, *_):
            viewer.watch.player.skips_quiet = skips_quiet
            user = User(viewer, monkeypatch)
            with closing(user.window):
                steer(user)

        monkeypatch.setattr(launch, "keep_open", keep_open)
        ending = pytest.raises(ends) if ends else nullcontext()
        with StandIn(script or villagers(AT_TEA)) as server, ending:
            launch.watch_live(
                path,
                ModelChoice("stand-in", server.url, 8, "bag-of-words"),
                lambda models, remote: run_scenario(
                    scenario, path, models, remote=remote, approver=remote.put_to_user
                ),
            )
        assert not list(tmp_path.glob("live.run-*"))
        with RunReader(path) as run:
            return Recorded(path, list(run.entries()), server, {})

    return watch


def intents(run):
    return [entry.event.intent for entry in run.all(events.Intervened)]


def walk_in(user, name="Sam"):
    user.click("Walk in")
    user.type(f"{name}\n")


def test_watching_changes_nothing(live, tmp_path):
    def steer(user):
        user.type("]]]")
        user.wait_for("THE END")

    written = village(TEA, TEA, duration="40m")
    watched = live(steer, villagers(AT_TEA, "yes"), written, ends=None)
    assert watched.entries == play(tmp_path, written, villagers(AT_TEA, "yes")).entries


def test_a_visitor_is_told_why_an_extra_does_not_talk(live):
    def steer(user):
        user.wait_for("09:01 ")
        user.click(user.figure(BO).center)
        assert "Whisper" not in user.panel
        user.click("Talk", "panel")
        assert "Bo Birch is an extra, who follows a schedule" in user.map
        walk_in(user)
        user.viewer.live.say(BO, "Hello?")
        user.wait_for("talks to no one")

    written = village(TEA, {"schedule": "8:00 Tea Room"}, duration="8h")
    assert not live(steer, written=written, skips_quiet=False).all(events.Spoke)


def test_pausing_holds_the_town_and_closing_keeps_the_run(live):
    def steer(user):
        user.wait_for("09:02 ")
        user.type(" ")
        user.wait(3)

    # Off from the first frame: one frame of skipping lets the town race ahead.
    with RunReader(live(steer, skips_quiet=False).path) as run:
        assert run.meta("status") == "stopped"
        assert at("9:02") <= run.last_tick <= at("9:03")


def test_the_window_answers_while_the_model_does_not(live):
    answer, script = threading.Event(), villagers(AT_TEA)

    def slow(request):
        answer.wait(60)
        return script(request)

    def steer(user):
        user.wait_for("WAITING FOR THE MODEL")
        assert "Thinking: Bo (start_talk), Ann (plan), Cy (plan)" in user.map
        user.click(user.figure(ANN).center)
        assert "No plan yet" in user.panel
        answer.set()
        user.wait_for("pottering", "panel")

    live(steer, slow)


def test_closing_does_not_wait_for_the_model(live):
    answer = threading.Event()
    run = live(lambda user: user.wait_for("Thinking"), lambda request: answer.wait(60) and None)
    answer.set()
    assert not run.all(mind_events.Planned)


def test_rejected_replies_are_shown(live):
    script = villagers(AT_TEA)

    def steer(user):
        user.wait_for("(plan): it is not a complete JSON object", "map")
        user.wait_for("No usable 'plan' reply for Ann Ash", "panel")

    live(steer, lambda request: Raw("Hm.") if "Plan Ann" in request.last else script(request))


def test_a_server_that_fails_is_reported_in_the_window(live):
    refuse = Raw(status=401, body={"error": {"message": "no"}})
    live(lambda user: user.wait_for("refused the key"), lambda _: refuse, ends=ModelUnavailable)


def test_a_question_is_answered_during_a_run(live):
    def steer(user):
        user.click(user.figure(ANN).center)
        user.click("Ask", "panel")
        user.type("How are you?\n")
        user.wait_for("Ann Ash Quite well.", "panel")

    run = live(steer, villagers(AT_TEA, **{"Ann answers": "Quite well."}))
    assert not any("How are you?" in memory for memory in run.memories(ANN))


def test_a_whisper_is_recorded_and_replays(live, open_run):
    def steer(user):
        user.click(user.figure(ANN).center)
        user.click("Whisper")
        user.type("Buy a 箏.\n")
        user.wait_for("Ann's inner voice Buy a 箏.", "map")

    run = live(steer)
    assert intents(run) == [Whisper(resident=ANN, text="Buy a 箏.")]
    assert "Buy a 箏." in run.memories(ANN)
    replay = open_run(run.path)
    replay.click("hears an inner voice", "panel")
    assert "Ann's inner voice Buy a 箏." in replay.map


def test_an_object_is_changed_and_dealt_with(live):
    kettle = "Tea Room/scullery/kettle"

    def steer(user):
        area = thing_area(user.watch.recording.town.things[kettle])
        user.click(user.watch.camera.area_on_screen(area).center)
        user.type("on fire\n")
        user.wait_for("kettle: on fire", "map")
        user.wait_for("Ann Ash leaves the kettle", "panel")

    run = live(steer, villagers(AT_TEA, problem="yes"))
    assert intents(run) == [SetState(object=kettle, state="on fire")]
    assert "The kettle at Tea Room is on fire." in run.memories(ANN)


def test_a_visitor_walks_up_talks_and_leaves(live, open_run):
    def steer(user):
        user.click(user.figure(ANN).center)
        user.click("Talk")
        user.type("Sam\n")
        user.type("Is the tea good?\n")
        user.wait_for("Ann to Sam The very best.", "map")
        user.wait_until(lambda: user.viewer.panel.field.focused)
        user.type("Dance in Long Meadow at 11am!\n")
        user.wait_until(lambda: user.viewer.panel.field.focused)
        user.press(pygame.K_ESCAPE)
        user.click("Leave town")
        user.wait_for("proposed by Sam", "panel")
        user.click("×")
        user.wait_for("Sam leaves the town.", "panel")

    run = live(steer, villagers(AT_TEA, lines={"Ann": ["The very best."]}))
    assert [type(intent) for intent in intents(run)] == [Visit, Tell, Tell, Depart]
    assert 'Sam said to me: "Is the tea good?"' in run.memories(ANN)
    replay = open_run(run.path)
    replay.click("Is the tea good?", "panel")
    replay.click("Is the tea good?", "map")
    assert "Sam to Ann Is the tea good?" in replay.map and "PROMPT" not in replay.panel


def test_a_visitor_walks_where_clicked_but_not_into_a_private_home(live):
    def steer(user):
        walk_in(user)
        user.wait_for("Sam", "map")
        user.type("t]]")
        house = area_of(user.watch.recording.town.places["Birch House"])
        user.click(user.watch.camera.to_screen((house.centerx, house.bottom - 24)))
        user.wait_for("Sam cannot go in: Birch House is private.", "panel")
        user.click((3, 600))
        user.wait_for("No one can stand there.")

    (refusal,) = live(steer).all(events.TurnedAway, resident="Sam")
    assert (refusal.event.address, refusal.event.barrier) == ("Birch House", "private")


def test_a_visitor_cannot_be_a_resident_or_wake_one(live):
    def steer(user):
        walk_in(user, "ann")
        assert "Ann Ash lives here." in user.map
        user.press(pygame.K_TAB)
        user.click("Talk")
        user.type("Sam\nWake up!\n")
        user.wait_for("Ann Ash is asleep, so that was not said.")

    assert not live(steer, written=village(start="2025-03-03 02:00")).all(events.Spoke)


def test_after_skipping_the_town_is_not_ahead_of_the_picture(live):
    def steer(user):
        user.wait_for("07:01", "map")
        assert user.watch.recording.last_tick <= at("7:02")

    live(steer, written=village(start="2025-03-03 05:00", duration="4h"))


def test_a_whisper_is_neither_lost_by_a_stray_click_nor_unacknowledged(live):
    answer, script = threading.Event(), villagers(AT_TEA)

    def steer(user):
        user.wait_for("WAITING FOR THE MODEL")
        user.click(user.figure(ANN).center)
        user.click("Whisper")
        user.type("Buy ")
        user.click((3, 600))
        user.click("Whisper")
        user.type("tea.\n")
        assert 'Waiting to whisper to Ann Ash: "Buy tea."' in user.map
        answer.set()
        user.wait_for("inner voice Buy tea.", "map")

    live(steer, lambda request: answer.wait(60) and script(request))


def test_a_call_that_needs_approval_waits_for_the_user(live):
    def steer(user):
        user.wait_for("Ann Ash asks for your approval to take jam", "map")
        assert "WAITING FOR YOU" in user.map
        user.click("Approve")
        user.wait_for("approval to give jam to Bo Birch", "map")
        user.click("Deny with advice")
        user.type("Keep it.\n")
        user.wait_for("refused approval", "panel")

    written = errand(FETCH | {"steps": 4}, tools={"take": "ask", "give": "ask"})
    run = live(steer, fetching, written | {"duration": "30d"})
    rulings = [(it.event.approved, it.event.feedback) for it in run.all(events.Ruled)]
    assert rulings == [(True, ""), (False, "Keep it.")]


def test_a_broadcast_and_a_scripted_line(live):
    def steer(user):
        user.type("bthe radio\nThe bridge is down.\n")
        user.wait_for("From the radio")
        user.watch.inspect(ANN)
        user.wait(0)
        user.type("bthe doctor\nYou are well.\n")
        user.click("Script")
        user.type("Last orders!\n")
        user.wait_for("Last orders!", "map")

    run = live(steer)
    heard = [(it.event.source, it.event.heard_by) for it in run.all(events.Broadcasted)]
    assert heard == [("the radio", (ANN, BO, CY)), ("the doctor", (ANN,))]
    assert run.all(events.Spoke, resident=ANN, text="Last orders!", scripted=True)


def test_a_visitor_stands_on_no_one_and_has_a_chat_panel(live):
    def steer(user):
        walk_in(user)
        bodies = lambda: user.watch.recording.state.bodies  # noqa: E731
        user.wait_until(lambda: "Sam" in bodies())
        user.viewer.live.walk_to(bodies()[BO].tile)
        user.wait_until(lambda: not (user.viewer.live.notice or bodies()["Sam"].path))
        user.watch.inspect(ANN)
        user.wait(0)
        user.click("Talk")
        user.type("Good day!\n")
        user.wait_for("Ann to Sam", "panel")
        user.wait_until(lambda: user.viewer.panel.field.focused)  # for the next line
        assert "Sam to Ann" in user.panel
        assert len({it.tile for it in bodies().values()}) == 4

    live(steer)


def test_a_resumed_run_opens_at_its_latest_moment(tmp_path, monkeypatch):
    path, opened_at = play(tmp_path, village(TEA, TEA, duration="20m"), villagers(AT_TEA)).path, []
    monkeypatch.setattr(launch, "keep_open", lambda it, *_: opened_at.append(it.watch.player.tick))
    with StandIn(villagers(AT_TEA)) as server, pytest.raises(Stopped):
        again = resumed_run(path, "1h", model=Model("stand-in", server.url))
        launch.watch_live(path, again.choice, again.play)
    assert opened_at == [at("9:20")]
