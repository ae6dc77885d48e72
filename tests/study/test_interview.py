import csv
import json

import pytest

from sim.errors import BadInput
from sim.record.reader import RunReader
from sim.study.interview import Interviewee
from sim.study.survey import Item, load_survey
from tests.commands import on, townsfolk
from tests.gossip import studying
from tests.standin import Raw, StandIn
from tests.towns import at


def candid(request):
    """Recites the first memory that it is shown."""
    shown = [line[2:] for line in request.last.splitlines() if line.startswith("- ")]
    return dict.fromkeys(request.keys, shown[0] if shown else "I don't know.")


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
    result, requests = run_command(own_run, "interview", "bo", "Zither?", "--at", "9:59", "--json")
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


def test_an_answer_that_no_memory_bears_out_is_withdrawn(gossip_run):
    def script(request):
        return (
            candid(request)
            if "know nothing" in request.last
            else dict.fromkeys(request.keys, "Gertrude.")
        )

    said, _ = ask(gossip_run, "Ann Ash", "What is your goat called?", script=script)
    assert (said.answer, said.knows, said.withdrawn) == ("I don't know.", False, "Gertrude.")


@pytest.mark.parametrize(
    "question",
    [
        "Please tell me who stole the bell.",
        "Would you tell me who stole it?",
        "Give me the mayor's name.",
        "who is mayor",
    ],
)
def test_however_it_is_asked_a_fact_needs_a_memory(gossip_run, question):
    said, _ = ask(gossip_run, "Ann Ash", question, script=lambda _: {"Ann answers": "Zed."})
    assert not said.knows


def test_an_answer_that_strays_from_a_fitting_memory_gives_way_to_its_words(gossip_run):
    def script(request):
        options = request.schema and request.schema["properties"][request.keys[0]].get("enum")
        return dict.fromkeys(request.keys, options[0] if options else "I adore swans.")

    said, _ = ask(gossip_run, "Ann Ash", "What are you afraid of?", script=script)
    assert (said.answer, said.withdrawn) == ("I am afraid of geese.", "I adore swans.")
    assert said.knows and not said.fallback


def test_a_bare_name_is_checked_with_its_question(gossip_run):
    asked = (gossip_run, "Bo Birch", "Who is hosting the dance?")
    _, requests = ask(*asked, script=lambda _: {"Bo answers": "Cy Birch."})
    assert any("Claim: Cy Birch is hosting the dance." in it.last for it in requests)


def test_a_new_question_is_not_taken_for_a_follow_up(gossip_run):
    assert not ask(gossip_run, "Ann Ash", "Do you have a goat?", "Is it true that the mayor died?")[
        0
    ].knows


@pytest.mark.parametrize(
    ("name", "question", "time", "answer"),
    [
        ("Bo Birch", "Do you know Ann?", "11:00", "I know Ann Ash."),
        ("Bo Birch", "have you ever met Cy Birch", "11:00", "I know Cy Birch."),
        ("Cy Birch", "Do you know of Ann Ash?", "9:00", "I don't know."),
    ],
)
def test_whom_one_knows(gossip_run, name, question, time, answer):
    said, _ = ask(gossip_run, name, question, time=time)
    assert said.answer == answer
    assert any(it.text.startswith("I met") for it in said.evidence) == said.knows


def test_with_no_observations_one_has_met_nobody(gossip_run):
    without = ("observations", "plans", "reflections")
    assert not ask(gossip_run, "Bo Birch", "Do you know Ann?", without=without)[0].knows


def test_knowing_where_someone_is_is_not_knowing_them(gossip_run):
    _, requests = ask(gossip_run, "Bo Birch", "Do you know where Ann is?")
    assert requests and not any("I know Ann" in it.prompt for it in requests)


def test_a_view_needs_no_memory(gossip_run):
    said, _ = ask(
        gossip_run,
        "Ann Ash",
        "A comet falls. What would you do?",
        script=lambda _: {"Ann answers": "Run."},
    )
    assert (said.answer, said.knows) == ("Run.", True)


def test_a_model_that_will_not_admit_ignorance_gets_a_marked_fallback(own_run):
    asked = ("interview", "bo", "Who is mayor?")
    result, _ = run_command(own_run, *asked, script=lambda _: {"Bo answers": "Zed."})
    assert "I don't know." in result.stdout and "A fallback" in result.stdout
    assert 'Withdrawn, as no memory bore it out: "Zed."' in result.stdout


def test_no_usable_reply_is_no_answer(own_run):
    result, _ = run_command(own_run, "interview", "bo", "Zither?", script=lambda _: Raw("Hmm"))
    assert (result.returncode, result.stdout) == (1, "")
    assert "no usable answer" in result.stderr


def test_a_plan_is_found_by_its_hour(gossip_run):
    said, _ = ask(gossip_run, "Ann Ash", "What is your plan for 3pm?")
    assert said.answer.startswith("I plan to be pottering at Tea Room today at 1pm")


@pytest.mark.parametrize(
    ("without", "gone", "kept"),
    [
        ("observations", "Ann Ash is hosting", "I will go"),
        ("plans", "I will go", "Ann Ash is hosting"),
    ],
)
def test_ablations(gossip_run, without, gone, kept):
    _, requests = ask(gossip_run, "Bo Birch", "When is the dance?", time="9:05", without=[without])
    prompts = " ".join(it.last for it in requests)
    assert gone not in prompts and kept in prompts


def test_a_conversation_follows_its_thread_and_names_the_visitor(own_run):
    typed = "\ufeffHave you heard about a dance?\r\n\nWhere is it?\nquit\nWho is the mayor?\n"
    flags = ("--as", "Vera, a reporter", "--json")
    result, requests = run_command(own_run, "interview", "cy", *flags, typed=typed)
    first, second = json.loads(result.stdout)
    assert (first["question"], second["knows"]) == ("Have you heard about a dance?", True)
    assert "Long Meadow" in second["memories"][0]["text"]
    last = [it.last for it in requests if it.keys][-1]
    assert "Vera, a reporter" in last and 'You were asked "Have you heard about a dance?"' in last


def test_what_a_visitor_says_lasts_for_the_conversation_only(gossip_run):
    told, question = "The ferry sank.", "What happened to the ferry?"
    assert "sank" in ask(gossip_run, "Cy Birch", told, question, visitor="Vera")[0].answer
    assert "sank" not in ask(gossip_run, "Cy Birch", question)[0].answer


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
    assert load_survey(str(path)) == [Item(category, "Why?"), Item(category, "Be honest: who?")]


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
    run_command(own_run, *arguments, script=lambda it: dict.fromkeys(it.keys, "=cmd|é"))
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
        return Raw(status=401, body={}) if "You are Bo" in request.prompt else candid(request)

    assert run_command(own_run, "survey", script=failing)[0].returncode == 3
    result, requests = run_command(own_run, "survey", "--json")
    assert len(json.loads(result.stdout)) == 75
    assert not any("You are Ann" in it.prompt for it in requests)
    assert "How old are you?" in run_command(own_run, "survey", "-r", "Bo")[0].stdout
