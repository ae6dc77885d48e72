"""The audit: everything said, split into claims, each with a verdict that is kept at once."""

import asyncio
import re
from collections import deque
from collections.abc import AsyncGenerator, Iterable, Mapping
from dataclasses import dataclass

from sim.record import events
from sim.record.notes import Audited, Interview, JudgedClaim, SaidIn
from sim.study.audit.citations import check_citation
from sim.study.audit.claims import Statement, statements_in
from sim.study.audit.grounding import ground
from sim.study.audit.lineage import Lineage
from sim.study.audit.strangers import Strangers
from sim.study.audit.whereabouts import check_whereabouts
from sim.study.context import StudyContext
from sim.study.history import History
from sim.study.interview import INTERVIEWER, stated_in
from sim.study.judge import Undecided
from sim.study.knowledge import Knowledge, Known
from sim.text import mentions

FACTUAL = 0.5
# What one never did leaves no memory, and a promise needs none.
_NEEDS_NO_MEMORY = re.compile(
    r"I(?:'ve| have| did| was| had)?(?:n't| not| never)\b"
    r"|I(?:'ll| will|'m heading| am heading)\b\D*$"
)
AT_ONCE = 16  # utterances under way; the gateway limits the calls among them


@dataclass(frozen=True)
class Utterance:
    said_in: SaidIn
    source: int
    resident: str
    tick: int
    text: str
    listener: str = ""
    replying_to: str = ""
    given: tuple[str, ...] = ()  # what an interviewer stated, which the answer may draw on


def utterances(history: History, interviews: Mapping[int, Interview]) -> list[Utterance]:
    """All that residents said, in order. A visitor's words were typed, and are left out."""
    found = []
    last_line: dict[int, str] = {}
    for entry in history.entries.values():
        match event := entry.event:
            case events.Spoke():
                if event.resident in history.personas:
                    said = (entry.id, event.resident, entry.tick, event.text, event.listener)
                    found.append(
                        Utterance("conversation", *said, last_line.get(event.conversation, ""))
                    )
                last_line[event.conversation] = event.text
            case events.Remembered(kind="reflection"):
                found.append(
                    Utterance("reflection", entry.id, event.resident, entry.tick, event.text)
                )
            case events.Posted():
                found.append(Utterance("notice", entry.id, event.resident, entry.tick, event.text))
    for number, it in interviews.items():
        given = tuple(stated_in((*it.earlier, it.question)))
        answer = (number, it.resident, it.tick, it.answer, it.visitor or INTERVIEWER)
        found.append(Utterance("interview", *answer, it.question, given))
    return found


def still_to_audit(said: Iterable[Utterance], done: Iterable[Audited]) -> list[Utterance]:
    settled = {(it.said_in, it.source) for it in done if it.settled}
    return [it for it in said if (it.said_in, it.source) not in settled]


class Auditor:
    def __init__(self, study: StudyContext) -> None:
        self._history = history = study.history
        self._judge = study.judge
        self._vectors = study.vectors
        self._strangers = Strangers(history, study.judge)
        self._knowledge = {name: Knowledge(history, name) for name in history.personas}

    async def audit_all(
        self, said: Iterable[Utterance], done: Iterable[Audited]
    ) -> AsyncGenerator[Audited, None]:
        """In order, since each may repeat an earlier one."""
        lineage, waiting = Lineage(self._history), deque(said)
        for earlier in done:
            lineage.add(earlier)
        under_way: deque[asyncio.Task[Audited]] = deque()
        try:
            while waiting or under_way:
                while waiting and len(under_way) < AT_ONCE:
                    under_way.append(asyncio.create_task(self.audit(waiting.popleft())))
                audited = lineage.trace(await under_way.popleft())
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
                claims.append(await check_citation(self._history, self._judge, name, entry, it))
            except Undecided:
                claims.append(_unjudged(name, it.text))
        return claims

    async def _claims_in(self, said: Utterance) -> list[JudgedClaim]:
        name_index = self._history.name_index
        statements = statements_in(
            said.text, said.resident, said.listener, name_index, said.replying_to
        )
        known = self._known_by(said) if statements else []
        claims: list[JudgedClaim] = []
        for statement in statements:
            name = f"{'i' if said.said_in == 'interview' else 'e'}{said.source}.{len(claims) + 1}"
            try:
                if await self._is_claim(statement, said):
                    claim = await self._verdict(name, statement, said, known)
                    if claim.verdict != "unsupported" or not _NEEDS_NO_MEMORY.match(statement.text):
                        claims.append(claim)
            except Undecided:
                claims.append(_unjudged(name, statement.text))
        return claims

    def _known_by(self, said: Utterance) -> list[Known]:
        knowledge = self._knowledge[said.resident]
        known = knowledge.at(said.tick, None if said.said_in == "interview" else said.source)
        return known + [knowledge.heard(text, said.listener, said.tick) for text in said.given]

    async def _is_claim(self, statement: Statement, said: Utterance) -> bool:
        details = self._history.name_index.read(statement.content, said.tick).details
        particular = statement.teller or any(it.kind in ("time", "number") for it in details)
        return bool(particular) or await self._judge.factual(statement.text) >= FACTUAL

    async def _verdict(
        self, name: str, statement: Statement, said: Utterance, known: list[Known]
    ) -> JudgedClaim:
        reading = self._history.name_index.read(statement.content, said.tick)
        found = await ground(said.resident, statement, reading, known, self._judge, self._vectors)
        verdict, reason = found.verdict, found.reason
        named = await self._strangers.named_in(statement.text)
        strangers = tuple(it for it in named if not mentions(said.listener, it))  # an interviewer
        heard_of = " ".join(it.statement for it in found.evidence).casefold()
        if made_up := [it for it in strangers if it.casefold() not in heard_of]:
            verdict = "contradicted" if verdict == "contradicted" else "unsupported"
            reason = f"They had never heard of {' or '.join(made_up)}."
        record = check_whereabouts(self._history, statement.content, reading, said.tick)
        if record and not record.agrees:
            # False, but no invention of this moment, if it was heard or concluded earlier.
            told = verdict == "supported" and found.evidence[0].memory.kind in (
                "speech",
                "reflection",
            )
            verdict = "supported" if told else "contradicted"
            reason = f"{reason + ' ' if told else ''}By the world's record, {record.reason}."
        elif record and verdict != "supported":
            verdict = "unsupported"
            reason = f"{reason} Yet by the world's record, {record.reason}."
        return JudgedClaim(
            id=name,
            text=statement.text,
            verdict=verdict,
            reason=reason,
            support=found.support and round(found.support, 3),
            evidence=tuple(it.evidence for it in found.evidence),
            record=("agrees" if record.agrees else "disagrees") if record else None,
            strangers=strangers,
        )


def _unjudged(name: str, text: str) -> JudgedClaim:
    reason = "The judge gave no usable reply. The next audit asks again."
    return JudgedClaim(id=name, text=text, verdict="unjudged", reason=reason)
