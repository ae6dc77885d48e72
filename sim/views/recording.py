"""A run file as the viewer needs it: the world at one tick, and what is worth seeing when."""

import gc
from bisect import bisect_left, bisect_right, insort
from dataclasses import dataclass

from sim.minds.core.state import MindState
from sim.minds.roster import Roster
from sim.record import events
from sim.record.events import STIRRINGS, Entry
from sim.record.meetings import Voted
from sim.record.mind_events import (
    Appointment,
    Believed,
    Called,
    Decided,
    FellBack,
    Mastered,
    Noted,
    Observed,
    Planned,
    Rated,
    Refined,
    Related,
    Remembered,
    Secrecy,
    Summarised,
    Wanted,
)
from sim.record.reader import RunReader
from sim.study.transcript import Line, Narrator
from sim.views.seeking import seek

LINE_LASTS = 3  # ticks; twice as long while it awaits a reply
LARGEST_CAST = 30
NEWS = (
    *(events.Appeared, events.Departed, events.TurnedAway),
    *(Appointment, Decided, FellBack, Mastered, Believed, Related),
)
INSPECTED = (
    *(Remembered, Rated, Summarised, Planned, Refined),
    *(Appointment, Decided, events.Spoke, events.SetOut),
    *(events.GoalSet, events.GoalEnded, Called, Observed, Noted),
    *(Mastered, events.Posted, Secrecy, Believed, Related, Wanted, Voted),
)


@dataclass(frozen=True)
class FeedItem:
    entry: Entry
    line: Line


@dataclass
class ResidentRecord:
    """One resident's events, and their mind after the first `lived` of them."""

    name: str
    entries: list[Entry]
    read_until: int
    mind: MindState
    lived: int = 0


class Recording:
    def __init__(self, run: RunReader, until: int | None = None) -> None:
        self.run = run
        self.scenario = run.scenario
        self.town = run.town
        self.extras = run.scenario.extras
        extras_last = sorted(run.scenario.residents, key=lambda it: it.name in self.extras)
        self.personas = {persona.name: persona for persona in extras_last}
        thinkers = [persona.name for persona in run.scenario.thinkers]
        self.cast = thinkers if len(thinkers) <= LARGEST_CAST else []  # few enough to point out
        self.first_tick = run.scenario.first_tick
        self.last_tick = self.first_tick - 1
        self.feed: list[FeedItem] = []
        self.conversations: list[Entry] = []
        self.state = run.state_at(self.first_tick)
        self._narrator = Narrator(run.scenario.calendar, self.extras)
        self.findings = {  # by event: the claims in it that the audit doubts
            said.source: doubted
            for said in run.verdicts()
            if said.said_in != "interview" and (doubted := [it for it in said.claims if it.finding])
        }
        self._stirrings: list[int] = []
        self._lives: dict[str, ResidentRecord] = {}
        self._roster = Roster(run.scenario.residents, run.town)
        self.read_on(run.last_tick if until is None else until)
        _spare_the_collector()

    def read_on(self, until: int) -> None:
        """Take in the ticks that have been written since."""
        if until <= self.last_tick:
            return
        for entry in self.run.entries(*STIRRINGS, *NEWS, since=self.last_tick + 1, until=until):
            if isinstance(entry.event, STIRRINGS):
                self._stirrings.append(entry.tick)
            if isinstance(entry.event, events.Met):
                self.conversations.append(entry)
            line = self._narrator.narrate(entry)
            if line and (line.tone != "doing" or self._bars_a_visitor(entry)):
                self.feed.append(FeedItem(entry, line))
        if self.findings:
            self._add_doubted_reflections(until)
        self.last_tick = until

    def _add_doubted_reflections(self, until: int) -> None:
        for entry in self.run.entries_by_id(self.findings):
            is_new = isinstance(entry.event, Remembered) and self.last_tick < entry.tick <= until
            if is_new and (line := self._narrator.narrate(entry)):
                insort(self.feed, FeedItem(entry, line), key=lambda item: item.entry.id)

    def seek(self, tick: int) -> None:
        if tick != self.state.tick:
            self.state = seek(self.run, self.state, tick)

    def told_by(self, tick: int) -> int:
        """How many items of the feed have happened by a tick."""
        return bisect_right(self.feed, tick, key=lambda item: item.entry.tick)

    def speech(self) -> list[Entry]:
        """What is being said now: the latest line of each conversation, and any inner voice."""
        now = self.state.tick
        latest: dict[int | str, Entry] = {}
        for item in self.feed[self.told_by(now - 2 * LINE_LASTS) : self.told_by(now)]:
            event, fresh = item.entry.event, now - item.entry.tick < LINE_LASTS
            if isinstance(event, events.Spoke):
                if fresh or event.conversation in self.state.conversations:
                    latest[event.conversation] = item.entry
            elif isinstance(event, events.Whispered) and fresh:
                latest[event.resident] = item.entry
        return list(latest.values())

    def quiet_until(self) -> int | None:
        """If no one is walking or talking, the tick of the next thing to happen."""
        now = self.state.tick
        if self.state.conversations or any(body.path for body in self.state.bodies.values()):
            return None
        coming = bisect_left(self._stirrings, now - LINE_LASTS + 1)
        if coming == len(self._stirrings):
            return self.scenario.last_tick
        return self._stirrings[coming] if self._stirrings[coming] > now else None

    def life(self, name: str) -> ResidentRecord:
        """A resident as of the tick on screen."""
        now, life = self.state.tick, self._lives.get(name)
        if life is None:
            life = self._lives[name] = ResidentRecord(
                name, [], -1, MindState(self.town, self.personas[name])
            )
        if life.read_until < now:
            since, life.read_until = life.read_until + 1, self.last_tick
            life.entries += self.run.entries(
                *INSPECTED, resident=name, since=since, until=self.last_tick
            )
            if not since:
                _spare_the_collector()
        lived = bisect_right(life.entries, now, key=lambda entry: entry.tick)
        if lived < life.lived:
            life.mind, life.lived = MindState(self.town, self.personas[name]), 0
        for entry in life.entries[life.lived : lived]:
            life.mind.apply(entry)
        life.lived = lived
        return life

    def explains(self, entry: Entry) -> str | None:
        """The resident whose Why has it. A visitor's line and an inner voice were typed."""
        name = getattr(entry.event, "resident", None)
        is_typed = isinstance(entry.event, events.Whispered | events.Unheard)
        return name if name in self.personas and not is_typed else None

    def time_of(self, tick: int) -> str:
        return self.scenario.calendar.moment(tick, self.first_tick, self.last_tick)

    def short_name(self, name: str) -> str:
        return self._roster.called(name) if name in self.personas else name

    def _bars_a_visitor(self, entry: Entry) -> bool:
        event = entry.event
        return isinstance(event, events.TurnedAway) and event.resident not in self.personas


def _spare_the_collector() -> None:
    """What was just read is kept for good, and searching it for cycles would stall a frame."""
    gc.freeze()
