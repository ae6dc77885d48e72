"""Everything that waits on a model does so here: the caller may run a notebook, or a window."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, InvalidStateError, wait
from contextlib import suppress
from typing import Any, Self, TypeVar

from sim.models.choice import ModelChoice
from sim.models.connect import Models, connect, fetch_models

T = TypeVar("T")
Work = Callable[[Models], Awaitable[T]]


class ModelThread:
    def __init__(self, choice: ModelChoice) -> None:
        fetch_models(choice)  # on the caller's thread, where Ctrl-C can stop a download
        self._loaded: Future[Models] = Future()
        self._closed: Future[None] = Future()
        self._tasks: set[asyncio.Task[None]] = set()
        self._thread = threading.Thread(target=self._run, args=(choice,), daemon=True)
        self._thread.start()
        try:
            wait_for(self._loaded)
        except BaseException:
            self.close()
            raise
        self.models = self._loaded.result()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(self, work: Work[T]) -> Future[T]:
        outcome: Future[T] = Future()

        async def report() -> None:
            try:
                outcome.set_result(await work(self.models))
            except asyncio.CancelledError:
                outcome.cancel()
            except BaseException as error:  # even SystemExit is the caller's, and not the loop's
                outcome.set_exception(error)

        self._loop.call_soon_threadsafe(lambda: self._tasks.add(asyncio.create_task(report())))
        return outcome

    def finish(self, work: Work[T]) -> T:
        wait_for(outcome := self.start(work))
        return outcome.result()

    def close(self) -> None:
        """Cancel what is under way, and wait until it has tidied up."""
        with suppress(InvalidStateError):
            self._closed.set_result(None)
        if threading.current_thread() is not self._thread:
            self._thread.join()

    def _run(self, choice: ModelChoice) -> None:
        try:
            asyncio.run(self._serve(choice))
        except BaseException as error:
            self._loaded.set_exception(error)

    async def _serve(self, choice: ModelChoice) -> None:
        self._loop = asyncio.get_running_loop()
        async with connect(choice) as models:
            self._loaded.set_result(models)
            await asyncio.wrap_future(self._closed)
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)


def wait_for(outcome: Future[Any], or_until: Callable[[], bool] | None = None) -> None:
    """Raises what the work raised. On Windows, a wait with no end would not hear Ctrl-C."""
    while not (outcome.done() or (or_until and or_until())):
        wait([outcome], 0.005 if or_until else 0.2)
    if outcome.done() and not outcome.cancelled():
        outcome.result()
