"""A lens colours the town by who has heard, who believes, or what they think of a matter."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from sim.minds.core.opinion import SCALE
from sim.record.reader import RunReader
from sim.study.history import History
from sim.study.report.opinions import measured
from sim.study.spread import Spread

UNTOUCHED, YES, NO, BOTH = "#8d899c", "#ffd23f", "#4cc9f0", "#f78fe0"
AGREEMENT = ("#2b8cff", "#9fd0ff", "#f2f2f2", "#ffc27a", "#ff7a1a")


@dataclass(frozen=True)
class Lens:
    name: str
    matter: str
    legend: tuple[tuple[str, str], ...]  # words and a colour; everyone starts as the first
    changes: dict[str, list[tuple[int, int]]]  # by resident: a tick, and a place in the legend
    tellings: tuple[tuple[int, str, str], ...] = ()  # a tick, who told, and whom

    def standing(self, name: str, tick: int) -> int:
        own = self.changes.get(name, [])
        past = bisect_right(own, tick, key=lambda it: it[0])
        return own[past - 1][1] if past else 0


def lenses_of(run: RunReader) -> Iterator[Lens]:
    """Of what has been judged."""
    history = History(run)
    for name, tracked in run.scenario.track.items():
        if tracked.fact and (tracing := run.whole_tracing(tracked.fact)):
            yield from _of_a_fact(name, tracked.fact, Spread(history, tracing))
        elif tracked.opinion and (opinions := measured(run, tracked)):
            legend = (("no answer", UNTOUCHED), *zip(SCALE, AGREEMENT, strict=True))
            held = ((it.tick, it.resident, round(it.value or 0)) for it in opinions)
            yield Lens(f"{name}: what they think", tracked.opinion, legend, _by_resident(held))


def _of_a_fact(name: str, fact: str, spread: Spread) -> Iterator[Lens]:
    told = tuple((it.tick, it.teller, it.person) for it in spread.learnings.values() if it.teller)
    heard = [(tick, person, 1) for person, tick in spread.knows_since.items()]
    heard += [(it.tick, it.person, 2) for it in spread.denials.values()]
    changes = _by_resident(heard)
    for own in changes.values():
        own[1:] = [(tick, 3) for tick, _ in own[1:]]
    legend = (("has not heard", UNTOUCHED), ("has heard", YES))
    denied = (("heard it denied", NO), ("heard both", BOTH)) if spread.denials else ()
    yield Lens(f"{name}: who has heard", fact, (*legend, *denied), changes, told)
    if spread.believers is not None:
        held = ((tick, person, 1 if believes else 2) for tick, person, believes in spread.converts)
        beliefs = (("does not", UNTOUCHED), ("believes it", YES), ("no longer does", NO))
        yield Lens(f"{name}: who believes", fact, beliefs, _by_resident(held), told)


def _by_resident(changes: Iterable[tuple[int, str, int]]) -> dict[str, list[tuple[int, int]]]:
    found = defaultdict(list)
    for tick, name, standing in sorted(changes, key=lambda it: it[0]):
        found[name].append((tick, standing))
    return dict(found)
