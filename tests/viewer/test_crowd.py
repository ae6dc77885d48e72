from collections import Counter

import pygame
import pytest

from sim.record import events
from sim.record.reader import RunReader
from sim.scenario.bundled import DATA
from sim.views.seeking import seek
from sim.world.clock import MINUTE
from tests.towns import at, play


@pytest.fixture(scope="module")
def rush(tmp_path_factory):
    """The market town's morning."""
    folder = tmp_path_factory.mktemp("rush")
    text = (DATA / "worlds" / "market-town.yaml").read_text(encoding="utf-8")
    text = text.replace("duration: 16h", "duration: 21m")
    (folder / "town.yaml").write_text(text, encoding="utf-8")
    return play(folder, folder / "town.yaml")


@pytest.fixture
def user(open_run, rush):
    user = open_run(rush.path)
    user.type("t")
    user.scrub_to(at("8:04"))
    return user


def test_extras_set_out_a_few_at_a_time(rush):
    starts = Counter(it.tick for it in rush.all(events.SetOut) if it.tick > at("7:45"))
    assert starts.total() > 300
    assert max(starts.values()) < 20


def test_seeking_gives_the_world_that_the_record_does(rush, day):
    for recorded in (rush, day):
        with RunReader(recorded.path) as run:
            first = run.scenario.first_tick
            state = run.state_at(first)
            for ticks in (1, 7, 8, 20 * MINUTE, 3, 17 * MINUTE, run.scenario.duration, 0):
                state = seek(run, state, first + ticks)
                assert state == run.state_at(first + ticks)


def test_from_afar_the_whole_town_shows_and_a_dot_opens_its_schedule(user):
    watch, camera = user.watch, user.watch.camera
    assert camera.seen.width >= 16 * (camera.tiles[0] - 6)
    assert all(name.split()[0] in user.map for name in watch.recording.cast[:2])
    assert not any(name in user.map for name in watch.recording.extras)

    walkers = [it for it in watch.recording.state.bodies.values() if it.path]
    walker = min(walkers, key=lambda it: it.tile)
    dot = camera.to_screen([16 * side + 8 for side in walker.tile])
    user.click(dot)
    assert watch.resident == walker.name
    assert "Schedule An extra: they keep to this every day" in user.panel
    assert "sleeping" in user.panel
    assert "Memory" not in user.panel


def test_the_resident_list_puts_thinkers_first_and_can_be_searched(user):
    recording = user.watch.recording
    user.click("Residents", "panel")
    assert user.panel.index(recording.cast[-1]) < user.panel.index("extra")
    last = list(recording.personas)[-1]
    assert last not in user.panel
    user.press(pygame.K_RETURN)
    user.type(last.lower())
    user.click(last, "panel")
    assert user.watch.resident == last


def test_a_hurried_window_fills_in_the_same_picture_without_naming_a_crowd(user):
    camera = user.watch.camera
    user.viewer.hurried = True
    camera.set_zoom(12)
    user.viewer.frame(surface := pygame.Surface((1280, 720)), 1e-9)
    first = pygame.image.tobytes(surface, "RGB")
    user.viewer.frame(surface, 0)
    assert pygame.image.tobytes(surface, "RGB") != first
    user.wait(0)
    assert user.watch.poses().keys() & user.watch.recording.extras
    assert not any(name in user.map for name in user.watch.recording.extras)
