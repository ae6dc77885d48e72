"""Ties come from the scenario, change for recorded reasons, and enter decisions."""

import pytest

from sim.record import events, mind_events
from sim.record.mind_events import Related
from tests.minds.scenes import (
    ANN,
    BO,
    CY,
    asked,
    claims,
    degrees,
    only,
    opposes,
    prompts_of,
    scene,
    spoken,
)


def ties(run, name=BO, other=ANN):
    return [it.event for it in run.all(Related, resident=name, other=other)]


def when_shown(words, then, otherwise):
    return lambda request: then if words in request.last else otherwise


@pytest.mark.parametrize(
    "written",
    [
        {"relationships": {"ann ash": "my enemy"}},
        {"memories": ["Ann is my enemy."]},
        {"about": "A smith. The enemy of Ann Ash."},
    ],
)
def test_a_tie_is_read_from_whatever_the_author_wrote_and_enters_each_decision(tmp_path, written):
    run = scene(tmp_path, bo=written, liking=when_shown("enemy", "cold", "neutral"))
    first = ties(run)[0]
    assert (first.liking, first.trust) == (-1, 0) and "enemy" in run.event(first.because[0]).text
    shown = [it.last for it in asked(run, "consent") if it.who == "Bo"] + prompts_of(run, BO)
    assert shown and all("Bo deeply dislikes Ann." in it for it in shown)
    assert "dislikes" not in prompts_of(run, ANN)[0]  # each direction is its own


@pytest.mark.parametrize(("feeling", "liking"), [("cold", -0.6), ("warm", 0.35), ("neutral", 0)])
def test_a_talk_moves_a_feeling_and_the_change_cites_its_lines(tmp_path, feeling, liking):
    run = scene(tmp_path, {"Ann": ["You oaf."]}, liking=feeling, opinion="Ann is like that.")
    tie = ties(run)[-1]
    assert (tie.liking, tie.familiarity) == (liking, 0.25)
    assert run.event(tie.because[0]).words == "You oaf."
    assert tie.sentence == ("Ann is like that." if liking else "")


def test_in_a_group_each_is_judged_by_their_own_part(tmp_path):
    def joins(request):
        return only("Ann", *["Cy"] * ("are chatting" in request.last))(request)

    cold, short = when_shown("You oaf.", "cold", "neutral"), {"mind": {"max_lines": 6}}
    lines = {"Ann": ["Hello.", "You oaf."]}
    run = scene(tmp_path, lines, cy={}, keys=short, liking=cold, start_talk=joins, stay="yes")
    assert ties(run, CY, ANN)[-1].liking < 0 == ties(run, CY, BO)[-1].liking
    assert ties(run, CY, BO)[-1].odds


def test_regulars_of_one_place_do_not_meet_as_strangers(tmp_path):
    regular = {"about": "Spends the morning at the Tea Room."}
    assert "Ann knows Bo." in prompts_of(scene(tmp_path, ann=regular, bo=regular), ANN)[0]
    (tmp_path / "b").mkdir()
    assert "Ann knows" not in prompts_of(scene(tmp_path / "b", ann=regular), ANN)[0]


@pytest.mark.parametrize("friend", [BO, CY])
def test_the_better_liked_is_approached_first(tmp_path, friend):
    ann = {"relationships": {friend: "my friend"}}
    run = scene(tmp_path, ann=ann, cy={}, liking=when_shown("friend", "warm", "neutral"))
    assert run.all(events.Met)[0].event.other == friend


@pytest.mark.parametrize(("comes", "trust"), [(True, 0.35), (False, -0.6)])
def test_a_promise_kept_or_broken_moves_trust(tmp_path, comes, trust):
    def meeting(other):
        return {"memories": [f"I meet {other} for a dance at Long Meadow today at 9:30am."]}

    def judged(request):
        if "agreed" not in request.last:
            return "neither"
        return "unreliable" if "did not come" in request.last else "reliable"

    keys, answers = {"duration": "1h"}, {"for": "pair", "trust": judged, "start_talk": "no"}
    run = scene(tmp_path, ann=meeting(BO) if comes else {}, bo=meeting(ANN), keys=keys, **answers)
    assert (ties(run)[0].trust, ties(run)[-1].trust) == (0, trust)
    assert ("did not come" in run.event(ties(run)[-1].because[0]).text) != comes


def test_a_falsehood_found_out_tells_against_its_teller(tmp_path):
    lie, truth = "The old bridge is down.", "The old bridge is not down."
    keys = {"events": [{"at": "9:08", "resident": BO, "inner_voice": truth}]}
    answers = {"claim": claims(lie), "believes": truth, "compare": opposes}
    answers["trust"] = when_shown("turned out to be wrong", "unreliable", "neither")
    run = scene(tmp_path, {"Ann": [lie]}, keys=keys, **answers)
    tie = ties(run)[-1]
    assert tie.trust == -0.6 and [run.event(it).words for it in tie.because] == [lie, truth]


def test_no_one_is_blamed_for_a_falsehood_that_one_already_believed(tmp_path):
    lie, truth = "The old bridge is down.", "The old bridge is not down."
    keys = {"events": [{"at": "9:08", "resident": BO, "inner_voice": truth}]}
    answers = {"claim": claims(lie), "believes": truth, "compare": opposes}
    answers["trust"] = when_shown("turned out to be wrong", "unreliable", "neither")
    run = scene(tmp_path, {"Ann": [lie]}, bo={"memories": [lie]}, keys=keys, **answers)
    assert degrees(run, BO)[lie] == [1, 1, 0] and ties(run)[-1].trust == 0


def test_a_plan_is_not_shown_as_the_reason_for_a_feeling(tmp_path):
    plan = "I meet Ann for a dance at Long Meadow today at 11am."
    run = scene(tmp_path, bo={"memories": [plan]}, liking="warm", **{"for": "pair"})
    assert "Bo deeply likes Ann.\n" in prompts_of(run, BO)[0]


def test_hearsay_moves_a_feeling_half_as_far(tmp_path):
    story = "Cy cheats at cards."
    trust = when_shown("cheats", "unreliable", "neither")
    run = scene(tmp_path, {"Ann": [story]}, claim=claims(story), trust=trust)
    assert (ties(run, BO, CY)[-1].trust, ties(run, BO, CY)[-1].sentence) == (-0.3, story)


def test_the_reason_for_a_feeling_is_not_shown_if_it_is_a_secret(tmp_path):
    run = scene(tmp_path, bo={"secrets": ["I hate Ann for her zither."]}, liking="cold")
    assert all("dislikes Ann" in it and "zither" not in it for it in prompts_of(run, BO))
    assert prompts_of(run, BO)


def test_what_one_thinks_of_another_is_not_offered_as_news(tmp_path):
    ann = {"relationships": {CY: "a bore"}}
    run = scene(tmp_path, ann=ann, level="trouble", start_talk=only("Ann"))
    assert "a bore" in prompts_of(run, ANN)[0]
    assert not run.all(mind_events.Decided, resident=ANN, choice="tell")


def test_with_relationships_off_none_is_kept(tmp_path):
    keys = {"mind": {"relationships": False}}
    run = scene(tmp_path, bo={"relationships": {ANN: "my enemy"}}, keys=keys, liking="cold")
    assert spoken(run) and not (run.all(Related) or asked(run, "liking"))
