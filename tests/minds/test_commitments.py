"""The model reads what was arranged. The code does the calendar, and gets people there."""

from datetime import date

import pytest

from sim.minds.core.when import DAY_FORM, TIME_FORM, day_of, time_of
from sim.models.shapes import Unusable
from sim.record import events, mind_events
from sim.world.clock import DAY, MINUTE, Calendar
from tests.minds.scenes import (
    ANN,
    BO,
    CY,
    asked,
    odds,
    only,
    prompts_of,
    scene,
    voice,
    when_it_says,
)
from tests.towns import at, play, village, villagers

MONDAY = Calendar(date(2025, 3, 3))
DANCE = "Dance with me in Long Meadow at 11am."
BOTH_KNOW = {"memories": ["Ann and Bo dance in Long Meadow today at 11am."]}
MEADOW, TEA_ROOM = "Long Meadow", "Tea Room/parlour"


def invite(folder, line, duration="3h", **more):
    return scene(folder, {"Ann": [line]}, keys={"duration": duration}, **more)


def held(run, name):
    return [it.event for it in run.all(mind_events.Appointment, resident=name)]


@pytest.mark.parametrize(
    ("line", "duration", "start"),
    [(DANCE, "3h", at("11:00")), (f"And tomorrow? {DANCE}", "27h", at("11:00", day=2))],
)
def test_an_accepted_invitation_is_kept_on_time(tmp_path, line, duration, start):
    run = invite(tmp_path, line, duration)
    (agreed,) = held(run, BO)
    assert (agreed.place, agreed.start, agreed.proposer) == (MEADOW, start, ANN)
    assert run.event(agreed.source).said.words == line
    assert run.where(BO, start - 30 * MINUTE) == TEA_ROOM
    assert run.where(BO, start) == run.where(ANN, start) == MEADOW


@pytest.mark.parametrize(("time", "count"), [("11am", 1), ("2pm", 2)])
def test_a_plan_that_two_call_by_another_name_is_not_made_again(tmp_path, time, count):
    def once_they_talk(later, first):
        return lambda request: later if "waltz" in request.last else first

    def where(request):
        is_new = "waltz" in request.last and "It was to be" not in request.last
        return "Tea Room" if is_new else MEADOW

    def when(request):
        return time if where(request) == "Tea Room" else "11am"

    answers = {"event": once_they_talk("waltz", "dance"), "place": where, "time": when}
    lines = {"Ann": [f"I long for our waltz at {time}."]}
    run = scene(tmp_path, lines, BOTH_KNOW, BOTH_KNOW, **answers, **{"for": "pair"})
    assert [it.place for it in held(run, BO)] == [MEADOW, "Tea Room"][:count]


def test_each_decides_for_themselves_whether_to_go(tmp_path):
    run = invite(tmp_path, DANCE, attend=only("Ann"))
    assert [(it.accepted, it.odds["no"]) for it in held(run, BO)] == [(False, 1)]
    assert [run.where(name, at("11:15")) for name in (ANN, BO)] == [MEADOW, TEA_ROOM]


@pytest.mark.parametrize(("size", "goes"), [("pair", False), ("group", True)])
def test_a_refusal_ends_a_private_plan_but_not_an_open_one(tmp_path, size, goes):
    run = invite(tmp_path, DANCE, agreed="no", still_held="yes", **{"for": size})
    assert (run.where(ANN, at("11:15")) == MEADOW) == goes


@pytest.mark.parametrize(("size", "count"), [("pair", 0), ("group", 1)])
def test_a_bystander_may_go_only_to_what_is_open(tmp_path, size, count):
    run = invite(tmp_path, DANCE, "10m", cy={}, **{"for": size})
    assert (len(held(run, BO)), len(held(run, CY))) == (1, count)
    assert len([it for it in run.server.requests if it.purpose == "occasion"]) == 1


@pytest.mark.parametrize(
    ("public", "invited", "goes"),
    [("private", "no", False), ("private", "yes", True), ("public", "no", True)],
)
def test_to_hear_of_a_plan_with_a_third_is_not_to_be_asked_along(tmp_path, public, invited, goes):
    line = "Cy and I dance in Long Meadow at 11am."
    run = invite(tmp_path, line, "10m", public=public, invited=invited)
    assert held(run, ANN) and bool(held(run, BO)) == goes


@pytest.mark.parametrize(("public", "count"), [("private", 0), ("public", 1)])
def test_no_one_goes_to_a_private_party_that_they_overheard_of(tmp_path, public, count):
    run = invite(tmp_path, DANCE, "10m", cy={}, public=public)
    assert (len(held(run, BO)), len(held(run, CY))) == (1, count)


@pytest.mark.parametrize(("where", "count"), [("there", 1), ("at the Tea Room", 2)])
def test_a_time_that_is_overheard_is_that_of_the_occasion_known_of(tmp_path, where, count):
    def in_the_talk(later, first):
        return lambda it: (
            later if "be " + where in it.last and "was to be" not in it.last else first
        )

    answers = {"event": in_the_talk("waltz", "dance"), "place": in_the_talk("Tea Room", MEADOW)}
    cy = {"memories": ["There is a dance in Long Meadow today at 11am."]}
    run = scene(tmp_path, {"Ann": [f"I'll be {where} at 11am."]}, cy=cy, **answers)
    assert len({it.place for it in held(run, CY)}) == count


@pytest.mark.parametrize("chance", [0.9, 0.1])
def test_someone_told_that_a_plan_is_off_does_not_talk_on_as_if_it_stood(tmp_path, chance):
    def is_off(request):
        return odds(chance) if "no dance" in request.last else "no"

    lines = {"Ann": ["There will be no dance in Long Meadow."]}
    run = scene(tmp_path, lines, BOTH_KNOW, BOTH_KNOW, called_off=is_off, **{"for": "pair"})
    assert ("today at 11am is called off." in prompts_of(run, BO)[0]) == (chance > 0.5)


def test_a_partners_talk_with_a_third_of_something_else_changes_no_plan(tmp_path):
    plan = {"memories": ["Ann and Cy dance in Long Meadow today at 11am."]}
    answers = {"called_off": when_it_says("turnips"), "for": "pair"}
    run = scene(tmp_path, {"Ann": ["Those turnips were dear."]}, cy=plan, **answers)
    assert any("turnips" in it.event.text for it in run.all(mind_events.Remembered, resident=CY))
    assert [it.called_off for it in held(run, CY)] == [False]


def test_a_guest_is_let_into_the_hosts_home(tmp_path):
    run = invite(tmp_path, "Come to mine at 11am.", place="Ash House")
    assert run.where(BO, at("11:10")) == "Ash House/den"


@pytest.mark.parametrize(
    "reading",
    [{"outing": "no"}, {"when": "Sunday evening"}, {"event": "none"}, {"day": "last year"}],
)
def test_no_plan_is_made_of_what_is_no_outing_or_has_no_time_in_the_words(tmp_path, reading):
    run = invite(tmp_path, "The Tea Room shuts at 6pm.", "10m", **reading)
    assert run.all(events.Spoke) and not run.all(mind_events.Appointment)


@pytest.mark.parametrize(
    ("line", "agreed", "there"),
    [
        ("Our dance in Long Meadow is off.", "yes", []),
        ("Let us dance in Long Meadow at 1pm.", "yes", ["13:05"]),
        ("Let us dance in Long Meadow at 1pm.", "no", ["11:05"]),
        ("I long for our dance in Long Meadow.", "yes", ["11:05"]),
    ],
)
def test_a_meeting_is_called_off_moved_or_kept_in_talk(tmp_path, line, agreed, there):
    answers = {"called_off": when_it_says("is off"), "for": "pair"}
    answers["agreed"] = lambda request: agreed if "1pm" in request.quoted[0][-5:] else "yes"
    run = invite(tmp_path, line, "5h", ann=BOTH_KNOW, bo=BOTH_KNOW, **answers)
    for name in (ANN, BO):
        assert [it for it in ("11:05", "13:05") if run.where(name, at(it)) == MEADOW] == there


def test_an_inner_voice_calls_it_off_only_for_the_one_who_hears_it(tmp_path):
    off = voice(ANN, "The dance in Long Meadow is off.", "9:30")
    written = village(BOTH_KNOW, BOTH_KNOW, duration="3h", events=[off])
    run = play(tmp_path, written, villagers(called_off=when_it_says("is off")))
    assert [run.where(name, at("11:05")) for name in (ANN, BO)] == ["Ash House/den", MEADOW]


def test_a_plan_that_one_has_yet_to_propose_is_not_held_as_called_off(tmp_path):
    wish = voice(ANN, "I must ask Bo to dance in Long Meadow at 11am.")
    run = play(tmp_path, village(events=[wish]), villagers(arranged="no", **{"for": "pair"}))
    assert asked(run, "arranged") and not run.all(mind_events.Appointment)


def test_a_plan_with_no_day_is_held_but_is_not_for_today(tmp_path):
    run = invite(tmp_path, DANCE, day="next week")
    assert [(it.start, it.day, it.time) for it in held(run, BO)] == [(None, None, at("11:00"))]
    assert run.where(BO, at("11:05")) == TEA_ROOM


def test_one_goes_home_between_two_appointments_of_one_name(tmp_path):
    dances = [f"I dance in Long Meadow {day} at 10am." for day in ("today", "tomorrow")]
    script = villagers(agreed=lambda request: "no" if "change" in request.last else "yes")
    run = play(tmp_path, village({"memories": dances}, duration="26h"), script)
    places = [run.where(ANN, tick) for tick in (at("10:30"), at("14:00"), at("10:30", day=2))]
    assert places == [MEADOW, "Ash House/den", MEADOW]


@pytest.mark.parametrize(
    ("form", "days"),
    [
        *[("today", 0), ("tomorrow", 1), ("in 2 days", 2), ("Friday", 4), ("Monday", 0)],
        *[("next Monday", 7), ("Friday next week", 11), ("the 14th", 11), ("the 2nd", 30)],
        *[("March 5th", 2), ("2025-03-05", 2), ("February 1", -30), ("January 2", -60)],
        *[("February 30", None), ("2025-13-40", None), ("next week", None), ("some day", None)],
    ],
)
def test_the_calendars_arithmetic(form, days):
    assert day_of(DAY_FORM.parse(form), at("16:00"), MONDAY) == (days and days * DAY)


@pytest.mark.parametrize(
    ("form", "day", "expected"),
    [
        ("7:30pm", DAY, (DAY, at("19:30"))),
        ("after work", 0, (0, at("17:30"))),
        ("afternoon", 0, (0, at("16:30"))),
        ("in 20 minutes", None, (0, at("16:20"))),
        ("9pm", None, (None, at("21:00"))),
        ("unclear", DAY, (DAY, None)),
    ],
)
def test_the_clocks_arithmetic(form, day, expected):
    assert time_of(TIME_FORM.parse(form), day, at("16:00")) == expected


def test_a_day_in_another_form_is_asked_again():
    with pytest.raises(Unusable, match="should be like today"):
        DAY_FORM.parse("mañana")


@pytest.mark.parametrize(
    ("size", "answers", "kept"),
    [
        ("group", {"agreed": "no"}, [False]),
        ("group", {"called_off": "yes"}, [True]),
        ("pair", {"arranged": odds(0.4)}, [False]),
        ("pair", {"arranged": odds(0.05)}, []),
    ],
)
def test_ones_own_plan_needs_no_one_to_agree_but_a_wish_is_no_plan(tmp_path, size, answers, kept):
    own = {"memories": ["I host a dance at Long Meadow today at 11am."]}
    run = scene(tmp_path, ann=own, start_talk="no", **answers, **{"for": size})
    assert [it.called_off for it in held(run, ANN)] == kept


def test_an_errand_is_put_with_the_day_and_place_of_what_it_is_about(tmp_path):
    own = {"memories": ["I host a dance at Long Meadow today at 11am."]}
    keys = {"events": [voice(ANN, "Ask Bo to the dance that I host.")]}
    run = scene(tmp_path, ann=own, keys=keys, heed="yes", attend="yes", start_talk="no")
    assert "Long Meadow today at 11am" in prompts_of(run, ANN)[0].rpartition("\n\n")[2]


@pytest.mark.parametrize(
    ("rough", "times"),
    [("noon", ["11:00"]), ("unclear", ["11:00"]), ("evening", ["11:00", "19:00"])],
)
def test_a_rough_time_neither_moves_nor_doubles_a_plan_that_it_fits(tmp_path, rough, times):
    def is_talk(request):
        return "See you" in request.prompt

    answers = {"event": lambda it: "jig" if is_talk(it) else "dance", "place": MEADOW}
    answers |= {"time": lambda it: rough if is_talk(it) else "11am", "when": "in Long Meadow"}
    run = invite(tmp_path, "See you in Long Meadow.", "10m", ann=BOTH_KNOW, bo=BOTH_KNOW, **answers)
    assert [it.start for it in held(run, BO)] == [at(it) for it in times]


@pytest.mark.parametrize(("when", "count"), [("at the dance", 1), ("at the end", 2)])
def test_what_is_to_be_done_at_a_known_occasion_is_no_other_one(tmp_path, when, count):
    def once_they_talk(later, first):
        return lambda it: later if "juggle" in it.last and "was to be" not in it.last else first

    answers = {"event": once_they_talk("show", "dance"), "when": once_they_talk(when, "11am")}
    answers["day"] = once_they_talk("the 21st", "today")
    line = f"I shall juggle in Long Meadow {when}."
    run = invite(tmp_path, line, "10m", ann=BOTH_KNOW, bo=BOTH_KNOW, **answers)
    assert len(held(run, BO)) == count


def test_an_open_occasion_that_no_one_takes_up_is_not_off(tmp_path):
    run = invite(tmp_path, DANCE, "10m", agreed="no", still_held="no", **{"for": "group"})
    assert [it.called_off for it in held(run, BO)] == [False]


@pytest.mark.parametrize(("whose", "is_off"), [("The", False), ("Cy's", True)])
def test_others_talk_changes_a_private_plan_only_if_it_is_of_someone_in_it(tmp_path, whose, is_off):
    cy = {"memories": ["I dance in Long Meadow today at 11am."]}
    answers = {"called_off": when_it_says("is off"), "for": "pair"}
    run = invite(tmp_path, f"{whose} dance in Long Meadow is off.", "10m", cy=cy, **answers)
    assert held(run, CY)[-1].called_off == is_off


@pytest.mark.parametrize("debate", ["yes", "no"])
def test_those_against_it_may_go_to_a_debate_that_they_hear_of(tmp_path, debate):
    run = invite(tmp_path, DANCE, "10m", debate=debate)
    assert ("for or against" in asked(run, "attend")[0].last) == (debate == "yes")
