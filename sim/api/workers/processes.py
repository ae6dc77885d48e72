"""Workers on this machine: a process for each run, which writes straight to the sweep's folder."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Connection
from pathlib import Path

from sim.api.workers.worker import Worker
from sim.sweep.jobs import TIME_TO_STOP, Job, News, WorkerLost

MOST_USUAL_JOBS = 4
NEWS_EVERY = 0.2  # seconds
# Ctrl-C and a closed terminal: the sweep passes them on.
_FOR_THE_SWEEP = [it for it in signal.Signals if it.name in ("SIGINT", "SIGHUP")]

if sys.platform == "linux":
    from multiprocessing import forkserver

    _CONTEXT = multiprocessing.get_context("forkserver")
    _CONTEXT.set_forkserver_preload([__name__])  # so that the imports are paid for once
else:
    _CONTEXT = multiprocessing.get_context("spawn")


class Processes:
    def __init__(self, lent: Mapping[str, tuple[str, str]]) -> None:
        self._lent = lent
        if sys.platform == "linux" and threading.current_thread() is threading.main_thread():
            # It inherits this, and so a Ctrl-C while it is importing prints no traceback.
            handlers = {it: signal.signal(it, signal.SIG_IGN) for it in _FOR_THE_SWEEP}
            forkserver.ensure_running()
            for number, handler in handlers.items():
                signal.signal(number, handler)

    def usual_jobs(self) -> int:
        return min(MOST_USUAL_JOBS, os.cpu_count() or 1)

    def start(self, job: Job, path: Path) -> "_InProcess":
        return _InProcess(replace(job, choice=replace(job.choice, lent=self._lent)), path)


class _InProcess:
    def __init__(self, job: Job, path: Path) -> None:
        self._pipe, theirs = _CONTEXT.Pipe()
        self._process = _CONTEXT.Process(target=_work, args=(job, path, theirs))
        with theirs:
            self._process.start()

    def news(self) -> News | None:
        try:
            return self._pipe.recv() if self._pipe.poll() else None
        except (EOFError, OSError):
            return News(ended=True, error=WorkerLost("Its process died."))

    def ask_to_stop(self) -> None:
        with suppress(OSError):
            self._pipe.send("stop")

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _work(job: Job, path: Path, sweep: Connection) -> None:
    for number in _FOR_THE_SWEEP:
        signal.signal(number, signal.SIG_IGN)
    worker = Worker(job, path)
    with suppress(OSError):
        # The pipe is also readable once the sweep is dead, so that no orphan goes on spending.
        while not sweep.poll():
            sweep.send(news := worker.news(NEWS_EVERY))
            if news.ended:
                return
    worker.stop()
    with suppress(OSError):
        sweep.send(worker.news(TIME_TO_STOP))
