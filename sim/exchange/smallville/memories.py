"""One persona's nodes as memories, each with as much of a source as the original kept."""

from collections import defaultdict, deque
from collections.abc import Callable
from typing import Any

from sim.exchange.smallville.storage import Node
from sim.memory.stream import UNRATED
from sim.record import events, mind_events
from sim.record.mind_events import MemoryKind, Source
from sim.scenario.schema import Persona
from sim.world.actions import Grounds
from sim.world.clock import TICK_SECONDS, Calendar
from sim.world.state import WorldState

Lines = list[tuple[str, str]]


class MemoryImporter:
    def __init__(
        self,
        persona: Persona,
        nodes: dict[str, Node],
        calendar: Calendar,
        state: WorldState,
        note: Callable[[events.Event], int],
    ) -> None:
        self._persona, self._name = persona, persona.name
        self._calendar, self._state, self._note = calendar, state, note
        self._waiting = deque(nodes.items())
        self._weights = {it.description: it.poignancy for it in nodes.values() if it.is_given}
        chats = (it for it in nodes.values() if it.type == "chat")
        self._weights |= {repr(it.filling): it.poignancy for it in chats}
        self._ids: dict[str, list[int]] = {}  # by node
        self._heard: dict[str, list[int]] = defaultdict(list)  # by chat
        self._given: dict[str, int] = {}
        self._begun = False

    def has_had(self, chat: Lines) -> bool:
        return repr(chat) in self._heard

    def hear(self, event: int, line: events.Spoke, chat: Lines) -> None:
        own = line.resident == self._name
        source = Source(how="witnessed" if own else "told", cites=(event,))
        weight = self._weights.get(repr(chat), UNRATED)
        people = (line.resident, line.listener)
        text = line.said.as_remembered_by(self._name)
        memory = self._keep("speech", text, source, weight, people=people, said=line.said)
        self._heard[repr(chat)].append(memory)

    def catch_up(self, at_the_end: bool) -> None:
        """What was noted during a chat waits for its end, as it tells of lines still to come."""
        if not self._begun:
            self._begin()
        now, talking = self._state.tick, self._state.bodies[self._name].conversation
        while self._waiting:
            created = self._waiting[0][1].created
            due = self._calendar.tick_of(created) + created.second // TICK_SECONDS <= now
            if not (at_the_end or (due and not talking)):
                return
            key, node = self._waiting.popleft()
            self._ids[key] = self._remember(node)

    def _begin(self) -> None:
        self._begun, given = True, Source(how="given")
        self._keep("identity", f"I am {self._name}. {self._persona.about}", given, UNRATED)
        for text in self._persona.memories:
            weight = self._weights.get(text, UNRATED)
            self._given[text] = self._keep("background", text, given, weight)

    def _remember(self, node: Node) -> list[int]:
        text, weight = node.description, node.poignancy
        if node.type == "chat" and repr(node.filling) in self._heard:
            return self._heard[repr(node.filling)]
        if not text:
            return []
        if node.is_given:
            given = Source(how="given")
            return [self._given.get(text) or self._keep("background", text, given, weight)]
        if node.type == "thought":
            keys = [node.filling] if isinstance(node.filling, str) else node.filling or []
            cites = dict.fromkeys(it for key in keys for it in self._ids.get(str(key), ()))
            source = Source(how="inferred", cites=tuple(cites))
            return [self._keep("plan" if node.is_plan else "reflection", text, source, weight)]
        seen = self._state.bodies.get(node.subject)
        source = Source(how="witnessed", cites=((seen or self._state.bodies[self._name]).event,))
        return [
            self._keep("observation", text, source, weight, people=(seen.name,) if seen else ())
        ]

    def _keep(self, kind: MemoryKind, text: str, source: Source, weight: int, **more: Any) -> int:
        name = self._name
        memory = self._note(
            mind_events.Remembered(resident=name, kind=kind, text=text, source=source, **more)
        )
        importance = {memory: min(max(weight, 1), 10)}
        self._note(mind_events.Rated(resident=name, importance=importance, grounds=Grounds()))
        return memory
