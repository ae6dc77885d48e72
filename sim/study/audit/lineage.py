"""Follow a claim back to where it was first made up, and on to those who believed it."""

from collections import defaultdict
from collections.abc import Iterator

from sim.record import mind_events
from sim.record.mind_events import BELIEVED, Believed
from sim.record.notes import Audited, JudgedClaim, Origin
from sim.study.context import StudyContext

SAME_CLAIM = 0.6  # the cosine of a repetition with the claim that it repeats
COPY = 0.85  # the same, for saying one's own invention again: one changed word may make a new one


class Lineage:
    """Give it verdicts in the order that things were said."""

    def __init__(self, study: StudyContext) -> None:
        self._history, self._vectors = study.history, study.vectors
        self._by_event: dict[int, Audited] = {}
        self._own_inventions: dict[str, list[tuple[Audited, JudgedClaim]]] = {}
        self._believed: dict[int, list[Believed]] = defaultdict(list)  # by the line behind each
        for _, it in self._history.all(Believed):
            if (
                it.supports
                and it.degree >= BELIEVED
                and (line := self._history.line_behind(it.memory))
            ):
                self._believed[line[0].id].append(it)

    async def trace(self, said: Audited) -> Audited:
        claims = []
        for it in said.claims:
            traced = {"origin": await self._origin(said, it)}
            claims.append(it.model_copy(update=traced | await self._believers(said, it)))
        return said.model_copy(update={"claims": tuple(claims)})

    def add(self, said: Audited) -> None:
        if said.said_in != "interview":  # nobody in the town hears those
            self._by_event[said.source] = said
            invented = [(said, it) for it in said.claims if it.finding == "invented"]
            self._own_inventions.setdefault(said.resident, []).extend(invented)

    async def _origin(self, said: Audited, claim: JudgedClaim) -> Origin | None:
        if claim.verdict == "supported":
            sources = [it for found in claim.evidence[:1] for it in self._said_behind(found.id)]
            earlier, bar = [(source, it) for source in sources for it in source.claims], SAME_CLAIM
        else:
            own = self._own_inventions.get(said.resident, []) if claim.kind == "invention" else []
            earlier, bar = [(source, it) for source, it in own if source.tick < said.tick], COPY
        cosines = await self._vectors.similarities(claim.text, [it.text for _, it in earlier])
        if not earlier or cosines.max() < bar:
            return None
        source, best = earlier[int(cosines.argmax())]
        first = Origin(claim=best.id, resident=source.resident, tick=source.tick, text=best.text)
        return best.origin or first if best.finding else None

    async def _believers(self, said: Audited, claim: JudgedClaim) -> dict[str, object]:
        heard = self._believed[said.source] if said.said_in == "conversation" else []
        cosines = await self._vectors.similarities(claim.text, [it.statement for it in heard])
        names = (it.resident for it, near in zip(heard, cosines, strict=True) if near >= SAME_CLAIM)
        return {"believed_by": tuple(dict.fromkeys(names))}

    def _said_behind(self, memory: int) -> Iterator[Audited]:
        """The audited words that a memory holds: a line heard, a reflection, or what it is from."""
        entry = self._history.entries.get(memory)
        if line := self._history.line_behind(memory):
            memory = line[0].id
        elif entry and isinstance(it := entry.event, mind_events.Remembered):
            for cited in it.source.cites if it.kind in ("plan", "belief") else ():
                yield from self._said_behind(cited)
        if said := self._by_event.get(memory):
            yield said
