"""Opinions over time, and surveys with set answers."""

import csv
import json

import pytest

import sim
from sim.record.reader import RunReader
from sim.study.questions import load_survey
from tests.commands import on, townsfolk
from tests.meetings import BROADCAST, OPINION, WARNING, favouring, meeting_town, townsfolk_who
from tests.minds.scenes import ANN, BO, CY, asked
from tests.standin import Raw, StandIn
from tests.towns import play, save, village

TYPED = """
- {question: Should the meadow be sold?, options: [Yes, no, undecided]}
- {question: How far do you trust Bo?, scale: 1-7, labels: [not at all, completely]}
"""


@pytest.fixture(scope="module")
def warned(tmp_path_factory):
    written = meeting_town({}, BROADCAST | {"to": [ANN]})
    return play(tmp_path_factory.mktemp("warned"), written, townsfolk_who())


def surveyed(folder, script, *arguments, written=None):
    (folder / "q.yaml").write_text(TYPED)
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
    assert values == {ANN: [4, 2, 2, 2], BO: [2] * 4, CY: [4] * 4}
    (shift,) = sale["shifts"]
    assert (shift["resident"], shift["to"][-5:], shift["otherwise"]) == (ANN, "09:10", 0)
    assert [(it["speaker"], it["words"], it["effect"]) for it in shift["causes"]] == [
        ("the radio", WARNING, -2)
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
        "pick",
        "motion",
    }
    prompts = [it.prompt for it in asked(warned, "opinion")]
    assert len(prompts) == len(set(prompts)) < 3 * 4


def test_words_against_are_never_scored_as_agreeing(tmp_path):
    run = play(tmp_path, meeting_town({}), townsfolk_who(pick=favouring("agrees", "sell")))
    opinions = sim.open_run(run.path).report()["track"]["sale"]["opinions"]
    assert {it["value"] for it in opinions if it["resident"] == BO} == {2}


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
    script = townsfolk_who(pick=favouring("Yes", "completely"))
    done, server = surveyed(tmp_path, script, "--json", "-o", "out.csv", "-r", "Ann")
    first, second = json.loads(done.stdout)
    assert (first["answer"], first["odds"], first["sway"]) == (
        "Yes",
        {"Yes": 1, "no": 0, "undecided": 0},
        0,
    )
    assert second["answer"] == 7 and len(second["odds"]) == 7
    assert {it.purpose for it in server.requests} == {"interview", "pick"} and first[
        "words"
    ] == "By all means."
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert [json.loads(it["odds"])[it["answer"]] for it in csv.DictReader(file)] == [1, 1]
    assert not list(tmp_path.rglob("*.run"))


def test_a_place_in_the_list_counts_for_nothing_and_is_reported(tmp_path):
    done, _ = surveyed(tmp_path, townsfolk_who(pick="A"), "--json", "-r", "Ann")
    first, second = json.loads(done.stdout)
    assert set(first["odds"].values()) == {0.333} and first["sway"] == 1
    assert second["odds"]["1"] == second["odds"]["7"] == 0.5


def test_a_model_that_gives_its_age_is_held_to_the_options(tmp_path):
    done, _ = surveyed(tmp_path, lambda it: None if it.keys else "41", "--json", "-r", "Ann")
    first, second = json.loads(done.stdout)
    assert first["answer"] in ("Yes", "no", "undecided") and second["answer"] in range(1, 8)


def test_a_panel_keeps_what_a_plain_memory_says_is_secret(tmp_path):
    secret = "I trust Bo too far with my money, and no one must know."
    script = townsfolk_who(secret="yes", pick="A")
    done, server = surveyed(
        tmp_path, script, "--json", "-r", "Ann", written=village({"memories": [secret]})
    )
    assert json.loads(done.stdout)[1]["check"] == "hides"
    assert not any(secret in it.prompt for it in server.requests if it.purpose == "interview")


@pytest.mark.parametrize(
    ("form", "shown"),
    [
        ("scale: 1 to 3", ("not at all", "in between", "very much")),
        ("scale: 2-1", ("very much", "not at all")),
        ("scale: [-1, 1], labels: [Bad, fair, good]", ("Bad", "fair", "good")),
        ("scale: 0–3, labels: [No, yes]", ("No", 'leaning to "No"', 'leaning to "yes"', "yes")),
        ("Options: 'red, green'", ("red", "green")),
    ],
)
def test_forms_as_people_type_them(tmp_path, form, shown):
    (path := tmp_path / "q.yaml").write_text(
        f"- {{question: Well, how so?, {form}}}", encoding="utf-8"
    )
    assert [(it.question, it.shown) for it in load_survey(path)] == [("Well, how so?", shown)]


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
