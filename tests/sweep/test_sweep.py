"""`townsfolk sweep`, in real processes."""

import json
import multiprocessing
import os
import re
import signal
import sys
import threading
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest

from sim.errors import BadInput
from sim.record.files import sole_writer
from tests.runs import MORNING, info, lively, paid_for, prompts
from tests.standin import HANG_UP, StandIn, refusal
from tests.sweeps import VARIANTS, experiment, sweep, sweeping, table, wait_until

MANUAL = Path(__file__).parents[2] / "docs/sweeps.md"
BRIEF = MORNING | {"duration": "10m", "events": []}


def tokens(folder):
    runs = map(info, folder.glob("out/runs/*/*.run"))
    return sum(it["prompt_tokens"] + it["completion_tokens"] for it in runs)


def is_let_go(path):
    with suppress(BadInput), sole_writer(path):
        return True
    return False


def test_the_example_in_the_manual(tmp_path):
    example = re.search(r"```yaml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
    (tmp_path / "trial.yaml").write_text(example)
    with StandIn() as server:
        done = sweep(tmp_path, server, "--json")
    assert done.returncode == 0, done.stderr
    rows, figures = table(tmp_path), json.loads(done.stdout)
    assert [row["seed"] for row in rows] == ["1", "2", "3"] * 3
    for row in rows:
        held = info(tmp_path / "out" / row["file"])
        assert all(row[key] == str(held[key]) for key in ("status", "digest", "calls", "memories"))
    used = [int(row["prompt_tokens"]) for row in rows]
    last = figures["measures"]["prompt_tokens"]["one memory at a time"]
    assert last["low"] < last["mean"] == pytest.approx(sum(used[6:]) / 3)
    paired = {str(seed): used[5 + seed] - used[seed - 1] for seed in (1, 2, 3)}
    assert last["difference"]["by_seed"] == paired
    assert any(paired.values())
    assert f"<b>{last['mean']:,.0f}</b>" in (tmp_path / "out/sweep.html").read_text("utf-8")


def test_only_what_is_new_is_run_and_an_edit_is_refused(unbroken, tmp_path):
    with StandIn(lively) as server:
        experiment(tmp_path, variants={"as written": None})
        assert sweep(tmp_path, server).returncode == 0
        server.requests.clear()
        experiment(tmp_path)
        assert sweep(tmp_path, server).returncode == 0
        whole, short = table(tmp_path)
        assert (whole["digest"], len(server.requests)) == (unbroken.digest, int(short["calls"]))
        assert [it["track.zither.know_at_end"] for it in (whole, short)] == ["1", "0"]

        experiment(tmp_path, MORNING | {"retrieval": "paper"}, variants=VARIANTS | {"short": None})
        refused = sweep(tmp_path, server, "--model", "another")
    assert (refused.returncode, len(server.requests)) == (2, int(short["calls"]))
    assert "written: its runs were made with other settings (retrieval, model)" in refused.stderr
    assert "short: its runs were made with other settings (duration, retrieval" in refused.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_a_kill_and_a_dead_server_lose_nothing(unbroken, tmp_path):
    experiment(tmp_path, variants=None)
    path, left = tmp_path / "out/runs/baseline/seed-0.run", prompts(unbroken.requests)

    def interrupt(how):
        reached, released = threading.Event(), threading.Event()

        def script(request):
            if len(server.requests) > 15:
                reached.set()
                released.wait(60)
            return lively(request)

        with StandIn(script) as server, sweeping(tmp_path, server) as process:
            assert reached.wait(60)
            how(process)
            said = process.communicate(timeout=60)[1]
            wait_until(lambda: is_let_go(path))  # no orphan is left, waiting for its reply
            released.set()
        assert not prompts(server.requests) - left
        return process.returncode, said

    code, said = interrupt(lambda process: os.killpg(process.pid, signal.SIGINT))
    assert (code, "run the sweep again" in said, "Traceback" in said) == (3, True, False)
    assert [(it["status"], it.get("calls")) for it in table(tmp_path)] == [("stopped", None)]
    left = prompts(unbroken.requests) - Counter(paid_for(path))
    interrupt(lambda process: process.kill())
    with StandIn(lambda it: HANG_UP if len(server.requests) > 5 else lively(it)) as server:
        assert sweep(tmp_path, server).returncode == 3
    left = prompts(unbroken.requests) - Counter(paid_for(path))
    with StandIn(lively) as server:
        assert sweep(tmp_path, server).returncode == 0
    assert prompts(server.requests) == left
    assert table(tmp_path)[0]["digest"] == unbroken.digest


@pytest.mark.parametrize(("deaths", "code"), [({12}, 0), (range(1, 999), 1)])
def test_a_worker_that_dies_is_replaced_but_not_for_ever(tmp_path, deaths, code):
    def script(request):
        for worker in multiprocessing.active_children() if len(server.requests) in deaths else ():
            worker.kill()
        return lively(request)

    experiment(tmp_path, variants={"short": VARIANTS["short"]})
    with StandIn(script) as server:
        done = sweep(tmp_path, server, "--concurrency", 1)
    assert (done.returncode, done.stderr.count("Another goes on")) == (code, 2 if code else 1)


def test_a_failing_variant_loses_no_other_and_text_stays_text(tmp_path):
    hostile = "=1+<script>x</script>"
    variants = {hostile: {"name": hostile}, "typo": {"model": "@nothing"}}
    written = BRIEF | {"track": {"<img>": {"fact": hostile}}}
    experiment(tmp_path, written, seeds=4, variants=variants, name=hostile)

    def script(request):
        return refusal("No", 404) if request.body["model"] == "@nothing" else lively(request)

    with StandIn(script) as server:
        done = sweep(tmp_path, server, "--jobs", 1)
        assert (done.returncode, "has no model '@nothing'" in done.stderr) == (1, True)
        rows = table(tmp_path)
        assert [it["status"] for it in rows] == [*["finished"] * 4, *["failed"] * 3, "waiting"]
        assert (rows[0]["variant"], rows[-1]["model"]) == (f"'{hostile}", "'@nothing")
        page = (tmp_path / "out/sweep.html").read_text("utf-8")
        assert "&lt;script&gt;" in page and "only 4 of 8 runs" in page
        assert not re.search("<script|<img|https?:", page)

        experiment(tmp_path, written, seeds=1, variants=variants | {"typo": {"model": "mended"}})
        assert sweep(tmp_path, server).returncode == 0


def test_a_limit_is_for_all_the_runs_together(tmp_path):
    experiment(tmp_path, BRIEF, seeds=3, variants=None)
    a_dollar_a_token = ["--jobs", 2, "--price", "1e6,1e6"]
    with StandIn(lively) as server:
        for flag, limit in (("--max-tokens", 3000), ("--max-cost", 5000)):
            stopped = sweep(tmp_path, server, *a_dollar_a_token, flag, limit)
            assert (stopped.returncode, f"pass {flag} {limit}" in stopped.stderr) == (3, True)
            assert limit - 1500 < tokens(tmp_path) <= limit
        assert sweep(tmp_path, server).returncode == 0
    assert sum(int(row["calls"]) for row in table(tmp_path)) == len(server.requests)
