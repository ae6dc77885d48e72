"""Moving through time and about the map."""

import multiprocessing

import pygame
import pytest

from sim.record import events
from sim.viewer.viewer import scale_for
from tests.towns import at

ANN, BO, CY = "Ann Ash", "Bo Birch", "Cy Birch"
MIDDLE = (400, 300)


def test_space_plays_and_pauses(user):
    user.wait(1)
    assert "09:00 PAUSED Monday 3 March 2025" in user.map
    user.type("ql ")
    user.wait(4.1)
    assert "09:02 REPLAY" in user.map


@pytest.mark.parametrize(
    ("keys", "label", "clock"),
    [("[" * 9, "real time", "09:00"), ("]" * 9, "a day a minute", "09:24")],
)
def test_the_slowest_and_the_fastest_speed(user, keys, label, clock):
    user.type(f"ql{keys} ")
    user.wait(1 + 1 / 30)
    assert label in user.screen
    assert user.map.startswith(clock)


def test_stepping(user):
    user.type("." * 7)
    assert "09:01" in user.map
    user.type(",,")
    assert "09:00" in user.map


def test_the_night_is_skipped_only_if_asked(user):
    user.scrub_to(at("23:00"))
    user.click("Skip quiet")
    user.type(" ")
    user.wait(2)
    assert "23:0" in user.map
    user.click("Skip quiet")
    user.wait(2)
    assert "01:00 THE END" in user.map


def test_skipping_misses_nothing(user):
    user.scrub_to(at("9:40"))
    user.type(" ")
    user.wait(0.5)
    assert user.map.startswith("10:00 REPLAY") and "kettle: burning" in user.map


def test_scrubbing_either_way_shows_what_the_engine_had(user, day):
    timeline = user.viewer.timeline
    for start, end in (
        ("9:00", "21:00"),
        ("21:00", "10:56"),
        ("10:56", "11:02"),
        ("11:02", "9:05"),
    ):
        user.drag(*((timeline.x_of(at(time)), timeline.track.centery) for time in (start, end)))
        tick, state = user.watch.player.tick, user.watch.recording.state
        assert abs(tick - at(end)) <= 3
        assert {name: body.tile for name, body in state.bodies.items()} == day.tiles[tick]


def test_the_timeline_names_days_and_events(user):
    assert "Mon 3" in user.screen and "Tue 4" in user.screen
    user.move((user.viewer.timeline.x_of(at("10:00")), user.viewer.timeline.track.centery))
    assert "The kettle at Tea Room is burning." in user.map + user.screen.partition("Help")[2]


def test_a_click_in_the_feed_jumps_there(user, day):
    assert "Come to the dance" not in user.map
    user.click("Come to the dance", "panel")
    assert user.watch.player.tick == day.all(events.Spoke)[0].tick
    assert "Ann to Bo Come to the dance in Long Meadow at 11am!" in user.map


def test_keys_go_from_one_conversation_to_the_next(user, day):
    ticks = [entry.tick for entry in day.all(events.Met) if entry.tick > at("9:00")]
    user.type("nn")
    assert user.watch.player.tick == ticks[1]
    user.type("p")
    assert user.watch.player.tick == ticks[0]


def test_the_feed_scrolls_and_comes_back(user):
    before = user.panel
    user.wheel((1100, 300), -12)
    assert "Come to the dance" not in user.panel
    user.click("Back to now")
    assert user.panel == before


def test_dragging_and_arrow_keys_pan(user):
    before = user.find("Tea Room", "map")
    user.drag(MIDDLE, (MIDDLE[0] + 64, MIDDLE[1] + 32))
    assert user.find("Tea Room", "map") == before.move(64, 32)
    user.press(pygame.K_RIGHT, seconds=0.1)
    assert user.find("Tea Room", "map") == before.move(64 - 70, 32)


def test_the_wheel_zooms_about_the_pointer(user):
    user.drag(MIDDLE, (MIDDLE[0] + 99, MIDDLE[1]))
    before = user.figure(ANN)
    user.wheel(before.center, 2)
    assert user.figure(ANN).height == 2 * before.height
    assert pygame.Vector2(user.figure(ANN).center).distance_to(before.center) < 3


def test_the_whole_town_fits_at_any_window_size(user):
    for size in ((1600, 1000), (960, 540)):
        pygame.display.set_mode(size, pygame.RESIZABLE)
        user.wait(0)
        user.type("t")
        assert all(name in user.map for name in user.watch.recording.town.places)
        assert user.find("Help").right > size[0] / scale_for(size) - 40
    pygame.display.set_mode((200, 90), pygame.RESIZABLE)
    user.wait(0)
    assert "09:00" in user.map


def test_following_keeps_a_walker_in_the_middle(user, day):
    walk = day.all(events.SetOut, resident=BO, activity="attending the dance")[0]
    user.scrub_to(walk.tick)
    user.click("Residents")
    user.click(BO, "panel")
    user.type(" ")
    user.wait(len(walk.event.path) / 3 + 1)
    assert "Long Meadow" in user.panel
    assert user.watch.camera.view.scale_by(0.2).colliderect(user.figure(BO))


def test_help_opens_and_closes(user):
    user.type("?")
    assert "Space play or pause" in user.screen
    user.press(pygame.K_ESCAPE)
    assert "play or pause" not in user.screen


def test_a_replay_calls_no_model(user, server):
    user.click(user.figure(ANN).center)
    for tab in ("Who", "Memory", "Reflections", "Why", "Ask"):
        user.click(tab, "panel")
    assert not server.requests and not multiprocessing.active_children()
