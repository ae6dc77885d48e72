"""Killed, interrupted, starved of disk, or written twice: the real program, in its own process."""

import json
import os
import random
import select
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import closing, contextmanager

import pytest

from sim.record.reader import RunReader
from tests.commands import COMMAND, on, townsfolk
from tests.runs import MORNING, difference, go_on, info, lively, paid_for, prompts
from tests.standin import StandIn
from tests.towns import save

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@contextmanager
def under_way(folder, requests, hold=False):
    """A process that runs or resumes a.run, once it has made so many requests."""
    reached, released = threading.Event(), threading.Event()

    def script(request):
        if len(server.requests) >= requests:
            reached.set()
            released.wait(60 if hold else 0)
        return lively(request)

    begun = (folder / "a.run").exists()
    arguments = ["resume", "a.run"] if begun else ["run", save(folder, MORNING), "-o", "a.run"]
    with StandIn(script, jitter=0.005) as server:
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen([*COMMAND, *arguments, *on(server)], cwd=folder, **quiet) as process:
            try:
                assert reached.wait(60)
                yield process, server, released
            finally:
                released.set()
                process.kill()


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_kills_lose_nothing_and_pay_for_nothing_twice(unbroken, tmp_path):
    path, rng = tmp_path / "a.run", random.Random(1)
    in_all = prompts(unbroken.requests)
    left = in_all
    for number in (signal.SIGKILL, signal.SIGINT, signal.SIGKILL, signal.SIGTERM, signal.SIGHUP):
        with under_way(tmp_path, rng.randint(1, 20)) as (process, server, _):
            process.send_signal(number)
            said = process.communicate(timeout=60)[1]
        if number != signal.SIGKILL:
            assert process.returncode == 3 and "resume a.run --model stand-in" in said
        assert prompts(server.requests) <= left
        assert info(path)["status"] == "stopped" and difference(path) is None
        left = in_all - Counter(paid_for(path))
    with StandIn(lively) as server:
        assert go_on(path, server)["digest"] == unbroken.digest
    assert names_in(tmp_path) == ["a.run", "village.yaml"]


def test_one_writer_and_any_readers(unbroken, tmp_path):
    with under_way(tmp_path, 40, hold=True) as (process, server, released):
        second = townsfolk(tmp_path, "resume", "a.run", *on(server))
        assert second.returncode == 2 and "being written by another process" in second.stderr
        assert townsfolk(tmp_path, "verify", "a.run").returncode == 0
        assert json.loads(townsfolk(tmp_path, "report", "a.run", "--json").stdout)["conversations"]
        with RunReader(tmp_path / "a.run") as run:
            assert run.meta("status") == "stopped"
            released.set()
            assert process.wait(60) == 0
            assert run.digest() == unbroken.digest
    assert names_in(tmp_path) == ["a.run", "village.yaml"]


def test_a_full_disk_stops_the_run_and_it_resumes(unbroken, tmp_path):
    import resource

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))

    with StandIn(lively) as server:
        command = [*COMMAND, "run", save(tmp_path, MORNING), "-o", "a.run", *on(server)]
        result = subprocess.run(
            command, cwd=tmp_path, preexec_fn=little_room, capture_output=True, text=True
        )
        assert result.returncode == 3 and "Check that the disk has room" in result.stderr
        assert "Traceback" not in result.stderr and info(tmp_path / "a.run")["calls"]
        assert go_on(tmp_path / "a.run", server)["digest"] == unbroken.digest


def test_the_log_of_a_deleted_run_is_not_played_into_a_new_one(unbroken, tmp_path):
    with under_way(tmp_path, 30) as (process, *_):
        process.kill()
    assert (tmp_path / "a.run-wal").stat().st_size
    (tmp_path / "a.run").unlink()
    with StandIn(lively) as server:
        figures = go_on(tmp_path / "a.run", server)
    assert (figures["digest"], figures["calls"]) == (unbroken.digest, len(server.requests))


def test_a_run_killed_in_the_middle_of_a_note_opens_as_it_was(unbroken, morning, tmp_path):
    with closing(sqlite3.connect(morning)) as db:
        db.execute("PRAGMA cache_size = 1")  # so that the change reaches the file at once
        db.execute("UPDATE events SET data = data || '                    '")
        for part in ("", "-journal"):
            shutil.copyfile(f"{morning}{part}", tmp_path / f"killed.run{part}")
    assert info(tmp_path / "killed.run")["digest"] == unbroken.digest


@pytest.mark.parametrize("replacement", ["another run", "itself, finished", "a killed run"])
def test_the_log_of_a_replaced_run_is_set_aside(unbroken, tmp_path, replacement):
    path, other = tmp_path / "a.run", tmp_path / "other/a.run"
    other.parent.mkdir()
    with under_way(tmp_path, 30) as (process, *_):
        process.kill()
    if replacement == "another run":
        shutil.copyfile(unbroken.path, other)
    elif replacement == "a killed run":
        with under_way(other.parent, 10) as (process, *_):
            process.kill()
        other = shutil.copyfile(other, other.with_name("alone.run"))
    else:
        for part in ("", "-wal"):
            shutil.copyfile(f"{path}{part}", f"{other}{part}")
        with StandIn(lively) as server:
            go_on(other, server)
    shutil.copyfile(other, path)
    assert info(path) == info(other)
    assert len(list(tmp_path.glob("a.run-wal.*.stale"))) == 1
    with StandIn(lively) as server:
        assert go_on(path, server)["digest"] == unbroken.digest


def test_closing_the_terminal_leaves_one_whole_file(tmp_path):
    import fcntl
    import termios

    ours, theirs = os.openpty()
    reached = threading.Event()

    def script(request):
        if len(server.requests) > 20:
            reached.set()
            time.sleep(0.2)
        return lively(request)

    def own_the_terminal():
        os.setsid()
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)

    with StandIn(script) as server:
        command = [*COMMAND, "run", save(tmp_path, MORNING), "-o", "a.run", *on(server)]
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        with subprocess.Popen(command, cwd=tmp_path, preexec_fn=own_the_terminal, **streams) as run:
            while not reached.is_set():
                os.read(ours, 10_000) if select.select([ours], [], [], 0.1)[0] else None
                assert run.poll() is None
            os.close(theirs)
            os.close(ours)
            assert run.wait(60) == 3
    assert names_in(tmp_path) == ["a.run", "village.yaml"]
    assert info(tmp_path / "a.run")["status"] == "stopped"
