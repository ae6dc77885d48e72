"""What a resident privately thinks of a statement. No one hears it, so secrets bear on it too."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sim.memory.stream import Memory
from sim.minds.core.choose import Leaning, match
from sim.minds.core.context import Context, Opening
from sim.minds.core.retrieve import LASTING, retrieve
from sim.minds.core.scene import RELEVANT
from sim.minds.protocol import Thought
from sim.models.shapes import Fields, sentences

SCALE = ("strongly disagrees", "disagrees", "is undecided", "agrees", "strongly agrees")
SIDES = ("against", "undecided", "for")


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


def in_private(me: Context, memories: Sequence[Memory]) -> Opening:
    notes, heard = (
        [me.dated(it) for it in memories if (it.kind in LASTING) == own] for own in (True, False)
    )
    messages = me.fill_in("private", {"memories": notes, "heard": heard})
    return Opening(messages, tuple(it.id for it in memories))


def opinion_of(
    me: Context, statement: str, memories: Sequence[Memory]
) -> Thought[Standpoint | None]:
    """Asked straight for a point on the scale, a small model gives that of the last speaker."""
    key = f"{me.called(me.name)} says"
    said, _ = yield from me.ask(
        "opinion",
        Fields({key: sentences(1)}),
        takes=0,
        after=in_private(me, memories),
        max_tokens=100,
        temperature=0,
        statement=statement,
        has_heard=any(it.kind not in LASTING for it in memories),
        key=key,
    )
    if not (said and (read := (yield from match(me, statement, said[key], SCALE, is_scale=True)))):
        return None
    # On the scale alone, "I would keep it" can pass for agreeing that it should be sold.
    side = yield from me.read("motion", SIDES, shared=True, statement=statement, words=said[key])
    if not side.odds:
        return None
    by_order = [_on_the_scale(side.odds, it) for it in read.by_order]
    return Standpoint(said[key], Leaning(by_order, side.grounds))


def _on_the_scale(side: Mapping[str, float], points: Mapping[str, float]) -> dict[str, float]:
    """The side from one reading, and how strongly it is held from the other."""
    strong, mild = points[SCALE[0]] + points[SCALE[4]], points[SCALE[1]] + points[SCALE[3]]
    firm = strong / (strong + mild) if strong else 0
    against, undecided, in_favour = (side[it] for it in SIDES)
    odds = against * firm, against * (1 - firm), undecided, in_favour * (1 - firm), in_favour * firm
    return dict(zip(SCALE, odds, strict=True))
