"""Put questions to a resident as they were at some moment. The town is not changed."""

import math
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sim.errors import ModelUnavailable
from sim.memory.stream import Memory
from sim.minds.briefing import brief_residents
from sim.minds.catalogue import load_prompts
from sim.minds.core.context import Context
from sim.models.gateway import Question
from sim.models.shapes import Choice, Fields, Shape, Text, sentences
from sim.record.events import Entry
from sim.record.notes import Ablation, Interview
from sim.study.asking import ABLATIONS, refuse_extra
from sim.study.audit.claims import statements_in
from sim.study.context import StudyContext
from sim.study.judge import Undecided, log_odds
from sim.study.knowledge import Knowledge, Known
from sim.study.recollect import NOTHING, Recollection, recollect
from sim.study.wording import NAME, admits_ignorance, asks, stems
from sim.text import in_third_person, split_sentences, words
from sim.world.crowd import Crowd
from sim.world.view import View

TURNS_SHOWN = 2
# In log odds.
MOST_FOR_FIT = 0.8  # the right memories do not make every answer true
MOST_FOR_SUPPORT = 1.0  # an answer can be true to the memories and beside the point
HOLDS_UP = 0.8
FALLBACK = "I don't know."
INTERVIEWER = "The interviewer"
_NOT_KNOWING = Text(200, r"""^I (don't know|haven't heard|don't remember)[^.,?!"\\\n]{0,70}\.$""")
_FOR_ONE_FACT = re.compile(r"(who|when|where|which|why|how|what(?! do you know))", re.I)
_REFERS_BACK = re.compile(
    r"\b(it(?! true)|(that|there)\W*$|s?he|they|him|her|them|his|their|else)\b", re.I
)


class NoAnswer(ModelUnavailable):
    """The model is there, but both its replies to one question were unusable."""


@dataclass(frozen=True)
class Testimony:
    interview: Interview
    memories: list[Memory]  # those that the answer rests on


class Interviewee:
    """A copy of a resident, who remembers this conversation for as long as it lasts."""

    def __init__(
        self,
        study: StudyContext,
        name: str,
        tick: int,
        visitor: str = "",
        without: Collection[Ablation] = (),
    ) -> None:
        refuse_extra(study.run, name)
        self._study, self._name, self._tick, self._visitor = study, name, tick, visitor
        self._without = tuple(sorted(set(without)))
        self._knowledge = Knowledge(study.history, name)
        left_out = {kind for part in without for kind in ABLATIONS[part]}
        self._known = [it for it in self._knowledge.at(tick) if it.memory.kind not in left_out]
        self._me = _context_of(study, name, tick)
        self._turns: list[Interview] = []
        self._subject = ""  # the last question that stood by itself

    def start_over(self) -> None:
        self._turns, self._subject = [], ""

    async def ask(self, question: str) -> Testimony:
        recalled = await self._recollect(question)
        answer, withdrawn, fallback = "", "", False
        for shown in recalled.attempts():
            try:
                draft = await self._answer(question, shown)
            except NoAnswer:
                if not shown.word_for_word:
                    raise
                break
            if admits_ignorance(draft) or await self._holds_up(_in_full(draft, question), shown):
                answer, recalled = draft, shown
                break
            withdrawn = withdrawn or draft
        if not answer and not admits_ignorance(answer := await self._answer(question, NOTHING)):
            answer, withdrawn, fallback = FALLBACK, withdrawn or answer, True
        knows = not admits_ignorance(answer)
        cited = _cited(answer, recalled.known) if knows else []
        interview = Interview(
            resident=self._name,
            tick=self._tick,
            question=question,
            answer=answer,
            knows=knows,
            withdrawn=withdrawn,
            fallback=fallback,
            evidence=tuple(it.evidence for it in cited),
            model=self._study.judge.model,
            visitor=self._visitor,
            without=self._without,
            earlier=tuple(turn.question for turn in self._turns),
        )
        self._turns.append(interview)
        if self._study.notebook:
            self._study.notebook.keep_interview(interview)
        return Testimony(interview, [it.memory for it in cited])

    async def _recollect(self, question: str) -> Recollection:
        reading = self._study.history.name_index.read(question, self._tick)
        refers_back = _REFERS_BACK.search(question) and len(reading.stems) <= 2
        follows_up = refers_back or not (
            reading.stems or reading.details or "you" in words(question)
        )
        if not (follows_up and self._subject):
            self._subject = question
        whole = question if question == self._subject else f"{self._subject} {question}"
        heard = [
            self._knowledge.heard(text, self._visitor or INTERVIEWER, self._tick)
            for text in stated_in([turn.question for turn in self._turns])
        ]
        return await recollect(self._study, self._name, self._known + heard, whole, self._tick)

    async def _holds_up(self, answer: str, recalled: Recollection) -> bool:
        """Given any memory at all, a small model makes an answer of it. So the less clearly the
        memories fit the question, the more closely the answer must keep to them."""
        if recalled.fit == math.inf or recalled.word_for_word:
            return True
        evidence = [it.statement for it in _cited(answer, recalled.known)]
        stated = statements_in(answer, self._name, self._visitor, self._study.history.name_index)
        claim = " ".join(it.content for it in stated) or in_third_person(answer, self._name)
        try:
            support = log_odds(await self._study.judge.support(evidence, claim))
        except Undecided:
            support = 0
        return min(recalled.fit, MOST_FOR_FIT) + min(support, MOST_FOR_SUPPORT) >= HOLDS_UP

    async def _answer(self, question: str, recalled: Recollection) -> str:
        me, study, knows = self._me, self._study, recalled is not NOTHING
        key = f"{me.called(me.name)} answers"
        values = {
            "question": question,
            "memories": recalled.lines,
            "knows": knows,
            "of_fact": recalled.fit < math.inf,
            "word_for_word": recalled.word_for_word,
            "visitor": self._visitor,
            "earlier": [
                it.model_dump(include={"question", "answer"}) for it in self._turns[-TURNS_SHOWN:]
            ],
        }
        # Asked for one fact, a small model makes up a second sentence to go with it.
        one_fact = recalled.fit < math.inf and _FOR_ONE_FACT.match(question)
        wording: Shape[str] = sentences(1 if one_fact else 2) if knows else _NOT_KNOWING
        if recalled.word_for_word:  # asked to copy, a small model does not; given a choice, it must
            wording = Choice([*(line.replace('"', "'") for line in recalled.lines), FALLBACK])
        who = me.describe(secrets_too=True)  # they may recall a secret, so they need its rule
        said = await study.models.gateway.ask(
            Question(
                me.in_own_language(me.fill_in("interview", {**values, "who": who})),
                Fields({key: wording}),
                200,
                temperature=0,
                purpose="interview",
            ),
            seed=abs(study.history.scenario.seed) % 2**30,
            on_attempt=lambda attempt: study.note_call("interview", attempt),
        )
        if said is None:
            raise NoAnswer(f"{study.judge.model} gave no usable answer. Reword the question.")
        return said[key]


def stated_in(said: Sequence[str]) -> list[str]:
    """What an interviewer has told a resident, as against asked."""
    return [it for text in said for it in split_sentences(text) if not asks(it)]


def _in_full(answer: str, question: str) -> str:
    """A bare name is in the memories whatever it answers, so it is checked with its question."""
    asked = re.fullmatch(r"(?i)who ([^?]+)\??", question)
    is_a_name = re.fullmatch(rf"{NAME}\.?", answer)
    return f"{answer.rstrip('.')} {asked[1]}." if asked and is_a_name else answer


def _context_of(study: StudyContext, name: str, tick: int) -> Context:
    run, scenario = study.run, study.run.scenario
    briefing = brief_residents(scenario, run.town, load_prompts(scenario.prompts))[name]
    view = View(
        Crowd(run.town, run.state_at(tick), scenario.world.sight, scenario.world.earshot), name
    )
    return Context(briefing, view, journal=lambda event: Entry(0, tick, event))  # written nowhere


def _cited(answer: str, shown: Sequence[Known]) -> list[Known]:
    """A small model asked to cite by number always says "1", so its words are matched instead."""
    shared = [len(stems(answer) & stems(it.memory.text)) for it in shown]
    most = max(shared, default=0)
    return [it for it, count in zip(shown, shared, strict=True) if count >= most / 2]
