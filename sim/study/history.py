"""A run as studies look across it. Each part is read when it is first needed, and then kept."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import TypeVar, cast, get_args

from sim.minds.roster import Roster
from sim.record import events, mind_events, playback
from sim.record.reader import RunReader
from sim.world.state import WorldState
from sim.world.town import place_name

E = TypeVar("E", bound=events.Event)


@dataclass
class Stay:
    """An unbroken time in one place."""

    place: str  # "" for the street
    start: int
    end: int  # the first tick that is not part of it
    asleep: bool = False


class History:
    def __init__(self, run: RunReader) -> None:
        self.scenario = run.scenario
        self.calendar = run.scenario.calendar
        self.town = run.town
        self.first_tick, self.last_tick = run.scenario.first_tick, run.last_tick
        self.last_event, self.minds = run.last_event(self.last_tick), run.minds
        # Extras can know and say nothing, so no study counts them.
        self.personas = {persona.name: persona for persona in run.scenario.thinkers}
        self._run = run
        self._by_type: dict[type, list[events.Entry]] = {}
        self._lives: dict[str, list[events.Entry]] = {}

    @cached_property
    def entries(self) -> dict[int, events.Entry]:
        return {entry.id: entry for entry in self._run.entries(until=self.last_tick)}

    def all(self, kind: type[E]) -> list[tuple[events.Entry, E]]:
        if kind not in self._by_type:
            wanted = cast(type[events.Event], kind)
            self._by_type[kind] = list(self._run.entries(wanted, until=self.last_tick))
        return [(it, it.event) for it in self._by_type[kind] if isinstance(it.event, kind)]

    def life(self, resident: str) -> list[events.Entry]:
        """A resident's own events, and the conversations that others began with them."""
        if resident not in self._lives:
            own = self._run.entries(resident=resident, until=self.last_tick)
            approached = (entry for entry, met in self.all(events.Met) if met.other == resident)
            self._lives[resident] = sorted((*own, *approached), key=lambda it: it.id)
        return self._lives[resident]

    def moment(self, tick: int) -> str:
        return self.calendar.moment(tick, self.first_tick, self.last_tick)

    def line_behind(self, memory: int) -> tuple[events.Entry, events.Spoke] | None:
        """The utterance that a memory of speech is a memory of."""
        entry = self.entries.get(memory)
        if (
            entry
            and isinstance(entry.event, mind_events.Remembered)
            and entry.event.kind == "speech"
        ):
            line = self.entries[entry.event.source.cites[0]]
            if isinstance(line.event, events.Spoke):
                return line, line.event
        return None

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.scenario.residents, self.town)

    @cached_property
    def stays(self) -> dict[str, list[Stay]]:
        """Where everyone was, by the world's own record."""
        stays: dict[str, list[Stay]] = defaultdict(list)
        state = WorldState(tick=self.first_tick - 1)
        changes = self._run.entries(*get_args(events.WorldEvent), until=self.last_tick)
        by_tick = {tick: list(group) for tick, group in groupby(changes, lambda it: it.tick)}
        for tick in range(self.first_tick, self.last_tick + 1):
            stirred = {body.name for body in state.advance()}
            for entry in by_tick.get(tick, ()):
                playback.apply(state, entry)
                stirred.add(getattr(entry.event, "resident", None) or "")
            for name in stirred - {""}:
                body, own = state.bodies.get(name), stays[name]
                now = body and (place_name(self.town.address_at(body.tile)), body.is_sleeping)
                going_on = bool(own) and own[-1].end > tick
                if going_on and now == (own[-1].place, own[-1].asleep):
                    continue
                if going_on:
                    own[-1].end = tick
                if now:
                    own.append(Stay(now[0], tick, self.last_tick + 1, now[1]))
        return stays
