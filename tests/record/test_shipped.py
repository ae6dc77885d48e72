"""The runs that ship open by name, whole, and stay as they are."""

import json
import re
from pathlib import Path

import pytest

from sim.record.reader import RunReader
from sim.record.shipped import find_run
from sim.scenario.bundled import DATA
from tests.commands import on, townsfolk
from tests.standin import StandIn

SHIPPED = sorted((DATA / "replays").glob("*.run"))


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TOWNSFOLK_CACHE", str(tmp_path / "cache"))


@pytest.mark.parametrize("path", SHIPPED, ids=lambda it: it.stem)
def test_a_shipped_run_is_small_real_and_names_no_folder(path):
    assert path.stat().st_size < 25_000_000
    assert not re.search(rb"/(home|root|tmp|work|Users)/", path.read_bytes())
    with RunReader(find_run(Path(path.stem))) as run:
        assert run.meta("served") == "embedded"
        assert sum(1 for _ in run.entries()) > 1000


def test_the_party_comes_audited(tmp_path):
    report = json.loads(townsfolk(tmp_path, "report", "party", "--json").stdout)
    assert report["run"]["status"] == "finished" and report["audit"]
    assert len(report["track"]["party"]["claimed"]) == 8


def test_the_election_is_whole(tmp_path):
    info = json.loads(townsfolk(tmp_path, "info", "election", "--json").stdout)
    assert (info["status"], info["residents"], info["simulated_hours"]) == ("finished", 25, 48)


def test_an_interview_is_kept_in_a_copy(tmp_path):
    before = (DATA / "replays/party.run").read_bytes()
    with StandIn() as server:
        done = townsfolk(tmp_path, "interview", "party", "Noor", "Any zithers?", *on(server)[:4])
    assert done.returncode == 0, done.stderr
    with RunReader(find_run(Path("party"))) as run:
        assert "Any zithers?" in {it.question for it in run.interviews().values()}
    assert (DATA / "replays/party.run").read_bytes() == before


def test_a_cache_that_cannot_be_written(tmp_path):
    (tmp_path / "cache").touch()
    done = townsfolk(tmp_path, "info", "party")
    assert done.returncode == 2 and "Set TOWNSFOLK_CACHE" in done.stderr
