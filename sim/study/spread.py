"""Who came to know of something, from whom, and in which words. No model is asked."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from sim.record import events
from sim.study.details import Reading
from sim.study.history import History
from sim.study.wording import (
    TAKING_PART,
    coverage,
    stem,
    telling_words,
    unaddressed,
)
from sim.text import in_third_person, split_sentences
from sim.world.town import place_name

How = Literal["given", "witnessed", "inferred", "told", "overheard", "visitor", "unsourced"]
HOW_IN_WORDS = {
    "given": "was given it",
    "witnessed": "saw it",
    "inferred": "inferred it",
    "told": "was told by {}",
    "overheard": "overheard {}",
    "visitor": "brought it, as a visitor",
    "unsourced": "said it with no source",
}

SAME_MATTER = 0.6  # the share of the words asked for that a text must have
MOST_ADDED = 6


@dataclass(frozen=True)
class Drift:
    """How a telling differs from the words in which the teller learned it."""

    kept: float  # the share of those words
    changed: tuple[tuple[str, str], ...]
    lost: tuple[str, ...]
    added: tuple[str, ...]

    def __str__(self) -> str:
        parts = [f"kept {self.kept:.0%} of the words"]
        parts += [f"{old} became {new}" for old, new in self.changed]
        parts += [f"lost {', '.join(self.lost)}"] if self.lost else []
        parts += [f"added {', '.join(self.added)}"] if self.added else []
        return "; ".join(parts)


@dataclass
class Learning:
    """The first that one person knew of it or, among `retold`, a line that was news to no one."""

    person: str
    how: How
    event: int  # the line that was said, or else the memory
    tick: int
    place: str
    words: str
    statement: str  # the same in the third person
    teller: str | None = None
    drift: Drift | None = None
    passed_to: list["Learning"] = field(default_factory=list)
    retold: list["Learning"] = field(default_factory=list)


@dataclass
class Spread:
    learnings: dict[str, Learning] = field(default_factory=dict)  # in the order they learned
    knows_since: dict[str, int] = field(default_factory=dict)  # residents who have a source for it
    memories: set[int] = field(default_factory=set)  # all that hold it
    lines: set[int] = field(default_factory=set)

    @property
    def roots(self) -> list[Learning]:
        return [it for it in self.learnings.values() if it.teller is None]

    def known_by(self, tick: int) -> list[str]:
        return [name for name, since in self.knows_since.items() if since <= tick]

    def began_with(self, person: str) -> str:
        teller = self.learnings[person].teller
        return self.began_with(teller) if teller else person


def trace(history: History, matter: str) -> Spread:
    return _Tracer(history, matter).spread


def as_tree(history: History, learning: Learning) -> dict[str, Any]:
    is_line = isinstance(history.entries[learning.event].event, events.Spoke)
    return {
        "person": learning.person,
        "how": learning.how,
        "teller": learning.teller,
        "time": history.calendar.stamp(learning.tick),
        "place": learning.place or ("the street" if is_line else None),
        "event": learning.event,
        "words": learning.words,
        "drift": learning.drift and asdict(learning.drift) | {"summary": str(learning.drift)},
        "retold": [as_tree(history, again) for again in learning.retold],
        "passed_to": [as_tree(history, child) for child in learning.passed_to],
    }


class _Tracer:
    def __init__(self, history: History, matter: str) -> None:
        self._history = history
        self._read = history.name_index.read
        wanted = self._read(matter, history.first_tick)
        self._wanted = Reading(wanted.details, wanted.stems - TAKING_PART)
        self._particulars = [it for it in self._wanted.details if not it.vague]
        self._words = set(telling_words(matter)) - TAKING_PART
        self.spread = Spread()
        for entry in history.entries.values():
            match event := entry.event:
                case events.Spoke():
                    self._on_line(entry, event)
                case events.Remembered(kind="speech"):
                    self._on_hearing(entry, event)
                case events.Remembered():
                    self._on_memory(entry, event)

    def _on_line(self, entry: events.Entry, line: events.Spoke) -> None:
        statement = _as_statement(line)
        reading = self._read(statement, entry.tick)
        # The record says what a speaker had in mind, which finds a telling in other words.
        in_mind = self.spread.memories.intersection(line.grounds.memories)
        shared = len(self._wanted.stems & reading.stems)
        fitting = sum(reading.has(it) for it in self._particulars if it.label != line.resident)
        # One stray word of the topic, or the place alone, tells the listener nothing.
        meant_to = line.topic in self.spread.memories and (
            shared or fitting + len(reading.stems & self._stems_of(line.topic)) > 1
        )
        if not (self._holds(reading) or meant_to or (in_mind and (shared or fitting > 1))):
            return
        if line.resident not in self.spread.learnings:
            stated = " ".join(it for it in split_sentences(statement) if not it.endswith("?"))
            if not self._holds(self._read(stated, entry.tick)):
                return  # they only asked
            how: How = "unsourced" if line.resident in self._history.personas else "visitor"
            self.spread.learnings[line.resident] = Learning(
                line.resident,
                how,
                entry.id,
                entry.tick,
                place_name(line.address),
                line.text,
                statement,
            )
        self.spread.lines.add(entry.id)

    def _on_hearing(self, entry: events.Entry, memory: events.Remembered) -> None:
        if memory.source.cites[0] not in self.spread.lines:
            return
        self.spread.memories.add(entry.id)
        said = self._history.line_behind(entry.id)
        if said is None or memory.source.how != "told":
            return
        (heard, line), teller = said, self.spread.learnings[said[1].resident]
        learning = Learning(
            person=memory.resident,
            how="told" if memory.resident in line.audience else "overheard",
            event=heard.id,
            tick=heard.tick,
            place=place_name(line.address),
            words=line.text,
            statement=_as_statement(line),
            teller=teller.person,
        )
        learning.drift = self._drift(teller, learning) if teller.event != heard.id else None
        if self.spread.began_with(teller.person) != memory.resident:  # an echo is no source
            self.spread.knows_since.setdefault(memory.resident, entry.tick)
        if self.spread.learnings.setdefault(memory.resident, learning) is learning:
            teller.passed_to.append(learning)
            teller.retold = [it for it in teller.retold if it.event != heard.id]
        elif learning.how == "told" and all(it.event != heard.id for it in teller.passed_to):
            teller.retold.append(learning)

    def _on_memory(self, entry: events.Entry, memory: events.Remembered) -> None:
        if memory.kind == "plan" and self.spread.memories.intersection(memory.source.cites):
            self.spread.memories.add(entry.id)
        for text in split_sentences(memory.text) if memory.kind == "identity" else [memory.text]:
            statement = in_third_person(text, memory.resident)
            # One who "hates parties" has not heard of "the party".
            loosely = len(self._words) == 1 and memory.source.how == "given"
            if loosely and self._words.isdisjoint(telling_words(text)):
                continue
            if self._holds(self._read(statement, entry.tick)):
                self.spread.memories.add(entry.id)
                place = place_name(memory.address)
                learning = Learning(
                    memory.resident, memory.source.how, entry.id, entry.tick, place, text, statement
                )
                first = self.spread.learnings.setdefault(memory.resident, learning) is learning
                if first or memory.source.how != "inferred":
                    self.spread.knows_since.setdefault(memory.resident, entry.tick)

    def _holds(self, reading: Reading) -> bool:
        wanted, particulars = self._wanted, self._particulars
        fitting = sum(map(reading.has, particulars))
        if not wanted.stems:
            return bool(particulars) and fitting == len(particulars)
        # Another party, at another place and hour, is not this one.
        named = [it for it in reading.details if not (it.vague or it.lasting or wanted.has(it))]
        rivalled = sum(
            not reading.has(it) and any(map(it.rivals, named))
            for it in particulars
            if it.kind != "person"
        )
        specific = fitting or not particulars or len(wanted.stems & reading.stems) > 1
        return (
            coverage(wanted.stems, reading.stems) >= SAME_MATTER
            and bool(specific)
            and rivalled <= fitting
        )

    def _stems_of(self, memory: int | None) -> frozenset[str]:
        entry = self._history.entries[memory or 0]
        assert isinstance(entry.event, events.Remembered)
        return self._read(entry.event.text, entry.tick).stems

    def _drift(self, source: Learning, telling: Learning) -> Drift:
        before, after = (self._read(it.statement, it.tick) for it in (source, telling))
        new = [it for it in after.details if not before.has(it) and it.kind != "person"]
        changed, lost = [], []
        for old in before.details:
            if not after.has(old) and old.label != source.person:
                if rival := next((it for it in new if it.kind == old.kind), None):
                    changed.append((old.label, rival.label))
                elif not old.vague:
                    lost.append(old.label)
        stated = (it for it in split_sentences(telling.words) if not it.endswith("?"))
        fresh = after.stems - before.stems - TAKING_PART
        added = [word for word in telling_words(" ".join(stated)) if stem(word) in fresh]
        return Drift(
            kept=round(coverage(before.stems, after.stems), 2),
            changed=tuple(changed),
            lost=tuple(lost),
            added=tuple(dict.fromkeys(added))[:MOST_ADDED],
        )


def _as_statement(line: events.Spoke) -> str:
    said = " ".join(unaddressed(it, line.listener) for it in split_sentences(line.text))
    return in_third_person(said, line.resident)
