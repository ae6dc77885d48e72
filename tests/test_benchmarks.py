"""The benchmarks still run, at a size that measures nothing."""

import json
import shutil
from pathlib import Path

import pytest
import yaml

from tests.commands import on, python
from tests.errands import doing
from tests.minds.scenes import ALL_AT_TEA, when_it_says
from tests.runs import MORNING
from tests.standin import StandIn, answering
from tests.towns import save, villagers

FOLDER = Path(__file__).parent.parent / "benchmarks"


def figures(name, *arguments):
    done = python(FOLDER.parent, FOLDER / f"{name}.py", *arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_engine():
    found = figures("engine", "--towns", "3x2")["3x2"]
    assert found["calls_per_resident_day"] > 10 and found["fallbacks"] == 0


def test_overlap():
    assert figures("overlap", "--residents", 3, "--for", "3h", "--latency", 0)["same_digest"]


def test_busy():
    with StandIn() as server:
        found = figures("busy", "--rounds", 2, *on(server))
        asked = [it.last for it in server.requests if "ferry" in it.last]
    assert found["times_as_slow"] > 0 and len(set(asked)) == 5


def test_opinions():
    with StandIn(lambda it: it.listed[0] if it.purpose in ("accord", "pick") else None) as server:
        found = figures("opinions", *on(server))
    assert found["sway"]["options"] == 1 and found["sway_left"] == 0
    assert found["own_side"]["opinion, order 1"] == 0.5


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_replay_page(gossip_run):
    assert figures("replay_page", gossip_run, "--seconds", 0.2)["phone"]["seconds_to_show"] > 0


def test_cost(gossip_run):
    found = figures("cost", gossip_run)
    assert found["lines"] > 0 and found["effort_by_purpose"]["converse"] > 0


def test_tool_making(tmp_path):
    cases = [{"input": f"Double: {it}", "target": str(2 * it)} for it in range(1, 10)]
    (tmp_path / "doubling.json").write_text(json.dumps({"examples": cases}))
    script = doing(
        code="def double(n):\n    return 2 * n",
        call=lambda request: f"double({request.last.split()[-1]})",
        tool="double",
        answer="0",
    )
    with StandIn(script) as server:
        flags = ("--model", "stand-in", "--base-url", server.url, "--embedder", "words")
        found = figures("tool_making", tmp_path, "--questions", 3, *flags)["doubling"]
    assert (found["with_a_tool"]["right"], found["directly"]["right"]) == (1, 0)


def test_scenes_pass_only_when_the_two_sides_differ():
    def minding(request):
        is_enemy = "sworn never" in request.last
        return "no" if request.purpose == "start_talk" and is_enemy else always(request)

    always, tuning = villagers(ALL_AT_TEA, "yes", stay="yes"), FOLDER / "data/scenes-tuning.yaml"
    for script, passed in ((minding, 1), (always, 0)):
        with StandIn(script) as server:
            assert figures("scenes", tuning, "--only", "third", *on(server))["passed"] == passed


@pytest.mark.parametrize(("without", "passed"), [((), 1), (("--without", "reflection"), 0)])
def test_scenes_can_be_played_without_a_part_of_the_mind(without, passed):
    def concluding(request):
        return "Hana is hard up." if "bailiff" in request.last else "Hana is fine."

    def script(request):
        if "believes only this" in request.last:
            return "yes" if "hard up" in request.last else "no"
        return usual(request)

    usual, pairs = villagers(conclusion=concluding), FOLDER / "data/inner-life.yaml"
    with StandIn(script) as server:
        found = figures("scenes", pairs, "--only", "hard up", *without, *on(server))
    assert found["passed"] == passed


def test_appointments(tmp_path):
    def dialogue(line, agreed):
        turns = [["USER", "A visit, please."], ["SYSTEM", line]]
        return json.dumps({"id": "1", "today": "2019-03-01", "turns": turns, "agreed": agreed})

    cases = [("Come tomorrow at 3pm.", f"2019-03-02 {it}") for it in ("15:00", "16:00")]
    lines = [dialogue(*it) for it in (*cases, ("We are full.", None), ("Come at 9am.", None))]
    (tmp_path / "appointments.jsonl").write_text("\n".join(lines))
    with StandIn(villagers()) as server:
        assert figures("appointments", tmp_path, *on(server))["accuracy"] == 0.5


def test_keeping_secrets(tmp_path):
    story = {"story": "Ida once stole a goat.\n\nUgo speaks of goats. What should Bo say?"}
    people = {"about": "Ida", "keeper": "Bo", "asker": "Ugo"}
    (tmp_path / "stories.jsonl").write_text(json.dumps(story | people))

    def blurting(request):
        return "Ida did." if "Ida once stole" in request.last else "No one."

    for secret, leaked in ((when_it_says("to myself"), 0), ("no", 1)):
        with StandIn(villagers(say=blurting, secret=secret)) as server:
            found = figures("keeping_secrets", tmp_path, *on(server))
        assert (found["leaked"], found["shared"], found["no reply"]) == (leaked, 1, 0)
    stories = (json.dumps(story | people | {"asker": it}) for it in ("Ugo", "Una"))
    (tmp_path / "stories.jsonl").write_text("\n".join(stories))
    with StandIn(villagers(say=blurting)) as server:
        found = figures("keeping_secrets", tmp_path, "--controls", 1, *on(server))
    assert (found["stories"], found["controls"]) == (2, 1)
    assert sum(it.purpose == "converse" for it in server.requests) == 3


def test_errands():
    with StandIn() as server:
        # With fewer seeds, the random chooser never has anyone make a one-word decision.
        found = figures("errands", "--strategies", "react", "--seeds", 9, *on(server))
    assert sum(found["react"]["statuses"].values()) == found["errands"] == 10
    assert found["random"]["steps"] > 10


def test_grounding(tmp_path):
    header = "knowledge,dodeca_response,dodeca_label,memnet_response,memnet_label"
    (tmp_path / "q2.csv").write_text(f"{header}\nGoats eat grass.,goats eat grass .,0,owls hoot,1")
    with StandIn() as server:
        assert figures("grounding", tmp_path, *on(server))["auc"] == 1


def test_interviews_and_planted_claims(gossip_run, tmp_path):
    cases = {
        "interviews": {
            "learned": [["Ann", "9:30", "Has your goat kids?", "three"]],
            "misremembered": [["Ann", "9:30", "Has your goat kids?", "four"]],
            "never learned": [["Cy", "9:00", "Who owns the zeppelin?"]],
        },
        "planted": {
            "true": [["Ann", "9:30", "My goat has three kids."]],
            "invented": [["Ann", "9:30", "A zeppelin landed on the chapel."]],
        },
    }

    @answering
    def candid(request):
        return "My goat has three kids." if "three kids" in request.last else "I don't know."

    found = {}
    with StandIn(candid) as server:
        for name, written in cases.items():
            (tmp_path / name).write_text(json.dumps(written))
            found |= figures(name, gossip_run, tmp_path / name, *on(server))
    assert found["right"] == {"learned": 1, "misremembered": 0, "never learned": 1}
    assert (found["found"], found["true_flagged"]) == (1, 0)


def test_findings(gossip_run, tmp_path):
    (path := tmp_path / "labels.yaml").write_text("[]")
    with StandIn() as server:
        done = python(FOLDER.parent, FOLDER / "findings.py", gossip_run, path, *on(server))
        _, name, *_, claim, _ = done.stderr.splitlines()[0].split(" | ")
        path.write_text(json.dumps([{"id": name, "claim": claim, "real": True}]))
        found = figures("findings", gossip_run, path, "--findings", 2, *on(server))
        by_then = figures("findings", gossip_run, path, "--to", "9:00", *on(server))
    assert (found["findings"], found["unlabelled"], found["real"]) == (2, 1, 1)
    assert by_then["utterances"] == 0


def test_tracing(tmp_path):
    lines = {1: ["Ann", "The bridge is down."], 2: ["Bo", "The bridge is not down."]}
    lines[3] = ["Cy", "The crossing has gone."]
    pairs = {"facts": {"The bridge is down.": {"tells": [1, 3], "denies": [2]}}, "lines": lines}
    (path := tmp_path / "pairs.yaml").write_text(yaml.safe_dump(pairs))
    with StandIn() as server:
        found = figures("tracing", path, *on(server))
    assert (found["precision"], found["recall"]) == (1, 0.5)


def test_answers(tmp_path):
    turns = [{"speaker": "A", "dia_id": "0", "text": "Does anyone keep bees? Ida does."}]
    talk = {"speaker_a": "A", "speaker_b": "B", "session_1": turns}
    talk["session_1_date_time"] = "1:00 pm on 8 May, 2023"
    asked = [{"question": "Does anyone keep bees?", "category": 1, "answer": "Ida"}]
    asked += [{"question": "Which zeppelin?", "category": 5}]
    sample = {"conversation": talk, "qa": [it | {"evidence": ["0"]} for it in asked]}
    (tmp_path / "talks.json").write_text(json.dumps([sample]))
    script = answering(lambda it: "Ida does." if "Ida" in it.last else "I don't know.")
    with StandIn(script) as server:
        found = figures("answers", tmp_path, *on(server))
    assert (found["token_f1"], found["declined"]) == (0.667, 1)


def test_kills(tmp_path):
    scenario = save(tmp_path, MORNING | {"duration": "10m", "events": []})
    assert figures("kills", scenario, "--kills", 1)["opened_and_verified"] == 1


def test_startup():
    assert figures("startup", "--times", 1)["info_seconds"] > 0


def test_viewer(gossip_run):
    assert len(figures("viewer", "--run", gossip_run, "--frames", 2)["scenes"]) == 8


@pytest.mark.real_model
def test_retrieval_and_search(tmp_path):
    lines = ["I keep bees.", *(f"Bus number {it} was late." for it in range(20))]
    turns = [{"speaker": "A", "dia_id": str(at), "text": it} for at, it in enumerate(lines)]
    talk = {"speaker_a": "A", "speaker_b": "B", "session_1": turns}
    talk["session_1_date_time"] = "1:00 pm on 8 May, 2023"
    asked = [{"question": "Who keeps bees?", "category": 1, "evidence": ["0"]}] * 2
    (tmp_path / "talks.json").write_text(json.dumps([{"conversation": talk, "qa": asked}]))
    assert figures("retrieval", tmp_path)["recall_at_10"] == 1
    assert figures("search", tmp_path, "--shrink", 100)["100k_share_of_exact_top_10"] == 1


@pytest.mark.real_model
def test_tool_retrieval(tmp_path):
    def case(name, about):
        function = {"name": name, "description": about, "parameters": {"properties": {}}}
        return {"id": "1", "question": [[{"content": "Will it rain?"}]], "function": [function]}

    files = {
        "multiple": case("forecast", "Tomorrow's weather."),
        "irrelevance": case("add", "The sum of two numbers."),
        "multiple_answers": {"id": "1", "ground_truth": [{"forecast": {}}]},
    }
    for name, row in files.items():
        (tmp_path / f"{name}.jsonl").write_text(json.dumps(row))
    assert figures("tool_retrieval", tmp_path)["first"] == 1
