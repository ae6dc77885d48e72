"""Have the judge read what may bear on a fact: each line, memory, belief and answer, once."""

import asyncio
import logging
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from sim.minds.core.answer import INTERVIEWER
from sim.models.shapes import Fields, Text
from sim.record import events, mind_events
from sim.record.mind_events import Believed
from sim.record.notes import Drift, Stance, Tracing
from sim.study.context import StudyContext
from sim.study.judge import Undecided
from sim.study.spread import Learning, Spread
from sim.study.stances import Remark, Stances, gist_of
from sim.study.together import Work, do_all
from sim.text import fold, split_sentences, words

NEAR = 0.25  # the cosine with the fact from which anything is read
HAD_IN_MIND = 0.1  # and that for a line whose speaker had the fact in mind
# Where much has changed, the judge quotes both lines whole.
CHANGE = Fields[str]({"was": Text(600), "became": Text(600)})

log = logging.getLogger("townsfolk")


async def trace(study: StudyContext, fact: str) -> Tracing:
    """It goes on from the verdicts that the run holds of this judge, and keeps each new one."""
    own = (it for it in study.run.tracings(fact) if it.judge == study.judge.model)
    tracing = next(own, Tracing(fact=fact, judge=study.judge.model))
    tracing = await _Tracer(study, tracing).finish()
    if tracing.unjudged:
        said = f'{tracing.judge} gave no usable verdict {tracing.unjudged} times on "{fact}"'
        log.warning("%s, so more may have heard it. 'townsfolk trace' asks again.", said)
    return tracing


async def trace_tracked(study: StudyContext) -> None:
    for tracked in study.history.scenario.facts.values():
        await trace(study, tracked.fact)


class _Tracer:
    def __init__(self, study: StudyContext, tracing: Tracing) -> None:
        self._study, self._history, self._tracing = study, study.history, tracing
        self._verdicts: dict[Remark, asyncio.Task[Stance]] = {}
        self._unjudged = 0

    async def finish(self) -> Tracing:
        tracing, remarks = self._tracing, await self._remarks()
        texts = [it.text for it in remarks.values()]
        cosines = await self._study.vectors.similarities(tracing.fact, texts)
        near = dict(zip(remarks, cosines.tolist(), strict=True))
        near |= {key: 1 for key, it in remarks.items() if fold(tracing.fact) in fold(it.text)}
        alike, tried = {it for it in remarks if near[it] >= NEAR}, set(tracing.stances)
        await self._each([self._note_gist] if alike and not tracing.gist else [])
        while due := sorted(alike.union(self._by_provenance(near)) - tried):
            tried.update(due)
            await self._each(partial(self._note, tracing.stances, it, remarks[it]) for it in due)
        await self._each(self._replies_due(remarks))
        await self._each(self._drifts_due())
        await self._each(self._answers_due())
        done = {"until": self._history.last_event, "unjudged": self._unjudged}
        self._tracing = self._tracing.model_copy(update=done)
        self._keep()
        return self._tracing

    @cached_property
    def _stances(self) -> Stances:
        return Stances(self._study.judge, self._tracing.gist or self._tracing.fact)

    async def _note_gist(self) -> None:
        gist = await gist_of(self._study.judge, self._tracing.fact)
        self._tracing = self._tracing.model_copy(update={"gist": gist})

    async def _remarks(self) -> dict[int, Remark]:
        """By event."""
        history, remarks = self._history, {}
        for entry, line in history.all(events.Spoke):
            remarks[entry.id] = Remark(line.resident, line.text)
        for entry, memory in history.all(mind_events.Remembered):
            if memory.kind == "identity":
                remarks[entry.id] = await self._nearest_sentence(entry.id, memory)
            elif memory.read and memory.source.how == "told":  # one verdict for all who heard it
                remarks[entry.id] = Remark(memory.read.title, memory.words)
            elif _is_first_hand(memory) and memory.resident in history.personas:
                remarks[entry.id] = Remark(memory.resident, memory.text)
        for entry, it in history.all(Believed):
            if it.belief is None:
                remarks[entry.id] = Remark(it.resident, it.statement)
        return remarks

    async def _nearest_sentence(self, number: int, identity: mind_events.Remembered) -> Remark:
        sentences = split_sentences(identity.text)
        cosines = await self._study.vectors.similarities(self._tracing.fact, sentences)
        self._tracing.excerpts[number] = sentences[int(cosines.argmax())]
        return Remark(identity.resident, self._tracing.excerpts[number])

    def _by_provenance(self, near: dict[int, float]) -> Iterable[int]:
        """Tellings in other words."""
        holding = Spread(self._history, self._tracing).memories
        for entry, line in self._history.all(events.Spoke):
            had_in_mind = not holding.isdisjoint(line.grounds.memories)
            if line.topic in holding or (had_in_mind and near[entry.id] >= HAD_IN_MIND):
                yield entry.id

    def _replies_due(self, remarks: dict[int, Remark]) -> Iterable[Work]:
        """Such as "No, it isn't". Read with the line before, any other seems to tell it too."""
        tracing, before = self._tracing, dict[int, int]()  # by conversation
        for entry, line in self._history.all(events.Spoke):
            first, before[line.conversation] = before.get(line.conversation, 0), entry.id
            opened, own = (tracing.stances.get(it, "other") for it in (first, entry.id))
            if opened in ("tells", "asks") and own == "other" and entry.id not in tracing.replies:
                reply = replace(remarks[entry.id], earlier=remarks[first])
                yield partial(self._note_reply, entry.id, reply, opened)

    async def _note_reply(self, number: int, reply: Remark, opened: Stance) -> None:
        await self._note(self._tracing.replies, number, reply)
        stance = self._tracing.replies[number]
        if stance == "denies" or (stance, opened) == ("tells", "asks"):
            self._tracing.stances[number] = stance

    def _drifts_due(self) -> Iterable[Work]:
        spread, due = Spread(self._history, self._tracing), {}
        for it in spread.learnings.values():
            source = spread.learnings.get(it.teller or "")
            if source and source.event != it.event and it.event not in self._tracing.drifts:
                due[it.event] = partial(self._note_drift, source, it)
        return due.values()

    def _answers_due(self) -> Iterable[Work]:
        tracing, tracked = self._tracing, self._history.scenario.track.values()
        questions = {fold(it.question or "") for it in tracked if it.fact == tracing.fact}
        for number, it in self._study.run.interviews().items():
            if fold(it.question) in questions and number not in tracing.answers:
                remark = Remark(it.resident, it.answer, earlier=Remark(INTERVIEWER, it.question))
                yield partial(self._note, tracing.answers, number, remark)

    async def _note(self, stances: dict[int, Stance], number: int, remark: Remark) -> None:
        if remark not in self._verdicts:
            self._verdicts[remark] = asyncio.create_task(self._stances.of(remark))
        stances[number] = await self._verdicts[remark]

    async def _note_drift(self, source: Learning, telling: Learning) -> None:
        judge = self._study.judge
        shown: dict[str, Any] = {"learned": source.words, "retold": telling.words}
        shown |= {"teller": source.person, "source": source.teller or source.person}
        kept = (await judge.odds("drift", ("faithful", "wrong"), **shown))["faithful"]
        drift = Drift(kept=round(kept, 2))
        if drift.has_changed:
            change = await judge.fill("change", CHANGE, room=300, **shown)
            was, became = ("" if words(it) == ["nothing"] else it for it in change.values())
            drift = drift.model_copy(update={"was": was, "became": became})
        self._tracing.drifts[telling.event] = drift

    async def _each(self, work: Iterable[Work]) -> None:
        async def keeping(job: Work) -> None:
            try:
                await job()
                self._keep()
            except Undecided:
                self._unjudged += 1

        try:
            label = f"Reading for: {self._tracing.fact[:40]}"
            await do_all(label, (partial(keeping, it) for it in work))
        finally:
            for task in self._verdicts.values():
                task.cancel()
            await asyncio.gather(*self._verdicts.values(), return_exceptions=True)

    def _keep(self) -> None:
        if self._study.notebook:
            self._study.notebook.keep_tracing(self._tracing)


def _is_first_hand(memory: mind_events.Remembered) -> bool:
    """Not talk, which is read as it was said; nor plans and sightings, which only follow news."""
    is_sighting = memory.kind == "observation" and bool(memory.people)
    return memory.kind not in ("speech", "plan", "belief") and not is_sighting
