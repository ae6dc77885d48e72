"""A model for a window on a finished run, loaded only for its first question.

llama.cpp holds up every thread for seconds while it loads, so it gets a process of its own.
"""

import multiprocessing
import signal
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from functools import cache
from typing import Any, TypeVar

from sim.api.model_thread import ModelThread, Work
from sim.models.choice import ModelChoice

T = TypeVar("T")


class ModelProcess:
    def __init__(self, choice: ModelChoice) -> None:
        self._choice = choice
        self._pool: ProcessPoolExecutor | None = None
        self._workers: set[multiprocessing.process.BaseProcess] = set()

    def start(self, work: Work[T]) -> Future[T]:
        if self._pool is None:
            fresh = multiprocessing.get_context("spawn")
            ignore_ctrl_c = (signal.SIGINT, signal.SIG_IGN)
            self._pool = ProcessPoolExecutor(1, fresh, signal.signal, ignore_ctrl_c)

        def forget_if_dead(answer: Future[T]) -> None:
            if not answer.cancelled() and isinstance(answer.exception(), BrokenExecutor):
                self._pool = None

        others = multiprocessing.active_children()  # the user's program may have its own
        answer = self._pool.submit(_finish, self._choice, work)
        self._workers.update(it for it in multiprocessing.active_children() if it not in others)
        answer.add_done_callback(forget_if_dead)
        return answer

    def close(self) -> None:
        if pool := self._pool:
            for worker in self._workers:
                worker.kill()  # it changes no run, and a download resumes
            pool.shutdown(cancel_futures=True)


_loaded = cache(ModelThread)


def _finish(choice: ModelChoice, work: Work[Any]) -> Any:
    return _loaded(choice).finish(work)
