"""Tell inventing from repeating: follow a claim's evidence back to where it was first made up."""

from collections.abc import Iterator

from sim.record import events
from sim.record.notes import Audited, JudgedClaim, Origin
from sim.study.history import History
from sim.study.wording import coverage, stems

SAME_CLAIM = 0.5  # the share of words that a repetition has from the claim it repeats
COPY = 0.8  # the same, for saying one's own invention again: one changed word may make a new one


class Lineage:
    """Give it verdicts in the order that things were said."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._by_event: dict[int, Audited] = {}
        self._own_inventions: dict[str, list[tuple[Audited, JudgedClaim]]] = {}

    def trace(self, said: Audited) -> Audited:
        """The same verdicts, with the origin of each claim that repeats an invention."""
        claims = (it.model_copy(update={"origin": self._origin(said, it)}) for it in said.claims)
        return said.model_copy(update={"claims": tuple(claims)})

    def add(self, said: Audited) -> None:
        if said.said_in != "interview":  # nobody in the town hears those
            self._by_event[said.source] = said
            invented = [(said, it) for it in said.claims if it.finding == "invented"]
            self._own_inventions.setdefault(said.resident, []).extend(invented)

    def _origin(self, said: Audited, claim: JudgedClaim) -> Origin | None:
        if claim.verdict == "supported":
            sources = [it for found in claim.evidence for it in self._said_behind(found.id)]
            earlier = [(source, it) for source in sources for it in source.claims]
        else:
            own = self._own_inventions.get(said.resident, []) if claim.finding else []
            earlier = [(source, it) for source, it in own if source.tick < said.tick]
        ranked = [(self._likeness(claim, it), source, it) for source, it in earlier]
        likeness, source, best = max(ranked, key=lambda it: it[0], default=(0.0, said, claim))
        if likeness < (SAME_CLAIM if claim.verdict == "supported" else COPY) or not best.finding:
            known_false = claim.record == "disagrees" or claim.strangers
            return self._unaudited_source(claim) if known_false and claim.how else None
        first = Origin(claim=best.id, resident=source.resident, tick=source.tick, text=best.text)
        return best.origin or first

    def _unaudited_source(self, claim: JudgedClaim) -> Origin | None:
        """A visitor's line, or words that were passed over as an opinion."""
        entry = self._history.entries.get(claim.evidence[0].id)
        entry, _ = self._history.line_behind(claim.evidence[0].id) or (entry, None)
        match entry and entry.event:
            case events.Spoke() | events.Remembered(kind="reflection") as it if entry:
                return Origin(
                    claim=f"e{entry.id}", resident=it.resident, tick=entry.tick, text=it.text
                )
        return None

    def _said_behind(self, memory: int) -> Iterator[Audited]:
        """The audited words that a memory holds: a line heard, a reflection, or a plan's source."""
        entry = self._history.entries.get(memory)
        if line := self._history.line_behind(memory):
            memory = line[0].id
        elif entry and isinstance(entry.event, events.Remembered) and entry.event.kind == "plan":
            for cited in entry.event.source.cites:
                yield from self._said_behind(cited)
        if said := self._by_event.get(memory):
            yield said

    def _likeness(self, claim: JudgedClaim, earlier: JudgedClaim) -> float:
        own, other = (self._parts(it.text) for it in (claim, earlier))
        return coverage(own, other) if own else 0.0

    def _parts(self, text: str) -> frozenset[str]:
        people, places, rest = self._history.name_index.take_names(text)
        return stems(rest) or frozenset((*people, *places))
