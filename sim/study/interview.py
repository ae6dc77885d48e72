"""Put questions to a resident's own mind, as it was at some moment. The town is not changed."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from sim.errors import ModelUnavailable
from sim.memory.stream import Memory
from sim.minds.core.answer import INTERVIEWER, Reply, answer, pick
from sim.minds.core.retrieve import LIVED
from sim.record.notes import Ablation, Check, Interview
from sim.study.asking import ABLATIONS, refuse_extra
from sim.study.audit.grounding import LIKELY, SUPPORTED
from sim.study.context import StudyContext
from sim.study.judge import Undecided
from sim.study.knowledge import Known, as_known
from sim.study.off_record import mind_of, think
from sim.study.questions import Item

NEAR_THE_BEST = 0.75  # of the memories shown, those so near the answer are its evidence
MOST_CITED = 3
SUPPORTED_UNNAMED = 0.35  # the odds needed, as what someone else did gets some
PLAINLY = 0.9  # the odds that a meant answer pleads ignorance: "I heard it is false" gets good ones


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
        self._me = mind_of(study, name, tick)
        self._turns: list[Interview] = []

    def start_over(self) -> None:
        self._turns = []

    async def ask(self, question: str) -> Testimony:
        reply = await self.reply_to(question)
        knows, check, cited = await self._label(question, reply)
        return self._keep(question, cited, answer=reply.words, knows=knows, check=check)

    async def reply_to(self, question: str) -> Reply:
        """The resident's part alone: it is neither labelled nor kept."""
        me, study = self._me, self._study
        earlier = [(it.question, it.answer) for it in self._turns]
        visitor = self._visitor or INTERVIEWER
        reply = await think(study, answer(me, question, visitor, earlier, self._kinds))
        if reply is None:
            raise NoAnswer(f"{study.judge.model} gave no usable answer. Reword the question.")
        return reply

    async def choose(self, question: str, item: Item) -> Testimony:
        """Among the item's answers."""
        me, study, visitor = self._me, self._study, self._visitor or INTERVIEWER
        thought = pick(me, question, item.form, visitor, self._kinds)
        if (picked := await think(study, thought)) is None:
            raise NoAnswer(f"{study.judge.model} chose none of the options.")
        leaning, hides = picked.leaning, picked.hides
        return self._keep(
            question,
            [
                as_known(it, me.name, study.history.calendar, me.now)
                for it in hides or picked.memories
            ],
            answer=leaning.likeliest,
            knows=True,
            check="hides" if hides else "",
            options=item.answers,
            labels=item.labels,
            words=picked.words,
            odds=leaning.odds,
            sway=leaning.sway,
        )

    def _keep(self, question: str, cited: Sequence[Known], **said: Any) -> Testimony:
        study = self._study
        interview = Interview(
            resident=self._me.name,
            tick=self._tick,
            question=question,
            evidence=tuple(it.evidence for it in cited),
            model=study.judge.model,
            visitor=self._visitor,
            without=self._without,
            earlier=tuple(turn.question for turn in self._turns),
            **said,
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
            odds = await study.judge.odds("answers", ("answer", "ignorance"), **said)
            if not (knows := odds["ignorance"] < (PLAINLY if reply.has_an_answer else LIKELY)):
                return False, "", []
            if not reply.is_of_fact:
                return True, "", cited
            evidence = [*reply.givens, *(it.statement for it in cited)]
            is_supported = await self._is_borne_out(reply.words, evidence)
            return True, "supported" if is_supported else "unsupported", cited
        return knows, "unjudged", cited

    async def _is_borne_out(self, words: str, evidence: Sequence[str]) -> bool:
        """The name says who "I" is. But with it, the judge wants them to have said so before."""
        support = partial(self._study.judge.support, evidence)
        return await support(f'{self._me.name}: "{words}"') >= SUPPORTED or (
            await support(words) >= SUPPORTED_UNNAMED
        )
