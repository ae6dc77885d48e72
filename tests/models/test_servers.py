"""One run's calls, shared among several servers."""

import asyncio
import json
import shlex
import socket
import threading
from types import SimpleNamespace

import pytest

from sim.errors import BadInput, ModelUnavailable, ServerFailing
from sim.models.choice import ModelChoice
from sim.models.connect import servers_of
from tests.asking import GOOD, ask, question, using
from tests.commands import on, townsfolk
from tests.runs import MORNING, go_on, info, lively, own_calls, paid_for
from tests.standin import HANG_UP, Raw, StandIn, refusal
from tests.towns import save

MILL = {"place": "Mill"}


def both(*servers):
    return SimpleNamespace(url=[it.url for it in servers])


def answering():
    return StandIn(lambda _: Raw(GOOD))


def dying_after(requests):
    server = StandIn(lambda it: HANG_UP if len(server.requests) > requests else lively(it))
    return server


@pytest.fixture
def nobody():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield SimpleNamespace(url=f"http://127.0.0.1:{reserved.getsockname()[1]}/v1")


def test_addresses_may_be_repeated_or_have_commas_between_them(monkeypatch):
    a, b = "http://localhost:1/v1", "http://me:pass,word@localhost:2/v1"
    for given in ([a, b], f"{a}, {b}", [f"{a},{b},", f"{a}/"]):
        assert servers_of(ModelChoice("m", given)) == [a, b]
    for given in ([a, "ftp://localhost"], " ", [""]):
        with pytest.raises(BadInput, match="should look like"):
            servers_of(ModelChoice("m", given))
    monkeypatch.setenv("OPENAI_BASE_URL", f"{b},{a}")
    assert servers_of(ModelChoice("m")) == [b, a]


def test_a_server_that_dies_is_left_out_and_the_digest_is_the_same(unbroken, tmp_path, caplog):
    with StandIn(lively) as sound, dying_after(10) as dying:
        figures = go_on(tmp_path / "a.run", both(dying, sound))
    assert figures["digest"] == unbroken.digest
    assert len(paid_for(tmp_path / "a.run")) == len(own_calls(unbroken.requests))
    assert 10 < len(dying.requests) < len(sound.requests) / 2
    assert f"{dying.url} dropped the connection. It is left out" in caplog.text


def test_calls_go_to_the_least_busy():
    released = threading.Event()

    async def action(gateway):
        held = asyncio.create_task(gateway.ask(question(), seed=0))
        while not slow.requests:
            await asyncio.sleep(0.01)
        for seed in range(6):
            await gateway.ask(question(), seed=seed)
        released.set()
        await held

    with StandIn(lambda _: released.wait(20) and Raw(GOOD)) as slow, answering() as quick:
        using(both(slow, quick), action)
    assert (len(slow.requests), len(quick.requests)) == (1, 6)


def test_each_server_adds_to_the_calls_in_flight():
    all_there = threading.Barrier(16, timeout=20)

    def script(_):
        all_there.wait()
        return Raw(GOOD)

    async def action(gateway):
        return await asyncio.gather(*(gateway.ask(question(), seed=it) for it in range(16)))

    with StandIn(script) as one, StandIn(script) as other:
        assert using(both(one, other), action, retry_for=0) == [MILL] * 16
    assert (one.most_at_once, other.most_at_once) == (8, 8)


@pytest.mark.parametrize(
    "fault",
    [
        refusal("Oops", 500),
        refusal("Slow down", 429, {"Retry-After": "200"}),
        refusal("Wrong key", 401),
        refusal("The model m does not exist"),
    ],
)
def test_one_servers_fault_is_not_the_models(fault):
    with StandIn(lambda _: fault) as faulty, answering() as sound:
        answer, attempts = ask(both(faulty, sound), times=3)
    assert (answer, [it.error for it in attempts]) == (MILL, [None] * 3)


def test_a_server_that_recovers_is_used_again():
    async def action(gateway):
        async with asyncio.timeout(30):
            while len(shaky.requests) < 4:
                assert await gateway.ask(question(), seed=0) == MILL
                await asyncio.sleep(0.05)

    shaky = StandIn(lambda _: Raw(GOOD) if len(shaky.requests) > 1 else HANG_UP)
    with shaky, answering() as sound:
        using(both(shaky, sound), action)


def test_the_last_server_is_given_time_to_recover(nobody):
    shaky = StandIn(lambda _: Raw(GOOD) if len(shaky.requests) > 2 else HANG_UP)
    with shaky:
        assert ask(both(shaky, nobody))[0] == MILL


def test_a_prompt_that_every_server_fails_is_only_an_unusable_reply():
    def script(request):
        return refusal("Oops", 500) if "Where?" in request.prompt else Raw("Hello")

    with StandIn(script) as one, StandIn(script) as other:
        answer, attempts = ask(both(one, other), retry_for=0)
    assert answer is None
    assert "refused it" in attempts[0].error


def test_when_none_has_ever_worked_each_is_named(nobody):
    with StandIn(lambda _: refusal("No", 401)) as locked, pytest.raises(ModelUnavailable) as raised:
        ask(both(locked, nobody))
    assert not isinstance(raised.value, ServerFailing)
    assert f"{locked.url} refused the key" in str(raised.value)
    assert f"{nobody.url} does not answer" in str(raised.value)


def test_a_run_stops_when_all_die_and_the_printed_command_goes_on(unbroken, tmp_path):
    with dying_after(5) as one, dying_after(20) as other:
        flags = [*on(one), "--base-url", other.url, "--retry-for", "0"]
        stopped = townsfolk(tmp_path, "run", save(tmp_path, MORNING), "-o", "a.run", *flags)
        assert (stopped.returncode, info(tmp_path / "a.run")["calls"] >= 20) == (3, True)
        one.script = other.script = lively
        one.requests.clear()
        other.requests.clear()
        _, *again = shlex.split(stopped.stderr.partition("To go on: ")[2])
        assert townsfolk(tmp_path, *again).returncode == 0
    assert one.requests and other.requests
    assert info(tmp_path / "a.run")["digest"] == unbroken.digest


def test_the_doctor_tries_each_server(tmp_path, nobody):
    with StandIn() as server:
        done = townsfolk(tmp_path, "doctor", "--base-url", nobody.url, *on(server), "--json")
    found = json.loads(done.stdout)
    assert [(it["server"], it["usable"]) for it in found["servers"]] == [(server.url, 4)]
    assert done.returncode == 1
    assert f"{nobody.url} does not answer" in done.stderr
