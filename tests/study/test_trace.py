"""Trace goes by the judge's verdicts, which the run keeps. What is not judged is not guessed."""

import json

import pytest

import sim
from sim.errors import Stopped
from sim.record.reader import RunReader
from tests.commands import on, townsfolk
from tests.minds.scenes import ANN, BO, CY, claims, odds, opposes, scene
from tests.runs import sql
from tests.standin import Raw, StandIn
from tests.towns import save, village, villagers

RUMOUR, DENIAL = "The old bridge is down.", "The old bridge is not down."
TRACK = {"track": {"bridge": {"fact": RUMOUR}}}


def traced(path, text, *flags, script=None):
    with StandIn(script) as server:
        return townsfolk(path.parent, "trace", path, text, *flags, *on(server)), server.requests


def judged(folder, lines, **how):
    run = scene(folder, lines, keys=TRACK, claim=claims(RUMOUR, DENIAL), compare=opposes, **how)
    return run, sim.open_run(run.path).report()["track"]["bridge"]


def test_the_tree_and_what_changed_in_the_telling(own_run):
    def script(request):
        is_changed = request.purpose == "drift" and "fiddlers" in request.last
        return (
            "wrong"
            if is_changed
            else {"was": "nothing", "became": "fiddlers"}
            if request.purpose == "change"
            else None
        )

    fact = "There is a dance at Long Meadow."
    (ann,) = json.loads(traced(own_run, fact, "--json", script=script)[0].stdout)["spread"]
    (bo,) = ann["passed_to"]
    (cy,) = bo["passed_to"]
    assert (ann["person"], ann["how"], bo["person"], bo["place"]) == (ANN, "given", BO, "Tea Room")
    assert (cy["person"], cy["teller"], cy["time"]) == (CY, BO, "2025-03-03T09:09")
    assert (bo["drift"]["has_changed"], cy["drift"]["added"]) == (False, ["fiddlers"])


def test_a_change_that_is_quoted_at_length_is_kept(own_run):
    became = "There will be fiddlers. " * 9 + "Come along."
    replies = {"drift": "wrong", "change": {"was": "a dance", "became": became}}
    fact = "There is a dance at Long Meadow."
    done, _ = traced(own_run, fact, "--json", script=lambda it: replies.get(it.purpose))
    found = json.loads(done.stdout)
    assert found["spread"][0]["passed_to"][0]["drift"]["changed"] == [["a dance", became]]
    assert found["unjudged"] == 0


def test_lines_are_held_against_the_gist_which_is_shown(own_run):
    gist = "There is a dance at Long Meadow."
    hosted = {"names": "a host", "gathering": "a dance", "place": "Long Meadow"}
    done, requests = traced(
        own_run,
        "Ann Ash is giving a splendid summer dance at Long Meadow on Monday.",
        script=lambda it: hosted if it.purpose == "gist" else None,
    )
    assert "reached 3 of 3" in done.stdout and gist in done.stdout
    assert {it.remark_and_news[1] for it in requests if it.purpose == "stance"} == {gist}


def test_it_prints_where_a_rumour_began(own_run):
    lines = traced(own_run, "A bear raided the larder.")[0].stdout
    assert "Ann Ash said it with no source, 09:02 at Tea Room" in lines
    assert "   └─ Cy Birch was told by Bo Birch, 09:10 at Long Meadow" in lines
    assert "No one knew" in traced(own_run, "walrus")[0].stdout


@pytest.mark.parametrize(
    ("line", "chance", "heard", "denial", "believe"),
    [
        (RUMOUR, 0.9, [ANN, BO], [], [ANN, BO]),
        (RUMOUR, 0.1, [ANN, BO], [], [ANN]),
        (DENIAL, 0.9, [ANN], [BO], [ANN]),
        ("Is the old bridge down?", 0.9, [ANN], [], [ANN]),
    ],
)
def test_heard_heard_denied_and_believed_are_apart(tmp_path, line, chance, heard, denial, believe):
    _, it = judged(tmp_path, {"Ann": [line]}, ann={"memories": [RUMOUR]}, credit=odds(chance))
    assert (it["know_at_end"], it["heard_denial"], it["believe_at_end"]) == (heard, denial, believe)


def test_one_who_is_put_right_has_heard_it_and_no_longer_believes_it(tmp_path):
    run, it = judged(tmp_path, {"Ann": [DENIAL]}, bo={"memories": [RUMOUR]})
    assert (it["know_at_end"], it["heard_denial"], it["believe_at_end"]) == ([BO], [BO], [])
    assert [point["knowing"] for point in it["belief_curve"]] == [1, 0]
    states = [row["state"] for row in sim.open_run(run.path).table("knowledge")]
    assert states == ["heard", "heard denied", "believes", "no longer believes"]


@pytest.mark.parametrize(("denied", "believe", "curve"), [(0.9, [], [1, 0]), (0.6, [BO], [1])])
def test_of_two_beliefs_that_a_resident_never_reconciled_the_firmer_counts(
    tmp_path, denied, believe, curve
):
    def credit(request):
        return odds(denied if DENIAL in request.last else 0.75)

    lines, told = {"Ann": [RUMOUR, DENIAL], "Bo": ["Oh?"]}, claims(RUMOUR, DENIAL)
    run = scene(tmp_path, lines, keys=TRACK, claim=told, compare="else", credit=credit)
    it = sim.open_run(run.path).report()["track"]["bridge"]
    assert it["believe_at_end"] == believe
    assert [point["knowing"] for point in it["belief_curve"]] == curve


def test_a_reply_in_other_words_is_read_with_the_line_before_it(tmp_path):
    def denial(request):
        question = request.body["messages"][-3]["content"]
        return "denies" if question.startswith("Earlier") and '"Nonsense."' in question else None

    _, it = judged(tmp_path, {"Ann": [RUMOUR], "Bo": ["Nonsense."]}, denial=denial)
    assert it["heard_denial"] == [ANN]


def test_a_reply_to_a_denial_is_not_taken_for_another(tmp_path):
    def denial(request):
        return "denies" if request.body["messages"][-3]["content"].startswith("Earlier") else None

    _, it = judged(tmp_path, {"Ann": [DENIAL], "Bo": ["Lovely weather."]}, denial=denial)
    assert it["heard_denial"] == [BO]


@pytest.mark.parametrize(
    ("line", "told", "fact_says", "line_says", "heard", "denial"),
    [
        (RUMOUR, 0.9, "yes", "unknown", [], []),
        (RUMOUR, 0.9, "yes", "yes", [BO], []),
        (RUMOUR, 0.3, "yes", "yes", [BO], []),
        (RUMOUR, 0.3, "yes", odds(0.8), [], []),
        (RUMOUR, 0.6, "yes", odds(0.8), [BO], []),
        (RUMOUR, 0.9, "no", "no", [BO], []),
        (RUMOUR, 0.9, "no", "yes", [], [BO]),
        (RUMOUR, 0.99, "yes", "unknown", [BO], []),
        (DENIAL, 0.1, "yes", "unknown", [], []),
        (DENIAL, 0.1, "yes", "no", [], [BO]),
        (DENIAL, 0.1, "yes", "yes", [], []),
    ],
)
def test_a_doubtful_telling_or_a_denial_must_answer_the_facts_question(
    tmp_path, line, told, fact_says, line_says, heard, denial
):
    _, it = judged(
        tmp_path,
        {"Ann": [line]},
        stance=lambda it: odds(told) if line in it.remark_and_news[0] else "no",
        answer=lambda it: fact_says if it.purpose == "at_issue" else "yes",
        settles=line_says,
    )
    assert (it["know_at_end"], it["heard_denial"]) == (heard, denial)


def test_verdicts_are_kept_and_leave_the_town_alone(own_run, gossip_run):
    first, asked = traced(own_run, "a bear")
    assert asked and traced(own_run, "a bear")[1] == []
    assert townsfolk(own_run.parent, "trace", own_run, "a bear").stdout == first.stdout
    assert sim.open_run(own_run).info() == sim.open_run(gossip_run).info()


def test_an_unusable_reply_is_counted_and_asked_again(own_run):
    def script(request):
        return Raw("Hm") if request.last.startswith('Bo Birch: "Ann says') else None

    first = traced(own_run, "a bear", "--json", script=script)[0]
    assert (json.loads(first.stdout)["unjudged"], "no usable verdict" in first.stderr) == (1, True)
    second = json.loads(traced(own_run, "a bear", "--json")[0].stdout)
    assert (second["unjudged"], second["know_at_end"]) == (0, [BO, CY])


def test_a_report_guesses_nothing_that_was_not_judged(own_run, tmp_path):
    sql(own_run, "DROP TABLE tracings")
    made = townsfolk(tmp_path, "report", own_run, own_run, "--json")
    dance = json.loads(made.stdout)["runs"][0]["track"]["dance"]
    assert (dance["know_at_end"], dance["spread"], dance["attended"]) == (None, None, [ANN, BO, CY])
    assert "'dance' has not been judged" in made.stderr
    for runs in ([own_run], [own_run, own_run]):
        page = townsfolk(tmp_path, "report", *runs).stdout.strip()
        assert "has not been judged" in (tmp_path / page).read_text(encoding="utf-8")


def test_a_run_judges_within_its_budget_and_a_fork_pays_only_for_its_own(tmp_path):
    path = save(tmp_path, village({"memories": [RUMOUR]}, duration="2m", **TRACK))
    with StandIn(villagers()) as server:
        using = {"model": sim.Model("stand-in", server.url), "embedder": "words"}
        whole = sim.run(path, tmp_path / "a.run", **using).info()
        assert whole["by_purpose"]["stance"]["calls"] and whole["calls"] == len(server.requests)
        with sim.fork(tmp_path / "a.run", "9:01", tmp_path / "b.run", **using) as town:
            assert town.finish().report()["track"]["bridge"]["know_at_end"] == [ANN]
        assert "stance" not in town.run.info()["by_purpose"]
        sql(tmp_path / "a.run", "DELETE FROM tracings")
        spent = whole["prompt_tokens"] + whole["completion_tokens"]
        with pytest.raises(Stopped, match="max-tokens"):
            sim.resume(tmp_path / "a.run", max_tokens=spent, **using).finish()
        sim.resume(tmp_path / "a.run", **using).finish()
    with RunReader(tmp_path / "a.run") as run:
        assert not run.unjudged()
