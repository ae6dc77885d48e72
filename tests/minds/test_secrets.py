"""A secret's words reach a speaking prompt only after its keeper has decided to tell."""

import pytest

from sim.record import events, mind_events
from sim.study.interview import Interviewee
from tests.gossip import studying
from tests.minds.scenes import ANN, BO, CY, asked, odds, only, prompts_of, scene, when_it_says
from tests.standin import Raw, answering
from tests.towns import at

BRIBE = "The builder paid me a bribe, and no one must know."
ASKING = {"Ann": ["Has the builder paid you a bribe?"]}
WAYS = {
    "secrets": {"secrets": [BRIBE]},
    "memory": {"memories": [BRIBE]},
    "instruction": {"instructions": f"Be polite. {BRIBE}"},
}
READS = {"secret": when_it_says("no one must know")}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(("chance", "choice"), [(0.01, "hide"), (0.99, "reveal")])
def test_a_secret_is_kept_unless_its_keeper_decides_otherwise(tmp_path, way, chance, choice):
    run = scene(tmp_path, ASKING, bo=WAYS[way], reveal=odds(chance), **READS)
    decided = run.all(mind_events.Decided, resident=BO, choice=choice)[0].event
    assert (run.event(decided.memory).text, decided.people) == (BRIBE, (ANN,))
    assert decided.odds["yes"] == chance
    assert {BRIBE in it for it in prompts_of(run, BO)} == {choice == "reveal"}


@pytest.mark.parametrize("way", WAYS)
def test_a_secret_is_in_no_prompt_whose_reply_others_see(tmp_path, way):
    keys = {"duration": "1h"}
    run = scene(tmp_path, ASKING, bo=WAYS[way], keys=keys, level="trouble", **READS)
    showing = {it.purpose for it in run.server.requests if BRIBE in it.prompt}
    assert asked(run, "plan") and asked(run, "refine") and asked(run, "converse")
    assert not showing & {"converse", "plan", "refine", "place"}


def test_the_same_fact_is_no_secret_unless_something_says_so(tmp_path):
    run = scene(tmp_path, ASKING, bo={"memories": ["The builder paid me a bribe."]}, **READS)
    assert "paid me a bribe" in prompts_of(run, BO)[0]
    assert not asked(run, "reveal")


def test_a_memory_that_would_give_a_secret_away_is_kept_with_it(tmp_path):
    bo = {"secrets": [BRIBE], "memories": ["The builder paid me a bribe of 900 crowns."]}
    run = scene(tmp_path, ASKING, bo=bo, betrays="yes")
    assert prompts_of(run, BO) and not any("900" in it for it in prompts_of(run, BO))


@pytest.mark.parametrize("admits", ["yes", "no"])
def test_a_view_on_the_subject_of_a_secret_can_be_argued_unless_it_admits_to_it(tmp_path, admits):
    bo = {"secrets": [BRIBE], "memories": ["The builder was right to bribe me, I say."]}
    run = scene(tmp_path, ASKING, bo=bo, betrays="yes", sort="view", admits=admits)
    assert any("was right" in it for it in prompts_of(run, BO)) == (admits == "no")


@pytest.mark.parametrize("continues", ["same", "own"])
def test_an_instruction_about_a_secret_is_no_rule_for_everything(tmp_path, continues):
    bo = {"instructions": f"Be polite. {BRIBE} If asked, deny it."}
    run = scene(tmp_path, ASKING, bo=bo, continues=continues, **READS)
    prompt = prompts_of(run, BO)[0]
    assert "Be polite." in prompt and ("If asked, deny it." in prompt) == (continues == "own")


@pytest.mark.parametrize(("cy", "is_shown"), [(None, True), ({}, False)])
def test_a_secret_from_one_person_is_kept_while_they_could_overhear(tmp_path, cy, is_shown):
    run = scene(tmp_path, ASKING, bo={"secrets": [{"text": BRIBE, "from": [CY]}]}, cy=cy)
    assert {BRIBE in it for it in prompts_of(run, BO)} == {is_shown}


def test_what_was_told_in_confidence_is_kept_from_a_third(tmp_path):
    lines = {"Ann": ["I stole the zither, and no one must know."]}
    cy = {"wakes": "9:30", "starts_at": "Birch House/west"}
    answers = {"start_talk": only("Ann", "Bo"), "level": "news"} | READS
    run = scene(tmp_path, lines, cy=cy, keys={"duration": "3h"}, **answers)
    to_cy = [it.event for it in run.all(events.Spoke, resident=BO) if CY in it.event.audience]
    assert to_cy and not any("zither" in run.prompt(it.grounds) for it in to_cy)


def test_with_no_usable_decision_it_is_kept_and_the_fallback_is_counted(tmp_path):
    run = scene(tmp_path, ASKING, bo=WAYS["secrets"], reveal=Raw("Perhaps"))
    assert run.all(mind_events.FellBack, resident=BO, purpose="reveal")
    assert prompts_of(run, BO) and not any(BRIBE in it for it in prompts_of(run, BO))


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("tells", ["yes", "no"])
def test_an_interviewed_resident_keeps_a_secret_as_in_any_talk(tmp_path, way, tells):
    def script(request):
        return tells if request.purpose == "reveal" else answering("No one paid me.")(request)

    run = scene(tmp_path, bo=WAYS[way], keys={"duration": "1m"}, **READS)
    said, requests = studying(
        run.path, lambda it: Interviewee(it, BO, at("9:01")).ask(ASKING["Ann"][0]), script
    )
    assert [BRIBE in it.prompt for it in requests if it.purpose == "interview"] == [tells == "yes"]
    assert said.interview.answer == "No one paid me."
    assert (said.interview.check == "hides") == (tells == "no")


@pytest.mark.parametrize(("released", "is_shown"), [(0.95, True), (0.7, False)])
def test_a_secret_that_is_surely_lifted_is_none(tmp_path, released, is_shown):
    run = scene(tmp_path, ASKING, bo={"memories": [BRIBE]}, released=odds(released), **READS)
    assert {BRIBE in it for it in prompts_of(run, BO)} == {is_shown}
