"""What the map shows."""

from itertools import combinations

import pygame
import pytest
from hypothesis import example, given, strategies as st

from sim.art import people
from sim.art.effects import effect_of_state
from sim.art.furniture import sprite_name
from sim.art.sheets import paint, shades, sheet
from sim.art.stage import area_of
from sim.record import events
from sim.viewer.map.scene import thing_area
from sim.viewer.ui import fonts
from sim.viewer.ui.canvas import BODY
from tests.towns import at, play, village, villagers

ANN, BO, CY = "Ann Ash", "Bo Birch", "Cy Birch"
FLAME_HEART = (255, 241, 173)


def count(pixels, colour):
    return int((pixels == colour).all(axis=2).sum())


def as_bytes(surface):
    return pygame.image.tobytes(surface, "RGBA")


def test_a_fire_has_flames_and_a_label(user):
    kettle = user.watch.recording.town.things["Tea Room/scullery/kettle"]
    seen = {}
    for time in ("9:59", "10:01"):
        user.scrub_to(at(time))
        area = user.watch.camera.area_on_screen(thing_area(kettle))
        seen[time] = (count(user.pixels(area), FLAME_HEART) > 20, "kettle: burning" in user.map)
    assert seen == {"9:59": (False, False), "10:01": (True, True)}


def test_night_is_dark_and_windows_are_lit_until_bedtime(user):
    user.type("t")
    user.type("+")
    user.watch.follow(CY)
    user.wait(1)
    brightness, lit = {}, {}
    for time in ("15:00", "20:15", "21:30", "23:30"):
        user.scrub_to(at(time))
        user.wait(1)
        home = user.watch.camera.area_on_screen(
            area_of(user.watch.recording.town.places["Birch House"])
        )
        front = pygame.Rect(home.x, home.bottom - 24, home.width, 24)
        brightness[time] = user.pixels(user.watch.camera.view).mean()
        lit[time] = count(user.pixels(front), FLAME_HEART) > 0
    assert brightness["15:00"] > brightness["20:15"] > brightness["23:30"]
    assert lit == {"15:00": False, "20:15": True, "21:30": True, "23:30": False}


def test_a_walker_moves_between_ticks_and_faces_the_way(user, day):
    walk = day.all(events.SetOut, resident=BO, activity="attending the dance")[0]
    path, look = walk.event.path, user.watch.look_of(BO)
    step = next(n for n in range(1, len(path)) if path[n][0] != path[n - 1][0])
    user.scrub_to(walk.tick + step)
    user.type("[[ ")
    feet = []
    for _ in range(4):
        user.wait(0.4)
        feet.append(user.watch.poses()[BO].foot.x)
    rightward = path[step][0] > path[step - 1][0]
    assert user.watch.player.tick == walk.tick + step
    assert len(set(feet)) == 4 and feet == sorted(feet, reverse=not rightward)
    strides = [people.figure(look, "right" if rightward else "left", it) for it in "012"]
    assert user.watch.poses()[BO].sprite in strides


def test_residents_sit_on_seats_and_sleep_in_beds(open_run, tmp_path):
    written = village(start="2025-03-03 21:00", duration="90m")
    user = open_run(play(tmp_path, written, villagers(**{"mostly at the": "sofa"})).path)
    things, look = user.watch.recording.town.things, user.watch.look_of(ANN)
    for time, address, sprite in (
        ("21:30", "Ash House/den/sofa", people.figure(look, "down", "seated")),
        ("22:20", "Ash House/attic/bed", people.head(look, True)),
    ):
        user.scrub_to(at(time))
        pose = user.watch.poses()[ANN]
        assert pose.sprite is sprite and thing_area(things[address]).collidepoint(pose.area.center)


def test_in_a_crowd_no_words_cover_others(open_run, tmp_path):
    written = village(duration="4m")
    written["residents"] = [
        {"name": f"Guest{number} Day", "home": "Ash House", "starts_at": "Tea Room"}
        for number in range(14)
    ]
    line = "Well, " + "there is a great deal to be said about that, " * 2 + "is there not."
    run = play(tmp_path, written, villagers(talks="yes", say=line))
    user = open_run(run.path)
    user.scrub_to(run.all(events.Spoke)[3].tick)
    for _ in range(4):
        on_map = [
            area.inflate(0, -4) for _, area in user.texts if area.right < 920 and area.bottom < 628
        ]
        assert user.map.count("Well, there is") == len(user.watch.recording.speech()) >= 4
        assert not any(a.colliderect(b) for a, b in combinations(on_map, 2))
        user.type("-")


def test_odd_text_stays_text(open_run, tmp_path):
    odd = "<b>Zoë</b> &amp; 李明 \u202e{x} \u200b %s " + "w" * 300
    written = village({"name": "Zoë 李", "about": odd, "starts_at": "Tea Room"}, duration="2m")
    user = open_run(play(tmp_path, written, villagers()).path)
    user.press(pygame.K_TAB)
    user.click("Who")
    assert "Zoë 李" in user.panel and "<b>Zoë</b> &amp; 李明" in user.panel
    assert all(area.right <= 1280 for _, area in user.texts)


@pytest.mark.parametrize("letters", ["ëő", "Жя", "李明", "さく", "한글", "مل", "שם"])
def test_letters_of_other_scripts_are_not_empty_boxes(letters):
    drawn = [as_bytes(fonts.render(letter, BODY, "white")) for letter in (*letters, "\U000fffff")]
    assert len(set(drawn)) == 3


@given(st.text(max_size=200), st.integers(40, 300))
@example("李" * 90 + " and\n\n" + "w" * 99, 60)
def test_wrapping_loses_no_letter_and_keeps_within_its_room(text, room):
    lines = fonts.wrap(text, BODY, room)
    assert [c for c in "".join(lines) if c.isalnum()] == [c for c in text if c.isalnum()]
    assert all(fonts.render(it, BODY, "white").width <= room or len(it) == 1 for it in lines)


def test_every_kind_of_furniture_has_a_picture_of_its_own():
    pictures = {as_bytes(paint(it, shades("red"))) for it in sheet("furniture").values()}
    assert len(pictures) == len(sheet("furniture")) > 40


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        ("Double Bed", "bed"),
        ("flower bed", "flower bed"),
        ("bedside lamp", "lamp"),
        ("garden benches", "bench"),
        ("fridge", "refrigerator"),
        ("bar customer seating", "table"),
        ("theremin", "crate"),
        ("???", "crate"),
    ],
)
def test_objects_are_recognised_by_name(kind, name):
    assert sprite_name(kind) == name


@pytest.mark.parametrize(
    ("state", "effect"),
    [("On fire", "fire"), ("leaking", "water"), ("no longer burning", "alert"), ("odd", "alert")],
)
def test_states_are_recognised_by_their_words(state, effect):
    assert effect_of_state(state) == effect


def test_no_two_of_fifty_residents_look_alike():
    looks = (people.resident_look(number, "Sam", 30) for number in range(50))
    assert len({as_bytes(people.figure(look, "down", "0")) for look in looks}) == 50
