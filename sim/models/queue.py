"""Limit the calls in flight, and let the most urgent go first."""

import asyncio
import heapq
import itertools
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class UrgentFirst:
    """A semaphore that admits the waiter with the lowest number."""

    def __init__(self, places: int) -> None:
        self._free = places
        self._waiting: list[tuple[int, int, asyncio.Future[None]]] = []
        self._arrivals = itertools.count()

    @asynccontextmanager
    async def turn(self, urgency: int) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()
        admitted = loop.create_future()
        heapq.heappush(self._waiting, (urgency, next(self._arrivals), admitted))
        loop.call_soon(self._admit)  # after the others asked on this tick have queued too
        try:
            await admitted
            yield
        finally:
            if not admitted.cancelled():
                self._free += 1
                if self._waiting and self._waiting[0][0] <= urgency:
                    self._admit()
                else:  # a moment's grace, for an urgent question that follows from this answer
                    loop.call_later(0.001, self._admit)

    def _admit(self) -> None:
        while self._free and self._waiting:
            admitted = heapq.heappop(self._waiting)[2]
            if not admitted.cancelled():
                self._free -= 1
                admitted.set_result(None)
