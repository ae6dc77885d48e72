import json

import pytest

from sim.record import events
from tests.commands import on, townsfolk
from tests.errands import FETCH, errand, fetching
from tests.runs import difference, entries
from tests.standin import StandIn
from tests.towns import save


@pytest.fixture
def server():
    with StandIn(fetching) as server:
        yield server


@pytest.fixture
def guarded(tmp_path):
    return save(tmp_path, errand(FETCH | {"steps": 5}, tools={"take": "ask", "give": "ask"}))


def rulings(path):
    return [(it.event.approved, it.event.feedback) for it in entries(path, events.Ruled)]


def test_the_terminal_rules_and_the_feedback_reaches_the_model(tmp_path, server, guarded):
    done = townsfolk(
        tmp_path, "run", guarded, *on(server), typed="\nY, but only one\nyesterday's\n"
    )
    assert "Ann Ash wants to: take jam" in done.stderr
    assert rulings(path := tmp_path / "village.run") == [
        (True, "but only one"),
        (False, "yesterday's"),
    ]
    assert 'I was told: "but only one"' in server.requests[2].last
    assert [it.event.to for it in entries(path, events.Moved)] == ["Ann Ash"]
    assert difference(path) is None


def test_with_no_one_to_ask_the_run_stops_and_asks_again_on_resuming(tmp_path, server, guarded):
    stopped = townsfolk(tmp_path, "run", guarded, *on(server), typed="y\n")
    assert stopped.returncode == 3 and "--approve all" in stopped.stderr
    done = townsfolk(tmp_path, "resume", "village.run", "--approve", "all", "--json", *on(server))
    assert json.loads(done.stdout)["goals"][0]["status"] == "achieved"
    assert rulings(tmp_path / "village.run") == [(True, ""), (True, "")]
    assert len(server.requests) == 4
