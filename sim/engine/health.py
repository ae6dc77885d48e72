"""Tell a model's odd bad reply from its failure. Better to stop than run a town of fallbacks."""

import asyncio
from collections import Counter, deque
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from sim.models.gateway import Question
from sim.models.shapes import YES_OR_NO, Fields
from sim.record.calls import Message

ENOUGH_TO_TELL = 6  # calls with no usable reply: in a row, or among the latest
LATEST = 20
MOST_UNUSABLE = 0.6  # of the latest

_ASKED = 'Is snow cold? Reply in JSON: {"answer": "yes"} or {"answer": "no"}'
EASY_QUESTION = Question(
    (Message(role="user", content=_ASKED),), Fields({"answer": YES_OR_NO}), 20, 0, purpose="check"
)


class Health:
    """Of one model."""

    def __init__(self, earlier: Iterable[bool]) -> None:
        self._usable = deque(earlier, LATEST)
        self._in_a_row = 0
        self._in_a_row_for: Counter[str] = Counter()  # by purpose
        self._bad_replies = 0
        self._in_doubt = False  # no call begun since the last bad reply has had a usable one
        self._in_flight = 0
        self._arrival = asyncio.Event()

    @contextmanager
    def asking(self, purpose: str) -> Iterator[Callable[[bool], None]]:
        """Gives a function, to be told whether the reply was usable."""
        self._in_flight += 1
        try:
            yield partial(self._note, purpose, self._bad_replies)
        finally:
            self._in_flight -= 1
            self._arrival.set()

    async def failure(
        self, purpose: str, answers_easily: Callable[[], Awaitable[bool]]
    ) -> str | None:
        """None once the model has shown a sign of life since its last bad reply, so that an outage
        leaves no fallback in the town. With no call in flight, it is asked an easy question."""
        while self._in_doubt and self._in_a_row < ENOUGH_TO_TELL:
            if self._in_flight:
                self._arrival.clear()
                await self._arrival.wait()
            elif await answers_easily():
                self._in_doubt, self._in_a_row = False, 0
            else:
                self._in_a_row += 1
        failures, calls = self._usable.count(False), len(self._usable)
        if self._in_a_row:
            return f"{self._in_a_row} calls in a row"
        if failures >= ENOUGH_TO_TELL and failures > MOST_UNUSABLE * calls:
            return f"{failures} of its last {calls} calls"
        if self._in_a_row_for[purpose] >= ENOUGH_TO_TELL:
            return f"{self._in_a_row_for[purpose]} '{purpose}' calls in a row"
        return None

    def _note(self, purpose: str, bad_when_begun: int, usable: bool) -> None:
        self._in_a_row_for[purpose] = 0 if usable else self._in_a_row_for[purpose] + 1
        self._usable.append(usable)
        self._in_a_row = 0 if usable else self._in_a_row + 1
        self._bad_replies += not usable
        # A slow reply may have been written before the model failed.
        if not usable or bad_when_begun == self._bad_replies:
            self._in_doubt = not usable
