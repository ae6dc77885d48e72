"""All that a resident holds in mind. It is a fold of their events, so any moment can be rebuilt."""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from sim.memory.logbook import Logbook
from sim.memory.stream import NOTABLE, Memory, MemoryStream
from sim.minds.core.agenda import Agenda
from sim.minds.core.atlas import Atlas
from sim.minds.core.attitudes import Beliefs, Relationships, Want
from sim.record import events, mind_events
from sim.record.mind_events import Believed, Related, Wanted
from sim.scenario.schema import Persona
from sim.world.clock import DAY, MINUTE
from sim.world.town import Town

ERRAND_TRIES = 3
MANY_FACES = 12
LATEST_REFUSALS = 3
TALKS_AT_ONCE = 4  # that one can follow
MOST_NEWS = 24


@dataclass
class Errand:
    """Something to say to someone."""

    memory: int
    looked_in: list[str] = field(default_factory=list)
    approaches: int = 0


class MindState:
    def __init__(self, town: Town, persona: Persona) -> None:
        self.memories = MemoryStream()
        self.atlas = Atlas(town, persona)
        self.agenda = Agenda()
        self.beliefs = Beliefs()
        self.relationships = Relationships(persona.name)
        self.wants: dict[int, Want] = {}  # by memory
        self.logbook = Logbook()  # only a mind with goals writes in it
        self.appointments: dict[int, mind_events.Appointment] = {}  # each as it now stands
        self.about_appointments: set[int] = set()  # the memories that any was read from
        self.identity: int | None = None  # the memory of who one is
        self.habits: mind_events.Habits | None = None
        self.summary: mind_events.Summarised | None = None
        self.unreflected = 0  # importance gathered since the last reflection
        self.last_seen: dict[str, Memory] = {}  # by person, oneself included
        self.latest_sightings: deque[int] = deque(maxlen=MANY_FACES)  # their ticks
        self.talks: dict[int, list[Memory]] = {}  # the lines heard, by conversation
        self.last_talk: dict[str, int] = {}
        self.last_considered: dict[str, int] = {}
        self.latest_refusals: deque[int] = deque(maxlen=LATEST_REFUSALS)  # of a talk: their ticks
        self.latest_news: deque[Memory] = deque(maxlen=MOST_NEWS)  # that may be worth telling
        self.errands: dict[str, Errand] = {}  # by whom to talk to
        self.unvetted: dict[int, Memory] = {}  # given, and not yet read for whether it is secret
        self.secrets: dict[int, tuple[str, ...]] = {}  # by memory: from whom, if not everyone
        self.told: dict[int, set[str]] = defaultdict(set)  # by memory: who was let in on it
        self.raised_in: dict[int, list[int]] = defaultdict(list)  # by memory: one's own lines
        self._changes_of_mind: list[Memory] = []
        self._name = persona.name
        self._has_instructions = bool(persona.instructions)

    def apply(self, entry: events.Entry) -> None:
        self.memories.apply(entry)
        match event := entry.event:
            case mind_events.Remembered():
                self._index(self.memories[entry.id])
            case mind_events.Rated():
                self._weigh(self.memories[memory] for memory in event.importance)
            case mind_events.Reflected():
                self.unreflected = 0
            case mind_events.Learned():
                self.atlas.learn(event)
            case mind_events.Planned():
                self._plan(event, entry.tick)
            case mind_events.Refined():
                self.agenda.add_steps(event)
            case mind_events.Appointment():
                self._commit(event, entry)
            case mind_events.Secrecy():
                for memory in event.memories:
                    self.unvetted.pop(memory, None)
                    self.secrets |= {memory: event.kept_from} if event.secret else {}
                self._keep_what_follows_from_secrets()
            case Believed():
                self.beliefs.apply(entry, event)
            case Related():
                self.relationships.apply(entry, event)
            case Wanted(met_by=()):
                self.wants[event.memory] = Want(entry, event)
            case Wanted():
                self.wants[event.memory].met = entry
            case mind_events.Habits():
                self.habits = event
            case mind_events.Summarised():
                self.summary = event
            case mind_events.Decided():
                self._follow(event, entry.tick)
            case (
                mind_events.Called()
                | mind_events.Observed()
                | mind_events.Noted()
                | mind_events.Mastered()
            ):
                self.logbook.apply(entry)

    def overheard(self, people: Iterable[str], now: int) -> list[Memory]:
        """The lines of the talk that these people are having, if it is within earshot."""
        for lines in islice(reversed(self.talks.values()), TALKS_AT_ONCE):
            last = lines[-1]
            if last.said and {*last.said.members} == {*people} and now - last.created < MINUTE:
                return lines
        return []

    def _index(self, memory: Memory) -> None:
        if memory.kind == "identity":
            self.identity = memory.id
            self.unvetted |= {memory.id: memory} if self._has_instructions else {}
        elif memory.kind in ("background", "inner voice"):
            self.unvetted[memory.id] = memory
        elif memory.kind == "belief":
            self._changes_of_mind.append(memory)
            self._keep_what_follows_from_secrets()
        elif memory.kind == "observation" and memory.people:
            self.last_seen[memory.people[0]] = memory
            self.latest_sightings.append(memory.created)
        elif memory.said:
            self.talks.setdefault(memory.said.conversation, []).append(memory)
            if memory.topic:
                self.raised_in[memory.topic].append(memory.id)
            members = memory.said.members
            for other in (it for it in members if it != self._name and self._name in members):
                self.last_talk[other] = memory.created
                if other in self.errands and self.errands[other].memory == memory.topic:
                    self._end_errand(other)
                if want := self.wants.get(memory.topic or 0):
                    want.weighed[other] = memory.created
            if (want := self.wants.get(memory.topic or 0)) and want.event.hosting:
                want.weighed |= dict.fromkeys(memory.overheard_by, memory.created)

    def _keep_what_follows_from_secrets(self) -> None:
        for memory in self._changes_of_mind:
            if (told := memory.source.cites[0]) in self.secrets:
                self.secrets.setdefault(memory.id, self.secrets[told])

    def _weigh(self, rated: Iterable[Memory]) -> None:
        for memory in (it for it in rated if it.is_telling and it.kind != "reflection"):
            if not memory.said or self._name in memory.said.members:
                self.unreflected += memory.importance or 0
            if (memory.importance or 0) >= NOTABLE and memory.id not in self.secrets:
                self.latest_news.append(memory)

    def _plan(self, event: mind_events.Planned, tick: int) -> None:
        self.agenda.forget_before(tick - DAY)
        if event.reason == "barred":
            self.agenda.withdraw(lambda block: bool(block.seeking))
        self.agenda.add_blocks(event)
        for block in event.blocks:
            if errand := self.errands.get(block.seeking):
                errand.looked_in.append(block.target)

    def _commit(self, event: mind_events.Appointment, entry: events.Entry) -> None:
        if event.replaces is not None:
            del self.appointments[event.replaces]
            self.agenda.withdraw(lambda block: block.appointment == event.replaces)
        self.appointments[entry.id] = event
        self.about_appointments.update((event.source, *event.read_from))
        self.latest_news.append(self.memories[event.source])

    def _follow(self, event: mind_events.Decided, tick: int) -> None:
        want = self.wants.get(event.memory or 0)
        if want and event.choice in ("seek", "not raise", "tell"):
            want.weighed |= dict.fromkeys((event.about, *event.people), tick)
        match event:
            case mind_events.Decided(choice="seek", memory=int(memory)):
                self.errands[event.about] = Errand(memory)
            case mind_events.Decided(choice="reveal" | "tell" | "listen", memory=int(memory)):
                self.told[memory].update(event.people)
            case mind_events.Decided(choice="carry on", memory=None):
                self.last_considered |= dict.fromkeys((event.about, *event.people), tick)
                self.latest_refusals.append(tick)
            case mind_events.Decided(choice="talk" | "join"):
                self.last_considered |= dict.fromkeys((event.about, *event.people), tick)
                if errand := self.errands.get(event.about):
                    errand.approaches += 1
                    if errand.approaches > ERRAND_TRIES:
                        self._end_errand(event.about)

    def _end_errand(self, other: str) -> None:
        del self.errands[other]
        self.agenda.withdraw(lambda block: block.seeking == other)
