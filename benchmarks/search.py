"""The time for one retrieval from a long stream, with the query's vector given.

python benchmarks/search.py DATA [--json]

DATA is LoCoMo, whose questions are the queries. It has too few turns, so each memory joins two at
random, with the mean of their vectors and a random importance. For the comparison with Concordia:
pip install pandas, and pip install --no-deps gdm-concordia.
"""

import argparse
import random
import time
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from statistics import mean, median, quantiles

import locomo
import numpy as np
from harness import finish

from sim.memory.index import MemoryIndex, Query
from sim.memory.stream import MemoryStream
from sim.minds.generative.rate import LEVELS
from sim.models.embedders import LocalEmbedder, VectorCache, Vectors
from sim.record.events import Entry
from sim.record.mind_events import Rated
from sim.scenario.settings import RetrievalSettings
from sim.world.actions import Grounds
from sim.world.clock import HOUR
from sim.world.perception import Said

QUERIES = 200
LINES_A_TALK = 6
WEIGHTS = RetrievalSettings()


def long_stream(texts: list[str], rows: Vectors, size: int) -> tuple[MemoryStream, Vectors]:
    rng = random.Random(size)
    pairs = np.array([rng.sample(range(len(texts)), 2) for _ in range(size)])
    turns = [
        locomo.Turn(
            "",
            (talk := number // LINES_A_TALK) * HOUR,
            Said(
                speaker="A",
                listener="B",
                words=f"{number} {texts[a]} {texts[b]}",
                conversation=talk,
            ),
        )
        for number, (a, b) in enumerate(pairs)
    ]
    stream = locomo.stream_of(turns)
    importance = {memory.id: rng.choice(list(LEVELS.values())) for memory in stream}
    stream.apply(Entry(0, 0, Rated(resident="", importance=importance, grounds=Grounds())))
    vectors = rows[pairs[:, 0]] + rows[pairs[:, 1]]
    return stream, vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def searcher(stream: MemoryStream, vectors: Vectors, **how: int) -> Callable[[Query], set[int]]:
    index = MemoryIndex(stream, **how)
    index.add(vectors)
    return lambda query: {it.memory.id for it in index.search(query, WEIGHTS, 10)}


def milliseconds(search: Callable[[Query], object], queries: list[Query]) -> list[float]:
    search(queries[0])
    times = []
    for query in queries:
        began = time.perf_counter()
        search(query)
        times.append(1000 * (time.perf_counter() - began))
    return times


def concordia_ms(stream: MemoryStream, vectors: Vectors, queries: list[Query]) -> float | None:
    try:
        from concordia.associative_memory.basic_associative_memory import AssociativeMemoryBank
    except ImportError:
        return None
    known = dict(zip((it.text.replace("\n", " ") for it in stream), vectors, strict=True))
    bank = AssociativeMemoryBank((known | {it.text: it.vector for it in queries}).__getitem__)
    bank.extend(known)
    return median(milliseconds(lambda query: bank.retrieve_associative(query.text, 10), queries))


async def measure(data: Path, shrink: int) -> dict[str, object]:
    conversations, cache = locomo.read(data), VectorCache(LocalEmbedder())
    texts = [turn.text for turns, _ in conversations for turn in turns]
    asked = random.Random(0).sample(
        [it.text for _, its in conversations for it in its], max(2, QUERIES // shrink)
    )
    queries = [Query(*it) for it in zip(asked, await cache.of(asked), strict=True)]
    rows = await cache.of(texts)

    stream, vectors = long_stream(texts, rows, 10_000 // shrink)
    ours = median(milliseconds(searcher(stream, vectors), queries))
    product = median(milliseconds(lambda query: vectors @ query.vector, queries))
    theirs = concordia_ms(stream, vectors, queries)

    stream, vectors = long_stream(texts, rows, 100_000 // shrink)
    quick, exact = searcher(stream, vectors), searcher(stream, vectors, rough_from=10**9)
    times = milliseconds(quick, queries)
    return {
        "10k_ms": round(ours, 2),
        "10k_matrix_product_ms": round(product, 2),
        "10k_concordia_ms": theirs and round(theirs, 1),
        "10k_times_as_fast": theirs and round(theirs / ours, 1),
        "concordia": version("gdm-concordia") if theirs else "not installed",
        "100k_faiss_ms": round(median(times), 1),
        "100k_faiss_ms_95th": round(quantiles(times, n=20)[-1], 1),
        "100k_exact_ms": round(median(milliseconds(exact, queries)), 1),
        "100k_share_of_exact_top_10": round(
            mean(len(quick(q) & exact(q)) for q in queries) / 10, 3
        ),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--shrink", type=int, default=1, help="by this factor, to try it out")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    finish(measure(arguments.data, arguments.shrink), arguments.json)
