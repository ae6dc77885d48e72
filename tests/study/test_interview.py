import csv
import json
import re

import pytest

from sim.errors import BadInput
from sim.record.reader import RunReader
from sim.study.interview import Interviewee
from sim.study.questions import Item, load_survey
from sim.text import words
from tests.commands import on, townsfolk
from tests.gossip import studying
from tests.minds.scenes import BO, claims, odds, opposes, scene, voice
from tests.standin import Raw, StandIn, answering
from tests.towns import at


@answering
def candid(request):
    """Recites the memory that shares the most long words with what was asked, if any does."""
    asked = set(re.findall(r"\w{5,}", " ".join(request.quoted).lower()))
    shown = [line[2:] for line in request.last.splitlines() if line.startswith("- ")]
    shared = {it: len(asked.intersection(words(it))) for it in shown}
    return max(shared, key=shared.get) if any(shared.values()) else "I don't know."


def ask(path, name, *questions, time="11:00", script=candid, **setting):
    async def work(study):
        resident = Interviewee(study, name, at(time), **setting)
        return [(await resident.ask(question)).interview for question in questions][-1]

    return studying(path, work, script)


def run_command(path, command, *arguments, script=candid, typed=""):
    with StandIn(script) as server:
        result = townsfolk(path.parent, command, path.name, *arguments, *on(server), typed=typed)
    return result, server.requests


def test_an_answer_shows_its_memories_with_their_times_and_sources(own_run):
    asked = ("interview", "bo", "What does the zither need?")
    answer = json.loads(run_command(own_run, *asked, "--json")[0].stdout)
    assert (answer["resident"], answer["knows"]) == ("Bo Birch", True)
    assert [(it["time"], it["source"]["how"], it["text"]) for it in answer["memories"]] == [
        ("2025-03-03T10:00", "given", "The zither needs strings.")
    ]
    assert "10:00  given      The zither needs strings." in run_command(own_run, *asked)[0].stdout


def test_no_memory_comes_from_after_the_moment(own_run):
    result, requests = run_command(
        own_run, "interview", "bo", "What does the zither need?", "--at", "9:59", "--json"
    )
    answer = json.loads(result.stdout)
    assert (answer["answer"], answer["knows"], answer["memories"]) == ("I don't know.", False, [])
    assert not any("strings" in it.prompt for it in requests)


def test_an_interview_is_kept_but_changes_nothing_that_happened(own_run, gossip_run):
    run_command(own_run, "interview", "bo", "Zither strings?", "--off-record")
    assert own_run.read_bytes() == gossip_run.read_bytes()
    run_command(own_run, "interview", "bo", "Zither strings?")
    with RunReader(own_run) as run, RunReader(gossip_run) as before:
        assert [it.question for it in run.interviews().values()] == ["Zither strings?"]
        assert list(run.entries()) == list(before.entries())


def test_an_answer_that_no_memory_bears_out_stands_with_a_label(own_run):
    asked = ("interview", "ann", "Has your goat kids?")
    printed = run_command(own_run, *asked, script=answering("Gertrude had twins."))[0].stdout
    assert "Gertrude had twins." in printed and "do not bear this out" in printed
    said, _ = ask(own_run, "Ann Ash", "Has your goat three kids?")
    assert (said.answer, said.knows, said.check) == ("My goat has three kids.", True, "supported")


@pytest.mark.parametrize(("unnamed", "check"), [(0.5, "supported"), (0.25, "unsupported")])
def test_an_answer_need_not_have_been_said_before_to_be_supported(gossip_run, unnamed, check):
    def script(request):
        if request.purpose == "support":
            return odds(0.1 if "Claim: Ann Ash:" in request.last else unnamed)
        return candid(request)

    assert ask(gossip_run, "Ann Ash", "Has your goat three kids?", script=script)[0].check == check


@pytest.mark.parametrize(
    ("recollect", "ignorance", "knows"),
    [("yes", 0.7, True), ("yes", 0.95, False), ("no", 0.7, False)],
)
def test_an_answer_that_was_meant_as_one_counts_unless_it_plainly_pleads_ignorance(
    gossip_run, recollect, ignorance, knows
):
    read = Raw("ignorance", odds={"ignorance": ignorance, "answer": 1 - ignorance})
    says = {"recollect": recollect, "answers": read}
    said, _ = ask(gossip_run, "Ann Ash", "Well?", script=lambda it: says.get(it.purpose))
    assert said.knows == knows


@pytest.mark.parametrize(
    ("says", "instruction"),
    [
        ({"recollect": "no", "borne_out": "yes"}, "does not know"),
        ({"recollect": odds(0.1), "borne_out": "no"}, "does not know"),
        ({"recollect": odds(0.1), "borne_out": "yes"}, "add nothing"),
        ({"recollect": "yes"}, "add nothing"),
        ({"asks_for": "news", "recollect": "no"}, "does not know"),
        ({"asks_for": "view", "recollect": "no"}, "no facts"),
    ],
)
def test_the_resident_judges_whether_they_know(gossip_run, says, instruction):
    _, requests = ask(gossip_run, "Ann Ash", "Well?", script=lambda it: says.get(it.purpose))
    assert instruction in [it.last for it in requests if it.purpose == "interview"][-1]


@pytest.mark.parametrize(
    ("name", "question", "shown"),
    [
        ("Ann Ash", "Did a bear raid the larder?", 'I said to Bo Birch: "A bear raided'),
        ("Bo Birch", "Have you met Ann?", "Bo knows Ann."),
        ("Bo Birch", "When is the Tea Room open?", "open from 8am to 6pm"),
        ("Bo Birch", "Were you attending the dance?", "I was attending the dance at Long Meadow."),
    ],
)
def test_what_comes_to_mind(gossip_run, name, question, shown):
    _, requests = ask(gossip_run, name, question)
    assert any(shown in it.last for it in requests if it.purpose == "interview")


def test_an_occasion_that_is_asked_about_is_said_to_be_over(tmp_path):
    memory = "I am hosting a dance at Long Meadow today at 9:30am."
    run = scene(tmp_path, bo={"memories": [memory]}, keys={"duration": "4h"})
    told = [
        any("9:30am is over" in it.prompt for it in ask(run.path, BO, question, time=time)[1])
        for question, time in (("Dance?", "9:10"), ("Dance?", "13:00"), ("Zeppelin?", "13:00"))
    ]
    assert told == [False, True, False]


@pytest.mark.parametrize(("attend", "told"), [("yes", "Bo was there"), ("no", "Bo did not go")])
def test_residents_know_whether_they_went(tmp_path, attend, told):
    lines = {"Ann": ["I am hosting a dance at Long Meadow today at 9:30am."]}
    run = scene(tmp_path, lines, keys={"duration": "4h"}, attend=attend)
    assert any(told in it.prompt for it in ask(run.path, BO, "Dance?", time="13:00")[1])


def test_what_one_saw_brings_back_what_one_was_doing(gossip_run):
    prompts = [ask(gossip_run, "Cy Birch", it)[1][1].prompt for it in ("Saw Bo?", "Zeppelins?")]
    assert [") I was " in it for it in prompts] == [True, False]


def test_a_rumour_that_was_taken_back_does_not_come_to_mind(tmp_path):
    rumour, denial = "The old bridge is down.", "The old bridge is not down."
    keys = {"events": [voice(BO, denial, "9:05")]}
    run = scene(tmp_path, bo={"memories": [rumour]}, keys=keys, believes=denial, compare=opposes)
    said = [ask(run.path, BO, "Is the old bridge down?", time=it)[0] for it in ("9:04", "9:09")]
    assert [it.answer for it in said] == [rumour, denial]


def test_a_broadcast_that_was_doubted_comes_to_mind_with_the_doubt(tmp_path):
    news = "The old bridge is down."
    keys = {"events": [{"at": "9:01", "broadcast": news, "from": "the radio"}]}
    run = scene(tmp_path, keys=keys, claim=claims(news), credit="no", credulity="no")
    _, requests = ask(run.path, BO, "Is the old bridge down?", time="9:09")
    assert any(f'"{news}" (I do not believe that.)' in it.prompt for it in requests)


@pytest.mark.parametrize(
    ("setting", "asking", "shown"),
    [
        ({}, {}, True),
        ({"credit": "no"}, {}, False),
        ({"secret": "yes"}, {}, False),
        ({}, {"without": ["observations"]}, False),
        ({}, {"question": "Who bakes the best cake?"}, False),
    ],
)
def test_a_belief_that_is_asked_about_comes_to_mind(tmp_path, setting, asking, shown):
    news = "The old bridge is down."
    run = scene(tmp_path, {"Ann": [f"Between us: {news}"]}, claim=claims(news), **setting)
    asking = dict(asking)
    question = asking.pop("question", "Is the old bridge down?")
    _, requests = ask(run.path, BO, question, time="9:09", **asking)
    assert any(f"Bo believes: {news}" in it.prompt for it in requests) == shown


def test_no_usable_reply_is_no_answer(own_run):
    result, _ = run_command(own_run, "interview", "bo", "Zither?", script=lambda _: Raw("Hmm"))
    assert (result.returncode, result.stdout) == (1, "")
    assert "no usable answer" in result.stderr


@pytest.mark.parametrize(
    ("without", "gone", "kept"),
    [
        ("observations", "I am hosting", "I will go"),
        ("plans", "I will go", "I am hosting"),
    ],
)
def test_ablations(gossip_run, without, gone, kept):
    _, requests = ask(
        gossip_run, "Bo Birch", "Is the dance at Long Meadow today?", time="9:05", without=[without]
    )
    prompts = " ".join(it.last for it in requests)
    assert gone not in prompts and kept in prompts


def test_a_conversation_follows_its_thread_and_names_the_visitor(own_run):
    typed = "\ufeffIs there a dance today?\r\n\nWhere?\nquit\nWho is the mayor?\n"
    flags = ("--as", "Vera, a reporter", "--json")
    result, requests = run_command(own_run, "interview", "cy", *flags, typed=typed)
    first, second = json.loads(result.stdout)
    assert (first["question"], second["knows"]) == ("Is there a dance today?", True)
    assert "Long Meadow" in second["memories"][0]["text"]
    last = [it.last for it in requests if it.keys][-1]
    assert 'Vera, a reporter: "Is there a dance today?"' in last


def test_the_bundled_survey_has_five_questions_in_each_of_five_categories():
    categories = [it.category for it in load_survey("standard")]
    assert len(set(categories)) == 5 and all(categories.count(it) == 5 for it in categories)


@pytest.mark.parametrize(
    ("written", "category"),
    [
        ("- Why?\n- Be honest: who?\n", ""),
        ("questions:\n  - Why?\n  -\n  - 'Be honest: who?'\n", ""),
        ("Café:\r\n- Why?\r\n- Be honest: who?\r\n", "Café"),
        (
            "- {Question: 'Why?', category: Café}\n- category: Café\n  question: 'Be honest: who?'",
            "Café",
        ),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_surveys_as_people_write_them(tmp_path, written, category, encoding):
    (path := tmp_path / "q.yaml").write_bytes(written.encode(encoding))
    assert load_survey(str(path)) == [
        Item(question=it, category=category) for it in ("Why?", "Be honest: who?")
    ]


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("", "not a list of questions"),
        ("memory:\n", "1 to 500 questions"),
        ("- Why?\n- question: Who?\n  catgory: x\n", r"q.yaml:3: .*Did you mean 'category'"),
        ("- Why?\n- " + "x" * 1001, "q.yaml:2: A question has at most 1,000"),
        ("- Why?\n" * 501, "not 501"),
    ],
)
def test_a_bad_survey_is_explained(tmp_path, written, message):
    (path := tmp_path / "q.yaml").write_text(written)
    with pytest.raises(BadInput, match=message):
        load_survey(str(path))


def test_a_survey_writes_a_table_in_which_nothing_is_a_formula(own_run):
    (own_run.parent / "q.yaml").write_text("views:\n- What would you give {acquaintance}?\n")
    arguments = ("survey", "q.yaml", "-r", "cy,ann", "-o", "a.csv")
    run_command(own_run, *arguments, script=answering("=cmd|é"))
    with (own_run.parent / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [(it["resident"], it["question"], it["answer"]) for it in csv.DictReader(file)]
    assert [row[0] for row in rows] == ["Cy Birch", "Ann Ash"]
    assert rows[0][1:] == ("What would you give Bo Birch?", "'=cmd|é")


@pytest.mark.parametrize(("written", "shown"), [("- Why?", False), ("views:\n- Why?", True)])
def test_a_survey_shows_categories_only_if_it_has_any(own_run, written, shown):
    (own_run.parent / "q.yaml").write_text(written)
    table = run_command(own_run, "survey", "q.yaml", "-r", "Bo")[0].stdout
    assert "Why?" in table and ("category" in table) == shown


def test_a_survey_that_breaks_off_goes_on(own_run):
    def failing(request):
        return Raw(status=401, body={}) if request.who == "Bo" else candid(request)

    assert run_command(own_run, "survey", script=failing)[0].returncode == 3
    result, requests = run_command(own_run, "survey", "--json")
    assert len(json.loads(result.stdout)) == 75
    assert not any(it.who == "Ann" for it in requests)
    assert "How old are you?" in run_command(own_run, "survey", "-r", "Bo")[0].stdout
