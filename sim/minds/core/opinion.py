"""What a resident privately thinks of a statement. No one hears it, so secrets bear on it too."""

from collections.abc import Sequence
from dataclasses import dataclass

from sim.memory.stream import Memory
from sim.minds.core.choose import Leaning
from sim.minds.core.coding import as_agreement
from sim.minds.core.context import Context, Opening
from sim.minds.core.retrieve import LASTING, retrieve
from sim.minds.core.scene import RELEVANT
from sim.minds.protocol import Thought
from sim.models.shapes import Fields, sentences
from sim.world.actions import Grounds

SCALE = ("strongly disagrees", "disagrees", "is undecided", "agrees", "strongly agrees")


@dataclass(frozen=True)
class Standpoint:
    words: str
    leaning: Leaning  # over the scale

    @property
    def value(self) -> float:
        """From 1 to 5: the mean of the odds."""
        odds = self.leaning.odds
        return round(sum(at * odds[it] for at, it in enumerate(SCALE, 1)) / sum(odds.values()), 2)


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


def in_private(
    me: Context,
    matter: str,
    memories: Sequence[Memory],
    options: Sequence[str] = (),
    **givens: object,
) -> Opening:
    notes, heard = (
        [me.dated(it) for it in memories if (it.kind in LASTING) == own] for own in (True, False)
    )
    values = {"matter": matter, "options": options, "memories": notes, "heard": heard}
    values |= {"visitor": "A friend", "facts": [], "commitments": []}
    return Opening(me.fill_in("private", values | givens), tuple(it.id for it in memories))


def in_own_words(
    me: Context, prompt: str, after: Opening, temperature: float, options: Sequence[str] = ()
) -> Thought[tuple[str, Grounds]]:
    key = f"{me.called(me.name)} says"
    shape = Fields({key: sentences(2)})
    said, grounds = yield from me.ask(
        prompt,
        shape,
        takes=0,
        after=after,
        max_tokens=160,
        temperature=temperature,
        key=key,
        options=options,
    )
    return said[key] if said else "", grounds


def opinion_of(
    me: Context, statement: str, memories: Sequence[Memory]
) -> Thought[Standpoint | None]:
    words, _ = yield from in_own_words(me, "opinion", in_private(me, statement, memories), 0)
    leaning = words and (yield from as_agreement(me, statement, words, SCALE))
    return Standpoint(words, leaning) if leaning else None
