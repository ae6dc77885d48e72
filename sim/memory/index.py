"""Search one stream. It is held as columns, so that a search is a few operations on arrays."""

from array import array
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from sim.memory.keywords import Keywords
from sim.memory.retrieval import Column, Retrieved, Rows, Scoring, best_first, cosines_of, scaled
from sim.memory.rough_index import RoughIndex
from sim.memory.stream import Memory, MemoryStream
from sim.record.mind_events import MemoryKind
from sim.scenario.settings import RetrievalSettings

KINDS: tuple[MemoryKind, ...] = get_args(MemoryKind)
BACKWARDS = 0.6  # a line lends less to the one before it than to its reply
SAME_MATTER = 0.75  # the cosine of two memories
RIVALS = 4  # so many are compared, even if fewer are wanted
ROUGH_FROM = 30_000  # memories; below this, exact scoring is as fast
SHORTLIST = 600


@dataclass(frozen=True)
class Query:
    text: str
    vector: Column
    kinds: Collection[MemoryKind] = KINDS
    least_similarity: float = -2
    only: Callable[[Memory], bool] = lambda memory: True


class MemoryIndex:
    def __init__(self, stream: MemoryStream, rough_from: int = ROUGH_FROM) -> None:
        self._stream = stream
        self._rough_from = rough_from
        self._rough: RoughIndex | None = None
        self._room = np.empty((0, 0), np.float32)  # for the vectors, and those to come
        self._keywords = Keywords()
        self._kinds = array("b")
        # The rows of the lines before and after each, in its conversation; with none, its own.
        self._before, self._after = array("q"), array("q")
        self._last_line: dict[int, int] = {}  # by conversation

    def unembedded(self) -> list[str]:
        """Speech is worded alike for all who heard it, so that they share one vector."""
        return [
            f'{it.said.speaker} said: "{it.words}"' if it.said else it.text
            for it in self._stream.in_order[len(self._kinds) :]
        ]

    def add(self, vectors: NDArray[np.float32]) -> None:
        """Those of the unembedded texts, each of length 1."""
        first, end = len(self._kinds), len(self._kinds) + len(vectors)
        if end > len(self._room):
            held, self._room = self._room, np.empty((end * 3 // 2, vectors.shape[1]), np.float32)
            if first:
                self._room[:first] = held[:first]
        self._room[first:end] = vectors
        for row, memory in enumerate(self._stream.in_order[first:end], start=first):
            self._keywords.add(memory.text)
            self._kinds.append(KINDS.index(memory.kind))
            self._link(row, memory)

    def search(self, query: Query, weights: RetrievalSettings, count: int) -> list[Retrieved]:
        """The best memories, best first. All must have been added."""
        if not self._kinds:
            return []
        if not weights.newer_first:
            return self._best(query, weights, count)
        return self._newer_first(self._best(query, weights, max(count, RIVALS)))[:count]

    def _best(self, query: Query, weights: RetrievalSettings, count: int) -> list[Retrieved]:
        vectors = self._room[: len(self._kinds)]
        scoring = Scoring(self._stream.accessed, self._stream.importance, weights)
        shared = weights.keywords * self._keywords.shared_with(query.text)
        wanted = np.array([kind in query.kinds for kind in KINDS]).take(np.asarray(self._kinds))

        def relevance_from(cosines: Column) -> Column:
            return scaled(self._in_context(cosines + shared, weights.context))

        def best(cosines: Column, rows: Rows) -> Iterator[Retrieved]:
            relevance = relevance_from(cosines)
            rows = rows[cosines[rows] >= query.least_similarity]
            for row in best_first(scoring.totals(relevance), rows):
                if query.only(memory := self._stream.in_order[row]):
                    score = scoring.score(row, memory, relevance)
                    yield Retrieved(memory, score, float(cosines[row]))

        if len(vectors) >= max(self._rough_from, 2 * SHORTLIST):
            self._rough = self._rough or RoughIndex(vectors)
            rough = self._rough.cosines(vectors, query.vector)
            relevance = relevance_from(rough)
            likely = _highest(scoring.totals(relevance) * wanted, SHORTLIST)
            # The least relevant too, as they set the scale.
            scored = self._with_neighbours([likely, _highest(-relevance, SHORTLIST // 4)])
            cosines = np.full_like(rough, rough.mean())
            cosines[scored] = cosines_of(vectors[scored], query.vector)
            found = list(islice(best(cosines, likely[wanted[likely]]), count))
            if len(found) == count:
                return found
        exact = cosines_of(vectors, query.vector)
        return list(islice(best(exact, np.flatnonzero(wanted)), count))

    def _newer_first(self, found: list[Retrieved]) -> list[Retrieved]:
        """Asked if the bridge is open, last week's "it is open" scores above today's "it is shut".

        So a memory goes ahead of an older one on the same matter that is no weightier.
        """
        rows = [self._stream.rows[it.memory.id] for it in found]
        alike = self._room[rows] @ self._room[rows].T >= SAME_MATTER
        weight = [self._stream.importance[row] for row in rows]
        order: list[int] = []
        for new, row in enumerate(rows):
            outdated = (
                place
                for place, old in enumerate(order)
                if rows[old] < row and weight[old] <= weight[new] and alike[old, new]
            )
            order.insert(next(outdated, len(order)), new)
        return [found[it] for it in order]

    def _link(self, row: int, memory: Memory) -> None:
        self._before.append(row)
        self._after.append(row)
        if memory.said:
            talk = memory.said.conversation
            last, self._last_line[talk] = self._last_line.get(talk, row), row
            self._before[row], self._after[last] = last, row

    def _in_context(self, own: Column, share: float) -> Column:
        """A reply such as "Since May" is relevant only by way of the line before it."""
        to_before = np.maximum(own.take(np.asarray(self._before)) - own, 0)
        to_after = np.maximum(own.take(np.asarray(self._after)) - own, 0)
        raised: Column = own + share * np.maximum(to_before, BACKWARDS * to_after)
        return raised

    def _with_neighbours(self, parts: list[Rows]) -> Rows:
        rows = np.concatenate(parts)
        sides = (np.asarray(side)[rows] for side in (self._before, self._after))
        return np.concatenate([rows, *sides])


def _highest(values: Column, count: int) -> Rows:
    return np.flatnonzero(values >= np.partition(values, -count)[-count])
