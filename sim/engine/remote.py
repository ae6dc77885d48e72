"""Steer a run from another thread: let it advance, intervene, and see what it waits for."""

import asyncio
from collections import deque

from sim.engine.simulation import Simulation
from sim.record.events import STIRRINGS, Entry
from sim.world.actions import Intervention, Rule

POLL_SECONDS = 0.01


class Remote:
    """The town runs only as far as it is allowed, so that an intervention lands when it is made."""

    def __init__(self) -> None:
        self.tick: int | None = None  # the last one completed
        self._simulation: Simulation | None = None
        self._allowed = 0
        self._skipping_from: int | None = None
        self._last_stirring = -1
        self.request: tuple[str, str] | None = None  # a resident, and the call that awaits a ruling
        self._rulings: deque[Rule] = deque()

    def allow(self, tick: int, skipping_from: int | None = None) -> None:
        """While skipping, it also stops at anything that happens from that tick on."""
        self._allowed, self._skipping_from = tick, skipping_from

    def submit(self, intent: Intervention) -> None:
        """It is applied on the next tick, which runs even if the town is held."""
        assert self._simulation, "the run has not begun"
        self._simulation.interventions.submitted.append(intent)

    def rule(self, approved: bool, feedback: str = "") -> None:
        if request := self.request:
            self.request = None
            self._rulings.append(Rule(resident=request[0], approved=approved, feedback=feedback))

    async def put_to_user(self, resident: str, call: str) -> Rule:
        self.request = (resident, call)
        while not self._rulings:
            await asyncio.sleep(POLL_SECONDS)
        return self._rulings.popleft()

    def take_refusal(self) -> str | None:
        refusals = self._simulation.interventions.refusals if self._simulation else None
        return refusals.popleft() if refusals else None

    def pending(self) -> list[Intervention]:
        return self._simulation.interventions.pending() if self._simulation else []

    def thinking(self) -> dict[str, str]:
        return self._simulation.scheduler.thinking() if self._simulation else {}

    async def between_ticks(self, simulation: Simulation, entries: list[Entry], until: int) -> None:
        if self._simulation is None:
            simulation.interventions.refusals.clear()  # those of the re-executed past
            self._simulation = simulation
        self.tick = tick = simulation.state.tick
        if any(isinstance(entry.event, STIRRINGS) for entry in entries):
            self._last_stirring = tick
        while tick < until:
            skipping_from = self._skipping_from
            stirred = skipping_from is not None and self._last_stirring >= skipping_from
            if (tick < self._allowed and not stirred) or simulation.interventions.submitted:
                return
            await asyncio.sleep(POLL_SECONDS)
