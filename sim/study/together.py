"""Many small jobs of a study at once."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterable

from sim.progress import steps

AT_ONCE = 16

Work = Callable[[], Awaitable[None]]


async def do_all(label: str, work: Iterable[Work]) -> None:
    """The first failure stops the rest."""

    async def work_on() -> None:
        while waiting:
            await waiting.popleft()()
            advance(1)

    if not (waiting := deque(work)):
        return
    with steps(label, len(waiting)) as advance:
        workers = [asyncio.create_task(work_on()) for _ in range(AT_ONCE)]
        try:
            await asyncio.gather(*workers)
        finally:
            for task in workers:
                task.cancel()
            await asyncio.gather(*workers, return_exceptions=True)
