"""Rough cosines for a very long stream, from one bit a dimension, through FAISS."""

import numpy as np
from numpy.typing import NDArray

from sim.memory.retrieval import Column, cosines_of

BITS = 512
SAMPLE = 256  # exact cosines, to which the rough ones are fitted
TRAINED_ON = 10_000


class RoughIndex:
    """It reads a twenty-fourth of what exact cosines do, and memories can be added at no cost."""

    def __init__(self, vectors: NDArray[np.float32]) -> None:
        import faiss  # slow to load, and few runs come to need it

        faiss.omp_set_num_threads(1)  # for one query, more only wait on each other
        # A random rotation, then each value against its median: that suits any embedder.
        self._hasher = faiss.IndexLSH(vectors.shape[1], BITS, True, True)
        self._hasher.train(vectors[:TRAINED_ON])
        self._bits = faiss.IndexBinaryFlat(BITS)

    def cosines(self, vectors: NDArray[np.float32], query: Column) -> Column:
        if len(vectors) > self._bits.ntotal:
            self._bits.add(self._hasher.sa_encode(vectors[self._bits.ntotal :]))
        _, distances, rows = self._bits.range_search(self._hasher.sa_encode(query[None]), BITS + 1)
        agreeing = np.empty(len(vectors), np.float32)
        agreeing[rows] = BITS / 2 - distances
        sample = slice(None, None, max(1, len(vectors) // SAMPLE))
        exact = cosines_of(vectors[sample], query)
        slope = exact.std() / (agreeing[sample].std() or 1)
        fitted: Column = (agreeing - agreeing[sample].mean()) * slope + exact.mean()
        return fitted
