import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from sim.errors import BadInput
from sim.record.events import Spoke
from sim.record.reader import RunReader
from sim.study.info import summarise_run
from tests.runs import sql

FIXTURE = Path(__file__).parent.parent / "fixtures" / "format-2.run"


def read_whole(path):
    with RunReader(path) as run:
        return summarise_run(run), list(run.entries())


def test_format_2_opens_whole():
    figures, entries = read_whole(FIXTURE)
    assert figures["digest"] == "daf94db5ebcf5baa98a3985069b0e6240c710c2f01538ebf909c445d51d8f6a5"
    assert (figures["models"], figures["fork"]["inherited_calls"]) == (["cheap"], 23)
    with RunReader(FIXTURE) as run:
        assert run.last_event(run.last_tick) == len(entries)
        first_line = next(run.entries(Spoke)).event
        assert first_line.text.lower() in run.attempts(first_line.grounds.call)[0].reply
        assert run.vectors()
        assert (run.amendments.ends, run.prices["stand-in"].completion) == ((3258,), 2)


def test_format_3_opens_whole():
    figures, entries = read_whole(FIXTURE.with_stem("format-3"))
    assert figures["digest"] == "d560ef081d5ef5d7348fbd15615c3dfd5cb9c4ae97f2e315306db4ecf18c3e3a"
    assert {"Joined", "Secrecy", "Appointment"} <= {type(it.event).__name__ for it in entries}


def test_a_run_with_goals_and_skills_opens_whole():
    figures, entries = read_whole(FIXTURE.with_stem("format-2-goals"))
    assert figures["digest"] == "3730ef9cf4c5a95688a669b0b448a421ecd5f0934c6355a2efea8c93b22c4588"
    assert [it["status"] for it in figures["goals"]] == ["achieved"] * 4
    assert sum(type(it.event).__name__ == "Mastered" for it in entries) == 5


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("PRAGMA user_version = 99", "Upgrade Townsfolk"),
        ("PRAGMA user_version = 1", "no release wrote"),
        ("PRAGMA application_id = 7", "not a Townsfolk run"),
        ("CREATE TRIGGER t AFTER INSERT ON meta BEGIN DELETE FROM events; END", "triggers"),
        ("DROP TABLE calls", "damaged"),
        ("UPDATE meta SET value = 'soon' WHERE key = 'tick'", "damaged"),
        ("UPDATE meta SET value = '{' WHERE key = 'scenario'", "damaged"),
    ],
)
def test_a_newer_foreign_or_damaged_file_is_refused(tmp_path, change, expected):
    changed = shutil.copyfile(FIXTURE, tmp_path / "changed.run")
    with closing(sqlite3.connect(changed)) as db, db:
        db.execute(change)
    with pytest.raises(BadInput, match=expected):
        read_whole(changed)


@pytest.mark.parametrize("kept", [0, 50, 5000, 60_000, -4096, -100, -1])
def test_a_cut_off_file_is_refused(tmp_path, kept):
    (tmp_path / "cut.run").write_bytes(FIXTURE.read_bytes()[:kept])
    with pytest.raises(BadInput, match=r"cut\.run.*(cut off|not a Townsfolk run)"):
        read_whole(tmp_path / "cut.run")


def test_a_finished_run_is_read_without_writing_anything(morning):
    before = (morning.read_bytes(), morning.parent.stat().st_mtime_ns)
    read_whole(morning)
    assert (morning.read_bytes(), morning.parent.stat().st_mtime_ns) == before


def test_the_notes_of_format_2_open_whole():
    with RunReader(FIXTURE.with_stem("format-2-notes")) as run:
        claims = [claim for said in run.verdicts() for claim in said.claims]
        assert [it.origin.resident for it in claims if it.origin] == ["Ann Ash"]
        assert [it.question for it in run.interviews().values()] == [
            "Have you heard about a dance?"
        ] * 3
        assert ("support", "stand-in", False) in run.study_usage()


def test_every_prompt_is_read_back_whole_though_its_examples_are_stored_once(unbroken):
    with RunReader(unbroken.path) as run:
        kept = [[it.model_dump() for it in row[2].messages] for row in run.every_attempt()]
    sent = [it.body["messages"] for it in unbroken.requests]
    assert sorted(kept, key=str) == sorted(sent, key=str)
    stored = [text for (text,) in sql(unbroken.path, "SELECT messages FROM calls")]
    assert '"assistant"' not in "".join(stored)
    assert 0 < len(sql(unbroken.path, "SELECT id FROM examples")) < len(kept) / 3
