"""Where a simulation's events go. Those of the recorded past are checked, and the rest are saved.

A thought under way cannot be stored, so a run is resumed by re-executing it from its recorded
replies. Verifying is the same, with nothing after it.
"""

import asyncio
from collections import defaultdict

from sim.errors import TownsfolkError
from sim.record.amendments import Restart
from sim.record.events import Entry, Event, Intervened
from sim.record.reader import RunReader
from sim.record.writer import RunWriter
from sim.world.actions import Intervention
from sim.world.state import WorldState


class Diverged(TownsfolkError):
    """Re-executing gave something other than the record."""

    def __init__(
        self, problem: str, recorded: Entry | None = None, redone: Entry | None = None
    ) -> None:
        super().__init__(problem)
        self.recorded, self.redone = recorded, redone


class EventLog:
    def __init__(
        self, run: RunReader, writer: RunWriter | None, restart: Restart | None, past_ends: int
    ) -> None:
        self.run = run
        self.writer = writer
        self.restart = restart  # where re-executing begins, if not at the start
        self.past_ends = past_ends  # the last tick to be checked
        self.caught_up = asyncio.Event()  # until it is set, nothing is asked or written
        self.last_id = run.last_event(restart.tick) if restart else 0
        self._entries: list[Entry] = []
        self._interventions: dict[int, list[Intervention]] = defaultdict(list)
        for entry in run.entries(Intervened, until=past_ends):
            assert isinstance(entry.event, Intervened)
            self._interventions[entry.tick].append(entry.event.intent)
        self._reach(restart.tick if restart else run.scenario.first_tick - 1)

    def interventions_at(self, tick: int) -> list[Intervention]:
        return self._interventions.pop(tick, [])

    def append(self, tick: int, event: Event) -> Entry:
        entry = Entry(self.last_id + 1, tick, event)
        if tick <= self.past_ends and (recorded := self.next_recorded()) != entry:
            raise Diverged(f"event {entry.id} is not as recorded", recorded, entry)
        self.last_id += 1
        self._entries.append(entry)
        return entry

    def end_tick(self, state: WorldState, snapshot: bool, finished: bool) -> list[Entry]:
        """The tick's events, once they are safe."""
        entries, self._entries = self._entries, []
        if state.tick > self.past_ends:
            assert self.writer
            self.writer.save_tick(entries, state, snapshot, finished)
            return entries
        recorded = self.next_recorded()
        if recorded and recorded.tick <= state.tick:
            raise Diverged(f"event {recorded.id} does not happen", recorded)
        if snapshot and self.run.snapshot(state.tick) not in (None, state):
            raise Diverged("the snapshot of the world is not what its events lead to")
        self._reach(state.tick)
        return entries

    def next_recorded(self) -> Entry | None:
        return next(self.run.entries_by_id([self.last_id + 1]), None)

    def _reach(self, tick: int) -> None:
        if tick == self.past_ends and self.writer:
            self.caught_up.set()
