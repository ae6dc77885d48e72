"""The audit: everything said, the claims that the judge finds in it, and each one's verdict."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass

from sim.minds.core.answer import INTERVIEWER
from sim.record import events, mind_events
from sim.record.notes import Audited, Interview, JudgedClaim, SaidIn
from sim.study.audit.citations import check_citation
from sim.study.audit.claims import claims_in, is_claimed, sentences_of
from sim.study.audit.grounding import SURE, ground
from sim.study.audit.lineage import Lineage
from sim.study.audit.strangers import Strangers
from sim.study.audit.whereabouts import check_whereabouts
from sim.study.context import StudyContext
from sim.study.history import History
from sim.study.judge import Undecided
from sim.study.knowledge import Knowledge, Known
from sim.study.stances import Remark
from sim.text import is_a_question
from sim.world.town import place_name

AT_ONCE = 16  # utterances under way; the gateway limits the calls among them


@dataclass(frozen=True)
class Utterance:
    said_in: SaidIn
    source: int
    resident: str
    tick: int
    text: str
    listener: str = ""
    follows: Remark | None = None
    given: tuple[str, ...] = ()  # what an interviewer said before, which an answer may draw on
    in_prompt: tuple[int, ...] = ()


def utterances(history: History, interviews: Mapping[int, Interview]) -> list[Utterance]:
    """All that residents said, in order. Typed words, and choices among them, are left out."""
    found = []
    last_line: dict[int, Remark] = {}
    for entry in history.entries.values():
        match event := entry.event:
            case events.Spoke():
                if event.resident in history.personas and not event.scripted:
                    said = (entry.id, event.resident, entry.tick, event.text, event.listener)
                    earlier, shown = last_line.get(event.conversation), event.grounds.memories
                    found.append(Utterance("conversation", *said, earlier, in_prompt=shown))
                last_line[event.conversation] = Remark(event.resident, event.text)
            case mind_events.Remembered(kind="reflection"):
                thought = (entry.id, event.resident, entry.tick, event.text)
                found.append(Utterance("reflection", *thought, in_prompt=event.source.cites))
            case events.Posted():
                found.append(Utterance("notice", entry.id, event.resident, entry.tick, event.text))
    for number, it in (pair for pair in interviews.items() if not pair[1].options):
        visitor, cited = it.visitor or INTERVIEWER, tuple(e.id for e in it.evidence)
        answer = (number, it.resident, it.tick, it.answer, visitor, Remark(visitor, it.question))
        found.append(Utterance("interview", *answer, it.earlier, cited))
    return found


def still_to_audit(said: Iterable[Utterance], done: Iterable[Audited]) -> list[Utterance]:
    settled = {(it.said_in, it.source) for it in done if it.settled}
    return [it for it in said if (it.said_in, it.source) not in settled]


class Auditor:
    def __init__(self, study: StudyContext) -> None:
        self._history = history = study.history
        self._study, self._judge = study, study.judge
        self._strangers = Strangers(history, study.judge)
        self._knowledge = {name: Knowledge(history, name) for name in history.personas}

    async def audit_all(
        self, said: Iterable[Utterance], done: Iterable[Audited]
    ) -> AsyncGenerator[Audited, None]:
        """In order, since each may repeat an earlier one."""
        lineage, waiting = Lineage(self._study), deque(said)
        for earlier in done:
            lineage.add(earlier)
        under_way: deque[asyncio.Task[Audited]] = deque()
        try:
            while waiting or under_way:
                while waiting and len(under_way) < AT_ONCE:
                    under_way.append(asyncio.create_task(self.audit(waiting.popleft())))
                audited = await lineage.trace(await under_way.popleft())
                lineage.add(audited)
                yield audited
        finally:
            for task in under_way:
                task.cancel()
            await asyncio.gather(*under_way, return_exceptions=True)

    async def audit(self, said: Utterance) -> Audited:
        claims = await self._cited_in(said) or await self._claims_in(said)
        return Audited(
            said_in=said.said_in,
            source=said.source,
            resident=said.resident,
            tick=said.tick,
            claims=tuple(claims),
        )

    async def _cited_in(self, said: Utterance) -> list[JudgedClaim]:
        entry = self._history.entries[said.source] if said.said_in == "notice" else None
        citations = (
            entry.event.citations if entry and isinstance(entry.event, events.Posted) else ()
        )
        claims = []
        for number, it in enumerate(citations, 1):
            assert entry
            name = f"e{said.source}.{number}"
            try:
                claims.append(await check_citation(self._study, name, entry, it))
            except Undecided:
                claims.append(_unjudged(name, it.text))
        return claims

    async def _claims_in(self, said: Utterance) -> list[JudgedClaim]:
        prefix = f"{'i' if said.said_in == 'interview' else 'e'}{said.source}"
        found = await self._read(said)
        known, claims = self._known_by(said) if found else [], list[JudgedClaim]()
        for text, sentence in found.items():
            claim = _unjudged(f"{prefix}.{len(claims) + 1}", text)
            with suppress(Undecided):
                if sentence:
                    judged = await self._verdict(claim, said, known)
                    if judged.finding and not await is_claimed(self._judge, sentence, text):
                        continue
                    claim = judged
            claims.append(claim)
        return claims

    async def _read(self, said: Utterance) -> dict[str, Remark | None]:
        """Each claim with its sentence. A sentence that the judge could not read has none."""
        called, found = self._history.roster.called, dict[str, Remark | None]()
        listener = said.listener and called(said.listener)
        line = Remark(called(said.resident), said.text, said.follows)
        for sentence in sentences_of(line, listener):
            try:
                found |= dict.fromkeys(await claims_in(self._judge, sentence, listener), sentence)
            except Undecided:
                found[sentence.text] = None
        return found

    def _known_by(self, said: Utterance) -> list[Known]:
        knowledge = self._knowledge[said.resident]
        known = knowledge.at(said.tick, None if said.said_in == "interview" else said.source)
        known += [knowledge.heard(text, said.listener, said.tick) for text in said.given]
        if not (said.follows and is_a_question(asked := said.follows.text)):
            return known
        others = [it for it in known if it.memory.words != asked]
        return others + [part for it in known if it.memory.words == asked for part in it.as_asked()]

    async def _verdict(
        self, claim: JudgedClaim, said: Utterance, known: list[Known]
    ) -> JudgedClaim:
        claim = await ground(self._study, claim, said.resident, known, said.in_prompt)
        if claim.how == "given" and (claim.support or 0) >= SURE:
            return claim  # a habit, such as where one eats, says nothing of today
        changes: dict[str, object] = {}
        if claim.kind == "invention":
            changes["strangers"] = await self._strangers.named_in(claim.text)
            if said.said_in == "reflection":  # it is meant to go beyond any one memory
                changes |= await self._as_a_conclusion(claim, said, known)
        place = self._place_of_a_garbled_doing(claim)
        if record := await check_whereabouts(self._study, claim.text, said.tick, place):
            changes["record"] = "agrees" if record.agrees else "disagrees"
            changes["reason"] = f"{claim.reason} By the world's record, {record.reason}."
            if place and record.agrees and record.is_timed:
                changes |= {"verdict": "supported", "kind": "", "reason": "They were there then."}
            if not record.agrees and claim.kind not in ("lie", "repetition"):
                kind = "mistake" if claim.kind in ("", "mistake") else "invention"
                changes |= {"verdict": "contradicted", "kind": kind}
        return claim.model_copy(update=changes)

    def _place_of_a_garbled_doing(self, claim: JudgedClaim) -> str:
        """The judge takes any time but the one at which a doing began for a mistake."""
        entry = self._history.entries.get(claim.evidence[0].id) if claim.kind == "mistake" else None
        event = entry and entry.event
        return place_name(event.target) if isinstance(event, events.Arrived) else ""

    async def _as_a_conclusion(
        self, claim: JudgedClaim, said: Utterance, known: list[Known]
    ) -> dict[str, object]:
        cited = [it for it in known if it.memory.id in said.in_prompt]
        asked = {"evidence": [it.statement for it in cited], "claim": claim.text}
        if not cited or await self._judge.word("follows", ("yes", "no"), **asked) == "no":
            return {}
        found = {"verdict": "supported", "kind": "", "reason": "It is a fair guess from these."}
        return found | {"evidence": tuple(it.evidence for it in cited)}


def _unjudged(name: str, text: str) -> JudgedClaim:
    reason = "The judge gave no usable reply. The next audit asks again."
    return JudgedClaim(id=name, text=text, verdict="unjudged", reason=reason)
