"""What makes the window readable: scale, a lens, the feed's groups, knots, and a video's pace."""

import shutil
from itertools import groupby

import pygame

from sim.record import events
from sim.record.reader import RunReader
from sim.views.feed import Feed
from sim.views.lenses import YES
from sim.views.recording import Recording
from sim.views.storyboard import storyboard
from sim.world.town import distance
from tests.commands import on, townsfolk
from tests.standin import StandIn
from tests.towns import at, play, village, villagers


def has_colour(pixels, colour):
    return (pixels == pygame.Color(colour)[:3]).all(axis=2).any()


def test_in_a_large_window_everything_is_larger_and_clicks_still_land(user):
    residents = user.find("Residents", "panel")
    pygame.display.set_mode((2560, 1440))
    user.wait(0)
    assert user.find("Residents", "panel").colliderect(residents)  # in points
    user.click((2 * residents.centerx, 2 * residents.centery))
    assert "Cy Birch" in user.panel


def test_a_lens_rings_those_who_have_heard(open_run, gossip_run):
    user = open_run(gossip_run)
    user.scrub_to(at("9:05"))
    user.type("tk")
    assert "has heard: 2" in user.map and "has not heard: 1" in user.map
    ringed = {
        it: has_colour(user.pixels(user.figure(it).inflate(20, 20)), YES)
        for it in ("Ann Ash", "Cy Birch")
    }
    assert ringed == {"Ann Ash": True, "Cy Birch": False}
    user.type("kk")
    assert "has heard" not in user.map and user.watch.lens is None


def test_a_click_on_an_audit_mark_opens_its_why(open_run, gossip_run, tmp_path):
    path = shutil.copyfile(gossip_run, tmp_path / "a.run")
    with StandIn() as server:
        townsfolk(tmp_path, "audit", path, *on(server))
    user = open_run(path)
    recording, timeline = user.watch.recording, user.viewer.timeline
    line = next(it.entry for it in recording.feed if "bear raided" in it.line.text)
    user.click((timeline.x_of(line.tick), timeline.track.y + 17))
    assert (user.watch.tab, user.watch.explained) == ("Why", line.id) and "Invention" in user.panel


def test_a_party_spreads_out_and_its_talks_stay_apart_in_the_feed(tmp_path):
    guests = [
        {"name": f"{it} Oak", "starts_at": "Long Meadow"}
        for it in ["Al", "Bea", "Cal", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"]
    ]
    script = villagers({it["name"].split()[0]: "Long Meadow" for it in guests}, "yes")
    run = play(tmp_path, village(residents=guests, duration="5m"), script)
    tiles = [it.event.tile for it in run.all(events.Appeared)]
    assert max(sum(distance(one, other) < 1.5 for other in tiles) for one in tiles) <= 4
    spoken = [it.event.conversation for it in run.all(events.Spoke)]
    with RunReader(run.path) as recorded:
        rows = Feed(recording := Recording(recorded)).rows
    listed = [
        it.group for it in rows if it.is_body and recording.feed[it.item].line.tone == "speech"
    ]
    assert len(list(groupby(spoken))) > len(list(groupby(listed))) == len(set(spoken))


def test_a_video_lingers_on_talk_and_skips_the_night(day):
    with RunReader(day.path) as run:
        shots = storyboard(Recording(run), run.scenario.first_tick, run.last_tick, 30, 10)
    assert len(shots) <= 300 and shots == sorted(shots, key=lambda it: it.position)
    first = day.all(events.Spoke)[0]
    assert (
        sum(it.speaker == first.event.resident and it.position < first.tick + 3 for it in shots)
        >= 20
    )
    assert not [it for it in shots if it.position > at("23:00")]
