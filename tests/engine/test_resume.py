"""Stopping, resuming, extending and verifying, over real HTTP and real files."""

import shutil
import threading
import time
from collections import Counter
from pathlib import Path

import pytest

from sim.errors import ModelUnavailable, ServerFailing
from sim.models.budget import Limits, OverBudget
from sim.record import events, mind_events
from sim.record.calls import Price
from sim.record.reader import RunReader
from sim.world.actions import Tell, Visit, Whisper
from tests.runs import MORNING, difference, entries, go_on, info, lively, own_calls, paid_for, sql
from tests.standin import HANG_UP, Raw, StandIn, refusal
from tests.towns import at

FIXTURES = Path(__file__).parent.parent / "fixtures"


def asked(requests):
    return Counter(it.fingerprint for it in own_calls(requests))


def failing_after(good, fault):
    server = StandIn(lambda it: fault if len(server.requests) > good else lively(it))
    return server


def test_the_morning_has_what_makes_resuming_hard(unbroken):
    assert unbroken.fallbacks and unbroken.reflections and unbroken.conversations > 2
    assert difference(unbroken.path) is None


def test_a_run_made_in_pieces_is_the_same_and_costs_the_same(unbroken, tmp_path):
    path = tmp_path / "pieces.run"
    with StandIn(lively) as server:
        for until in (at("9:00"), at("9:02") + 1, at("9:41"), at("10:30"), at("11:14")):
            assert go_on(path, server, until)["status"] == "stopped"
            assert difference(path) is None
        figures = go_on(path, server)
    assert (figures["status"], figures["digest"]) == ("finished", unbroken.digest)
    assert asked(server.requests) == asked(unbroken.requests)


@pytest.mark.parametrize("good", [0, 7, 60])
@pytest.mark.parametrize("fault", [HANG_UP, refusal("Oops", 500), Raw("?"), Raw("")])
def test_an_outage_stops_the_run_and_leaves_no_mark(unbroken, tmp_path, good, fault):
    path = tmp_path / "a.run"
    with failing_after(good, fault) as server, pytest.raises(ServerFailing):
        go_on(path, server)
    assert info(path)["status"] == "stopped"
    recorded = Counter(paid_for(path))
    with StandIn(lively) as server:
        assert go_on(path, server)["digest"] == unbroken.digest
    again, in_all = (
        Counter(prompt for _, prompt in asked(it.requests).elements()) for it in (server, unbroken)
    )
    assert again + recorded == in_all


def test_a_slow_reply_from_before_an_outage_is_no_sign_of_life(unbroken, tmp_path):
    path, failed_for_good, slow = tmp_path / "a.run", threading.Event(), []

    def script(request):
        if "rejected" in request.last:
            failed_for_good.set()
        if request.purpose != "rate":
            return Raw("?")
        failed_for_good.wait(5)
        time.sleep(0.2)  # so that it lands last
        slow.append(lively(request))
        return slow[-1]

    with StandIn(script) as server, pytest.raises(ServerFailing):
        go_on(path, server)
    assert not all(isinstance(it, Raw) for it in slow)  # some were usable
    with StandIn(lively) as server:
        assert go_on(path, server)["digest"] == unbroken.digest


def test_resuming_on_rubbish_gets_nowhere(tmp_path):
    path = tmp_path / "a.run"
    with StandIn(lambda _: Raw("?")) as server:
        for _ in range(3):
            with pytest.raises(ServerFailing, match="calls in a row"):
                go_on(path, server)
    assert (info(path)["fallbacks"], info(path)["status"]) == (0, "stopped")


def test_a_model_that_manages_only_the_easiest_questions_stops_the_run(tmp_path):
    with (
        StandIn(lambda it: None if it.purpose == "check" else Raw("?")) as server,
        pytest.raises(ServerFailing, match="no usable reply"),
    ):
        go_on(tmp_path / "a.run", server, choice={"concurrency": 1})
    assert info(tmp_path / "a.run")["fallbacks"] < 6


def test_a_finished_run_is_extended_twice_and_keeps_its_past(unbroken, morning):
    with StandIn(lively) as server:
        go_on(morning, server, at("11:16"))
        figures = go_on(morning, server, at("13:00"))
    assert (figures["status"], figures["simulated_hours"]) == ("finished", 4)
    assert entries(morning, until=at("11:15")) == entries(unbroken.path)
    assert entries(morning, events.Spoke, since=at("11:45"))
    assert not asked(server.requests) & asked(unbroken.requests)
    assert difference(morning) is None
    rated = [memory for it in entries(morning, mind_events.Rated) for memory in it.event.importance]
    assert sorted(rated) == [it.id for it in entries(morning, mind_events.Remembered)]


def test_a_conversation_cut_by_the_end_goes_on(tmp_path):
    path = tmp_path / "a.run"
    with StandIn(lively) as server:
        go_on(path, server, written=MORNING | {"duration": "1m", "events": []})
        (met,) = entries(path, events.Met)
        said = len(entries(path, events.Spoke))
        go_on(path, server, at("9:10"))
    assert sum(it.event.conversation == met.id for it in entries(path, events.Spoke)) > said + 1


def test_what_a_watcher_did_is_re_executed(tmp_path):
    def meddle(simulation, _):
        if simulation.state.tick == at("9:20"):
            beside = simulation.state.bodies["Ann Ash"].tile
            simulation.interventions.submitted += [
                Whisper(resident="Cy Birch", text="The well is dry."),
                Visit(visitor="Vera", tile=beside),
                Tell(visitor="Vera", other="Ann Ash", text="The bridge is out."),
            ]

    whole, pieces = tmp_path / "whole.run", tmp_path / "pieces.run"
    with StandIn(lively) as server:
        go_on(pieces, server, at("9:20") + 1, on_tick=meddle)
        assert go_on(pieces, server)["digest"] == go_on(whole, server, on_tick=meddle)["digest"]
    assert entries(pieces, events.Spoke, resident="Vera") and difference(pieces) is None


def test_a_reply_from_a_tick_that_was_lost_is_not_given_to_another_question(unbroken, morning):
    sql(morning, "DELETE FROM events WHERE tick > ?", at("10:00"))
    sql(morning, "DELETE FROM snapshots WHERE tick > ?", at("10:00"))
    sql(morning, "UPDATE meta SET value = ? WHERE key = 'tick'", at("10:00"))
    other = '[{"role": "user", "content": "Something else"}]'
    lost = "tick > ? AND purpose = 'converse'"
    sql(morning, f"UPDATE calls SET messages = ?, reply = '{{}}' WHERE {lost}", other, at("10:00"))
    with StandIn(lively) as server:
        assert go_on(morning, server)["digest"] == unbroken.digest
    assert {it.purpose for it in own_calls(server.requests)} == {"converse"}


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("UPDATE events SET data = replace(data, 'zither', 'banjo')", "is not as recorded"),
        ("DELETE FROM events WHERE id = 40", "event 40 is not as recorded"),
        ("DELETE FROM events WHERE id = (SELECT max(id) FROM events)", "is not as recorded"),
        (
            "INSERT INTO events SELECT 99999, 9999, type, resident, data FROM events LIMIT 1",
            "after",
        ),
        ("UPDATE calls SET reply = replace(reply, '.', '!') WHERE purpose = 'converse'", "not as"),
        ("DELETE FROM calls WHERE purpose = 'plan'", "no usable reply to Ann Ash's 'plan'"),
        ("DELETE FROM vectors", "no vector"),
        ("UPDATE snapshots SET state = replace(state, 'pottering', 'plotting')", "snapshot"),
        ("UPDATE meta SET value = replace(value, 'goat', 'yak')", "is not as recorded"),
    ],
)
def test_verify_names_the_first_difference(morning, change, expected):
    sql(morning, change)
    assert expected in difference(morning).problem


def test_a_run_that_this_version_would_not_have_made_still_goes_on(unbroken, tmp_path, caplog):
    path = tmp_path / "a.run"
    line = entries(unbroken.path, events.Spoke, since=at("10:00"))[0]
    with StandIn(lively) as server:
        go_on(path, server, line.tick)
        sql(path, "DELETE FROM calls WHERE purpose = 'plan'")
        past = entries(path)
        go_on(path, server, at("10:30"))
        assert go_on(path, server)["status"] == "finished"
    assert caplog.text.count("does not re-execute") == 1
    assert entries(path, until=line.tick) == past
    later = [it.event for it in entries(path, mind_events.Remembered, since=line.tick + 1)]
    assert any(it.source.cites == (line.id,) and it.source.how == "told" for it in later)
    assert not [it for it in later if it.kind in ("identity", "background")]
    assert not [it for it in later if it.text == "The kettle at Tea Room is smoking."]
    assert entries(path, events.Spoke, since=at("10:30"))


@pytest.mark.parametrize("name", ["format-2", "format-2-notes"])
def test_every_stored_format_can_be_extended(tmp_path, name):
    path = shutil.copyfile(FIXTURES / f"{name}.run", tmp_path / "old.run")
    before, past = info(path), entries(path)
    with RunReader(path) as run:
        end, notes, embedder = run.last_tick, run.verdicts(), run.meta("embedder")
    with StandIn(lively) as server:
        after = go_on(path, server, end + at("2:00"), choice={"embedder": embedder})
    assert (after["format"], after["status"]) == (3, "finished")
    assert after["calls"] == before["calls"] + len(server.requests) > before["calls"]
    with RunReader(path) as run:
        assert (list(run.entries(until=end)), run.verdicts()) == (past, notes)


def test_vectors_of_another_size_are_never_mixed_in(tmp_path):
    with StandIn(lively) as server:
        go_on(tmp_path / "a.run", server, at("9:30"))
        server.embed = lambda texts: [[1.0, 2.0]] * len(texts)
        with pytest.raises(ModelUnavailable, match="another size"):
            go_on(tmp_path / "a.run", server)
    assert sql(tmp_path / "a.run", "SELECT DISTINCT length(vector) FROM vectors") == [(512,)]


def used(figures):
    return figures["prompt_tokens"] + figures["completion_tokens"]


def test_a_token_limit_is_never_passed_and_wastes_nothing(unbroken, tmp_path):
    path = tmp_path / "a.run"
    with StandIn(lively, jitter=0.003) as server:
        for limit in (0, 1500, 1500, 4000, 7000):
            with pytest.raises(OverBudget, match=f"--max-tokens {limit:,}"):
                go_on(path, server, limits=Limits(tokens=limit))
            assert limit - 1200 < used(info(path)) <= limit
            assert info(path)["calls"] == len(server.requests)
        assert go_on(path, server)["digest"] == unbroken.digest
    assert asked(server.requests) == asked(unbroken.requests)


@pytest.mark.parametrize(
    ("model", "prices"), [("gpt-4o-mini", {}), ("mine", {"mine": Price(prompt=0.2, completion=1)})]
)
def test_a_cost_limit_takes_its_prices_from_the_table_or_the_user(tmp_path, model, prices):
    limits = Limits(dollars=0.001, prices=prices)
    with StandIn(lively) as server, pytest.raises(OverBudget, match=r"--max-cost 0\.001"):
        go_on(tmp_path / "a.run", server, choice={"model": model}, limits=limits)
    assert 0.0006 < info(tmp_path / "a.run")["dollars"] <= 0.001


def test_a_server_that_counts_more_tokens_than_we_guess_is_allowed_for(tmp_path):
    usage = {"prompt_tokens": 3000, "completion_tokens": 10}
    reply = Raw(body={"choices": [{"message": {"content": "?"}}], "usage": usage})
    with StandIn(lambda _: reply, jitter=0.01) as server, pytest.raises(OverBudget):
        go_on(tmp_path / "a.run", server, limits=Limits(tokens=10_000))
    assert 0 < used(info(tmp_path / "a.run")) <= 10_000


def test_the_room_that_a_reasoning_model_needs_is_set_aside_too(tmp_path):
    def script(request):
        if "max_tokens" in request.body:
            return refusal("Use max_completion_tokens instead", param="max_tokens")
        usage = {"prompt_tokens": 100, "completion_tokens": 1500}
        return Raw(body={"choices": [{"message": {"content": "?"}}], "usage": usage})

    with StandIn(script) as server:
        for limit, expected in ((1000, 0), (7000, 3200)):
            with pytest.raises(OverBudget):
                go_on(tmp_path / "a.run", server, limits=Limits(tokens=limit))
            assert used(info(tmp_path / "a.run")) == expected


def test_rubbish_from_a_dying_server_is_asked_again(unbroken, tmp_path):
    def script(request):
        count = len(server.requests)
        return lively(request) if count <= 40 else Raw("") if count <= 47 else HANG_UP

    with StandIn(script) as server, pytest.raises(ServerFailing):
        go_on(tmp_path / "a.run", server)
    with StandIn(lively) as server:
        assert go_on(tmp_path / "a.run", server)["digest"] == unbroken.digest


def test_a_purpose_that_always_fails_stops_the_run(tmp_path):
    with (
        StandIn(lambda it: Raw("Hm.") if it.speaker else lively(it)) as server,
        pytest.raises(ServerFailing, match="'converse' calls in a row"),
    ):
        go_on(tmp_path / "a.run", server)


def test_a_wrong_embedder_is_found_before_anything_is_paid_for(tmp_path):
    with StandIn() as server, pytest.raises(ModelUnavailable, match="no embeddings"):
        server.embed = lambda _: []
        go_on(tmp_path / "a.run", server)
    assert not server.requests and not (tmp_path / "a.run").exists()


def test_a_model_that_only_repeats_itself_does_not_stop_the_run(tmp_path):
    with StandIn(lambda it: it.saying("It is a fine day.") if it.speaker else lively(it)) as server:
        figures = go_on(tmp_path / "a.run", server)
    assert figures["status"] == "finished" and figures["fallbacks"] > 3
