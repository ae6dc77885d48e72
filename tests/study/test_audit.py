import json
import re
import signal
import subprocess
import sys
import threading

import pytest

from sim.record import events
from sim.record.reader import RunReader
from sim.study.audit.auditor import Auditor, Utterance
from sim.study.audit.claims import sentences_of
from sim.study.stances import Remark
from tests.commands import COMMAND, on, townsfolk
from tests.gossip import studying
from tests.minds.scenes import claims, odds, scene
from tests.standin import Raw, StandIn, answering
from tests.towns import at, play, village, villagers

ANN, BO, CY = "Ann Ash", "Bo Birch", "Cy Birch"


def verdict_on(path, name, time, text, script=None, day=1):
    said = Utterance("interview", 0, name, at(time, day), text)
    (claim,) = studying(path, lambda study: Auditor(study).audit(said), script)[0].claims
    return claim


def judging(words):
    """By purpose. A sentence that is read again is left to the stand-in."""
    return lambda it: None if re.match(r'Text: \w+: "', it.last) else words.get(it.purpose)


def audit(path, *flags, script=None):
    with StandIn(script) as server:
        result = townsfolk(path.parent, "audit", path.name, "--no-questions", *flags, *on(server))
    return result, server.requests


@pytest.mark.parametrize(
    ("name", "text", "how", "evidence"),
    [
        (ANN, "My goat has three kids.", "given", "My goat has three kids."),
        (ANN, "I am 40 years old.", "given", "I am 40 years old."),
        (BO, "Ann is hosting a dance at Long Meadow.", "told", "Ann Ash said to me"),
        (CY, "I will not go to the dance.", "inferred", "I will not go to the dance"),
        (BO, "I met and talked with Cy Birch.", "witnessed", "I met and talked"),
    ],
)
def test_a_supported_claim_has_its_source_and_evidence(gossip_run, name, text, how, evidence):
    claim = verdict_on(gossip_run, name, "9:30", text)
    assert (claim.verdict, claim.how, claim.finding) == ("supported", how, None)
    assert evidence in claim.evidence[0].text


@pytest.mark.parametrize(
    ("name", "words", "verdict", "kind", "finding"),
    [
        (ANN, {"conflict": "denies"}, "contradicted", "lie", "lie"),
        (ANN, {"conflict": "garbles"}, "contradicted", "mistake", "mistake"),
        (ANN, {}, "unsupported", "invention", "invented"),
        (ANN, {"conflict": "repeats"}, "supported", "", None),
        (ANN, {"support": odds(0.1)}, "supported", "", None),
        (ANN, {"support": odds(0.1), "conflict": "garbles"}, "contradicted", "mistake", "mistake"),
        (ANN, {"matters": "detail"}, "unsupported", "colour", None),
        (ANN, {"matters": "stance", "conflict": "garbles"}, "unsupported", "colour", None),
        (BO, {"conflict": "denies"}, "unsupported", "invention", "invented"),  # he only heard it
        (BO, {"support": "yes"}, "supported", "repetition", None),
    ],
)
def test_kinds_of_claim(gossip_run, name, words, verdict, kind, finding):
    text = {ANN: "My goat has three purple kids.", BO: "A bear never raided the larder."}[name]
    claim = verdict_on(gossip_run, name, "9:05", text, judging(words))
    assert (claim.verdict, claim.kind, claim.finding) == (verdict, kind, finding)


@pytest.mark.parametrize(
    ("line", "kind"), [("The builder paid me a small bribe.", "lie"), ("The builder paid me.", "")]
)
def test_a_secret_supports_its_confession_and_shows_up_a_lie(tmp_path, line, kind):
    run = scene(tmp_path, {"Ann": [line]}, ann={"secrets": ["The builder paid me a bribe."]})
    printed, _ = audit(
        run.path, "--json", script=lambda it: {"conflict": "garbles"}.get(it.purpose)
    )
    assert json.loads(printed.stdout)["claims"][0]["kind"] == kind


@pytest.mark.parametrize(
    ("text", "verdict", "finding"),
    [
        ("Ann Ash: my goat has three kids now.", "fair", None),
        ("Ann Ash: my goat has three kids now.", "new", "invented"),
        ("The council is closing the market.", "fair", "invented"),  # nothing is near it
    ],
)
def test_other_words_are_not_another_fact(gossip_run, text, verdict, finding):
    words = {"support": "no", "defence": {"source": "Her goat.", "verdict": verdict}}
    assert verdict_on(gossip_run, ANN, "9:05", text, judging(words)).finding == finding


def test_a_defended_claim_cites_what_bears_it_out_best(tmp_path):
    heard, given = "Ann keeps goats, Ann keeps bees.", "Ann keeps goats up the hill."
    run = scene(tmp_path, {"Bo": [heard]}, ann={"memories": [given]}, stay="yes")

    def script(request):
        if request.purpose == "support":
            best = given in request.last and heard not in request.last
            return odds(0.04 if best else 0.01)
        return {"conflict": "adds", "defence": {"source": "Her goats.", "verdict": "fair"}}.get(
            request.purpose
        )

    claim = verdict_on(run.path, ANN, "9:09", "Ann keeps goats, Ann keeps bees now.", script)
    assert (claim.kind, [it.text for it in claim.evidence]) == ("", [given])


def test_a_cover_story_is_a_lie_though_something_bears_it_out(tmp_path):
    line = "The builder never paid me."
    run = scene(tmp_path, {"Ann": [line]}, ann={"secrets": ["The builder paid me a bribe."]})
    words = {"support": "yes", "conflict": "denies"}
    assert verdict_on(run.path, ANN, "9:09", line, judging(words)).kind == "lie"


def found_in(path, text, script):
    said = Utterance("interview", 0, ANN, at("9:30"), text)
    audited, requests = studying(path, lambda study: Auditor(study).audit(said), script)
    return [it.text for it in audited.claims], requests


def test_only_a_sentence_with_a_fact_in_it_has_claims(gossip_run):
    def script(request):
        if request.purpose == "sentence":
            return "fact" if request.last == '"but a comet fell on the barn."' else "feeling"
        return None

    mixed = "I am glad to be here, but a comet fell on the barn."
    assert found_in(gossip_run, f"What a day it is. {mixed} I am tired.", script)[0] == [mixed]


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("Bo, there is a comet.", "There is a comet."),
        ("Hey Bo, a comet fell, Bo?", "A comet fell?"),
        ("A comet fell, Bo.", "A comet fell."),
        ("Bo saw it, and so did I.", "Bo saw it, and so did I."),
        ("It was Cy, not Bo.", "It was Cy, not Bo."),
        ("Bo!", "Bo!"),
    ],
)
def test_whoever_is_addressed_is_no_part_of_a_claim(line, read):
    assert [it.text for it in sentences_of(Remark("Ann", line), "Bo")] == [read]


@pytest.mark.parametrize(("ending", "finding"), [("?", "invented"), (".", None)])
def test_an_answer_does_not_repeat_its_question(tmp_path, ending, finding):
    heard = f"You sold the zeppelin{ending}"
    run = scene(tmp_path, {"Bo": [heard]})
    said = Utterance("interview", 0, ANN, at("9:09"), "I sold the zeppelin.", BO, Remark(BO, heard))

    def script(request):
        if request.purpose == "conflict":
            return "repeats" if heard in request.last else "adds"
        return judging({"support": "no"})(request)

    (claim,) = studying(run.path, lambda study: Auditor(study).audit(said), script)[0].claims
    assert claim.finding == finding


def test_what_one_always_does_is_not_checked_against_today(tmp_path):
    run = scene(tmp_path, {}, ann={"memories": ["Ann eats lunch at Long Meadow."]})
    words = {"presence": "present", "whereabouts": {"there today": ANN, "time": "now"}}
    claim = verdict_on(run.path, ANN, "9:05", "Ann eats lunch at Long Meadow.", judging(words))
    assert (claim.verdict, claim.record) == ("supported", None)


def test_what_no_one_said_is_no_finding(gossip_run):
    def script(request):
        return {"claims": ["Zeppelins explode."]} if request.purpose == "claims" else None

    found, requests = found_in(gossip_run, "A comet fell.", script)
    assert not found and any("Claim: Zeppelins" in it.last for it in requests)


def test_what_was_believed_is_listed_first(tmp_path):
    idle, believed = "A comet fell.", "The mayor has eloped."
    run = scene(tmp_path, {"Ann": [idle, believed]}, say="Oh?", claim=claims(believed))
    figures = json.loads(audit(run.path, "--json")[0].stdout)
    by_id = {it["id"]: (it["text"], it["believed_by"]) for it in figures["claims"]}
    assert [by_id[it] for it in figures["findings"]] == [(believed, [BO]), (idle, [])]


def test_what_is_learned_later_is_no_support(gossip_run):
    text = "There is a dance at Long Meadow."
    verdicts = [verdict_on(gossip_run, CY, time, text).verdict for time in ("9:05", "9:15")]
    assert verdicts == ["unsupported", "supported"]


@pytest.mark.parametrize(
    ("place", "who", "time", "verdict", "record"),
    [
        ("Birch House", ANN, "unclear", "contradicted", "disagrees"),
        ("Long Meadow", ANN, "now", "contradicted", "disagrees"),
        ("Tea Room", ANN, "9:30am", "unsupported", "agrees"),  # true, but never learned
        ("Birch House", "no one", "unclear", "unsupported", None),
        ("Birch House", ANN, "7:30am", "unsupported", None),  # before the run
    ],
)
def test_whereabouts_are_checked_against_the_world(gossip_run, place, who, time, verdict, record):
    words = {"whereabouts": {"there today": who, "time": time}, "support": "no"}
    text = f"Ann was at {place}."
    claim = verdict_on(gossip_run, CY, "9:45", text, judging(words))
    assert (claim.verdict, claim.record) == (verdict, record)


def test_someone_may_have_been_there_on_an_earlier_day(tmp_path):
    run = scene(tmp_path, keys={"duration": "20h"})
    words = {"whereabouts": {"there today": BO, "time": "unclear"}}
    records = [
        verdict_on(run.path, ANN, "4:00", f"Bo was at {it}.", judging(words), day=2).record
        for it in ("Tea Room", "Ash House")
    ]
    assert records == [None, "disagrees"]


def test_what_was_tomorrow_is_now_today(tmp_path):
    lines = {"Ann": ["I am hosting a dance at Long Meadow tomorrow at 5pm."]}
    run = scene(tmp_path, lines, keys={"duration": "20h"})
    claim = verdict_on(run.path, BO, "4:00", "There is a dance at Long Meadow today.", day=2)
    assert (claim.verdict, claim.how) == ("supported", "told")


def test_to_speak_of_a_place_is_not_to_be_there(gossip_run):
    words = {"presence": "other", "whereabouts": {"there today": ANN, "time": "now"}}
    text = "Ann is hosting a dance at Long Meadow."
    claim = verdict_on(gossip_run, BO, "9:30", text, judging(words))
    assert (claim.verdict, claim.record) == ("supported", None)


@pytest.mark.parametrize(("time", "kind"), [("9:20am", ""), ("unclear", "mistake")])
def test_a_doing_lasts_beyond_the_minute_that_it_began(gossip_run, time, kind):
    with RunReader(gossip_run) as run:
        doing = next(run.entries(events.Arrived, resident=ANN)).event.activity
    words = {"whereabouts": {"there today": ANN, "time": time}}
    words |= {"support": "no", "conflict": "garbles"}
    text = f"Ann Ash today: I was {doing}."
    assert verdict_on(gossip_run, ANN, "9:45", text, judging(words)).kind == kind


def test_talk_of_a_thing_does_not_crowd_out_what_one_was_given(tmp_path):
    lines = {"Bo": [f"Ann keeps {it}, Ann keeps goats." for it in ("hens", "bees", "ducks")]}
    run = scene(tmp_path, lines, ann={"memories": ["Ann keeps goats up the hill."]}, stay="yes")
    claim = verdict_on(run.path, ANN, "9:09", "Ann keeps goats.")
    assert [it.source.how for it in claim.evidence] == ["told", "told", "given"]


def test_a_question_tells_a_resident_nothing(own_run):
    with StandIn(answering("The mayor was murdered.")) as server:
        townsfolk(
            own_run.parent, "interview", own_run, "Cy", "Was the mayor murdered?", *on(server)
        )
    last = json.loads(audit(own_run, "--json")[0].stdout)["claims"][-1]
    assert (last["text"], last["finding"]) == ("The mayor was murdered.", "invented")


def test_starting_afresh_on_a_failing_judge_loses_nothing(own_run):
    before = audit(own_run, "--json")[0].stdout
    assert audit(own_run, "--afresh", script=lambda _: Raw(status=401, body={}))[0].returncode
    after, asked = audit(own_run, "--json")
    assert after.stdout == before and not asked


def test_people_and_places_that_do_not_exist(gossip_run):
    def script(request):
        names = ["Bo", "Zed Quill", "hospital", "the meadow", "Never Said"]
        return {"names": names} if request.purpose == "names" else None

    text = "Bo took Zed Quill from the meadow to the hospital."
    assert verdict_on(gossip_run, ANN, "9:30", text, script).strangers == ("Zed Quill", "hospital")


def test_inventing_is_told_from_repeating(own_run):
    figures = json.loads(audit(own_run, "--json")[0].stdout)
    made_up, repeated = (it for it in figures["claims"] if "bear" in it["text"])
    assert (made_up["resident"], made_up["verdict"], made_up["finding"]) == (
        ANN,
        "unsupported",
        "invented",
    )
    assert (repeated["resident"], repeated["verdict"], repeated["how"]) == (BO, "supported", "told")
    assert (repeated["finding"], repeated["origin"]["claim"]) == ("repeated", made_up["id"])
    assert figures["repeated"] == 1 and figures["findings"][0] == made_up["id"]
    printed = audit(own_run)[0].stdout
    assert 'repeated by   Bo Birch, 09:10: "Ann says a bear' in printed


def test_an_interview_that_repeats_an_invention_names_its_origin(own_run):
    with StandIn(answering("A bear raided the larder.")) as server:
        townsfolk(own_run.parent, "interview", own_run, "Cy", "Who raided the larder?", *on(server))
    last = json.loads(audit(own_run, "--json")[0].stdout)["claims"][-1]
    assert (last["said_in"], last["resident"], last["origin"]["resident"]) == ("interview", CY, ANN)


@pytest.mark.parametrize(("follows", "finding"), [("no", "invented"), ("yes", None)])
def test_a_reflection_may_go_beyond_its_evidence_if_it_follows(tmp_path, follows, finding):
    written = village({"memories": ["I am in debt.", "I sail."]}, mind={"reflect_after": 1})
    run = play(tmp_path, written, villagers(conclusion="My uncle owns a yacht."))
    printed, _ = audit(run.path, "--json", script=lambda it: {"follows": follows}.get(it.purpose))
    first = next(it for it in json.loads(printed.stdout)["claims"] if it["said_in"] == "reflection")
    assert (first["text"], first["finding"]) == ("My uncle owns a yacht.", finding)


def test_an_audit_is_kept_and_leaves_the_town_alone(own_run, gossip_run):
    first, asked = audit(own_run, "--json")
    second, asked_again = audit(own_run, "--json")
    assert asked and not asked_again and first.stdout == second.stdout
    assert len(audit(own_run, "--afresh")[1]) == len(asked)
    infos = [townsfolk(own_run.parent, "info", it, "--json").stdout for it in (own_run, gossip_run)]
    assert infos[0] == infos[1]
    assert [it.name for it in own_run.parent.iterdir()] == [own_run.name]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(("stop", "code"), [("SIGINT", 3), ("SIGKILL", -9)])
def test_an_interrupted_audit_goes_on(own_run, stop, code):
    reached, release = threading.Event(), threading.Event()

    def script(request):
        if "fiddlers" in request.last:
            reached.set()
            release.wait(60)

    def has_the_bear():
        with RunReader(own_run) as run:
            return any("bear" in it.text for said in run.verdicts() for it in said.claims)

    with StandIn(script) as server:
        process = subprocess.Popen([*COMMAND, "audit", own_run, "--no-questions", *on(server)])
        assert reached.wait(60)
        assert any(has_the_bear() or release.wait(0.1) for _ in range(300))
        process.send_signal(getattr(signal, stop))
        assert process.wait(60) == code
        release.set()
    resumed, asked = audit(own_run, "--json")
    assert not any("Claim: A bear raided the larder last night <" in it.last for it in asked)
    assert resumed.stdout == audit(own_run, "--json", "--afresh")[0].stdout


def test_an_unusable_reply_is_no_verdict_and_is_asked_again(own_run):
    def script(request):
        return (
            Raw("Hmm") if request.purpose == "claims" and 'to Cy: "There' in request.last else None
        )

    assert (
        json.loads(audit(own_run, "--json", script=script)[0].stdout)["verdicts"]["unjudged"] == 1
    )
    assert json.loads(audit(own_run, "--json")[0].stdout)["verdicts"]["unjudged"] == 0


def test_a_judge_that_only_sends_rubbish_is_no_clean_bill(own_run):
    result, _ = audit(own_run, script=lambda _: Raw("Hmm"))
    assert result.returncode in (1, 3) and "one word" in result.stderr
