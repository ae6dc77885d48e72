"""All that a resident holds in mind. It is a fold of their events, so any moment can be rebuilt."""

from collections import Counter, deque

from sim.memory.logbook import Logbook
from sim.memory.stream import Memory, MemoryStream
from sim.minds.generative.agenda import Agenda
from sim.minds.generative.atlas import Atlas
from sim.record import events
from sim.scenario.schema import Persona
from sim.world.clock import DAY
from sim.world.town import Town

ERRAND_TRIES = 3
MANY_FACES = 12


class MindState:
    def __init__(self, town: Town, persona: Persona) -> None:
        self.memories = MemoryStream()
        self.atlas = Atlas(town, persona)
        self.agenda = Agenda()
        self.logbook = Logbook()  # only a mind with goals writes in it
        self.appointments: dict[int, events.Appointment] = {}
        self.identity: int | None = None  # the memory of who one is
        self.habits: events.Habits | None = None
        self.summary: events.Summarised | None = None
        self.unreflected = 0  # importance gathered since the last reflection
        self.last_seen: dict[str, Memory] = {}  # by person, oneself included
        self.latest_sightings: deque[int] = deque(maxlen=MANY_FACES)  # their ticks
        self.first_talk: dict[str, int] = {}  # by person, the memory of the first line
        self.last_talk: dict[str, int] = {}
        self.last_considered: dict[str, int] = {}
        self.brought_up: Counter[tuple[int, str]] = Counter()  # by memory and listener
        self.errands: dict[str, int] = {}  # whom the inner voice said to talk to, and its memory
        self._approaches: Counter[str] = Counter()
        self._name = persona.name

    def apply(self, entry: events.Entry) -> None:
        self.memories.apply(entry)
        match event := entry.event:
            case events.Remembered():
                self._index(entry, event)
            case events.Rated():
                fresh = (self.memories[memory] for memory in event.importance)
                telling = (it for it in fresh if it.is_telling and it.kind != "reflection")
                self.unreflected += sum(it.importance or 0 for it in telling)
            case events.Reflected():
                self.unreflected = 0
            case events.Learned():
                self.atlas.learn(event)
            case events.Planned():
                self.agenda.forget_before(entry.tick - DAY)
                self.agenda.add_blocks(event)
            case events.Refined():
                self.agenda.add_steps(event)
            case events.Appointment():
                self.appointments[entry.id] = event
            case events.Habits():
                self.habits = event
            case events.Summarised():
                self.summary = event
            case events.Decided(choice="seek", memory=int(memory)):
                self.errands[event.about] = memory
                self._approaches[event.about] = 0
            case events.Decided():
                self.last_considered[event.about] = entry.tick
                self._approaches[event.about] += 1
                if self._approaches[event.about] >= ERRAND_TRIES:
                    self.errands.pop(event.about, None)
            case events.Called() | events.Observed() | events.Noted() | events.Mastered():
                self.logbook.apply(entry)

    def _index(self, entry: events.Entry, memory: events.Remembered) -> None:
        if memory.kind == "identity":
            self.identity = entry.id
        elif memory.kind == "observation" and memory.people:
            self.last_seen[memory.people[0]] = self.memories[entry.id]
            self.latest_sightings.append(entry.tick)
        elif memory.kind == "speech" and self._name in memory.people:
            (other,) = set(memory.people) - {self._name}
            self.first_talk.setdefault(other, entry.id)
            self.last_talk[other] = entry.tick
            if memory.topic is not None:
                self.brought_up[memory.topic, other] += 1
                if self.errands.get(other) == memory.topic:
                    del self.errands[other]
