"""Retrieve: bring to mind the memories that bear on something."""

from collections.abc import Callable, Collection, Sequence

from sim.memory.index import KINDS, Query
from sim.memory.retrieval import DECIMALS, Retrieved
from sim.memory.stream import Memory
from sim.minds.core.context import Context
from sim.minds.protocol import Embed, Thought
from sim.record.mind_events import MemoryKind, Recalled
from sim.scenario.settings import RetrievalSettings

LIVED = tuple(kind for kind in KINDS if kind != "identity")  # who one is stands in every prompt
LASTING: tuple[MemoryKind, ...] = ("background", "reflection", "belief")


def retrieve(
    me: Context,
    query: str,
    *,
    count: int | None = None,
    kinds: Collection[MemoryKind] = LIVED,
    only: Callable[[Memory], bool] = lambda memory: True,
    least_similarity: float = -2,
    weights: RetrievalSettings | None = None,
    secrets_too: bool = False,
) -> Thought[list[Retrieved]]:
    """Whatever a model is shown may come out. So what has been corrected stays out, as do secrets
    unless they are asked for."""

    def is_wanted(memory: Memory) -> bool:
        if memory.id in me.state.secrets:
            return secrets_too and only(memory)
        return not me.state.beliefs.is_superseded(memory.id) and only(memory)

    vectors = yield Embed([query, *me.index.unembedded()])
    me.index.add(vectors[1:])
    found = me.index.search(
        Query(query, vectors[0], kinds, least_similarity, is_wanted),
        weights or me.briefing.retrieval,
        count or me.settings.recall,
    )
    if found:
        me.note(Recalled(resident=me.name, memories=tuple(item.memory.id for item in found)))
    return found


def closeness(text: str, memories: Sequence[Memory]) -> Thought[list[float]]:
    """The cosine of each memory's own words with a text."""
    return cosines(text, [it.words for it in memories])


def cosines(text: str, others: Sequence[str]) -> Thought[list[float]]:
    vectors = yield Embed([text, *others])
    return [round(float(it @ vectors[0]), DECIMALS) for it in vectors[1:]]
