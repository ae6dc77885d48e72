"""One resident, as every part of their mind sees them: state, senses, journal and model."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from sim.memory.index import MemoryIndex
from sim.memory.retrieval import Retrieved
from sim.memory.stream import Memory
from sim.minds.generative.mentions import moment_in
from sim.minds.generative.state import MindState
from sim.minds.protocol import Answer, Ask, Briefing, Journal, Thought
from sim.models.completion import tokens_in
from sim.models.gateway import Question
from sim.models.shapes import Shape
from sim.record.calls import Message, Score
from sim.record.events import Entry, FellBack, MemoryKind, MindEvent, Remembered, Source
from sim.text import fold, in_third_person
from sim.world.actions import Grounds
from sim.world.clock import DAY, spoken_time
from sim.world.town import place_name, whereabouts
from sim.world.view import View

T = TypeVar("T")


class Thinker:
    def __init__(self, briefing: Briefing, view: View, journal: Journal) -> None:
        self.briefing = briefing
        self.persona = briefing.persona
        self.name = briefing.persona.name
        self.settings = briefing.settings
        self.calendar = briefing.calendar
        self.view = view
        self.state = MindState(briefing.town, briefing.persona)
        self.index = MemoryIndex(self.state.memories)
        self.talked_of: dict[int, set[str]] = defaultdict(set)  # by a time: who spoke or was told
        self._heard_of: set[str] = set()  # whose names have been spoken
        # What has been worked out, so as not to do so again.
        self.stays_until: dict[tuple[int, str], int] = {}  # by an appointment's start and place
        self.thought_through: dict[tuple[object, ...], tuple[dict[str, str] | None, Grounds]] = {}
        self._journal = journal

    @property
    def now(self) -> int:
        return self.view.now

    def note(self, event: MindEvent) -> int:
        entry = self._journal(event)
        self.take_in(entry)
        return entry.id

    def take_in(self, entry: Entry) -> None:
        self.state.apply(entry)
        if not isinstance(entry.event, Remembered):
            return
        memory = self.state.memories[entry.id]
        if memory.kind in ("speech", "inner voice"):
            self._heard_of.update(self.briefing.roll.named_in(memory.words))
        if memory.kind == "speech":
            start = moment_in(memory.words, memory.created, self.calendar)
            if start is not None:
                self.talked_of[start].update(memory.people)

    def remember(self, kind: MemoryKind, text: str, source: Source, **details: Any) -> Memory:
        event = Remembered(resident=self.name, kind=kind, text=text, source=source, **details)
        return self.state.memories[self.note(event)]

    def ask(
        self,
        prompt: str,
        shape: Shape[T],
        *,
        takes: int,
        max_tokens: int = 60,
        temperature: float = 0.3,
        recalled: Sequence[Retrieved] = (),
        shown: Sequence[Memory] = (),
        scores: Sequence[Score] = (),
        check: Callable[[T], None] | None = None,
        second_try: Mapping[str, object] | None = None,
        **values: object,
    ) -> Thought[tuple[T | None, Grounds]]:
        """Ask the model, filling the prompt with `values`.

        `recalled` fills `memories`, and `shown` lists the other memories that the values quote,
        with `scores` for any of them that were retrieved.
        `second_try` gives other values, quoting no memory, for when the first reply is unusable.
        """
        given = values
        while True:  # the least apt memories give way, if the prompt would be too long
            values = {"memories": [self.dated(found.memory) for found in recalled]} | given
            messages = self.fill_in(prompt, values)
            too_long = tokens_in(messages) > self.settings.max_prompt
            if not (too_long and recalled) or "memories" in given:
                break
            recalled = recalled[:-1]
        easier = self.fill_in(prompt, {**values, **second_try}) if second_try else None
        question = Question(messages, shape, max_tokens, temperature, check, easier)
        scored = (*(found.score for found in recalled), *scores)
        answer: Answer[T] = yield Ask(prompt, question, takes, scored)
        if fallback := answer.value is None:
            self.note(FellBack(resident=self.name, purpose=prompt, call=answer.call))
        in_prompt = [memory.id for memory in (*(found.memory for found in recalled), *shown)]
        if easier and answer.retried:
            in_prompt = []
        if self.state.identity and any(self.describe() in sent.content for sent in messages):
            in_prompt.insert(0, self.state.identity)
        memories = tuple(dict.fromkeys(in_prompt))
        return answer.value, Grounds(
            call=answer.call, memories=memories, retried=answer.retried, fallback=fallback
        )

    def fill_in(self, prompt: str, values: Mapping[str, object]) -> tuple[Message, ...]:
        common = {
            "me": self.called(self.name),
            "who": self.describe(),
            "now": f"{self.calendar.weekday(self.now)} {spoken_time(self.now)}",
            "here": self.where(self.view.here),
        }
        return self.briefing.prompts.render(prompt, {**common, **values})

    def introduce(self) -> str:
        persona = self.persona
        heading = persona.name if persona.age is None else f"{persona.name}, {persona.age}"
        parts = (f"{heading}: {persona.traits}" if persona.traits else heading, persona.about)
        return " ".join(part if part[-1] in ".!?" else f"{part}." for part in parts if part)

    def describe(self) -> str:
        """Who the resident is, with their standing instructions."""
        rule = self.persona.instructions
        return f"{self.introduce()} Always follows this rule: {rule}" if rule else self.introduce()

    def dated(self, memory: Memory) -> str:
        """A memory's text, marked if it is old, so that its "today" is not taken for this one."""
        timeless = memory.kind in ("identity", "reflection")
        text = self._retold(memory) if memory.source.how == "told" else memory.text
        if timeless or memory.created // DAY == self.now // DAY:
            return text
        return f"({self.calendar.relative_day(memory.created, self.now)}) {text}"

    def _retold(self, line: Memory) -> str:
        """Given a quotation in the first person, a small model tells it as its own story."""
        speaker = self.called(line.people[0])
        retold = in_third_person(line.words, speaker)
        return (
            line.text if fold(retold) == fold(line.words) else f"I heard from {speaker}: {retold}"
        )

    def called(self, name: str) -> str:
        return self.briefing.roll.called(name)

    def knows_as(self, name: str) -> str:
        """What the resident calls someone, or nothing if they have never heard the name."""
        roll = self.briefing.roll
        is_visitor = name not in roll.homes
        known = is_visitor or name in self._heard_of or name in roll.acquaintances(self.name)
        return self.called(name) if known else ""

    def where(self, address: str) -> str:
        """`at home`, `at Cafe` or `in the street`. A home over a shop goes by the shop's name."""
        place = place_name(address)
        at_home = (
            place == place_name(self.persona.home) and self.briefing.town.places[place].private
        )
        return "at home" if at_home else whereabouts(address)
