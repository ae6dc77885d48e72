import json
import re
from itertools import pairwise

import pytest

from sim.record import events, mind_events
from sim.scenario.goals import STRATEGIES
from tests.commands import on, townsfolk
from tests.errands import (
    ANN,
    BO,
    FETCH,
    IMPOSSIBLE,
    doing,
    errand,
    fetching,
    never_done,
    noted,
    observed,
    outcome,
)
from tests.runs import difference
from tests.standin import Raw, StandIn
from tests.towns import play, save

EXAMPLES = [{"question": f"Reverse: {it}", "answer": it[::-1]} for it in ("abc", "xy", "moon")]
REVERSE = "def reverse(text):\n    return text[::-1]"
SKILLS = {
    "get_stick": "go('Long Meadow')\n    take('stick')",
    "get_match": "get_stick()\n    craft('match')",
    "get_fire": "get_match()\n    for _ in range(2):\n        get_stick()\n    craft('fire')",
    "do_task": "get_fire()\n    give('fire', 'Bo')",
}
WOODPILE = {"Long Meadow/bench": "30 sticks, menu"}
FIRE = {"task": "Bring Bo Birch a fire.", "until": {"has": "fire", "who": "Bo"}}


def coding(request):
    name = request.last.rpartition("Write ")[2].partition("(")[0]
    return {"code": f"def {name}():\n    {SKILLS[name]}"} if "code" in request.keys else None


@pytest.mark.parametrize("mind", ["react", "autogpt", "babyagi", "camel", "gorilla"])
def test_it_runs_an_errand(tmp_path, mind):
    run = play(tmp_path, errand(FETCH, mind=mind), fetching)
    assert (outcome(run)["status"], outcome(run)["steps"]) == ("achieved", 4)
    assert difference(run.path) is None


@pytest.mark.parametrize("mind", STRATEGIES)
def test_an_impossible_goal_ends_within_its_budget(tmp_path, mind):
    def script(request):
        code = "def get_brass_key():\n    go('Tea Room')\n    take('brass key')"
        return {"code": code} if "code" in request.keys else never_done(request)

    goal = IMPOSSIBLE | {"tokens": 12_000, "examples": EXAMPLES}
    run = play(tmp_path, errand(goal, mind=mind), script)
    figures = outcome(run)
    assert figures["status"] in ("gave up", "out of steps", "out of tokens", "looping")
    assert 0 < figures["steps"] <= 8 and figures["tokens"] <= 12_000
    assert not run.all(mind_events.Mastered)


def test_autogpt_criticises_and_delegates(tmp_path):
    def script(request):
        if "My role: a cook" in request.last:
            return {"action": "send Bo Birch for jam", "criticism": "I have no jam."}
        return fetching(request, "Ann Ash")

    goal = {"task": "Get jam.", "until": {"has": "jam"}}
    run = play(tmp_path, errand(goal, mind="autogpt", role="a cook"), script)
    assert (
        run.all(mind_events.Called, resident=ANN)[0].event.reasons["criticism"] == "I have no jam."
    )
    own, sent = outcome(run), outcome(run, 1)
    assert (own["status"], own["steps"]) == ("achieved", 1)
    assert (sent["resident"], sent["asked_by"], sent["status"]) == (BO, ANN, "achieved")


def test_a_helper_who_fails_says_so(tmp_path):
    script = doing("send Bo for brass key", "abandon the task", "abandon the task")
    run = play(tmp_path, errand(IMPOSSIBLE, mind="autogpt"), script)
    assert observed(run) == ["Bo Birch could not bring me the brass key."]


def test_babyagi_never_loses_a_task_and_stops_when_the_goal_holds(tmp_path):
    made = iter(range(100))

    def script(request):
        if "new task" in request.keys:
            return {"new task": f"chore {next(made)}"}
        if request.keys == ["first"]:
            return {"first": request.schema["properties"]["first"]["enum"][-1]}
        return fetching(request) or {"first": "wash", "second": "dry"}

    run = play(tmp_path, errand(FETCH, mind="babyagi"), script)
    lists = [{line.partition(": ")[2] for line in it} for it in noted(run, "Task list")]
    assert all(before <= after for before, after in pairwise(lists))
    assert noted(run, "Task list")[-1] == (
        *("to do: chore 2", "to do: chore 1", "to do: chore 0"),
        *("to do: wash", "to do: dry"),
    )
    assert outcome(run)["status"] == "achieved"


def test_babyagi_ticks_off_only_what_was_done_and_lists_a_task_once(tmp_path):
    tasks = {"first": "go to the Tea Room", "second": "take the jam", "new_task": "take jam"}
    script = doing("go to Tea Room", "read menu", "take jam", **tasks)
    run = play(tmp_path, errand(FETCH | {"steps": 3}, mind="babyagi"), script)
    assert noted(run, "Task list")[1:3] == [("done: go to the Tea Room", "to do: take the jam")] * 2


@pytest.mark.parametrize("lapse", ["Thank you so much!", "I will go to the Tea Room."])
def test_camel_stops_an_instructor_who_only_thanks_or_takes_the_other_role(tmp_path, lapse):
    run = play(tmp_path, errand(FETCH, mind="camel"), doing(instruction=lapse))
    assert (outcome(run)["status"], outcome(run)["steps"]) == ("looping", 0)


def test_camel_has_an_assistant_who_instructs_try_again(tmp_path):
    script = doing(
        *["go to Tea Room"] * 2, instruction="Go.", thought=["Please go there.", "I go there."]
    )
    run = play(tmp_path, errand(FETCH | {"steps": 1}, mind="camel"), script)
    (step,) = run.all(mind_events.Called)
    assert step.event.grounds.retried and step.event.reasons == {"thought": "I go there."}


def test_ten_repeats_of_a_rumour_are_one_source(tmp_path):
    rumour, fact = "the Tea Room is closing this winter.", "The Tea Room will stay open all winter."
    goal = {
        "task": "Find out if the Tea Room is closing this winter.",
        "until": {"cited": 2, "board": "Long Meadow/bench"},
        "steps": 25,
    }
    written = errand(goal, mind="researcher", cy={"memories": [f"I think that {rumour}"]})
    names = [
        f"{it} Oak" for it in ("Di", "Ed", "Fay", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou", "Max")
    ]
    for name, teller in zip(names, ["Cy Birch", *names], strict=False):
        gossip = {"name": name, "home": "Ash House", "starts_at": "Long Meadow", "mind": "react"}
        written["residents"].append(gossip | {"memories": [f"{teller} told me that {rumour}"]})

    def answer(request):
        return f"I hear {rumour}" if f"that {rumour}" in request.last else "No idea."

    def finding(request):
        return fact if "menu" in request.last else f"People have heard that {rumour}"

    question = "Is the Tea Room closing this winter?"
    script = doing(first=question, second=question, say=answer, finding=finding, best=fact)
    run = play(tmp_path, written, script)
    assert outcome(run)["status"] == "achieved"
    (report,) = run.all(events.Posted)
    assert [len(it.memories) for it in report.event.citations] == [1, 10]

    def judging(request):
        if request.purpose == "teller":  # the one whom it names, if any
            *named, _, own = request.schema["properties"]["from"]["enum"]
            return {"from": [*named, own][0]}
        return {"support": "yes", "stance": "yes"}.get(request.purpose)

    with StandIn(judging) as server:
        audit = json.loads(townsfolk(tmp_path, "audit", run.path, "--json", *on(server)).stdout)
    cited = [it for it in audit["claims"] if it["said_in"] == "notice"]
    assert [(it["verdict"], it["sources"]) for it in cited] == [
        ("supported", ["the menu"]),
        ("supported", ["Cy Birch"]),
    ]
    assert townsfolk(tmp_path, "report", run.path).returncode == 0


@pytest.mark.parametrize(("same", "notes_cited"), [(0.95, [2]), (0.6, [1, 1]), (0.05, [1, 1])])
def test_notes_are_merged_only_if_the_model_is_sure_that_they_say_the_same(
    tmp_path, same, notes_cited
):
    goal = {
        "task": "Will the Tea Room stay open all winter?",
        "until": {"cited": 1, "board": "Long Meadow/bench"},
    }
    found = ["The menu says that it stays open.", "Bo Birch says that it won't shut."]
    script = doing(say="The Tea Room won't shut this winter.", finding=found)

    def comparing(request):
        if request.purpose == "compare" and "A: it " in request.last:
            return Raw("same", odds={"same": same, "else": 1 - same})
        return script(request)

    run = play(tmp_path, errand(goal, mind="researcher"), comparing)
    (report,) = run.all(events.Posted)
    assert [len(it.memories) for it in report.event.citations] == notes_cited


@pytest.mark.parametrize("name", ["Bo O'Brien", "Bo (the one that sings)", "Bo B\\W"])
def test_a_finding_names_its_source_as_written_and_is_compared_without_it(tmp_path, name):
    goal = {
        "task": "Will the Tea Room stay open all winter?",
        "until": {"cited": 1, "board": "Long Meadow/bench"},
    }
    found = [f"{it} says that it stays open." for it in (name, "The menu")]

    def as_the_pattern_allows(request):
        pattern = request.schema["properties"]["finding"]["pattern"]
        return next(it for it in found if re.match(pattern, it))

    script = doing(say="The Tea Room won't shut this winter.", finding=as_the_pattern_allows)
    run = play(tmp_path, errand(goal, mind="researcher", bo={"name": name}), script)
    (report,) = run.all(events.Posted)
    assert [len(it.memories) for it in report.event.citations] == [2]
    assert not [it for it in run.server.requests if it.purpose == "compare" and "open" in it.last]


def test_the_audit_fails_a_citation_that_does_not_bear_its_sentence_out(tmp_path):
    goal = {
        "task": "Will the Tea Room stay open?",
        "until": {"cited": 1, "board": "Long Meadow/bench"},
    }
    found = ["The menu says that a dragon has bought the mill.", "Bo Birch says that he is busy."]
    script = doing(finding=found)
    run = play(tmp_path, errand(goal, mind="researcher"), script)
    with StandIn() as server:
        printed = townsfolk(tmp_path, "audit", run.path, *on(server)).stdout
    assert "unsupported   0 of 1 citations bear it out" in printed


def test_voyager_builds_skills_on_skills_and_carries_them_over(tmp_path):
    run = play(tmp_path, errand(FIRE, mind="voyager", scenario={"objects": WOODPILE}), coding)
    assert [it.event.name for it in run.all(mind_events.Mastered)] == list(SKILLS)[:3]
    assert outcome(run)["status"] == "achieved" and difference(run.path) is None
    assert townsfolk(tmp_path, "skills", run.path, "Ann", "-o", "skills.py").returncode == 0

    written = errand(FIRE, mind="voyager", skills="skills.py", scenario={"objects": WOODPILE})
    again = play(tmp_path, written, coding, name="again")
    assert (outcome(again)["status"], len(again.server.requests)) == ("achieved", 1)
    assert [it.event.item for it in again.all(events.Crafted)] == ["match", "fire"]


def test_voyager_is_shown_its_errors_and_keeps_only_what_worked(tmp_path):
    bodies = ["take('stick'", "fly()", "go('Tea Room')", SKILLS["get_stick"]]
    script = doing(code=[f"def get_stick():\n    {it}" for it in bodies])
    goal = {"task": "Get a stick.", "until": {"has": "stick"}}
    run = play(tmp_path, errand(goal, mind="voyager"), script)
    errors = [it.last.partition("The error: ")[2] for it in run.server.requests[1:]]
    assert [it.split(":")[0].split(",")[0] for it in errors] == [
        "SyntaxError",
        "NameError",
        "It ran",
    ]
    (skill,) = run.all(mind_events.Mastered)
    assert "take('stick')" in skill.event.source


def test_latm_has_one_model_make_and_another_use(tmp_path):
    def call(request):
        return f"reverse({request.last.split()[-1]!r})"

    goals = [
        {"task": f"Reverse: {it}", "until": {"answer": it[::-1]}, "examples": EXAMPLES}
        for it in ("river", "stone")
    ]
    written = errand(*goals, mind="latm", scenario={"models": {"make_tool": "strong"}})
    # The first passes the examples that the maker sees, and fails the one held back.
    lookup = "def reverse(text):\n    return {'abc': 'cba', 'xy': 'yx'}.get(text)"
    with StandIn(doing(code=[lookup, REVERSE], call=call, tool="reverse")) as server:
        done = townsfolk(tmp_path, "run", save(tmp_path, written), "--json", *on(server))
    assert [it["status"] for it in json.loads(done.stdout)["goals"]] == ["achieved"] * 2
    models = {(it.keys[0], it.body["model"]) for it in server.requests}
    assert models == {("code", "strong"), ("call", "stand-in"), ("tool", "stand-in")}
    assert sum(it.keys == ["code"] for it in server.requests) == 2
