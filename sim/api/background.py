"""Do asynchronous work on a thread of its own, as the caller's may be running a notebook's loop."""

import asyncio
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import Any, Generic, TypeVar

T = TypeVar("T")

POLL_SECONDS = 0.005  # and on Windows, a wait with no end would not hear Ctrl-C


class Background(Generic[T]):
    def __init__(self, work: Coroutine[Any, Any, T]) -> None:
        self.outcome: Future[T] = Future()
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._task = self._runner.get_loop().create_task(work)
        self._thread = threading.Thread(target=self._work, name="townsfolk", daemon=True)
        self._thread.start()

    def wait_until(self, condition: Callable[[], bool] = lambda: False) -> None:
        """Or until the work ends. Raises what it raised."""
        while not (self.outcome.done() or condition()):
            wait([self.outcome], POLL_SECONDS)
        if self.outcome.done() and not self.outcome.cancelled():
            self.outcome.result()

    def stop(self) -> None:
        with suppress(RuntimeError):  # the loop has closed
            self._task.get_loop().call_soon_threadsafe(self._task.cancel)
        if threading.current_thread() is not self._thread:
            self._thread.join()

    def _work(self) -> None:
        try:
            with self._runner:
                result = self._runner.get_loop().run_until_complete(self._task)
        except asyncio.CancelledError:
            self.outcome.cancel()
        except BaseException as error:
            self.outcome.set_exception(error)
        else:
            self.outcome.set_result(result)


def finish(work: Coroutine[Any, Any, T]) -> T:
    background = Background(work)
    try:
        background.wait_until()
    finally:
        background.stop()
    return background.outcome.result()
