"""Score memories by recency, importance and relevance (Park et al., section 4.1)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sim.memory.stream import Memory
from sim.record.calls import Score
from sim.scenario.settings import RetrievalSettings
from sim.world.clock import HOUR

UNRATED = 3  # stands in for the importance of a memory that is waiting to be rated


@dataclass(frozen=True)
class Retrieved:
    memory: Memory
    score: Score
    similarity: float  # the cosine before scaling, for judging whether it is relevant at all


def rank(
    memories: Sequence[Memory],
    similarities: NDArray[np.float32],
    now: int,
    weights: RetrievalSettings,
    count: int,
) -> list[Retrieved]:
    """The best `count` memories, best first, given each one's cosine with the query."""
    if not memories:
        return []
    hours = np.array([(now - memory.accessed) / HOUR for memory in memories])
    recency = _scaled(weights.decay**hours)
    importance = _scaled(np.array([memory.importance or UNRATED for memory in memories], float))
    relevance = _scaled(similarities.astype(float))
    total = (
        weights.recency * recency + weights.importance * importance + weights.relevance * relevance
    )
    return [
        Retrieved(
            memories[index],
            Score(
                memory=memories[index].id,
                recency=round(recency[index], 3),
                importance=round(importance[index], 3),
                relevance=round(relevance[index], 3),
            ),
            float(similarities[index]),
        )
        for index in np.argsort(-total, kind="stable")[:count]
    ]


def _scaled(values: NDArray[np.float64]) -> NDArray[np.float64]:
    spread = float(values.max() - values.min())
    return (values - float(values.min())) / spread if spread else np.full_like(values, 0.5)
