"""Wants start errands and shape plans, with no inner voice."""

import pytest

from sim.record import events, mind_events
from sim.record.mind_events import Believed, Related, Wanted
from tests.minds.scenes import ANN, BO, CY, TEA, asked, prompts_of, scene, spoken, voice
from tests.towns import at, play, village, villagers

ROOF = "Someone mends my roof."
QUIET = {"start_talk": "no"}


@pytest.mark.parametrize("ann", [{"wants": [ROOF]}, {"memories": [ROOF]}])
@pytest.mark.parametrize("raises", ["yes", "no"])
def test_a_want_is_put_to_someone_at_hand_if_its_holder_so_decides(tmp_path, ann, raises):
    run = scene(tmp_path, ann=ann, wish="yes", pursue=raises, **QUIET)
    (want,) = run.all(Wanted)
    assert [it.topic for it in spoken(run)[:1]] == [want.event.memory] * (raises == "yes")
    assert len(asked(run, "pursue")) == 1 and not run.all(events.Whispered)


@pytest.mark.parametrize(("met", "people"), [("yes", 1), ("no", 2)])
def test_a_want_that_is_met_is_put_to_no_one_else(tmp_path, met, people):
    keys = {"duration": "40m", "events": [{"at": "9:00", "resident": CY, "apart": True}]}
    keys["events"] += [{"at": "9:15", "resident": CY, "apart": False}]
    run = scene(tmp_path, ann={"wants": ROOF}, cy={}, keys=keys, satisfied=met, **QUIET)
    assert len({it.listener for it in spoken(run, resident=ANN)}) == people


def test_with_no_one_at_hand_they_go_to_whom_they_like_best(tmp_path):
    ann = TEA | {"wants": [ROOF], "relationships": {BO: "a bore", CY: "my friend"}}
    liking = {"liking": lambda it: "warm" if "friend" in it.last else "cold"}
    run = play(tmp_path, village(ann), villagers({"Ann": "Tea Room"}, **liking))
    sought = run.all(mind_events.Decided, resident=ANN, choice="seek")
    assert [(it.event.about, it.tick >= at("9:10")) for it in sought] == [(CY, True)]


@pytest.mark.parametrize(("wakes", "sought"), [("7:00", True), ("10:30", False)])
def test_no_one_searches_the_town_for_a_housemate_who_is_in_bed(tmp_path, wakes, sought):
    written = village(cy={"wakes": wakes} | ({"starts_at": "Long Meadow"} if sought else {}))
    written["events"] = [voice(BO, "I must ask Cy about the roof.")]
    run = play(tmp_path, written, villagers({"Cy": "Long Meadow"}, heed="yes"))
    assert run.all(mind_events.Decided, resident=BO, choice="seek")
    assert bool(run.all(events.SetOut, activity="looking for Cy")) == sought


@pytest.mark.parametrize("hosts", ["yes", "no"])
def test_whoever_has_called_a_meeting_tells_people_and_comes(tmp_path, hosts):
    ann = {"memories": ["There is a dance at Long Meadow today at 9:40am."]}
    run = scene(tmp_path, ann=ann, keys={"duration": "45m"}, hosts=hosts, **QUIET)
    told = [it for it in prompts_of(run, ANN) if "It is about the dance at Long Meadow" in it]
    assert len(told) == (hosts == "yes") and run.where(ANN, at("9:44")) == "Long Meadow"
    assert bool(run.all(events.SetOut, activity="hosting the dance")) == (hosts == "yes")


@pytest.mark.parametrize(("hosts", "wants"), [("yes", True), ("yes", False), ("no", True)])
def test_only_a_guest_is_in_two_minds_about_going(tmp_path, hosts, wants):
    ann = {"memories": ["There is a dance at Long Meadow today at 9:40am."]}
    lines = {"Ann": ["Come to the dance at Long Meadow today at 9:40am."]}
    keys = {"duration": "45m", "mind": {"wants": wants}}
    run = scene(tmp_path, lines, ann=ann, keys=keys, hosts=hosts, attend="no")
    assert (run.where(ANN, at("9:44")) == "Long Meadow") == (hosts == "yes")


def test_a_host_who_was_prompted_to_invite_a_guest_does_not_do_so_again(tmp_path):
    ann = {"memories": ["There is a dance at Long Meadow today at 11am."]}
    keys = {"duration": "30m", "events": [voice(ANN, "I must ask Bo to the dance at Long Meadow.")]}
    run = scene(tmp_path, ann=ann, keys=keys, hosts="yes", heed="yes", **QUIET)
    assert sum("It is about the dance" in it for it in prompts_of(run, ANN)) == 1


def test_a_secret_want_is_not_pursued(tmp_path):
    run = scene(tmp_path, ann={"wants": [ROOF]}, secret="yes", **QUIET)
    assert run.all(Wanted) and not (asked(run, "pursue") or spoken(run))


@pytest.mark.parametrize("reflects", [True, False])
def test_an_insight_becomes_a_belief_a_feeling_and_part_of_tomorrows_plan(tmp_path, reflects):
    insights = iter(["Bo is robbing me.", "I need a day of rest."])
    ann = {"memories": ["My till was short.", "I have had no day off."]}
    written = village(ann, start="2025-03-03 21:00", duration="10h")
    written["mind"] = {"reflection": reflects, "reflect_after": 40}  # reached only at bedtime
    usual = villagers(
        conclusion=lambda _: next(insights),
        wish=lambda it: "yes" if "rest" in it.last else "no",
        trust="unreliable",
    )

    def script(it):
        level = "trouble" if "till" in it.last else "everyday"
        return dict.fromkeys(it.keys, level) if it.purpose == "rate" else usual(it)

    run = play(tmp_path, written | {"residents": written["residents"][:2]}, script)
    tomorrow = run.prompt(
        run.all(mind_events.Planned, resident=ANN, reason="day")[-1].event.grounds
    )
    assert ("I need a day of rest." in tomorrow) == reflects
    assert bool(run.all(Believed, resident=ANN, statement="Bo is robbing me.")) == reflects
    assert [it.event.trust for it in run.all(Related, resident=ANN)] == [-0.6] * reflects


def test_a_conclusion_is_not_filed_under_one_of_its_premises(tmp_path):
    insight = "My till was robbed by that sly Bo."
    ann = {"memories": ["My till was short.", "I have had no day off."]}
    keys = {"duration": "30m", "mind": {"reflect_after": 4, "reflection_questions": 1}}
    how = QUIET | {"conclusion": insight, "compare": "same", "level": "trouble"}
    run = scene(tmp_path, ann=ann, keys=keys, **how)
    assert asked(run, "compare") and run.all(Believed, resident=ANN, statement=insight)


@pytest.mark.parametrize(("sort", "left"), [("view", 1), ("fact", 0)])
def test_a_conclusion_overturns_a_fact_but_not_a_view(tmp_path, sort, left):
    held = "My till was short."
    keys = {"duration": "30m", "mind": {"reflect_after": 4, "reflection_questions": 1}}
    how = QUIET | {"conclusion": "My till was not short.", "compare": "opposite", "sort": sort}
    ann = {"memories": [held, "I have had no day off."]}
    run = scene(tmp_path, ann=ann, keys=keys, level="trouble", **how)
    assert run.all(Believed, resident=ANN, statement=held)[-1].event.degree == left


def test_with_wants_off_none_is_pursued(tmp_path):
    keys = {"mind": {"wants": "no"}}
    run = scene(tmp_path, ann={"wants": [ROOF], "memories": [ROOF]}, keys=keys, wish="yes", **QUIET)
    assert not (run.all(Wanted) or asked(run, "wish") or spoken(run))
