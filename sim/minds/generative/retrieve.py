"""Retrieve: bring to mind the memories that bear on something."""

from collections.abc import Callable, Collection

from sim.memory.index import KINDS, Query
from sim.memory.retrieval import Retrieved
from sim.memory.stream import Memory
from sim.minds.generative.thinker import Thinker
from sim.minds.protocol import Embed, Thought
from sim.record.events import MemoryKind, Recalled

LIVED = tuple(kind for kind in KINDS if kind != "identity")  # who one is stands in every prompt
LASTING: tuple[MemoryKind, ...] = ("background", "reflection")


def retrieve(
    me: Thinker,
    query: str,
    *,
    count: int | None = None,
    kinds: Collection[MemoryKind] = LIVED,
    only: Callable[[Memory], bool] = lambda memory: True,
    least_similarity: float = -2,
) -> Thought[list[Retrieved]]:
    vectors = yield Embed([query, *me.index.unembedded()])
    me.index.add(vectors[1:])
    found = me.index.search(
        Query(query, vectors[0], kinds, least_similarity, only),
        me.briefing.retrieval,
        count or me.settings.recall,
    )
    if found:
        me.note(Recalled(resident=me.name, memories=tuple(item.memory.id for item in found)))
    return found
