"""Score memories by recency, importance and relevance (Park et al., section 4.1)."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sim.memory.stream import UNRATED, Memory
from sim.record.calls import Score
from sim.scenario.settings import RetrievalSettings
from sim.world.clock import HOUR

Column = NDArray[np.float32]  # one value for each memory
Rows = NDArray[np.intp]

FEW = 64  # most searches find all that they want among so many of the best
WORTH_THREADS = 8000  # rows
DECIMALS = 5  # beyond these, processors differ, and a run should verify on any


@dataclass(frozen=True)
class Retrieved:
    memory: Memory
    score: Score
    similarity: float  # the cosine before scaling, for judging whether it is relevant at all


class Scoring:
    """The two terms that are the same for every query. Each term is scaled from 0 to 1."""

    def __init__(
        self, accessed: Sequence[float], importance: Sequence[float], weights: RetrievalSettings
    ) -> None:
        # Scaling takes out the time since the latest access, so the present plays no part.
        ticks = np.asarray(accessed, np.float64)
        ago = (ticks.max() - ticks).astype(np.float32)
        self._recency = scaled(np.exp(ago * (math.log(weights.decay) / HOUR)))
        self._importance = scaled(np.asarray(importance, np.float32))
        self._both = weights.recency * self._recency + weights.importance * self._importance
        self._weight = weights.relevance

    def totals(self, relevance: Column) -> Column:
        totals: Column = self._both + self._weight * relevance
        return totals.round(DECIMALS)

    def score(self, row: int, memory: Memory, relevance: Column) -> Score:
        return Score(
            memory=memory.id,
            recency=round(float(self._recency[row]), 3),
            importance=round(float(self._importance[row]), 3),
            relevance=round(float(relevance[row]), 3),
        )


def rank(
    memories: Sequence[Memory], similarities: Column, weights: RetrievalSettings
) -> list[Retrieved]:
    """All of a list, best first, for a caller that has its own measure of similarity."""
    if not memories:
        return []
    importance = [memory.importance or UNRATED for memory in memories]
    scoring = Scoring([memory.accessed for memory in memories], importance, weights)
    relevance = scaled(similarities)
    return [
        Retrieved(
            memories[row], scoring.score(row, memories[row], relevance), float(similarities[row])
        )
        for row in best_first(scoring.totals(relevance), np.arange(len(memories)))
    ]


def cosines_of(vectors: NDArray[np.float32], query: Column) -> Column:
    """A matrix product wakes threads, which then spin on the cores that the model needs."""
    cosines: Column = (
        vectors @ query if len(vectors) >= WORTH_THREADS else np.vecdot(vectors, query)
    )
    return cosines


def best_first(totals: Column, rows: Rows) -> Iterator[int]:
    """Of equals, the older first. The rest are sorted only if the first few are not enough."""
    among = totals[rows]
    bar = np.partition(among, -FEW)[-FEW] if len(rows) > FEW else -np.inf
    for part in (among >= bar, among < bar):
        yield from rows[part][np.argsort(-among[part], kind="stable")].tolist()


def scaled(values: Column) -> Column:
    least = values.min()
    spread = values.max() - least
    result: Column = (values - least) / spread if spread else np.full_like(values, 0.5)
    return result
