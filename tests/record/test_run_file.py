import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from sim.errors import BadInput
from sim.record.events import Spoke
from sim.record.reader import RunReader
from sim.study.info import summarise_run

FIXTURE = Path(__file__).parent.parent / "fixtures" / "format-1.run"


def read_whole(path):
    with RunReader(path) as run:
        return summarise_run(run), list(run.entries())


def test_format_1_opens_whole():
    figures, entries = read_whole(FIXTURE)
    assert figures["digest"] == "c8dbd0077556112c27d61ae05d714f0842f08bf2aed9e00ce1b76d5831ab8503"
    assert [entry.id for entry in entries] == list(range(1, len(entries) + 1))
    with RunReader(FIXTURE) as run:
        first_line = next(run.entries(Spoke)).event
        assert first_line.text in run.attempts(first_line.grounds.call)[0].reply
        assert run.town.address_at(run.state_at(run.last_tick).bodies["Bo Birch"].tile)
        assert run.vectors()


def test_a_newer_format_is_refused(tmp_path):
    newer = shutil.copyfile(FIXTURE, tmp_path / "newer.run")
    with closing(sqlite3.connect(newer)) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(BadInput, match="Upgrade Townsfolk"):
        read_whole(newer)


@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_cut_off_file_is_refused(tmp_path, kept):
    whole = FIXTURE.read_bytes()
    (tmp_path / "cut.run").write_bytes(whole[: int(len(whole) * kept)])
    with pytest.raises(BadInput, match=r"cut\.run"):
        read_whole(tmp_path / "cut.run")


def test_the_notes_of_format_1_open_whole():
    with RunReader(FIXTURE.with_stem("format-1-notes")) as run:
        claims = [claim for said in run.verdicts() for claim in said.claims]
        assert [it.origin.resident for it in claims if it.origin] == ["Ann Ash"]
        assert [it.question for it in run.interviews().values()] == [
            "Have you heard about a dance?"
        ] * 3
        assert ("support", "stand-in", False) in run.study_usage()
