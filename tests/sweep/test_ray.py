"""A sweep on a real cluster, and what it says when there is none."""

import socket
import sys
import threading
from collections import Counter

import pytest

from sim.api.workers.cluster import joining
from sim.errors import BadInput, TownsfolkError
from tests.cluster import two_nodes
from tests.runs import MORNING, go_on, info, lively, own_calls, paid_for, prompts
from tests.standin import StandIn
from tests.sweeps import experiment, sweeping, table, wait_until

KEY = "sk-made-up-for-this-test"


@pytest.fixture(autouse=True)
def rays_switches_are_put_back(monkeypatch):
    for name in ("USAGE_STATS_ENABLED", "ENABLE_WINDOWS_OR_OSX_CLUSTER"):
        monkeypatch.setenv(f"RAY_{name}", "0")


@pytest.mark.skipif(sys.platform != "linux", reason="Ray's clusters need Linux")
def test_a_killed_nodes_run_goes_on_elsewhere_to_the_same_digest(unbroken, tmp_path):
    with StandIn(lively) as local:
        other = go_on(tmp_path / "local.run", local, written=MORNING | {"seed": 1})
    experiment(tmp_path, seeds=[0, 1], variants=None)
    runs = [tmp_path / f"out/runs/baseline/seed-{seed}.run" for seed in (0, 1)]
    in_order = [[it.fingerprint for it in own_calls(run.requests)] for run in (unbroken, local)]
    early = {it for calls in in_order for it in calls[:30]}
    released = threading.Event()

    def script(request):
        is_held = request.fingerprint not in early and request.purpose != "check"
        released.wait(120 * is_held)
        return lively(request)

    def are_both_held_up():
        held = {it.fingerprint for it in server.requests} - early
        is_under_way = all(it.exists() and info(it)["calls"] > 15 for it in runs)
        return is_under_way and all(held.intersection(it) for it in in_order)

    with two_nodes() as cluster, StandIn(script) as server:
        env = cluster.env | {"OPENAI_API_KEY": KEY}
        with sweeping(tmp_path, server, "--ray", cluster.address, env=env) as process:
            try:
                wait_until(lambda: process.poll() or are_both_held_up())
                assert process.poll() is None, process.stderr.read()
                assert [info(it)["status"] for it in runs] == ["stopped"] * 2
                assert len(list(cluster.other.folder.glob("townsfolk-*/*.run"))) == 1
                recorded = Counter(prompt for run in runs for prompt in paid_for(run))
                cluster.other.kill()
            finally:
                released.set()
            said = process.communicate(timeout=180)[1]
        files = [it for root in (cluster.home, tmp_path) for it in root.rglob("*") if it.is_file()]
        assert any("gcs_server" in it.name for it in files)
        assert not [it for it in files if KEY.encode() in it.read_bytes()]

    assert process.returncode == 0, said
    assert said.count("Its worker was lost") in (1, 2)  # Ray may try the dead node once more
    assert [row["digest"] for row in table(tmp_path)] == [unbroken.digest, other["digest"]]
    needed = prompts([*unbroken.requests, *local.requests])
    asked_twice = prompts(server.requests) - needed
    assert asked_twice and not asked_twice & (recorded - (needed - recorded))
    assert {it.headers["Authorization"] for it in server.requests} == {f"Bearer {KEY}"}
    assert KEY not in said


def test_an_address_with_no_cluster():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        with pytest.raises(TownsfolkError, match="No Ray cluster answers"), joining(address):
            pass


def test_the_port_of_a_web_server():
    with StandIn() as server:
        address = server.url.split("/")[2]
        with pytest.raises(TownsfolkError, match="No Ray cluster answers"), joining(address):
            pass


@pytest.mark.parametrize("address", ["", "local", "localhost", "ray://localhost:1", "localhost:x"])
def test_an_address_that_is_not_one(address):
    with pytest.raises(BadInput, match="HOST:PORT"), joining(address):
        pass


def test_without_ray(monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", None)
    with pytest.raises(BadInput, match="the 'ray' extra"), joining("127.0.0.1:1"):
        pass
