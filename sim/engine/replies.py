"""The answer to each call: from the record if it is there, so that nothing is paid for twice."""

import asyncio
import zlib
from collections.abc import Callable, Sequence
from typing import Any

from sim.engine.event_log import Diverged, EventLog
from sim.engine.health import EASY_QUESTION, LATEST, Health
from sim.errors import ServerFailing
from sim.minds.protocol import Answer
from sim.models.budget import Budget
from sim.models.connect import Models
from sim.models.embedders import VectorCache, Vectors
from sim.models.gateway import ATTEMPTS, Gateway, Question
from sim.models.shapes import Unusable
from sim.record.calls import Attempt, Call
from sim.record.mind_events import Computed


def model_meta(gateway: Gateway) -> dict[str, str]:
    return {"model": gateway.model, "served": "embedded" if gateway.embedded else "server"}


class Replies:
    def __init__(
        self, event_log: EventLog, models: Models | None, budget: Budget, until: int
    ) -> None:
        """With no models, there is only the record. Nothing is asked that lands after `until`."""
        self._event_log = event_log
        self._run = run = event_log.run
        self._models = models
        self._budget = budget
        self._until = until
        self._last_recorded = run.last_call()
        self._health: dict[str, Health] = {}  # by model
        self._last_error = ""
        self._unusable: set[int] = set()  # calls whose last reply was rubbish, and are not yet due
        self._model_noted = False
        self.answered = 0  # by a model, and not from the record
        self.name = run.meta("embedder")
        on_new = event_log.writer.save_vectors if event_log.writer else None
        self.vectors = VectorCache(self, run.vectors(), on_new)

    async def embed(self, texts: Sequence[str]) -> Vectors:
        if not (self._models and self._event_log.caught_up.is_set()):
            raise Diverged(f'the run has no vector for "{texts[0][:80]}"')
        return await self._models.embedder.embed(texts)

    async def fetch(self, call: Call, question: Question[Any], due: int) -> Answer[Any]:
        attempts = self._recorded(call, question)
        answer = _settled(call, question, attempts)
        if answer is None and due <= self._event_log.past_ends:
            raise Diverged(f"the run has no usable reply to {call.resident}'s '{call.purpose}'")
        if answer and answer.value is None and due > self._event_log.past_ends:
            self._note_sense(call, question, attempts)
        return answer or await self._ask(call, question, due, attempts)

    def computed(self, resident: str, tick: int, function: Callable[[], str]) -> tuple[int, str]:
        """The id of its event, and the result."""
        if tick > self._event_log.past_ends:
            result = function()
        elif (entry := self._event_log.next_recorded()) and isinstance(entry.event, Computed):
            result = entry.event.result
        else:
            raise Diverged(f"the run has no result for {resident}'s tool or code", entry)
        return self._event_log.append(tick, Computed(resident=resident, result=result)).id, result

    async def allow_fallback(self, call: Call) -> None:
        """Raises if the model has stopped making sense."""
        if call.id not in self._unusable:
            return
        writer = self._event_log.writer
        assert self._models and writer
        gateway = self._models.gateway_for(call.purpose)
        check = Call(id=call.id, tick=call.tick, resident=call.resident, purpose="check")

        def save(attempt: Attempt) -> None:
            writer.save_attempt(check, attempt.model_copy(update={"set_aside": True}))

        async def answers_easily() -> bool:
            asking = gateway.ask(EASY_QUESTION, seed=call.id, on_attempt=save, budget=self._budget)
            return await asking is not None

        if failure := await self._health_of(gateway).failure(call.purpose, answers_easily):
            because = f" (the last: {self._last_error})" if self._last_error else ""
            raise ServerFailing(
                f"{gateway.model} gave no usable reply to {failure}{because}. "
                "Check it with 'townsfolk doctor', or go on with another --model."
            )
        self._unusable.remove(call.id)

    def forget_the_outage(self) -> None:
        """The bad replies that the town has not yet used are to be asked again on resuming."""
        assert self._event_log.writer
        self._event_log.writer.set_aside(self._unusable)

    def _recorded(self, call: Call, question: Question[Any]) -> list[Attempt]:
        recorded = self._in_the_file(call)
        if recorded is None or recorded != call.model_copy(update={"scores": recorded.scores}):
            return []
        attempts = self._run.attempts(call.id)
        # A prompt of the past may have been reworded since. One from a tick that was never saved
        # may follow from something that will not happen again, such as a whisper.
        in_the_past = call.tick <= self._event_log.past_ends
        return attempts if in_the_past or attempts[0].messages == question.messages else []

    def _in_the_file(self, call: Call) -> Call | None:
        """Whichever has its number."""
        return self._run.call(call.id) if call.id <= self._last_recorded else None

    async def _ask(
        self, call: Call, question: Question[Any], due: int, recorded: list[Attempt]
    ) -> Answer[Any]:
        await self._event_log.caught_up.wait()
        if due > self._until:
            await asyncio.Future()  # for as long as the run goes on
        writer = self._event_log.writer
        assert self._models and writer
        gateway = self._models.gateway_for(call.purpose)
        health = self._health_of(gateway)
        counted = [it for it in recorded if it.error]
        if len(counted) != len(recorded) or (not recorded and self._in_the_file(call)):
            writer.set_aside([call.id])
            counted = []

        def save(attempt: Attempt) -> None:
            writer.save_attempt(call, attempt)
            self._last_error = attempt.error or self._last_error
            if not attempt.set_aside:
                counted.append(attempt)
                self._note_sense(call, question, counted)
            if not (attempt.error or self._model_noted) and call.purpose not in routes:
                writer.set_meta(model_meta(gateway))
                self._model_noted = True

        routes = self._models.routes
        key = f"{self._run.scenario.seed} {call.resident} {call.tick} {call.purpose}"
        with health.asking(call.purpose) as note:
            value = await gateway.ask(
                question,
                seed=zlib.crc32(key.encode()) >> 2,
                due=due,
                on_attempt=save,
                failed=tuple(counted),
                budget=self._budget,
            )
            note(call.id not in self._unusable)
        self.answered += 1
        return Answer(call.id, value, retried=len(counted) > 1)

    def _note_sense(self, call: Call, question: Question[Any], attempts: list[Attempt]) -> None:
        if question.is_understood_in(attempts[-1]):
            self._unusable.discard(call.id)
        else:
            self._unusable.add(call.id)

    def _health_of(self, gateway: Gateway) -> Health:
        if gateway.model not in self._health:
            self._health[gateway.model] = Health(self._run.latest_outcomes(gateway.model, LATEST))
        return self._health[gateway.model]


def _settled(call: Call, question: Question[Any], attempts: list[Attempt]) -> Answer[Any] | None:
    """The answer that recorded attempts amount to, unless there is more to ask."""
    if attempts and attempts[-1].error is None:
        try:
            value = question.read(attempts[-1].reply, attempts[-1].likely)
            return Answer(call.id, value, retried=len(attempts) > 1)
        except Unusable:
            return None
    return Answer(call.id, None, retried=True) if len(attempts) >= ATTEMPTS else None
