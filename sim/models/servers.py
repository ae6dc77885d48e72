"""Several servers with the same models, used as one. A call goes to the least busy that works."""

import asyncio
import itertools
import logging
import time
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sim.errors import ModelUnavailable, ServerFailing
from sim.models.transport import UNKNOWN_MODEL, Post, RateLimited, Rejection, Transport
from sim.models.waits import pause_after

FIRST_REST, LONGEST_REST = 1, 60  # seconds for which a server that failed is left out
REST_FOR_A_SECOND_LOST = 10  # a server that hangs holds the town up each time it is tried

Failure = ModelUnavailable | Rejection

log = logging.getLogger("townsfolk")


@dataclass
class _Rest:
    until: float = 0
    seconds: float = 0


class Servers:
    def __init__(self, transports: Sequence[Transport], retry_for: float) -> None:
        self.address = ", ".join(it.address for it in transports)
        self._transports = transports
        self._retry_for = retry_for
        self._busy: Counter[Transport] = Counter()
        self._asked: Counter[Transport] = Counter()
        self._rests: dict[tuple[Transport, str], _Rest] = defaultdict(_Rest)  # by model
        self._answered_at = 0.0

    async def post(self, posted: Post, retry: bool = True) -> Any:
        """It fails only once every server has failed this request."""
        model, failing_since = posted.body["model"], 0.0
        failures: dict[Transport, Failure] = {}
        candidates = self._transports
        for tries in itertools.count(1):
            server = self._best(candidates, model)
            response = await self._try(server, posted)
            if not isinstance(response, Failure):
                return response
            failures[server], now = response, time.monotonic()
            failing_since = failing_since or now
            if not isinstance(response, Rejection):  # while others get through, it is bad luck
                failing_since = max(failing_since, self._answered_at)
            untried = [it for it in self._transports if it not in failures]
            hopeful = [it for it, failure in failures.items() if _may_pass(failure)]
            limits = (it.patience for it in failures.values() if isinstance(it, RateLimited))
            is_patient = now - failing_since < max([self._retry_for * retry, *limits])
            if not (candidates := untried + hopeful if is_patient else untried):
                break
            rest = self._ready_at(self._best(candidates, model), model) - now
            await asyncio.sleep(min(rest, pause_after(tries)) if is_patient else 0)
        raise _as_one(failures.values())

    async def no_such_model(self, model: str, said: str) -> ModelUnavailable:
        return await self._transports[0].no_such_model(model, said)

    def without_secrets(self, text: str) -> str:
        for transport in self._transports:
            text = transport.without_secrets(text)
        return text

    async def close(self) -> None:
        for transport in self._transports:
            await transport.close()

    def _ready_at(self, server: Transport, model: str) -> float:
        return max(self._rests[server, model].until, server.not_before)

    def _best(self, servers: Sequence[Transport], model: str) -> Transport:
        now = time.monotonic()
        return min(
            servers,
            key=lambda it: (max(now, self._ready_at(it, model)), self._busy[it], self._asked[it]),
        )

    async def _try(self, server: Transport, posted: Post) -> Any:
        """The response, or else a failure that another server might not have."""
        model, began = posted.body["model"], time.monotonic()
        self._busy[server] += 1
        self._asked[server] += 1
        try:
            response = await server.post_once(posted)
        except Rejection as rejection:
            if UNKNOWN_MODEL.search(str(rejection).lower()):
                unknown = await server.no_such_model(model, str(rejection))
                return self._leave_out(server, model, began, unknown)
            if rejection.status < 500:
                raise
            return self._leave_out(server, model, began, rejection)
        except ModelUnavailable as failure:
            return self._leave_out(server, model, began, failure)
        finally:
            self._busy[server] -= 1
        self._rests[server, model] = _Rest()
        self._answered_at = time.monotonic()
        return response

    def _leave_out(self, server: Transport, model: str, began: float, failure: Failure) -> Failure:
        rest, now = self._rests[server, model], time.monotonic()
        if not rest.seconds:
            said = f"{server.address} {failure}" if isinstance(failure, Rejection) else str(failure)
            log.warning("%s. It is left out for now.", said.rstrip("."))
        if now >= rest.until:  # calls that fail together count once
            rest.seconds = min(LONGEST_REST, 2 * rest.seconds or FIRST_REST)
        rest.until = now + max(rest.seconds, REST_FOR_A_SECOND_LOST * (now - began))
        return failure


def _may_pass(failure: Failure) -> bool:
    return isinstance(failure, ServerFailing | Rejection)


def _as_one(failures: Collection[Failure]) -> Failure:
    for failure in failures:
        if isinstance(failure, Rejection):  # the fault may be with this one prompt
            return failure
    kind = ServerFailing if any(map(_may_pass, failures)) else ModelUnavailable
    return kind("\n".join(["None of the servers works.", *map(str, failures)]))
