"""A thread for everything that waits on a model, so that the window never does."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import AsyncExitStack
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from sim.models.connect import ModelChoice, Models

T = TypeVar("T")


class Backstage:
    """The model is loaded by the first job, so a replay with no questions needs none."""

    def __init__(self, choice: "ModelChoice") -> None:
        self._choice = choice
        self._models: Models | None = None
        self._loading = False
        self._open = AsyncExitStack()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    @property
    def is_loaded(self) -> bool:
        return self._models is not None

    def load_now(self) -> None:
        """On the caller's thread, where Ctrl-C can stop a download. Only before any job."""
        self._loop.run_until_complete(self._load())

    def start(self, job: Callable[["Models"], Awaitable[T]]) -> Future[T]:
        async def work() -> T:
            return await job(await self._load())

        if not self._thread.is_alive():
            self._thread.start()
        return asyncio.run_coroutine_threadsafe(work(), self._loop)

    def close(self) -> None:
        """Cancel the jobs, and wait until they have tidied up."""
        if not self._thread.is_alive():
            self._loop.run_until_complete(self._wind_up())
        elif self._loading:
            return  # a download cannot be cancelled, so it ends with the program
        else:
            asyncio.run_coroutine_threadsafe(self._wind_up(), self._loop).result()
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
        self._loop.close()

    async def _load(self) -> "Models":
        from sim.models.connect import connect

        if self._models is None:
            self._loading = True
            try:
                self._models = await self._open.enter_async_context(connect(self._choice))
            finally:
                self._loading = False
        return self._models

    async def _wind_up(self) -> None:
        jobs = asyncio.all_tasks() - {asyncio.current_task()}
        for job in jobs:
            job.cancel()
        await asyncio.gather(*jobs, return_exceptions=True)
        await self._open.aclose()
