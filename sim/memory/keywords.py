"""Which memories share a query's words. Embeddings blur names and rare words; this does not."""

import math
from array import array
from collections import defaultdict
from functools import lru_cache

import numpy as np
import snowballstemmer

from sim.memory.retrieval import Column
from sim.text import words

_stem = lru_cache(maxsize=100_000)(snowballstemmer.stemmer("english").stemWord)


@lru_cache(maxsize=10_000)  # everyone in earshot indexes the same line
def stems_of(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(_stem, words(text))))


class Keywords:
    def __init__(self) -> None:
        self._rows: dict[str, array[int]] = defaultdict(lambda: array("i"))  # by stem
        self._count = 0

    def add(self, text: str) -> None:
        for stem in stems_of(text):
            self._rows[stem].append(self._count)
        self._count += 1

    def shared_with(self, query: str) -> Column:
        """From 0 to 1, the rarer words counting for more.

        This is BM25 without its terms for repeats and length, which add nothing for one sentence.
        """
        shared = np.zeros(self._count, np.float32)
        for stem in stems_of(query):
            if rows := self._rows.get(stem):
                rarity = math.log((self._count + 1) / (len(rows) + 0.5))
                np.add.at(shared, np.asarray(rows), np.float32(rarity))
        scaled: Column = shared / (shared.max() or 1)
        return scaled
