"""Who heard a fact, heard it denied and believes it, from the judge's verdicts and the record."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, Literal

from sim.record import events, mind_events
from sim.record.mind_events import BELIEVED, Believed
from sim.record.notes import Drift, Tracing
from sim.study.history import History
from sim.world.town import place_name

How = Literal[
    "given",
    "witnessed",
    "inferred",
    "told",
    "overheard",
    "visitor",
    "unsourced",
    "scripted",
    "broadcast",
    "announced",
]
HOW_IN_WORDS = {
    "given": "was given it",
    "witnessed": "saw it",
    "inferred": "inferred it",
    "told": "was told by {}",
    "overheard": "overheard {}",
    "visitor": "brought it, as a visitor",
    "unsourced": "said it with no source",
    "scripted": "was scripted to say it",
    "broadcast": "broadcast it",
    "announced": "heard it announced",
}
FIRST_MINDS_TO_BELIEVE = 3
SIDES = ("tells", "denies")


@dataclass
class Learning:
    """The first that one person heard of it or, among `retold`, a line that was news to no one."""

    person: str
    how: How
    event: int  # the line that was said, or else the memory
    tick: int
    place: str
    words: str
    teller: str | None = None
    drift: Drift | None = None
    passed_to: list["Learning"] = field(default_factory=list)
    retold: list["Learning"] = field(default_factory=list)


@dataclass
class _Conviction:
    """How firmly one resident holds each thing that says the fact, and each that denies it."""

    says: dict[int, float] = field(default_factory=dict)
    denies: dict[int, float] = field(default_factory=dict)

    @property
    def stands(self) -> bool:
        """A view that takes a rumour for granted can outlive the rumour, so the firmer counts."""
        return max(self.says.values(), default=0) >= max([BELIEVED, *self.denies.values()])


class Spread:
    def __init__(self, history: History, tracing: Tracing) -> None:
        self._history, self._tracing = history, tracing
        self.unjudged = tracing.unjudged
        self.gist = "" if tracing.gist == tracing.fact else tracing.gist
        self.learnings: dict[str, Learning] = {}  # in the order they heard
        self.denials: dict[str, Learning] = {}  # the first that each heard, or knew of
        self.knows_since: dict[str, int] = {}  # residents who have a source for it
        self.memories: set[int] = set()  # all that hold it
        self.converts: list[tuple[int, str, bool]] = []  # when each began or ceased to believe it
        self._lines = {entry.id: (entry, it) for entry, it in history.all(events.Spoke)}
        self._convictions: dict[str, _Conviction] = defaultdict(_Conviction)  # by resident
        kinds = (events.Spoke, mind_events.Remembered, Believed, mind_events.Appointment)
        for entry in sorted((it for kind in kinds for it, _ in history.all(kind)), key=_id):
            self._take_in(entry)

    @property
    def roots(self) -> list[Learning]:
        return [it for it in self.learnings.values() if it.teller is None]

    @property
    def believers(self) -> list[str] | None:
        """At the end. None if the minds of this run kept no beliefs."""
        history = self._history
        if history.minds < FIRST_MINDS_TO_BELIEVE or not history.scenario.mind.beliefs:
            return None
        return [name for name, it in self._convictions.items() if it.stands]

    def known_by(self, tick: int) -> list[str]:
        return [name for name, since in self.knows_since.items() if since <= tick]

    def as_tree(self, learning: Learning) -> dict[str, Any]:
        drift, believers = learning.drift, self.believers
        return {
            "person": learning.person,
            "how": learning.how,
            "teller": learning.teller,
            "time": self._history.calendar.stamp(learning.tick),
            "place": learning.place or ("the street" if learning.event in self._lines else None),
            "event": learning.event,
            "words": learning.words,
            "drift": drift and _drift_figures(drift),
            "heard_denial": learning.person in self.denials,
            "believes": None if believers is None else learning.person in believers,
            "retold": [self.as_tree(again) for again in learning.retold],
            "passed_to": [self.as_tree(child) for child in learning.passed_to],
        }

    def _take_in(self, entry: events.Entry) -> None:
        stances = self._tracing.stances
        match event := entry.event:
            case events.Spoke() if stances.get(entry.id) == "tells":
                how: How = "unsourced" if event.resident in self._history.personas else "visitor"
                how = "scripted" if event.scripted else how
                self.learnings.setdefault(event.resident, _of_line(entry, event, how))
            case mind_events.Remembered(kind="speech", source=mind_events.Source(cites=(line,))):
                if line in self._lines:
                    self._on_hearing(entry, event, *self._lines[line])
            case mind_events.Remembered(kind="plan" | "belief"):
                if self.memories.intersection(event.source.cites[:1]):
                    self.memories.add(entry.id)
            case mind_events.Remembered():
                self._on_memory(entry, event)
            case Believed() if stances.get(belief := event.belief or entry.id) in SIDES:
                self._hold(entry.tick, event.resident, belief, event.degree, stances[belief])
            case mind_events.Appointment():  # a gathering in one's diary is believed in
                was_held = self._convictions[event.resident].says.get(event.replaces or 0)
                if was_held or self.memories.intersection(event.read_from):
                    self._hold(entry.tick, event.resident, entry.id, 0 if event.called_off else 1)
                    self._hold(entry.tick, event.resident, event.replaces or 0, 0)

    def _on_hearing(
        self,
        entry: events.Entry,
        memory: mind_events.Remembered,
        said: events.Entry,
        line: events.Spoke,
    ) -> None:
        stance, name = self._tracing.stances.get(said.id), memory.resident
        if stance == "tells":
            self.memories.add(entry.id)
        if memory.source.how != "told" or stance not in SIDES:
            return
        learning = _of_line(said, line, "told" if name in line.audience else "overheard")
        learning.person, learning.teller = name, line.resident
        if stance == "denies":
            self.denials.setdefault(name, learning)
            return
        teller, learning.drift = self.learnings[line.resident], self._tracing.drifts.get(said.id)
        if self._began_with(teller.person) != name:  # an echo is no source
            self.knows_since.setdefault(name, entry.tick)
        if self.learnings.setdefault(name, learning) is learning:
            teller.passed_to.append(learning)
            teller.retold = [it for it in teller.retold if it.event != said.id]
        elif learning.how == "told" and all(it.event != said.id for it in teller.passed_to):
            teller.retold.append(learning)

    def _on_memory(self, entry: events.Entry, memory: mind_events.Remembered) -> None:
        stance, name = self._tracing.stances.get(entry.id), memory.resident
        words, place = self._tracing.excerpts.get(entry.id, memory.text), place_name(memory.address)
        learning = Learning(name, memory.source.how, entry.id, entry.tick, place, words)
        if memory.source.how == "told" and memory.read:
            sent = (memory.source.cites[0], entry.tick, place, memory.words)
            learning = Learning(name, "told", *sent, teller=memory.read.title)
            if stance == "tells":
                source = Learning(memory.read.title, "broadcast", *sent)
                self.learnings.setdefault(source.person, source)
        elif memory.source.how == "told":
            learning.how = "announced"
        if stance == "denies":
            self.denials.setdefault(name, learning)
        elif stance == "tells":
            self.memories.add(entry.id)
            is_first = self.learnings.setdefault(name, learning) is learning
            if is_first and learning.teller:
                self.learnings[learning.teller].passed_to.append(learning)
            if is_first or memory.source.how != "inferred":
                self.knows_since.setdefault(name, entry.tick)
            if memory.kind == "identity":  # who one is needs no weighing
                self._hold(entry.tick, name, entry.id, 1)

    def _hold(self, tick: int, name: str, item: int, degree: float, stance: str = "tells") -> None:
        conviction = self._convictions[name]
        believed = conviction.stands
        (conviction.says if stance == "tells" else conviction.denies)[item] = degree
        if believed != conviction.stands:
            self.converts.append((tick, name, not believed))

    def _began_with(self, person: str) -> str:
        teller = self.learnings[person].teller
        return self._began_with(teller) if teller else person


def spread_figures(history: History, spread: Spread) -> dict[str, Any]:
    """What `trace` and the report share. Keys may be added, but never changed or removed."""
    stamp, knowing = history.calendar.stamp, spread.known_by(history.last_tick)

    def curve(changes: list[tuple[int, str, bool]]) -> list[dict[str, Any]]:
        points, count = [], 0
        for tick, name, is_gain in changes:
            count += 1 if is_gain else -1
            points.append({"time": stamp(tick), "resident": name, "knowing": count})
        return points

    return {
        "unjudged": spread.unjudged,
        "know_at_end": knowing,
        "heard_denial": list(spread.denials),
        "believe_at_end": spread.believers,
        "curve": curve([(spread.knows_since[it], it, True) for it in knowing]),
        "denial_curve": curve([(it.tick, it.person, True) for it in spread.denials.values()]),
        "belief_curve": None if spread.believers is None else curve(spread.converts),
        "spread": [spread.as_tree(root) for root in spread.roots],
        "denials": [spread.as_tree(it) for it in spread.denials.values()],
    }


def _of_line(entry: events.Entry, line: events.Spoke, how: How) -> Learning:
    return Learning(line.resident, how, entry.id, entry.tick, place_name(line.address), line.text)


def _drift_figures(drift: Drift) -> dict[str, Any]:
    was, became = drift.was, drift.became
    return {
        "kept": drift.kept,
        "has_changed": drift.has_changed,
        "changed": [[was, became]] if was and became else [],
        "lost": [was] if was and not became else [],
        "added": [became] if became and not was else [],
        "summary": str(drift),
    }


def _id(entry: events.Entry) -> int:
    return entry.id
