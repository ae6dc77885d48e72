"""Retrieve: bring to mind the memories that bear on something."""

from collections.abc import Callable

from sim.memory.retrieval import Retrieved, rank
from sim.memory.stream import Memory
from sim.minds.generative.thinker import Thinker
from sim.minds.protocol import Compare, Thought
from sim.record.events import Recalled


def retrieve(
    me: Thinker,
    query: str,
    *,
    count: int | None = None,
    only: Callable[[Memory], bool] = lambda memory: True,
    least_similarity: float = -1,
) -> Thought[list[Retrieved]]:
    """The best memories for a query. Who one is stands in every prompt, so it is left out."""
    memories = [
        memory for memory in me.state.memories if memory.kind != "identity" and only(memory)
    ]
    similarities = yield Compare(query, [memory.text for memory in memories])
    ranked = rank(
        memories, similarities, me.now, me.briefing.retrieval, count or me.settings.recall
    )
    found = [item for item in ranked if item.similarity >= least_similarity]
    if found:
        me.note(Recalled(resident=me.name, memories=tuple(item.memory.id for item in found)))
    return found


def worth_recalling(memory: Memory) -> bool:
    """Leaves out plans and one's own words, which a small model repeats word for word."""
    own_words = memory.kind == "speech" and memory.source.how != "told"
    return memory.kind != "plan" and not own_words
