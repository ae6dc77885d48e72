"""Run thoughts. A model call starts at once, but its thought resumes only at the tick it named."""

import asyncio
import heapq
import zlib
from dataclasses import dataclass, field
from typing import Any

from sim.errors import ModelUnavailable
from sim.minds.protocol import Answer, Ask, Compare, Thought, WakeAt
from sim.models.embedders import VectorCache
from sim.models.gateway import Gateway
from sim.record.calls import Attempt, Call
from sim.record.writer import RunWriter
from sim.world.actions import Intent

GIVE_UP_AFTER = 12  # unusable answers in a row: better to stop than to run a town of fallbacks


@dataclass(order=True)
class _Waiting:
    due: int
    call: int
    resident: str = field(compare=False)
    purpose: str = field(compare=False)
    thought: Thought[None] = field(compare=False)
    reply: asyncio.Task[Answer[Any]] = field(compare=False)


class Scheduler:
    def __init__(
        self, gateway: Gateway, vectors: VectorCache, writer: RunWriter, seed: int, last_tick: int
    ) -> None:
        self._gateway = gateway
        self._vectors = vectors
        self._writer = writer
        self._seed = seed
        self._last_tick = last_tick
        self._closing = False
        self._waiting: list[_Waiting] = []
        self._unusable_in_a_row = 0
        self.asked = 0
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
                purposes.setdefault(waiting.resident, waiting.purpose)
        return purposes

    async def start(self, resident: str, thought: Thought[None], tick: int) -> None:
        await self._advance(resident, thought, tick, None)

    async def resume_due(self, tick: int) -> set[str]:
        """Resume the thoughts due by now, in the order they were asked. Returns whose they were."""
        resumed = set()
        while self._waiting and self._waiting[0].due <= tick:
            answer = await self._waiting[0].reply  # the only place where the town waits
            waiting = heapq.heappop(self._waiting)
            self._stop_on_rubbish(answer)
            await self._advance(waiting.resident, waiting.thought, tick, answer)
            resumed.add(waiting.resident)
        return resumed

    def stop_the_clock(self) -> None:
        """From now on, thoughts take no time."""
        self._closing = True

    async def cancel(self) -> None:
        for waiting in self._waiting:
            waiting.reply.cancel()
        await asyncio.gather(*(it.reply for it in self._waiting), return_exceptions=True)

    def _stop_on_rubbish(self, answer: Answer[Any]) -> None:
        self._unusable_in_a_row = self._unusable_in_a_row + 1 if answer.value is None else 0
        if self._unusable_in_a_row >= GIVE_UP_AFTER:
            raise ModelUnavailable(
                f"{self._gateway.model} gave {GIVE_UP_AFTER} unusable answers in a row. "
                "Try another model."
            )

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
            if isinstance(request, Compare):
                value = await self._vectors.similarities(request.query, request.texts)
            elif isinstance(request, WakeAt):
                self.alarms[resident] = request.tick
            elif request.resident == resident:  # a mind acts for no one else
                self.intents.append(request)

    def _submit(self, resident: str, thought: Thought[None], tick: int, ask: Ask[Any]) -> None:
        due = tick if self._closing else tick + max(1, ask.takes)
        if due > self._last_tick:
            thought.close()  # it would land after the end, so it is not worth paying for
            return
        self.asked += 1
        call = Call(
            id=self.asked, tick=tick, resident=resident, purpose=ask.purpose, scores=ask.scores
        )
        reply = asyncio.create_task(self._fetch(call, ask, due))
        heapq.heappush(self._waiting, _Waiting(due, call.id, resident, ask.purpose, thought, reply))

    async def _fetch(self, call: Call, ask: Ask[Any], due: int) -> Answer[Any]:
        attempts = []

        def save(number: int, attempt: Attempt) -> None:
            attempts.append(attempt)
            self._writer.save_attempt(call, number, attempt)

        seed = zlib.crc32(f"{self._seed} {call.resident} {call.tick} {call.purpose}".encode()) >> 2
        value = await self._gateway.ask(ask.question, seed=seed, due=due, on_attempt=save)
        return Answer(call.id, value, retried=len(attempts) > 1)
