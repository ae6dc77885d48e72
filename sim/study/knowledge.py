"""All that a resident could have known at a moment: their memories, doings, plans and town."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from sim.memory.stream import Memory
from sim.minds.core.state import MindState
from sim.record import events
from sim.record.events import MemoryKind, Source
from sim.record.notes import Evidence
from sim.study.details import Detail, Reading, during
from sim.study.history import History
from sim.study.wording import stems, unaddressed
from sim.text import in_third_person, split_sentences
from sim.world.clock import DAY, HOUR, midnight, spoken_time
from sim.world.perception import Said
from sim.world.town import place_name, whereabouts

SIGHTING_LASTS = HOUR
Form = Literal["", "sighting", "doing", "meeting", "plan to come", "past plan"]


@dataclass(frozen=True)
class Known:
    memory: Memory  # for what is not in the stream, one made from the event, with the event's id
    statement: str  # in the third person, and without "said to me"
    reading: Reading  # with the people and the time that the memory implies
    form: Form = ""

    @property
    def teller(self) -> str | None:
        return self.memory.people[0] if self.memory.source.how == "told" else None

    @property
    def is_routine(self) -> bool:
        """Someone's doings or plans, which hold for a while and rule nothing else out."""
        return bool(self.form)

    @property
    def subject(self) -> str | None:
        people = self.reading.labels("person")
        return next(iter(people[self.form == "sighting" :]), None)

    @property
    def evidence(self) -> Evidence:
        memory = self.memory
        return Evidence(id=memory.id, tick=memory.created, text=memory.text, source=memory.source)

    @property
    def own_words(self) -> bool:
        return self.memory.kind == "speech" and not self.teller


class Knowledge:
    def __init__(self, history: History, resident: str) -> None:
        self._history = history
        self._name = resident
        self._persona = history.personas[resident]
        self._read = lru_cache(maxsize=None)(history.name_index.read)

    def at(self, tick: int, before: int | None = None) -> list[Known]:
        """As of the end of a tick or, within it, just before an event."""
        mind, doings = MindState(self._history.town, self._persona), []
        planned: dict[events.Block, events.Entry] = {}
        day_plans = set()  # their memories; they come a block at a time instead
        for entry in self._history.life(self._name):
            if entry.tick > tick or (before and entry.id >= before):
                break
            if isinstance(
                entry.event, events.Arrived | events.Met | events.Joined | events.ObjectChanged
            ):
                doings.append(entry)
            elif isinstance(entry.event, events.Planned):
                planned |= dict.fromkeys(entry.event.blocks, entry)
                day_plans |= {entry.id + 1} if entry.event.reason in ("day", "replan") else set()
            mind.apply(entry)
        memories = (it for it in mind.memories if not (it.kind == "plan" and it.id in day_plans))
        known = [it for memory in memories for it in self._remembered(memory, mind)]
        known += self._doings(doings, {it.memory.source.cites for it in known}, tick)
        return known + list(self._plans(mind, planned, tick))

    def heard(self, text: str, speaker: str, tick: int) -> Known:
        """Something that an interviewer said, which is in no stream."""
        said = Said(speaker=speaker, listener=self._name, words=text, conversation=0)
        told, source = said.as_remembered_by(self._name), Source(how="told")
        memory = Memory(0, "speech", told, source, said.members, "", tick, tick, said=said)
        return self._known(memory, in_third_person(text, speaker, self._name))

    def _remembered(self, memory: Memory, mind: MindState) -> Iterator[Known]:
        if memory.kind == "identity":
            yield from self._givens(memory, mind)
        elif memory.kind == "speech":
            yield from self._speech(memory)
        elif memory.kind == "observation":
            lasting = during(memory.created, memory.created + SIGHTING_LASTS)
            known = self._known(memory, "", lasting, self._history.name_index.day(memory.created))
            form: Form = "doing" if self._name in memory.people else "sighting"
            yield replace(known, form=form) if memory.people else known
        else:
            yield self._known(memory)

    def _speech(self, memory: Memory) -> Iterator[Known]:
        speaker, listener = memory.people

        def informs(sentence: str) -> bool:
            """A question may be an invitation, or news."""
            named = {it.kind for it in self._read(sentence, memory.created).details}
            asking = sentence.endswith("?") and not re.search(r"\byou (hear|know)", sentence)
            return bool(stems(sentence) and not asking) or bool(named & {"time", "place"})

        sentences = (unaddressed(it, listener) for it in split_sentences(memory.words))
        if said := " ".join(filter(informs, sentences)):
            statement = in_third_person(said, speaker, listener)
            if speaker == self._name:
                statement = f"{speaker} told {listener}: {statement}"
            yield self._known(memory, statement, Detail("person", speaker))

    def _givens(self, identity: Memory, mind: MindState) -> Iterator[Known]:
        """Who one is, a sentence at a time, and the places that one knows."""
        persona = self._persona
        texts = [f"I live at {place_name(persona.home)}."]
        texts += [f"I am {persona.age} years old."] if persona.age is not None else []
        texts += [f"I am {persona.traits}."] if persona.traits else []
        texts += split_sentences(persona.about) + split_sentences(persona.instructions)
        for text in texts:
            memory = _like_a_memory(
                identity.id, identity.created, "identity", text, identity.source
            )
            personal = re.search(rf"\b(I|My|my|{re.escape(self._name.split()[0])})\b", text)
            yield self._known(memory, "" if personal else f"{self._name}: {text}")
        for place in mind.atlas.destinations():
            kinds = dict.fromkeys(thing.kind for thing in mind.atlas.things_at(place.name))
            texts = [f"{place.name} has: {', '.join(kinds)}."] if kinds else []
            if hours := place.hours:
                opens, closes = spoken_time(hours.opens), spoken_time(hours.closes)
                texts.append(f"{place.name} opens at {opens} and closes at {closes}.")
            for text in texts:
                given = identity.source
                yield self._known(
                    _like_a_memory(identity.id, identity.created, "background", text, given)
                )

    def _doings(
        self, entries: list[events.Entry], remembered: set[tuple[int, ...]], now: int
    ) -> Iterator[Known]:
        """The stream keeps only changes of place, but a resident knows all that they did."""
        arrivals = [it.tick for it in entries if isinstance(it.event, events.Arrived)]
        ends = dict(zip(arrivals, [*arrivals[1:], now], strict=False))
        for entry in entries:
            end = entry.tick
            form: Form = "meeting"
            match event := entry.event:
                case events.Met():
                    other = event.other if event.resident == self._name else event.resident
                    text = f"I met and talked with {other} {whereabouts(event.address)}."
                case events.Joined():
                    met = self._history.entries[event.conversation].event
                    assert isinstance(met, events.Met)
                    both = f"{met.resident} and {met.other}"
                    text = f"I met and talked with {both} {whereabouts(met.address)}."
                case events.Arrived() if (entry.id,) not in remembered:
                    text = f"I was {event.activity} {self._where(event.target)}."
                    end, form = ends[entry.tick], "doing"
                case events.ObjectChanged(by_use=False) if event.state != "idle":
                    thing = self._history.town.things[event.object].kind
                    text = f"I dealt with the {thing} {whereabouts(event.object)}: {event.state}."
                    form = ""
                case _:
                    continue
            source = Source(how="witnessed", cites=(entry.id,))
            memory = _like_a_memory(entry.id, entry.tick, "observation", text, source)
            day = self._history.name_index.day(entry.tick)
            yield replace(self._known(memory, "", during(entry.tick, end), day), form=form)

    def _plans(
        self, mind: MindState, planned: dict[events.Block, events.Entry], now: int
    ) -> Iterator[Known]:
        for block in mind.agenda.blocks:
            if block.end <= midnight(now) or block.kind == "appointment":  # those are in the stream
                continue
            entry = next(  # the block may be what is left of a longer one
                it
                for whole, it in reversed(planned.items())
                if whole.start <= block.start < whole.end and whole.activity == block.activity
            )
            assert isinstance(entry.event, events.Planned)
            when = self._history.calendar.when(max(block.start, midnight(now)), now)
            until = spoken_time(block.end % DAY)
            verb = "plan" if block.end > now else "planned"
            doing = f"{block.activity} {self._where(block.target)}"
            text = f"I {verb} to be {doing} {when}, until {until}."
            source = Source(how="inferred", cites=entry.event.grounds.memories)
            memory = _like_a_memory(entry.id, entry.tick, "plan", text, source)
            known = self._known(memory, "", during(block.start, block.end), said_at=now)
            yield replace(known, form="plan to come" if block.end > now else "past plan")

    def _where(self, address: str) -> str:
        home = self._history.town.place_of(self._persona.home)
        at_home = home.private and place_name(address) == home.name
        return "at home" if at_home else whereabouts(address)

    def _known(
        self, memory: Memory, statement: str = "", *implied: Detail, said_at: int | None = None
    ) -> Known:
        home = f"at home, {place_name(self._persona.home)}"
        statement = statement or in_third_person(memory.text.replace("at home", home), self._name)
        reading = self._read(statement, memory.created if said_at is None else said_at)
        return Known(memory, statement, reading.adding(*implied))


def _like_a_memory(event: int, tick: int, kind: MemoryKind, text: str, source: Source) -> Memory:
    return Memory(event, kind, text, source, people=(), address="", created=tick, accessed=tick)
