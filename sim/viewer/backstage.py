"""Where everything that waits on a model goes, so that the window never does."""

import asyncio
import multiprocessing
import signal
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import AsyncExitStack
from functools import cache
from typing import Any, Protocol, TypeVar

from sim.models.choice import ModelChoice
from sim.models.connect import Models, connect

T = TypeVar("T")
Job = Callable[[Models], Awaitable[T]]


class Backstage(Protocol):
    def start(self, job: Job[T]) -> Future[T]: ...

    def close(self) -> None: ...


class ModelThread:
    """For a live run. The model loads at once, where Ctrl-C can stop a download."""

    def __init__(self, choice: ModelChoice) -> None:
        self._open = AsyncExitStack()
        self._loop = asyncio.new_event_loop()
        self._models = self._loop.run_until_complete(
            self._open.enter_async_context(connect(choice))
        )
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def start(self, job: Job[T]) -> Future[T]:
        async def work() -> T:
            return await job(self._models)

        return asyncio.run_coroutine_threadsafe(work(), self._loop)

    def close(self) -> None:
        """Cancel the jobs, and wait until they have tidied up."""
        asyncio.run_coroutine_threadsafe(self._wind_up(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _wind_up(self) -> None:
        jobs = asyncio.all_tasks() - {asyncio.current_task()}
        for job in jobs:
            job.cancel()
        await asyncio.gather(*jobs, return_exceptions=True)
        await self._open.aclose()


class ModelProcess:
    """For a replay, which loads a model only for its first job.

    llama.cpp holds up every thread for seconds while it loads, so it gets a process of its own.
    """

    def __init__(self, choice: ModelChoice) -> None:
        self._choice = choice
        self._pool: ProcessPoolExecutor | None = None

    def start(self, job: Job[T]) -> Future[T]:
        if self._pool is None:
            fresh = multiprocessing.get_context("spawn")
            ignore_ctrl_c = (signal.SIGINT, signal.SIG_IGN)
            self._pool = ProcessPoolExecutor(1, fresh, signal.signal, ignore_ctrl_c)

        def forget_if_dead(answer: Future[T]) -> None:
            if not answer.cancelled() and isinstance(answer.exception(), BrokenExecutor):
                self._pool = None

        answer = self._pool.submit(_work, self._choice, job)
        answer.add_done_callback(forget_if_dead)
        return answer

    def close(self) -> None:
        if pool := self._pool:
            for worker in multiprocessing.active_children():
                worker.kill()  # it changes no run, and a download resumes
            pool.shutdown(cancel_futures=True)


_loaded = cache(ModelThread)


def _work(choice: ModelChoice, job: Job[Any]) -> Any:
    return _loaded(choice).start(job).result()
