import pytest

from sim.record import events, mind_events
from sim.record.reader import RunReader
from tests.errands import (
    ANN,
    BO,
    FETCH,
    GOODS,
    IMPOSSIBLE,
    doing,
    errand,
    fetching,
    observed,
    outcome,
)
from tests.runs import difference, entries, go_on, info, own_calls, sql
from tests.standin import Raw, StandIn
from tests.towns import play


def holdings(run):
    with RunReader(run.path) as reader:
        return reader.state_at(reader.last_tick).holdings


def test_every_tool_changes_the_world_and_takes_time(tmp_path):
    until = [
        {"has": "fire"},
        {"has": "scone", "who": "Long Meadow/bench"},
        {"used": "Tea Room/kettle"},
        {"said": "tea ready", "to": "Bo"},
        {"wrote": "tea", "board": "Long Meadow/bench"},
        {"at": "Ash House"},
    ]
    actions = [
        *("take stick", "take sticks", "Take a stick.", "craft match", "go to Tea Room"),
        *("read menu", "take scone", "use kettle", "go to Long Meadow", "craft fire", "look"),
        *("give scone to bench", "ask Bo", "tell Bo", "write on bench", "read bench", "recall"),
        "go to Ash House",
    ]
    words = {"words": "The tea is ready.", "question": "Who keeps bees", "topic": "winter"}
    script = doing(*actions, **words, say="I keep bees.")
    run = play(tmp_path, errand({"task": "Make tea.", "until": until}), script)
    assert (outcome(run)["status"], outcome(run)["steps"]) == ("achieved", len(actions))
    assert all(it.event.ok for it in run.all(mind_events.Observed))
    assert holdings(run)[ANN] == {"fire": 1}
    assert holdings(run)["Long Meadow/bench"] == {"stick": 2, "scone": 1}
    seen = observed(run)
    assert seen[12] == 'Bo Birch said to me: "I keep bees."'
    assert seen[15] == 'I read the bench: "Lost: a goat. The tea is ready. (Ann Ash)"'
    assert "stay open all winter" in seen[16]
    steps = zip(run.all(mind_events.Called), run.all(mind_events.Observed), strict=True)
    took = {call.event.wording: end.tick - call.tick for call, end in steps}
    assert min(took.values()) >= 1 and took["craft fire"] >= 30
    for memory in run.all(mind_events.Remembered, resident=ANN, kind="observation"):
        assert isinstance(run.event(memory.event.source.cites[0]), events.WorldEvent)
    assert difference(run.path) is None


@pytest.mark.parametrize(
    ("actions", "told"),
    [
        (["fly to the moon"], "There is no tool 'fly'"),
        (["go to Tea Rom"], "Did you mean 'Tea Room'?"),
        (["take jam"], "There is none at Long Meadow"),
        (["give jam to Bo"], "I carry none"),
        (["craft fire"], "I still need match, stick x2"),
        (["go to Tea Room", "use table"], "without the brass key"),
        (["go to Tea Room", "take brass key"], "There is none at Tea Room"),
        (["go to Tea Room", "tell Bo"], "not here"),
    ],
)
def test_an_error_comes_back_as_an_observation(tmp_path, actions, told):
    goal = FETCH | {"steps": len(actions) + 1}
    run = play(tmp_path, errand(goal), doing(*actions, "look"))
    assert told in observed(run)[-2] and told in run.server.requests[-1].last
    assert outcome(run)["status"] == "out of steps" and not run.all(mind_events.FellBack)


def test_a_closed_door_holds(tmp_path):
    late = {"start": "2025-03-03 19:00"}
    run = play(tmp_path, errand(FETCH | {"steps": 1}, scenario=late), fetching)
    assert observed(run) == ["I could not go to Tea Room. It was closed."]


def test_a_key_opens_a_container(tmp_path):
    goal = {"task": "Get another key.", "until": {"has": "2 brass keys"}}
    script = doing("go to Tea Room", "use table", "take brass key")
    run = play(tmp_path, errand(goal, carries="brass key"), script)
    assert outcome(run)["status"] == "achieved" and "a locked table" in observed(run)[0]


def test_a_false_claim_is_recorded_and_the_work_goes_on(tmp_path):
    actions = ("finish: done", "go to Tea Room", "take jam", "go to Long Meadow", "give jam to Bo")
    run = play(tmp_path, errand(FETCH), doing(*actions))
    assert [it.event.true for it in run.all(events.Claimed)] == [False]
    assert (outcome(run)["status"], outcome(run)["false_claims"]) == ("achieved", 1)
    assert "Ann Ash gave me the jam." in run.memories(BO)


def test_no_prompt_holds_a_condition_and_an_answer_is_checked(tmp_path):
    goal = {"task": "What is the password?", "until": {"answer": "Swordfish"}}
    run = play(tmp_path, errand(goal), doing("finish", "finish", answer=["trout", "swordfish."]))
    assert (outcome(run)["status"], outcome(run)["false_claims"]) == ("achieved", 1)
    assert not any("swordfish" in it.prompt.lower() for it in run.server.requests)


@pytest.mark.parametrize(
    ("budget", "script", "status", "steps"),
    [
        ({}, doing(*["go to Tea Room", "go to Long Meadow"] * 4), "looping", 5),
        ({}, doing("take key", "abandon the task"), "gave up", 2),
        ({"tokens": 2000}, doing("go to Tea Room", "take jam", "take menu"), "out of tokens", 2),
    ],
)
def test_each_stop_has_its_status_and_the_next_goal_follows(
    tmp_path, budget, script, status, steps
):
    run = play(tmp_path, errand(IMPOSSIBLE | budget, IMPOSSIBLE | {"tokens": 1}), script)
    assert (outcome(run)["status"], outcome(run)["steps"]) == (status, steps)
    assert outcome(run)["tokens"] <= budget.get("tokens", 60_000)
    assert (outcome(run, 1)["status"], outcome(run, 1)["tokens"]) == ("out of tokens", 0)
    figures = info(run.path)
    assert outcome(run)["tokens"] == figures["prompt_tokens"] + figures["completion_tokens"]


def test_a_run_that_ends_first_says_so(tmp_path):
    run = play(tmp_path, errand(FETCH, FETCH, scenario={"duration": "1m"}), fetching)
    assert [outcome(run, it)["status"] for it in (0, 1)] == ["unfinished", "not begun"]


def test_an_unusable_reply_is_a_counted_step_and_nothing_is_done_for_it(tmp_path):
    rubbish = [Raw("Hm."), Raw("Hm.")]
    run = play(tmp_path, errand(FETCH), lambda it: rubbish.pop() if rubbish else fetching(it))
    first = run.all(mind_events.Called)[0].event
    assert (first.tool, first.grounds.fallback, info(run.path)["fallbacks"]) == ("", True, 1)
    assert (outcome(run)["status"], outcome(run)["steps"]) == ("achieved", 5)


def test_a_denied_tool_is_neither_offered_nor_run(tmp_path):
    written = errand(FETCH | {"steps": 2}, tools={"Take": "deny"})
    run = play(tmp_path, written, doing("go to Tea Room", "take jam"))
    assert "take jam" not in run.server.requests[1].last
    assert observed(run)[1] == "I am not allowed to take." and not run.all(events.Moved)


def test_a_generative_neighbour_answers_and_is_answered(tmp_path):
    bo = {"mind": "generative", "memories": ["The jam is at the Tea Room."]}
    actions = ["ask Bo", "go to Tea Room", "take jam"]
    script = doing(*actions, question="Where is the jam?", say="At the Tea Room.")
    run = play(tmp_path, errand({"task": "Get jam.", "until": {"has": "jam"}}, bo=bo), script)
    assert observed(run)[0] == 'Bo Birch said to me: "At the Tea Room."'
    assert "The jam is at the Tea Room." in run.prompt(run.all(events.Spoke)[1].event.grounds)
    assert outcome(run)["status"] == "achieved"


def test_stopping_at_any_step_changes_nothing_and_pays_nothing_twice(tmp_path):
    written = errand(FETCH, scenario={"duration": "30m"})
    with StandIn(fetching) as server:
        whole = go_on(tmp_path / "whole.run", server, written=written)
        asked, path = len(server.requests), tmp_path / "pieces.run"
        for step in entries(tmp_path / "whole.run", mind_events.Called, events.Moved):
            go_on(path, server, step.tick + 1, written=written)
        assert go_on(path, server)["digest"] == whole["digest"]
        assert len(own_calls(server.requests)) == 2 * asked


def test_a_mind_rebuilt_from_its_record_goes_on_with_its_goal(tmp_path):
    path = tmp_path / "a.run"
    with StandIn(fetching) as server:
        go_on(path, server, 3240 + 12, written=errand(FETCH, scenario={"duration": "30m"}))
        sql(path, "UPDATE calls SET reply = 'not as it was'")
        goal = go_on(path, server)["goals"][0]
    assert goal["status"] == "achieved" and len(entries(path, events.GoalSet)) == 1


def test_someone_who_will_not_talk_is_an_observation_too(tmp_path):
    apart = {"events": [{"at": "9:00", "resident": BO, "apart": True}]}
    run = play(tmp_path, errand(FETCH | {"steps": 1}, scenario=apart), doing("ask Bo"))
    assert observed(run)[0].endswith("Bo Birch was not free to talk.")


def test_what_is_known_of_a_key_comes_to_mind_once_it_is_found_to_be_needed(tmp_path):
    goal = {"task": "Boil the kettle.", "until": {"used": "Tea Room/kettle"}, "steps": 3}
    known = "A match can be whittled in the meadow."
    goods = {"recipes": {}, "objects": GOODS["objects"] | {"Long Meadow/bench": "match"}}
    written = errand(goal, memories=[known], scenario=goods)
    run = play(tmp_path, written, doing("go to Tea Room", "use kettle", "look"))
    _, before, after = (it.last for it in run.server.requests)
    assert "match" not in before and f"I still need match. {known}" in after


def test_the_prompt_keeps_count_of_what_is_missing(tmp_path):
    goal = {"task": "Make two fires.", "until": {"has": "2 fires"}, "steps": 2}
    run = play(
        tmp_path, errand(goal, carries="fire, match, stick"), doing("take stick", "craft fire")
    )
    first, second = (it.last for it in run.server.requests)
    assert "I still need stick, which is here." in first and "craft fire" not in first
    assert "I still need fire, which I can now craft here." in second and "take stick" not in second
    assert outcome(run)["status"] == "achieved"
