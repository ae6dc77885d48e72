"""What was stored with the last release opens, goes on and forks, and `verify` says what it can."""

import json
import shutil
from pathlib import Path

import pytest

from sim.minds.catalogue import load_prompts
from sim.record import events, mind_events
from sim.record.reader import RunReader
from sim.scenario.load import load_scenario
from sim.scenario.migration import current_prompts
from tests.commands import on, townsfolk
from tests.runs import entries, info, lively, sql
from tests.standin import StandIn
from tests.towns import save, village

FIXTURES = Path(__file__).parent.parent / "fixtures"


@pytest.fixture
def old(tmp_path):
    return shutil.copyfile(FIXTURES / "format-2.run", tmp_path / "old.run")


def verified(path):
    return json.loads(townsfolk(path.parent, "verify", path, "--json").stdout)


def on_its_embedder(path, server):
    with RunReader(path) as run:
        return [*on(server)[:5], run.meta("embedder")]


def test_old_memories_of_speech_have_their_speaker_and_words(old):
    before = old.read_bytes()
    lines = {it.id: it.event for it in entries(old, events.Spoke)}
    heard = [it.event for it in entries(old, mind_events.Remembered) if it.event.kind == "speech"]
    assert heard and all(it.said == lines[it.source.cites[0]].said for it in heard)
    assert old.read_bytes() == before


def test_verify_says_that_it_did_not_re_execute_other_minds(old):
    done = townsfolk(old.parent, "verify", old)
    assert done.returncode == 0 and "not re-executed" in done.stdout and "version 1" in done.stdout
    assert (verified(old)["verified"], verified(old)["re_executed"]) == (True, 0)


@pytest.mark.parametrize(
    "change",
    [
        "DELETE FROM events WHERE id = 20",
        "DELETE FROM calls WHERE purpose = 'converse'",
        "UPDATE events SET data = json_set(data, '$.text', 'Boo!') WHERE type = 'Spoke'",
    ],
)
def test_verify_still_finds_a_change_in_an_old_run(old, change):
    sql(old, change)
    assert not verified(old)["verified"]


def test_an_old_run_resumes_and_only_its_new_part_is_re_executed(old):
    past = entries(old)
    with StandIn(lively) as server:
        done = townsfolk(old.parent, "resume", old, "--for", "1h", *on_its_embedder(old, server))
    assert done.returncode == 0, done.stderr
    assert (info(old)["format"], entries(old)[: len(past)]) == (3, past)
    checked = verified(old)
    assert checked["verified"] and 0 < checked["re_executed"] == checked["events"] - len(past)


def test_an_old_run_forks_and_is_left_as_it_was(old):
    before, fork = old.read_bytes(), old.with_stem("fork")
    with StandIn(lively) as server:
        flags = ("--at", "9:02", "--for", "30m", "-o", fork, *on_its_embedder(old, server))
        done = townsfolk(old.parent, "fork", old, *flags)
    assert done.returncode == 0, done.stderr
    assert (info(fork)["format"], old.read_bytes()) == (3, before)
    assert verified(fork)["verified"] and verified(fork)["re_executed"]


def test_an_old_scenario_loads(tmp_path):
    written = village(mind={"lines_shown": 4, "recall": 6}, models={"approach": "cheap"})
    scenario = load_scenario(save(tmp_path, written))
    assert (scenario.mind.recall, scenario.models) == (6, {"start_talk": "cheap"})


def test_a_prompt_for_a_question_that_is_gone_is_left_out_with_a_warning(caplog):
    old = {"converse": "{{ move }} {{ other }}", "venue": "Where?", "plan": "Plan {{ me }}"}
    assert current_prompts(old) == {"plan": "Plan {{ me }}"}
    assert "'converse'" in caplog.text and "occasion.jinja" in caplog.text
    assert load_prompts(old).render("plan", {"me": "Ann"})[0].content == "Plan Ann"
