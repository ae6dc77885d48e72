"""What a resident privately thinks of a statement. No one hears it, so secrets bear on it too."""

from collections.abc import Sequence

from sim.memory.stream import Memory
from sim.minds.core.choose import Leaning, lean
from sim.minds.core.context import Context, Opening
from sim.minds.core.retrieve import LASTING, retrieve
from sim.minds.core.scene import RELEVANT
from sim.minds.protocol import Thought

SCALE = ("strongly disagrees", "disagrees", "is undecided", "agrees", "strongly agrees")


def bearing_on(me: Context, statement: str) -> Thought[list[Memory]]:
    """Oldest first. What is heard is sought apart, so that it cannot crowd out what is held."""

    def is_held(memory: Memory) -> bool:
        return memory.kind in LASTING

    def is_heard(memory: Memory) -> bool:
        is_sighting = memory.kind == "observation" and bool(memory.people)
        return memory.worth_recalling and not (is_held(memory) or is_sighting or memory.is_summons)

    found = []
    for only, count in ((is_held, me.settings.recall), (is_heard, 2 * me.settings.recall)):
        found += yield from retrieve(
            me, statement, count=count, only=only, least_similarity=RELEVANT, secrets_too=True
        )
    return sorted((it.memory for it in found), key=lambda it: it.id)


def in_private(me: Context, question: str) -> Thought[Opening]:
    found = yield from bearing_on(me, question)
    notes, heard = (
        [me.dated(it) for it in found if (it.kind in LASTING) == own] for own in (True, False)
    )
    messages = me.fill_in("private", {"memories": notes, "heard": heard})
    return Opening(messages, tuple(it.id for it in found))


def opinion_of(me: Context, statement: str, memories: Sequence[Memory]) -> Thought[Leaning | None]:
    texts = [me.dated(it) for it in memories]
    return lean(me, "opinion", SCALE, True, statement=statement, shown=memories, memories=texts)


def value_of(leaning: Leaning) -> float:
    """From 1 to 5: the mean of the odds."""
    total = sum(number * leaning.odds[it] for number, it in enumerate(SCALE, 1))
    return round(total / sum(leaning.odds.values()), 2)
