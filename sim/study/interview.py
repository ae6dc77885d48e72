"""Put questions to a resident's own mind, as it was at some moment. The town is not changed."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, TypeVar, get_args

from sim.errors import ModelUnavailable
from sim.memory.stream import Memory
from sim.minds.briefing import brief_residents
from sim.minds.catalogue import load_prompts
from sim.minds.core.answer import INTERVIEWER, Reply, answer
from sim.minds.core.context import Context
from sim.minds.core.retrieve import LIVED
from sim.minds.protocol import Answer, Ask, Thought
from sim.record.events import Entry, MindEvent, Recalled
from sim.record.notes import Ablation, Check, Interview
from sim.study.asking import ABLATIONS, refuse_extra
from sim.study.audit.grounding import SUPPORTED
from sim.study.context import StudyContext
from sim.study.judge import Undecided
from sim.study.knowledge import Known, as_known
from sim.world.crowd import Crowd
from sim.world.view import View

T = TypeVar("T")

NEAR_THE_BEST = 0.75  # of the memories shown, those so near the answer are its evidence
MOST_CITED = 3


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
        self._study, self._tick, self._visitor = study, tick, visitor
        self._without = tuple(sorted(set(without)))
        left_out = {kind for part in without for kind in ABLATIONS[part]}
        self._kinds = [it for it in LIVED if it not in left_out]
        self._me = _mind_of(study, name, tick)
        self._turns: list[Interview] = []

    def start_over(self) -> None:
        self._turns = []

    async def ask(self, question: str) -> Testimony:
        me, study = self._me, self._study
        earlier = [(it.question, it.answer) for it in self._turns]
        visitor = self._visitor or INTERVIEWER
        reply = await self._think(answer(me, question, visitor, earlier, self._kinds))
        if reply is None:
            raise NoAnswer(f"{study.judge.model} gave no usable answer. Reword the question.")
        knows, check, cited = await self._label(question, reply)
        interview = Interview(
            resident=me.name,
            tick=self._tick,
            question=question,
            answer=reply.words,
            knows=knows,
            check=check,
            evidence=tuple(it.evidence for it in cited),
            model=study.judge.model,
            visitor=self._visitor,
            without=self._without,
            earlier=tuple(turn.question for turn in self._turns),
        )
        self._turns.append(interview)
        if study.notebook:
            study.notebook.keep_interview(interview)
        return Testimony(interview, [it.memory for it in cited])

    async def _label(self, question: str, reply: Reply) -> tuple[bool, Check, list[Known]]:
        """Whether it is an answer, whether their memories bear it out, and which do."""
        study, me, knows = self._study, self._me, reply.has_an_answer
        calendar, name = study.history.calendar, me.name
        if reply.hides:
            return knows, "hides", [as_known(it, name, calendar, me.now) for it in reply.hides]
        shown = [as_known(it, name, calendar, me.now) for it in reply.memories]
        cosines = await study.vectors.similarities(reply.words, [it.memory.words for it in shown])
        ranked = sorted(zip(cosines.tolist(), shown, strict=True), key=lambda it: -it[0])
        cited = [it for near, it in ranked[:MOST_CITED] if near >= NEAR_THE_BEST * ranked[0][0]]
        with suppress(Undecided):
            said = {"question": question, "answer": reply.words}
            if not (knows := await study.judge.word("answers", ("yes", "no"), **said) == "yes"):
                return False, "", []
            if not reply.is_of_fact:
                return True, "", cited
            evidence = [*reply.givens, *(it.statement for it in cited)]
            support = await study.judge.support(evidence, f'{name}: "{reply.words}"')
            return True, "supported" if support >= SUPPORTED else "unsupported", cited
        return knows, "unjudged", cited

    async def _think(self, thought: Thought[T]) -> T:
        """What the engine does for a thought, with no clock."""
        study, value = self._study, None
        while True:
            try:
                request: Any = thought.send(value)
            except StopIteration as done:
                result: T = done.value
                return result
            if isinstance(request, Ask):
                value = await self._put(request)
            else:
                value = await study.vectors.of(request.texts)

    async def _put(self, ask: Ask[T]) -> Any:
        study = self._study
        value = await study.models.gateway.ask(
            ask.question,
            seed=abs(study.history.scenario.seed) % 2**30,
            on_attempt=lambda attempt: study.note_call(ask.purpose, attempt),
        )
        return Answer(0, value)


class _Unmoved(Context):
    def note(self, event: MindEvent) -> int:
        """One question does not refresh memories for the next."""
        return 0 if isinstance(event, Recalled) else super().note(event)


def _mind_of(study: StudyContext, name: str, tick: int) -> Context:
    run, scenario = study.run, study.run.scenario
    prompts = load_prompts(scenario.prompts)
    briefing = brief_residents(scenario, run.town, prompts, amendments=run.amendments)[name]
    past = tuple(run.entries(*get_args(MindEvent), resident=name, until=tick))
    crowd = Crowd(run.town, run.state_at(tick), scenario.world.sight, scenario.world.earshot)
    return _Unmoved(replace(briefing, past=past), View(crowd, name), lambda it: Entry(0, tick, it))
