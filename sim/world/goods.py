"""Items, notices and goals, as the world holds them."""

import re
from collections.abc import Mapping

from sim.base import Data
from sim.text import fold

Stock = dict[str, int]  # how many of each item


class Citation(Data):
    """A sentence of a report, and its author's memories that bear it out."""

    text: str
    memories: tuple[int, ...]


class Notice(Data):
    event: int
    text: str
    author: str = ""  # none if the scenario put it up


class Example(Data):
    question: str
    answer: str


class Goal(Data):
    """What its holder is told of a goal. The conditions stay with the engine."""

    task: str
    steps: int
    tokens: int
    wants_answer: bool = False
    examples: tuple[Example, ...] = ()
    number: int | None = None  # among the holder's own; none if it was delegated
    asked_by: str = ""
    item: str = ""  # what that resident asked for


def item_key(name: str) -> str:
    """`The Apples` and `an apple` are one item."""
    bare = re.sub(r"^(an?|the|some) ", "", fold(name))
    return re.sub(r"(?<=ch|sh|ss|.x|.o)es?$|(?<![su])s$", "", re.sub(r"ies?$", "y", bare))


def holds(stock: Mapping[str, int], wanted: Mapping[str, int]) -> bool:
    return all(stock.get(item, 0) >= count for item, count in wanted.items())


def listed(stock: Mapping[str, int]) -> str:
    named = (item if count == 1 else f"{item} x{count}" for item, count in stock.items())
    return ", ".join(named) or "nothing"


def is_same_answer(given: str, wanted: str) -> bool:
    """Letter case, spacing, commas between words and a last full stop do not count."""
    one, other = (fold(it).removesuffix(".").replace(", ", " ") for it in (given, wanted))
    return one == other
