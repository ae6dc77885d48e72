"""Run thoughts. A model call starts at once, but its thought resumes only at the tick it named."""

import asyncio
import heapq
from collections import OrderedDict
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from sim.engine.event_log import Diverged
from sim.engine.replies import Replies
from sim.minds.protocol import Answer, Ask, AskAll, Compute, Embed, Thought, WakeAt
from sim.record.calls import Call
from sim.world.actions import Intent

MOST_SHARED = 20_000  # readings kept for others to use

Asked = tuple[Call, asyncio.Task[Answer[Any]]]


@dataclass(order=True)
class _Waiting:
    due: int
    order: int
    resident: str = field(compare=False)
    thought: Thought[None] = field(compare=False)
    asked: list[Asked] = field(compare=False)
    wants_a_list: bool = field(compare=False)


class Scheduler:
    def __init__(self, replies: Replies, last_tick: int, asked: int = 0) -> None:
        self._replies = replies
        self._last_tick = last_tick
        self._closing = False
        self._waiting: list[_Waiting] = []
        self._too_late: list[tuple[str, Thought[None], int, Ask[Any] | AskAll]] = []
        self._order = count()
        self._shared = OrderedDict[tuple[str, ...], Asked]()
        self._failure: asyncio.Future[BaseException] = asyncio.Future()
        self.asked = asked
        self.intents: list[Intent] = []
        self.alarms: dict[str, int] = {}

    @property
    def unanswered(self) -> int:
        return sum(not reply.done() for it in self._waiting for _, reply in it.asked)

    def thinking(self) -> dict[str, str]:
        """Who is waiting for the model, soonest due first, and what for. Any thread may ask."""
        purposes: dict[str, str] = {}
        for waiting in sorted(self._waiting.copy()):
            for call, reply in waiting.asked:
                if not reply.done():
                    purposes.setdefault(waiting.resident, call.purpose)
        return purposes

    async def start(self, resident: str, thought: Thought[None], tick: int) -> None:
        await self._advance(resident, thought, tick, None)

    async def resume_due(self, tick: int) -> set[str]:
        """Resume the thoughts due by now, in the order they were asked. Returns whose they were."""
        resumed = set()
        while self._waiting and self._waiting[0].due <= tick:
            # The only place where the town waits.
            answers = [await self._answer(*it) for it in self._waiting[0].asked]
            waiting = heapq.heappop(self._waiting)
            answer = answers if waiting.wants_a_list else answers[0]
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
        replies = [reply for it in self._waiting for _, reply in it.asked]
        for reply in replies:
            reply.cancel()
        await asyncio.gather(*replies, return_exceptions=True)

    async def _answer(self, call: Call, reply: asyncio.Task[Answer[Any]]) -> Answer[Any]:
        if not reply.done():
            either: list[asyncio.Future[Any]] = [reply, self._failure]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if not reply.done():
            raise self._failure.result()
        answer = reply.result()
        if answer.value is None:
            await self._replies.allow_fallback(call)
        return answer

    async def _advance(self, resident: str, thought: Thought[None], tick: int, value: Any) -> None:
        while True:
            try:
                request = thought.send(value)
            except StopIteration:
                return
            value = None
            if isinstance(request, Ask | AskAll):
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

    def _submit(
        self, resident: str, thought: Thought[None], tick: int, request: Ask[Any] | AskAll
    ) -> None:
        due = tick if self._closing else tick + max(it.takes for it in request.asks)
        if due > self._last_tick:  # not worth paying for, unless the run is extended
            self._too_late.append((resident, thought, tick, request))
            return
        asked = [self._share_or_call(resident, tick, it, due) for it in request.asks]
        wants_a_list = isinstance(request, AskAll)
        waiting = _Waiting(due, next(self._order), resident, thought, asked, wants_a_list)
        heapq.heappush(self._waiting, waiting)

    def _share_or_call(self, resident: str, tick: int, ask: Ask[Any], due: int) -> Asked:
        if not ask.shared:
            return self._call(resident, tick, ask, due)
        words = tuple(it.content for it in ask.question.messages)
        asked = self._shared.pop(words, None) or self._call(resident, tick, ask, due)
        self._shared[words] = asked  # last, as the one that was used longest ago is dropped
        if len(self._shared) > MOST_SHARED:
            self._shared.popitem(last=False)
        return asked

    def _call(self, resident: str, tick: int, ask: Ask[Any], due: int) -> Asked:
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
