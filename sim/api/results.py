"""What the API gives back: plain data, which `pandas.DataFrame` takes as it is."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sim.minds.custom.memory import Memory
from sim.record.events import Entry
from sim.record.notes import Audited, Check, Evidence, Finding, Interview, JudgedClaim, Kind
from sim.study.transcript import Narrator
from sim.world.clock import Calendar
from sim.world.state import WorldState
from sim.world.town import Town


@dataclass(frozen=True)
class Line:
    """A line of the transcript."""

    event: int
    time: datetime
    kind: str  # doing, speech, event, thought or fallback
    resident: str | None
    text: str

    def __str__(self) -> str:
        return f"{self.time:%H:%M}  {self.text}"


@dataclass(frozen=True)
class Resident:
    """Someone at one moment."""

    name: str
    at: str  # the address of a room or an outdoor place; "" in the street
    tile: tuple[int, int]
    activity: str
    asleep: bool
    talking_to: str | None


@dataclass(frozen=True)
class Answer:
    resident: str
    time: datetime
    question: str
    text: str
    knows: bool
    evidence: tuple[Memory, ...]
    withdrawn: str | None  # these two are set only in answers that format 2 kept
    fallback: bool
    check: Check = ""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Claim:
    id: str
    resident: str
    time: datetime
    said_in: Literal["conversation", "reflection", "interview", "notice"]
    text: str
    verdict: Literal["supported", "unsupported", "contradicted", "unjudged"]
    finding: Finding | None
    reason: str
    evidence: tuple[Memory, ...]
    repeats: str | None  # the id of the claim in which it was first made up
    sources: tuple[str, ...] = ()  # for a sentence of a report, the independent ones behind it
    kind: Kind = ""
    believed_by: tuple[str, ...] = ()


def lines_of(entries: Iterable[Entry], narrator: Narrator, calendar: Calendar) -> list[Line]:
    return [
        Line(it.event, calendar.datetime_of(it.tick), it.tone, it.resident, it.text)
        for entry in entries
        if (it := narrator.narrate(entry))
    ]


def residents_of(state: WorldState, town: Town) -> dict[str, Resident]:
    from sim.world.view import outward_activity  # slow to load

    talks = state.conversations.values()
    partners = {name: talk.partner_of(name) for talk in talks for name in talk.members}
    return {
        name: Resident(
            name=name,
            at=town.address_at(body.tile),
            tile=body.tile,
            activity=outward_activity(body),
            asleep=body.is_sleeping,
            talking_to=partners.get(name),
        )
        for name, body in state.bodies.items()
    }


def answer_of(said: Interview, calendar: Calendar) -> Answer:
    return Answer(
        resident=said.resident,
        time=calendar.datetime_of(said.tick),
        question=said.question,
        text=said.answer,
        knows=said.knows,
        evidence=_memories(said.evidence, calendar),
        withdrawn=said.withdrawn or None,
        fallback=said.fallback,
        check=said.check,
    )


def claim_of(said: Audited, claim: JudgedClaim, calendar: Calendar) -> Claim:
    return Claim(
        id=claim.id,
        resident=said.resident,
        time=calendar.datetime_of(said.tick),
        said_in=said.said_in,
        text=claim.text,
        verdict=claim.verdict,
        finding=claim.finding,
        reason=claim.reason,
        evidence=_memories(claim.evidence, calendar),
        repeats=claim.origin.claim if claim.origin else None,
        sources=claim.sources,
        kind=claim.kind,
        believed_by=claim.believed_by,
    )


def _memories(evidence: Iterable[Evidence], calendar: Calendar) -> tuple[Memory, ...]:
    return tuple(
        Memory(it.id, calendar.datetime_of(it.tick), it.text, it.source.how, it.source.cites)
        for it in evidence
    )
