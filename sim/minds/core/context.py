"""One resident, as every part of their mind sees them: state, senses, journal and model."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from sim.memory.index import MemoryIndex
from sim.memory.retrieval import Retrieved
from sim.memory.stream import Memory
from sim.minds.core.state import MindState
from sim.minds.protocol import Answer, Ask, Briefing, Journal, Thought
from sim.models.completion import tokens_in
from sim.models.gateway import Question
from sim.models.shapes import Odds, Shape
from sim.record.calls import Message, Score
from sim.record.events import Entry
from sim.record.mind_events import FellBack, MemoryKind, MindEvent, Remembered, Source
from sim.scenario.schema import ENGLISH
from sim.world.actions import Grounds
from sim.world.clock import DAY, spoken_time
from sim.world.town import place_name, whereabouts
from sim.world.view import View

T = TypeVar("T")

USUAL_OPTIONS = ("yes", "no")
RESOLVE = 3  # odds are raised to this power for the draw, or a life would be full of whims
DECIMALS = 3


@dataclass(frozen=True)
class Opening:
    """The start that several prompts share, so that a server reads it once."""

    messages: tuple[Message, ...]
    memories: tuple[int, ...]
    scores: tuple[Score, ...] = ()
    public: bool = False  # it holds nothing that is the resident's alone


@dataclass(frozen=True)
class Verdict:
    """The answer to a one-word question."""

    word: str | None  # None if the model gave nothing usable
    odds: dict[str, float]
    grounds: Grounds

    @property
    def yes(self) -> bool:
        return self.word == "yes"


class Context:
    def __init__(self, briefing: Briefing, view: View, journal: Journal) -> None:
        self.briefing = briefing
        self.persona = briefing.persona
        self.name = briefing.persona.name
        self.settings = briefing.settings
        self.calendar = briefing.calendar
        self.view = view
        self.state = MindState(briefing.town, briefing.persona)
        self.index = MemoryIndex(self.state.memories)
        # What has been worked out, so as not to do so again.
        self.stays_until: dict[tuple[int, str], int] = {}  # by an appointment's start and place
        self.thought_through: dict[tuple[object, ...], tuple[dict[str, str] | None, Grounds]] = {}
        self._journal = journal
        for entry in briefing.past:
            self.state.apply(entry)

    @property
    def now(self) -> int:
        return self.view.now

    @property
    def speaks_english(self) -> bool:
        return self.briefing.language == ENGLISH

    def note(self, event: MindEvent) -> int:
        entry: Entry = self._journal(event)
        self.state.apply(entry)
        return entry.id

    def remember(self, kind: MemoryKind, text: str, source: Source, **details: Any) -> Memory:
        event = Remembered(resident=self.name, kind=kind, text=text, source=source, **details)
        return self.state.memories[self.note(event)]

    def ask(
        self,
        prompt: str,
        shape: Shape[T] | Odds,
        *,
        takes: int,
        after: Opening | None = None,
        max_tokens: int = 60,
        temperature: float = 0.3,
        recalled: Sequence[Retrieved] = (),
        shown: Sequence[Memory] = (),
        check: Callable[[T], None] | None = None,
        shared: bool = False,
        has_words: bool = True,
        **values: object,
    ) -> Thought[tuple[T | None, Grounds]]:
        """Ask the model, filling the prompt with `values`.

        `recalled` fills `memories`, and `shown` lists the other memories that the values quote.
        One reply to a `shared` question serves all who ask the same. Unless it `has_words` of
        the model's own, it is not asked for in the town's language.
        """
        while True:  # the least apt memories give way, if the prompt would be too long
            filled = {"memories": [self.dated(found.memory) for found in recalled]} | values
            messages = self.fill_in(prompt, filled)
            messages = _continued(after.messages, messages) if after else messages
            too_long = tokens_in(messages) > self.settings.max_prompt
            if not (too_long and recalled) or "memories" in values:
                break
            recalled = recalled[:-1]
        if has_words and not isinstance(shape, Odds):
            messages = self.in_own_language(messages)
        question = Question(messages, shape, max_tokens, temperature, check, prompt)
        scores = (*(after.scores if after else ()), *(found.score for found in recalled))
        shared = shared or bool(after and after.public)
        answer: Answer[T] = yield Ask(prompt, question, takes, scores, shared)
        if fallback := answer.value is None:
            self.note(FellBack(resident=self.name, purpose=prompt, call=answer.call))
        in_prompt = [*(after.memories if after else ())]
        in_prompt += [memory.id for memory in (*(found.memory for found in recalled), *shown)]
        introduction = self.introduce()
        if self.state.identity and any(introduction in sent.content for sent in messages):
            in_prompt.insert(0, self.state.identity)
        memories = tuple(dict.fromkeys(in_prompt))
        return answer.value, Grounds(
            call=answer.call, memories=memories, retried=answer.retried, fallback=fallback
        )

    def read(
        self,
        prompt: str,
        options: Sequence[str] = USUAL_OPTIONS,
        *,
        takes: int = 0,
        lean: float = 1,
        **asked: Any,
    ) -> Thought[Verdict]:
        """What some words mean: the likeliest answer to a one-word question.

        The first option's odds are multiplied by `lean`, where the question is biased.
        """
        odds: dict[str, float] | None
        odds, grounds = yield from self.ask(
            prompt, Odds(options), takes=takes, max_tokens=1, temperature=0, **asked
        )
        odds = {word: round(it, DECIMALS) for word, it in (odds or {}).items()}
        if odds and lean != 1:
            weights = odds | {options[0]: lean * odds[options[0]]}
            odds = {
                word: round(it / sum(weights.values()), DECIMALS) for word, it in weights.items()
            }
        return Verdict(max(odds, key=odds.__getitem__, default=None), odds, grounds)

    def decide(
        self,
        prompt: str,
        options: tuple[str, str] = USUAL_OPTIONS,
        *,
        matter: object,
        **asked: Any,
    ) -> Thought[Verdict]:
        """What the resident does: drawn from the odds, with the run's seed.

        The `options` are the question's words for yes and for no: apt ones tell cases apart better.
        One `matter` always has the same luck, so asking again changes nothing unless the odds do.
        """
        read = yield from self.read(prompt, options, **asked)
        if not read.odds:
            return read
        is_yes = self.draw(read.odds, f"{prompt} {matter}") == options[0]
        return Verdict("yes" if is_yes else "no", read.odds, read.grounds)

    def draw(self, odds: Mapping[str, float], matter: str) -> str:
        luck = random.Random(f"{self.briefing.seed_at(self.now)} {self.name} {matter}")
        return luck.choices(list(odds), [it**RESOLVE for it in odds.values()])[0]

    def fill_in(self, prompt: str, values: Mapping[str, object]) -> tuple[Message, ...]:
        common = {
            "me": self.called(self.name),
            "who": self.describe(),
            "now": f"{self.calendar.weekday(self.now)} {spoken_time(self.now)}",
            "here": self.where(self.view.here),
        }
        return self.briefing.prompts.render(prompt, {**common, **values})

    def in_own_language(self, messages: tuple[Message, ...]) -> tuple[Message, ...]:
        if self.speaks_english:
            return messages
        return _continued(messages, self.fill_in("language", {"language": self.briefing.language}))

    def introduce(self) -> str:
        persona = self.persona
        heading = persona.name if persona.age is None else f"{persona.name}, {persona.age}"
        parts = (f"{heading}: {persona.traits}" if persona.traits else heading, persona.about)
        return " ".join(part if part[-1] in ".!?" else f"{part}." for part in parts if part)

    def describe(self) -> str:
        rule = self.instructions()
        return f"{self.introduce()} Always follows this rule: {rule}" if rule else self.introduce()

    def instructions(self) -> str:
        """Without the sentences that hold a secret, which are kept as memories."""
        rule = self.persona.instructions
        for secret in (self.state.memories[it] for it in self.state.secrets if rule):
            rule = rule.replace(secret.text, "").strip()
        return rule

    def with_any_doubt(self, memory: Memory, text: str) -> str:
        is_doubted = self.state.beliefs.is_doubted(memory.id)
        return f"{text} (I do not believe that.)" if is_doubted else text

    def dated(self, memory: Memory, text: str = "") -> str:
        """A memory's text, or words for it, marked if its "today" is not this one."""
        text = text or self.with_any_doubt(memory, memory.text)
        if memory.kind in ("identity", "reflection") or memory.created // DAY == self.now // DAY:
            return text
        return f"({self.calendar.relative_day(memory.created, self.now)}) {text}"

    def called(self, name: str) -> str:
        return self.briefing.roster.called(name)

    def where(self, address: str) -> str:
        """`at home`, `at Cafe` or `in the street`. A home over a shop goes by the shop's name."""
        place = place_name(address)
        at_home = (
            place == place_name(self.persona.home) and self.briefing.town.places[place].private
        )
        return "at home" if at_home else whereabouts(address)


def _continued(start: tuple[Message, ...], rest: tuple[Message, ...]) -> tuple[Message, ...]:
    if rest[0].role != "user":
        return *start, *rest
    joined = Message(role="user", content=f"{start[-1].content}\n\n{rest[0].content}")
    return *start[:-1], joined, *rest[1:]
