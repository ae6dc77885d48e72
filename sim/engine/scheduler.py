"""Run thoughts. A model call starts at once, but its thought resumes only at the tick it named."""

import asyncio
import heapq
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from sim.engine.event_log import Diverged
from sim.engine.replies import Replies
from sim.minds.protocol import Answer, Ask, Compute, Embed, Thought, WakeAt
from sim.record.calls import Call
from sim.world.actions import Intent

MOST_SHARED = 500  # readings kept for others to use


@dataclass(order=True)
class _Waiting:
    due: int
    order: int
    resident: str = field(compare=False)
    call: Call = field(compare=False)
    thought: Thought[None] = field(compare=False)
    reply: asyncio.Task[Answer[Any]] = field(compare=False)


class Scheduler:
    def __init__(self, replies: Replies, last_tick: int, asked: int = 0) -> None:
        self._replies = replies
        self._last_tick = last_tick
        self._closing = False
        self._waiting: list[_Waiting] = []
        self._too_late: list[tuple[str, Thought[None], int, Ask[Any]]] = []
        self._order = count()
        self._shared: dict[tuple[str, ...], tuple[Call, asyncio.Task[Answer[Any]]]] = {}
        self._failure: asyncio.Future[BaseException] = asyncio.Future()
        self.asked = asked
        self.intents: list[Intent] = []
        self.alarms: dict[str, int] = {}

    @property
    def unanswered(self) -> int:
        return sum(not waiting.reply.done() for waiting in self._waiting)

    def thinking(self) -> dict[str, str]:
        """Who is waiting for the model, soonest due first, and what for. Any thread may ask."""
        purposes: dict[str, str] = {}
        for waiting in sorted(self._waiting.copy()):
            if not waiting.reply.done():
                purposes.setdefault(waiting.resident, waiting.call.purpose)
        return purposes

    async def start(self, resident: str, thought: Thought[None], tick: int) -> None:
        await self._advance(resident, thought, tick, None)

    async def resume_due(self, tick: int) -> set[str]:
        """Resume the thoughts due by now, in the order they were asked. Returns whose they were."""
        resumed = set()
        while self._waiting and self._waiting[0].due <= tick:
            answer = await self._answer(self._waiting[0])  # the only place where the town waits
            waiting = heapq.heappop(self._waiting)
            await self._advance(waiting.resident, waiting.thought, tick, answer)
            resumed.add(waiting.resident)
        return resumed

    def stop_the_clock(self) -> None:
        """From now on, thoughts take no time."""
        self._closing = True

    def extend_to(self, last_tick: int) -> None:
        """Start the clock again, and take up the thoughts that would have landed after the end."""
        self._closing, self._last_tick = False, last_tick
        put_off, self._too_late = self._too_late, []
        for thought in put_off:
            self._submit(*thought)

    async def cancel(self) -> None:
        for waiting in self._waiting:
            waiting.reply.cancel()
        await asyncio.gather(*(it.reply for it in self._waiting), return_exceptions=True)

    async def _answer(self, waiting: _Waiting) -> Answer[Any]:
        if not waiting.reply.done():
            either: list[asyncio.Future[Any]] = [waiting.reply, self._failure]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if not waiting.reply.done():
            raise self._failure.result()
        answer = waiting.reply.result()
        if answer.value is None:
            await self._replies.allow_fallback(waiting.call)
        return answer

    async def _advance(self, resident: str, thought: Thought[None], tick: int, value: Any) -> None:
        while True:
            try:
                request = thought.send(value)
            except StopIteration:
                return
            value = None
            if isinstance(request, Ask):
                self._submit(resident, thought, tick, request)
                return
            if isinstance(request, Embed):
                value = await self._replies.vectors.of(request.texts)
            elif isinstance(request, Compute):
                value = self._replies.computed(resident, tick, request.function)
            elif isinstance(request, WakeAt):
                self.alarms[resident] = request.tick
            elif getattr(request, "resident", None) == resident:  # a mind acts for no one else
                self.intents.append(request)

    def _submit(self, resident: str, thought: Thought[None], tick: int, ask: Ask[Any]) -> None:
        due = tick if self._closing else tick + ask.takes
        if due > self._last_tick:  # not worth paying for, unless the run is extended
            self._too_late.append((resident, thought, tick, ask))
            return
        words = tuple(it.content for it in ask.question.messages) if ask.shared else ()
        if not (asked := self._shared.get(words)):
            asked = self._call(resident, tick, ask, due)
        if ask.shared:
            self._shared[words] = asked
            if len(self._shared) > MOST_SHARED:
                del self._shared[next(iter(self._shared))]
        call, reply = asked
        waiting = _Waiting(due, next(self._order), resident, call, thought, reply)
        heapq.heappush(self._waiting, waiting)

    def _call(
        self, resident: str, tick: int, ask: Ask[Any], due: int
    ) -> tuple[Call, asyncio.Task[Answer[Any]]]:
        self.asked += 1
        call = Call(
            id=self.asked, tick=tick, resident=resident, purpose=ask.purpose, scores=ask.scores
        )
        reply = asyncio.create_task(self._replies.fetch(call, ask.question, due))
        reply.add_done_callback(self._note_failure)
        return call, reply

    def _note_failure(self, reply: asyncio.Task[Answer[Any]]) -> None:
        """A dead server or a spent budget stops the run now, and not when that call is due."""
        error = None if reply.cancelled() else reply.exception()
        if error and not (isinstance(error, Diverged) or self._failure.done()):
            self._failure.set_result(error)
