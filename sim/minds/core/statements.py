"""What sort a statement is, and how two stand to each other. All who ask share these readings."""

from typing import Any

from sim.minds.core.context import Context
from sim.minds.protocol import Thought
from sim.text import fold

RELATIONS = ("same", "opposite", "else")
# A stance is what someone else is said to think, and an errand a small plan, or a meeting.
SORTS = ("fact", "view", "stance", "errand")
ERRAND = 0.6  # the odds needed, as weighty plans get even ones
DENIED = 0.7  # the odds needed
OPPOSED = 0.95  # any remark that names the other side gets good odds
OVERTAKEN = 0.9  # a plain untruth gets about even odds


def compare(
    me: Context, held: str, claim: str, is_own_words: bool = False, of_views: bool = False
) -> Thought[str]:
    if fold(held) == fold(claim):
        return "same"
    asked: dict[str, Any] = {"held": held, "claim": claim, "whose": me.name if is_own_words else ""}
    found = yield from me.read("compare", RELATIONS, shared=True, **asked)
    if found.word != "same" and found.odds.get("opposite", 0) < DENIED:
        return "else"
    if of_views:  # neither is true or false, so a story can hold both
        concurs = yield from me.read("concurs", shared=True, **asked)
        is_opposed = concurs.odds.get("no", 0) >= OPPOSED
        return "opposite" if is_opposed else "same" if concurs.yes else "else"
    if found.word == "same":
        return "same"
    both = yield from me.read("compatible", shared=True, **asked)
    return "opposite" if both.odds.get("no", 1) >= DENIED else "else"


def sort_of(me: Context, statement: str) -> Thought[str | None]:
    odds = (yield from me.read("sort", SORTS, shared=True, statement=statement)).odds
    likely = (sort for sort, it in odds.items() if sort != "errand" or it >= ERRAND)
    return max(likely, key=odds.__getitem__, default=None)


def is_overtaken(me: Context, earlier: str, claim: str) -> Thought[bool]:
    """It was so, and is no longer: the news neither calls anyone a liar nor makes one of them."""
    verdict = yield from me.read(
        "overtaken", ("untrue", "changed"), shared=True, earlier=earlier, claim=claim
    )
    return verdict.odds.get("changed", 0) >= OVERTAKEN
