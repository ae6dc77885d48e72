"""Beliefs, relationships and wants as data. Each keeps the events that made it what it is."""

from dataclasses import dataclass, field

from sim.record.events import Entry
from sim.record.mind_events import BELIEVED, Believed, Related, Wanted

WELL_KNOWN = 0.5
FELT, STRONGLY_FELT = 0.25, 0.75  # a liking or a trust, either way


@dataclass(eq=False)
class Belief:
    id: int
    statement: str
    history: list[tuple[Entry, Believed]] = field(default_factory=list)

    @property
    def degree(self) -> float:
        return self.history[-1][1].degree

    @property
    def is_held(self) -> bool:
        return self.degree >= BELIEVED

    @property
    def is_view(self) -> bool:
        return self.history[0][1].is_view

    @property
    def is_superseded(self) -> bool:
        return not self.is_held and any(it.degree >= BELIEVED for _, it in self.history)

    def evidence(self, supports: bool = True) -> list[int]:
        return [it.memory for _, it in self.history if it.supports == supports]

    def is_at_odds_with(self, other: "Belief") -> bool:
        """Some words spoke for one and against the other."""
        return any({*self.evidence(it)} & {*other.evidence(not it)} for it in (True, False))


class Beliefs:
    def __init__(self) -> None:
        self.all: dict[int, Belief] = {}
        self._stated_in: dict[int, Belief] = {}  # by memory

    def apply(self, entry: Entry, event: Believed) -> None:
        number = event.belief or entry.id
        belief = self.all.setdefault(number, Belief(number, event.statement))
        belief.history.append((entry, event))
        if event.supports:
            self._stated_in[event.memory] = belief

    def stated_in(self, memory: int) -> Belief | None:
        return self._stated_in.get(memory)

    def is_doubted(self, memory: int) -> bool:
        return memory in self._stated_in and not self._stated_in[memory].is_held

    def is_superseded(self, memory: int) -> bool:
        return memory in self._stated_in and self._stated_in[memory].is_superseded


class Relationships:
    def __init__(self, name: str) -> None:
        self._name = name
        self.history: dict[str, list[tuple[Entry, Related]]] = {}

    def apply(self, entry: Entry, event: Related) -> None:
        self.history.setdefault(event.other, []).append((entry, event))

    def __getitem__(self, other: str) -> Related:
        """With a stranger, all is 0."""
        known = self.history.get(other)
        return known[-1][1] if known else Related(resident=self._name, other=other)


@dataclass
class Want:
    entry: Entry
    event: Wanted
    weighed: dict[str, int] = field(default_factory=dict)  # by whom to put it to: when
    met: Entry | None = None

    @property
    def memory(self) -> int:
        return self.event.memory

    def stands(self, now: int) -> bool:
        return self.met is None and (self.event.until is None or now < self.event.until)


def feelings(tie: Related) -> list[str]:
    """As verbs: `knows`, `likes`, `deeply distrusts`."""
    verbs = ["knows" if tie.familiarity >= WELL_KNOWN else "has met"] if tie.familiarity else []
    for value, good, bad in ((tie.liking, "likes", "dislikes"), (tie.trust, "trusts", "distrusts")):
        if abs(value) >= FELT:
            verbs.append(f"{'deeply ' * (abs(value) >= STRONGLY_FELT)}{good if value > 0 else bad}")
    return verbs[1:] or verbs
