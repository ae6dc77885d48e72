"""All that a resident could have known at a moment: their memories, doings, plans and town."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from sim.memory.stream import Memory
from sim.minds.core.state import MindState
from sim.record import events
from sim.record.mind_events import MemoryKind, Planned, Source
from sim.record.notes import Evidence
from sim.study.history import History
from sim.text import is_a_question, split_sentences
from sim.world.clock import DAY, Calendar, spoken_time
from sim.world.perception import Said
from sim.world.town import place_name, whereabouts


@dataclass(frozen=True)
class Known:
    memory: Memory  # for what is not in the stream, one made from the event, with the event's id
    statement: str  # for the judge: it says whose "I" this is
    is_believed: bool = False  # and not merely heard
    is_secret: bool = False
    is_in_diary: bool = False
    is_the_question: bool = False  # a made-up answer has its words, and would pass for a repetition

    @property
    def teller(self) -> str | None:
        said = self.memory.said
        return said.speaker if said and self.memory.source.how == "told" else None

    def as_asked(self) -> Iterator["Known"]:
        """The line that is being answered, with what it asks apart from what it tells."""
        line = self.memory.words
        for asks, sentences in groupby(split_sentences(line), is_a_question):
            statement = self.statement.replace(line, " ".join(sentences))
            yield replace(self, statement=statement, is_the_question=asks)

    @property
    def evidence(self) -> Evidence:
        memory = self.memory
        return Evidence(id=memory.id, tick=memory.created, text=memory.text, source=memory.source)


def as_known(memory: Memory, resident: str, calendar: Calendar, now: int) -> Known:
    is_timed = memory.kind == "observation" or memory.created // DAY != now // DAY
    is_timed = is_timed and memory.kind not in ("identity", "reflection")
    when = f", {calendar.when(memory.created, now)}" if is_timed else ""
    who = f"{memory.said.speaker} to {memory.said.listener}" if memory.said else resident
    return Known(memory, f'{who}{when}: "{memory.words if memory.said else memory.text}"')


class Knowledge:
    def __init__(self, history: History, resident: str) -> None:
        self._history = history
        self._name = resident
        self._persona = history.personas[resident]

    def at(self, tick: int, before: int | None = None) -> list[Known]:
        """As of the end of a tick or, within it, just before an event.

        Not their own words, which are no ground for themselves, nor what they no longer believe.
        """
        mind, doings, plan = MindState(self._history.town, self._persona), [], None
        for entry in self._history.life(self._name):
            if entry.tick > tick or (before and entry.id >= before):
                break
            doings += self._doing(entry)
            if isinstance(entry.event, Planned) and entry.event.reason in ("day", "replan"):
                plan = entry
            mind.apply(entry)
        known, ahead = [], self._still_planned(plan, tick) if plan else []
        for memory in (*self._remembered(mind), *doings, *ahead):
            belief = mind.beliefs.stated_in(memory.id)
            is_believed = belief.is_held if belief else memory.source.how != "told"
            it = as_known(memory, self._name, self._history.calendar, tick)
            known.append(replace(it, is_believed=is_believed, is_secret=memory.id in mind.secrets))
        return known + list(self._diary(mind, known, tick))

    def _diary(self, mind: MindState, known: list[Known], now: int) -> Iterator[Known]:
        """Dated afresh: the judge cannot tell that yesterday's "tomorrow" is today."""
        earlier = {it.memory.id: it for it in known if it.memory.created // DAY < now // DAY}
        for held in mind.appointments.values():
            if (source := earlier.get(held.source)) and not held.called_off:
                occasion = held.in_words(self._history.calendar, now)
                statement = f'{self._name} knows: "There is a {occasion}."'
                yield replace(source, statement=statement, is_in_diary=True)

    def heard(self, text: str, speaker: str, tick: int) -> Known:
        """Something that an interviewer said, which is in no stream."""
        said = Said(speaker=speaker, listener=self._name, words=text, conversation=0)
        told, source = said.as_remembered_by(self._name), Source(how="told")
        memory = Memory(0, "speech", told, source, said.members, "", tick, tick, said=said)
        return as_known(memory, self._name, self._history.calendar, tick)

    def _remembered(self, mind: MindState) -> Iterator[Memory]:
        for memory in mind.memories:
            is_own_line = memory.said and memory.source.how != "told"
            is_own_doing = memory.is_doing_of(self._name)
            if memory.kind == "identity":
                yield from self._givens(memory, mind)
            elif not (is_own_line or is_own_doing or mind.beliefs.is_superseded(memory.id)):
                yield memory

    def _givens(self, identity: Memory, mind: MindState) -> Iterator[Memory]:
        """Who one is, whole and a sentence at a time, and the places that one knows."""
        persona = self._persona
        texts = [identity.text, f"I live at {place_name(persona.home)}."]
        texts += [f"I am {persona.age} years old."] if persona.age is not None else []
        texts += [f"I am {persona.traits}."] if persona.traits else []
        texts += split_sentences(persona.about) + split_sentences(persona.instructions)
        for place in mind.atlas.destinations():
            kinds = dict.fromkeys(thing.kind for thing in mind.atlas.things_at(place.name))
            texts += [f"{place.name} has: {', '.join(kinds)}."] if kinds else []
            if hours := place.hours:
                opens, closes = spoken_time(hours.opens), spoken_time(hours.closes)
                texts.append(f"{place.name} opens at {opens} and closes at {closes}.")
        return (replace(identity, text=text) for text in texts)

    def _still_planned(self, entry: events.Entry, now: int) -> list[Memory]:
        """A block at a time, as a whole day's plan is near no one claim."""
        event, source = entry.event, Source(how="inferred", cites=(entry.id,))
        assert isinstance(event, Planned)
        texts = (
            f"I will be {it.activity} {whereabouts(it.target)} {when}."
            for it in event.blocks
            if it.start > now and (when := self._history.calendar.when(it.start, now))
        )
        return [
            Memory(entry.id, "plan", it, source, (), "", entry.tick, entry.tick) for it in texts
        ]

    def _doing(self, entry: events.Entry) -> list[Memory]:
        """The stream keeps only changes of place, but a resident knows all that they did."""
        match event := entry.event:
            case events.Met():
                other = event.other if event.resident == self._name else event.resident
                text = f"I met and talked with {other} {whereabouts(event.address)}."
            case events.Arrived():
                text = f"I was {event.activity} {whereabouts(event.target)}."
            case events.ObjectChanged(by_use=False) if event.state != "idle":
                thing = self._history.town.things[event.object].kind
                text = f"I dealt with the {thing} {whereabouts(event.object)}: {event.state}."
            case _:
                return []
        kind: MemoryKind = "observation"
        source = Source(how="witnessed", cites=(entry.id,))
        return [Memory(entry.id, kind, text, source, (), "", entry.tick, entry.tick)]
