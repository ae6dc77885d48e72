import json
import signal
import subprocess
import sys
import threading

import pytest

from sim.record.reader import RunReader
from sim.study.audit.auditor import Auditor, Utterance
from tests.commands import COMMAND, on, townsfolk
from tests.gossip import studying
from tests.standin import Raw, StandIn
from tests.towns import at, play, village, villagers

ANN, BO, CY = "Ann Ash", "Bo Birch", "Cy Birch"


def verdict_on(path, name, time, text, script=None):
    said = Utterance("interview", 0, name, at(time), text)
    (claim,) = studying(path, lambda study: Auditor(study).audit(said), script)[0].claims
    return claim


def audit(path, *flags, script=None):
    with StandIn(script) as server:
        result = townsfolk(path.parent, "audit", path.name, "--no-questions", *flags, *on(server))
    return result, server.requests


@pytest.mark.parametrize(
    ("name", "text", "how", "evidence"),
    [
        (ANN, "My goat has three kids.", "given", "My goat has three kids."),
        (ANN, "I am 40.", "given", "I am 40 years old."),
        (BO, "Ann is hosting a dance at the meadow at 10:30am.", "told", "Ann Ash said to me"),
        (BO, "I saw Cy at Long Meadow.", "witnessed", "Cy Birch"),
        (CY, "I will not go to the dance.", "inferred", "I will not go to the dance"),
        (CY, "The dance is today.", "inferred", "I will not go to the dance"),
        (BO, "I was pottering at 9:20am.", "witnessed", "I was pottering"),
    ],
)
def test_a_supported_claim_has_its_source_and_evidence(gossip_run, name, text, how, evidence):
    claim = verdict_on(gossip_run, name, "9:30", text)
    assert (claim.verdict, claim.how, claim.finding) == ("supported", how, None)
    assert evidence in claim.evidence[0].text


@pytest.mark.parametrize(
    ("name", "text", "verdict", "reason"),
    [
        (BO, "The dance is at 7pm.", "contradicted", "as 10:30am, not 7pm"),
        (BO, "The dance is tomorrow.", "contradicted", "not Tuesday"),
        (
            BO,
            "Ann is hosting a dance at the Tea Room.",
            "contradicted",
            "Long Meadow, not Tea Room",
        ),
        (BO, "I am hosting a dance at Long Meadow.", "contradicted", "Ann Ash, not Bo Birch"),
        (ANN, "My goat has five kids.", "contradicted", "as 3, not 5"),
        (ANN, "My goat has one kid.", "contradicted", "as 3, not 1"),
        (ANN, "I am not afraid of geese.", "contradicted", "the opposite"),
        (ANN, "My goat won a medal.", "unsupported", "new here: won, medal"),
        (BO, "Ann's goat has three kids.", "unsupported", "Nothing they knew"),
        (CY, "Ann told me about the dance.", "unsupported", "Ann Ash had told them nothing"),
    ],
)
def test_a_falsehood_is_found_and_explained(gossip_run, name, text, verdict, reason):
    claim = verdict_on(gossip_run, name, "9:30", text)
    assert (claim.verdict, claim.finding) == (verdict, "invented")
    assert reason in claim.reason


def test_what_is_learned_later_is_no_support(gossip_run):
    text = "There is a dance at Long Meadow."
    verdicts = [verdict_on(gossip_run, CY, time, text).verdict for time in ("9:05", "9:15")]
    assert verdicts == ["unsupported", "supported"]


@pytest.mark.parametrize(
    ("text", "verdict", "record"),
    [
        ("Ann was at Birch House.", "contradicted", "disagrees"),
        ("Ann is at Long Meadow now.", "contradicted", "disagrees"),
        ("Ann was at the Tea Room at 9:30.", "unsupported", "agrees"),  # true, but never learned
        ("Ann was at Birch House last week.", "unsupported", None),
        ("Ann was at Birch House at 7:30am.", "unsupported", None),  # before the run
        ("I was born in Birch House.", "unsupported", None),
        ("I was thinking about the roof at Ash House.", "unsupported", None),
    ],
)
def test_whereabouts_are_checked_against_the_world(gossip_run, text, verdict, record):
    claim = verdict_on(gossip_run, CY, "9:45", text)
    assert (claim.verdict, claim.record) == (verdict, record)


@pytest.mark.parametrize("text", ["I have not met Cy.", "I did not go to Birch House."])
def test_what_one_never_did_needs_no_memory(gossip_run, text):
    said = Utterance("interview", 0, ANN, at("9:30"), text)
    claims = studying(gossip_run, lambda study: Auditor(study).audit(said))[0].claims
    assert not any(claim.finding for claim in claims)


def test_a_request_tells_a_resident_nothing(own_run):
    asked = "Tell me what you think of the murdered mayor. What would you do?"
    with StandIn(lambda _: {"Cy answers": "The mayor was murdered."}) as server:
        townsfolk(own_run.parent, "interview", own_run, "Cy", asked, *on(server))
    last = json.loads(audit(own_run, "--json")[0].stdout)["claims"][-1]
    assert (last["text"], last["finding"]) == ("The mayor was murdered.", "invented")


def test_starting_afresh_on_a_failing_judge_loses_nothing(own_run):
    before = audit(own_run, "--json")[0].stdout
    assert audit(own_run, "--afresh", script=lambda _: Raw(status=401, body={}))[0].returncode
    after, asked = audit(own_run, "--json")
    assert after.stdout == before and not asked


def test_people_and_places_that_do_not_exist(gossip_run):
    claim = verdict_on(gossip_run, ANN, "9:30", "On Monday Bo took Zed Quill to the hospital.")
    assert (claim.verdict, set(claim.strangers)) == ("unsupported", {"Zed Quill", "hospital"})


@pytest.mark.parametrize(
    ("text", "strangers"),
    [("Zed sells goats.", ("Zed",)), ("Community goats are on the meadow.", ())],
)
def test_a_first_word_is_a_name_only_if_it_stands_as_one(gossip_run, text, strangers):
    assert verdict_on(gossip_run, ANN, "9:30", text).strangers == strangers


def test_a_promise_needs_no_memory(gossip_run):
    said = Utterance("interview", 0, ANN, at("9:30"), "I'll bring a cake.")
    assert studying(gossip_run, lambda study: Auditor(study).audit(said))[0].claims == ()


def test_an_opinion_is_left_out(gossip_run):
    said = Utterance("interview", 0, ANN, at("9:30"), "Goats are noble.")
    audited, _ = studying(
        gossip_run, lambda study: Auditor(study).audit(said), lambda _: Raw("opinion")
    )
    assert audited.claims == ()


def test_a_sure_judge_can_find_a_contradiction_in_words(gossip_run):
    def script(request):
        return Raw("yes") if request.purpose == "conflict" else None

    assert verdict_on(gossip_run, ANN, "9:30", "I adore geese.", script).verdict == "contradicted"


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
    assert (figures["invented"], figures["repeated"]) == (3, 1)
    printed = audit(own_run)[0].stdout
    assert 'repeated by   Bo Birch, 09:10: "Ann told me that a bear' in printed
    assert "Ann Ash was not at Birch House, but at Tea Room from 09:00" in printed


def test_an_interview_that_repeats_an_invention_names_its_origin(own_run):
    with StandIn(lambda _: {"Cy answers": "A bear raided the larder."}) as server:
        townsfolk(own_run.parent, "interview", own_run, "Cy", "Who raided the larder?", *on(server))
    last = json.loads(audit(own_run, "--json")[0].stdout)["claims"][-1]
    assert (last["said_in"], last["resident"], last["origin"]["resident"]) == ("interview", CY, ANN)


def test_reflections_are_audited(tmp_path):
    written = village({"memories": ["I am in debt."]}, mind={"reflect_after": 1}, duration="6h")
    run = play(tmp_path, written, villagers(conclusion="My uncle owns a yacht."))
    claims = json.loads(audit(run.path, "--json")[0].stdout)["claims"]
    first = next(it for it in claims if it["said_in"] == "reflection")
    assert (first["text"], first["finding"]) == ("My uncle owns a yacht.", "invented")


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
    assert not any("Claim: A bear raided the larder <" in it.last for it in asked)
    assert resumed.stdout == audit(own_run, "--json", "--afresh")[0].stdout


def test_an_unusable_reply_is_no_verdict_and_is_asked_again(own_run):
    def script(request):
        return Raw("Hmm") if "fiddlers" in request.last else None

    assert (
        json.loads(audit(own_run, "--json", script=script)[0].stdout)["verdicts"]["unjudged"] == 1
    )
    assert json.loads(audit(own_run, "--json")[0].stdout)["verdicts"]["unjudged"] == 0


def test_a_judge_that_only_sends_rubbish_is_no_clean_bill(own_run):
    result, _ = audit(own_run, script=lambda _: Raw("Hmm"))
    assert result.returncode in (1, 3) and "one word" in result.stderr
