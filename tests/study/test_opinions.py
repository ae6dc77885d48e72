"""Opinions over time, and surveys with set answers."""

import csv
import json

import pytest

import sim
from sim.minds.core.coding import Scale
from sim.record.reader import RunReader
from sim.study.questions import load_survey
from tests.commands import on, townsfolk
from tests.meetings import (
    BROADCAST,
    OPINION,
    WARNING,
    favouring,
    meeting_town,
    townsfolk_who,
    whatever_is_first,
)
from tests.minds.scenes import ANN, BO, CY, asked
from tests.standin import Raw, StandIn
from tests.towns import play, save, village

TYPED = """
- {question: Should the meadow be sold?, options: [Yes, no, undecided]}
- {question: How far do you trust Bo?, scale: 1-7, labels: [not at all, completely]}
"""
ANSWERING = {"interview", "opinion"}
CODING = ("polarity", "proposition", "restate", "accord", "firmness")
LIKERT = "strongly disagree, disagree, neutral, agree, strongly agree"


@pytest.fixture(scope="module")
def warned(tmp_path_factory):
    written = meeting_town({}, BROADCAST | {"to": [ANN]})
    return play(tmp_path_factory.mktemp("warned"), written, townsfolk_who())


def surveyed(folder, script, *arguments, written=None, questions=TYPED):
    (folder / "q.yaml").write_text(questions)
    save(folder, written or village())
    with StandIn(script) as server:
        done = townsfolk(folder, "survey", "village.yaml", "q.yaml", *on(server), *arguments)
    return done, server


@pytest.fixture(autouse=True)
def own_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("TOWNSFOLK_CACHE", str(tmp_path / "cache"))


def test_an_opinion_moves_for_whoever_heard_and_names_the_words(warned):
    sale = sim.open_run(warned.path).report()["track"]["sale"]
    values = {
        name: [it["value"] for it in sale["opinions"] if it["resident"] == name]
        for name in (ANN, BO, CY)
    }
    assert values == {ANN: [4.33, 1.67, 1.67, 1.67], BO: [1.67] * 4, CY: [4.33] * 4}
    (shift,) = sale["shifts"]
    assert (shift["resident"], shift["to"][-5:], shift["otherwise"]) == (ANN, "09:10", 0)
    assert [(it["speaker"], it["words"], it["effect"]) for it in shift["causes"]] == [
        ("the radio", WARNING, -2.66)
    ]


def test_it_is_off_the_record_and_asked_again_only_with_something_new_in_mind(warned, tmp_path):
    untracked = meeting_town({}, BROADCAST | {"to": [ANN]}) | {"track": None}
    with (
        RunReader(warned.path) as one,
        RunReader(play(tmp_path, untracked, townsfolk_who()).path) as other,
    ):
        assert one.digest() == other.digest()
    assert {it.purpose for it in warned.server.requests if OPINION in it.prompt} == {
        "opinion",
        "accord",
        "firmness",
    }
    prompts = [it.prompt for it in asked(warned, "opinion")]
    assert len(prompts) == len(set(prompts)) < 3 * 4


def test_the_page_and_the_tables_hold_it_all(warned, tmp_path):
    run = sim.open_run(warned.path)
    run.report(tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text()
    assert all(
        it in page
        for it in ("townsfolk-chart", "What moved them", "the radio, 09:05", "Read the debate")
    )
    assert len(run.table("opinions")) == 12
    assert [
        (it["resident"], it["choice"])
        for it in sorted(run.table("ballots"), key=lambda it: it["resident"])
    ] == [(ANN, "keep"), (BO, "keep"), (CY, "sell")]
    run.report(tmp_path / "b.html", beside=warned.path)
    assert (tmp_path / "b.html").read_text().count("<svg xmlns") == 2


def test_what_a_budget_left_unasked_is_blank_until_the_run_is_resumed(warned, tmp_path):
    save(tmp_path, meeting_town({}, BROADCAST | {"to": [ANN]}))
    usual = townsfolk_who()
    with StandIn(
        lambda it: Raw(status=401, body={}) if it.purpose == "opinion" else usual(it)
    ) as server:
        assert (
            townsfolk(tmp_path, "run", "village.yaml", "-o", "a.run", *on(server)).returncode == 3
        )
    reported = townsfolk(tmp_path, "report", "a.run", "--json")
    assert json.loads(reported.stdout)["track"]["sale"]["opinions"] == []
    assert "townsfolk resume" in reported.stderr
    with StandIn(usual) as server:
        assert townsfolk(tmp_path, "resume", "a.run", *on(server)).returncode == 0
    assert len(sim.open_run(tmp_path / "a.run").table("opinions")) == 12


def test_a_scenario_is_surveyed_with_no_day_and_answers_are_options_or_numbers(tmp_path):
    script = townsfolk_who(firmness="strong")
    done, server = surveyed(tmp_path, script, "--json", "-o", "out.csv", "-r", "Ann")
    first, second = json.loads(done.stdout)
    assert (first["answer"], first["odds"], first["sway"]) == (
        "Yes",
        {"Yes": 1, "no": 0, "undecided": 0},
        0,
    )
    assert second["answer"] == 7 and len(second["odds"]) == 7
    assert {it.purpose for it in server.requests} <= {"opinion", *CODING}
    assert first["words"] == "By all means."
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert [json.loads(it["odds"])[it["answer"]] for it in csv.DictReader(file)] == [1, 1]
    assert not list(tmp_path.rglob("*.run"))


def test_a_question_is_made_one_statement_for_everyone(tmp_path):
    done, server = surveyed(tmp_path, townsfolk_who(), "--json")
    assert [it["answer"] for it in json.loads(done.stdout)] == ["Yes", 6, "no", 2, "Yes", 6]
    assert sum(it.purpose == "proposition" for it in server.requests) == 2


def test_a_place_in_the_list_counts_for_nothing_and_is_reported(tmp_path):
    done, _ = surveyed(tmp_path, townsfolk_who(accord=whatever_is_first), "--json", "-r", "Ann")
    first, second = json.loads(done.stdout)
    assert first["odds"] == {"Yes": 0.5, "no": 0.5, "undecided": 0} and first["sway"] == 1
    assert second["odds"]["2"] == second["odds"]["6"] == 0.5


def test_a_model_that_gives_its_age_is_held_to_the_options(tmp_path):
    done, _ = surveyed(tmp_path, lambda it: None if it.keys else "41", "--json", "-r", "Ann")
    first, second = json.loads(done.stdout)
    assert first["answer"] in ("Yes", "no", "undecided") and second["answer"] in range(1, 8)


def test_a_panel_keeps_what_a_plain_memory_says_is_secret(tmp_path):
    secret = "I trust Bo too far with my money, and no one must know."
    script = townsfolk_who(secret="yes")
    done, server = surveyed(
        tmp_path, script, "--json", "-r", "Ann", written=village({"memories": [secret]})
    )
    assert json.loads(done.stdout)[1]["check"] == "hides"
    assert not any(secret in it.prompt for it in server.requests if it.purpose in ANSWERING)


@pytest.mark.parametrize(
    ("form", "side", "how_far", "odds"),
    [
        ("scale: 1-7", "opposite", "slight", {"3": 1}),
        ("scale: 7-1", "opposite", "plain", {"2": 1}),
        ("scale: 1-7", "undecided", "strong", {"4": 1}),
        ("scale: 1-4", "undecided", "strong", {"2": 0.5, "3": 0.5}),
        ("scale: 1-5, labels: [agree, disagree]", "same", "plain", {"1": 0.333, "2": 0.667}),
        ("scale: 1-3, labels: [never, at times, always]", "same", "at times", {"2": 1}),
        ("scale: 1-4, labels: [never, seldom, often, always]", "same", "often", {"3": 1}),
        ("scale: 1-2, labels: [yes, no]", "same", "", {"1": 1}),
        (f"scale: 1-5, labels: [{LIKERT}]", "opposite", "disagree", {"2": 1}),
        (f"scale: 1-5, labels: [{LIKERT}]", "same", "strongly agree", {"5": 1}),
        (f"scale: 1-5, labels: [{LIKERT}]", "undecided", "", {"3": 1}),
        ("options: [strongly agree, agree, disagree]", "same", "agree", {"agree": 1}),
        ("options: [nobody, no, none]", "", "no", {"no": 1}),
        ("options: [10 years, 1 year]", "", "1 year", {"1 year": 1}),
    ],
)
def test_what_the_model_reads_is_the_answer(tmp_path, form, side, how_far, odds):
    script = townsfolk_who(accord=side, pick=favouring(how_far), firmness=how_far)
    asked = f"- {{question: How so?, {form}}}"
    done, _ = surveyed(tmp_path, script, "--json", "-r", "Ann", questions=asked)
    assert {key: it for key, it in json.loads(done.stdout)[0]["odds"].items() if it} == odds


@pytest.mark.parametrize("fits", [True, False])
def test_options_are_shown_only_to_one_whose_words_give_none_and_never_in_the_authors_order(
    tmp_path, fits
):
    script = townsfolk_who(pick=favouring(*["something else"] * (not fits), "roads"))
    asked = "- {question: What is worst here?, options: [roads, floods]}"
    done, server = surveyed(tmp_path, script, "--json", "-r", "Ann", questions=asked)
    shown = ["floods, roads" in it.last for it in server.requests if it.purpose == "opinion"]
    assert shown == ([False] if fits else [False, True])
    assert json.loads(done.stdout)[0]["answer"] == "roads"


@pytest.mark.parametrize(
    ("form", "read"),
    [
        ("scale: 1 to 3", Scale(("1", "2", "3"), ("not at all", "very much"))),
        ("scale: 2-1", Scale(("2", "1"), ("very much", "not at all"))),
        ("scale: [0, 2], labels: [Bad, so, good]", Scale(("0", "1", "2"), ("Bad", "so", "good"))),
        ("scale: -1–0, labels: [No, yes]", Scale(("-1", "0"), ("No", "yes"))),
        ("Options: 'red, green'", ("red", "green")),
    ],
)
def test_forms_as_people_type_them(tmp_path, form, read):
    (path := tmp_path / "q.yaml").write_text(
        f"- {{question: Well, how so?, {form}}}", encoding="utf-8"
    )
    assert [(it.question, it.form) for it in load_survey(path)] == [("Well, how so?", read)]


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ("scale: 0-100", "not a scale of 2 to 12"),
        ("scale: 7", "Write it like 1-7"),
        ("scale: 1-5, labels: [a, b, c]", "two ends or for every point"),
        ("scale: 1-5, options: [a, b]", "Remove one"),
        ("options: [a]", "two or more"),
        ("option: [a, b]", "Did you mean 'options'"),
    ],
)
def test_a_wrong_form_is_named_with_its_line(tmp_path, form, message):
    (path := tmp_path / "q.yaml").write_text(f"- Why?\n- {{question: How so?, {form}}}")
    with pytest.raises(sim.BadInput, match=f"q.yaml:2: .*{message}"):
        load_survey(path)
