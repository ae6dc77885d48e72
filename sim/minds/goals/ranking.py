"""Find the few tools or skills, among many, that fit a task."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from sim.memory.keywords import Keywords
from sim.minds.protocol import Embed, Thought
from sim.record.tools import ToolSpec

SHOWN = 5
KEYWORDS = 0.4  # the weight of shared words, as for memories


def manual_entry(spec: ToolSpec) -> str:
    parameters = " ".join(f"{it.name}: {it.about}" for it in spec.parameters)
    return f"{spec.name}: {spec.about} {parameters}".replace("_", " ")


def best_fitting(query: str, texts: Sequence[str], vectors: NDArray[np.float32]) -> list[int]:
    """The query's vector comes first, and then one for each text."""
    keywords = Keywords()
    for text in texts:
        keywords.add(text)
    scores = vectors[1:] @ vectors[0] + KEYWORDS * keywords.shared_with(query)
    return [int(it) for it in np.argsort(-scores.round(4), kind="stable")[:SHOWN]]


def most_relevant(query: str, described: Mapping[str, str]) -> Thought[list[str]]:
    if not described:
        return []
    names, texts = list(described), list(described.values())
    vectors = yield Embed([query, *texts])
    return [names[it] for it in best_fitting(query, texts, vectors)]
