"""A choice among listed options. A model favours some places in a list, so each option has each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from string import ascii_lowercase
from typing import Any

from sim.minds.core.context import DECIMALS, Context
from sim.minds.protocol import Thought
from sim.models.shapes import Choice, Fields
from sim.text import words
from sim.world.actions import Grounds

MOST_ORDERS = 5


@dataclass(frozen=True)
class Leaning:
    by_order: Sequence[Mapping[str, float]]  # the odds of each option, in each order shown
    grounds: Grounds

    @property
    def odds(self) -> dict[str, float]:
        mean = {key: fmean(it[key] for it in self.by_order) for key in self.by_order[0]}
        return {key: round(it, DECIMALS) for key, it in mean.items()}

    @property
    def likeliest(self) -> str:
        return max(self.odds, key=self.odds.__getitem__)

    @property
    def is_clear(self) -> bool:
        return self.odds[self.likeliest] > 0.5

    @property
    def sway(self) -> float:
        """From 0 to 1: the most of the odds that a change of order moved."""
        pairs = ((one, other) for one in self.by_order for other in self.by_order)
        return round(max(distance(*it) for it in pairs), DECIMALS)


def distance(one: Mapping[str, float], other: Mapping[str, float]) -> float:
    return sum(abs(one[key] - other[key]) for key in one) / 2


def lean(
    me: Context, prompt: str, options: Sequence[str], is_scale: bool = False, **asked: Any
) -> Thought[Leaning | None]:
    """None if the model gave nothing usable."""
    by_order, grounds = [], Grounds()
    for order in _orders(list(options), is_scale):
        odds, grounds = yield from weigh(me, prompt, order, **asked)
        if not odds:
            return None
        by_order.append({it: odds[it] for it in options})
    return Leaning(by_order, grounds)


def weigh(
    me: Context, prompt: str, options: Sequence[str], lettered: bool = False, **asked: Any
) -> Thought[tuple[dict[str, float], Grounds]]:
    """In one order. A small model answers better in an option's words than with its letter."""
    listed, heads = list(options), ["".join(words(it)[:1]) for it in options]
    # The odds are those of one token, which must tell the options apart.
    if lettered or len({it[:2] for it in heads if it[:1].isalpha()}) < len(options):
        heads = list(ascii_lowercase[: len(options)])
        listed = [f"{head.upper()}. {it}" for head, it in zip(heads, options, strict=True)]
    read = yield from me.read(prompt, heads, listed=listed, in_full=False, **asked)
    if read.odds:
        return {it: read.odds[head] for it, head in zip(options, heads, strict=True)}, read.grounds
    # It will not begin with an option, but a schema may hold it to one.
    shape, how = Fields({"answer": Choice(options)}), {"max_tokens": 90, "temperature": 0, **asked}
    said, grounds = yield from me.ask(prompt, shape, takes=0, listed=listed, in_full=True, **how)
    return {it: float(it == said["answer"]) for it in options} if said else {}, grounds


def _orders(options: list[str], is_scale: bool) -> Iterator[list[str]]:
    """A scale cannot be shuffled, so it is shown from either end."""
    if is_scale:
        yield from (options, options[::-1])
        return
    count = min(len(options), MOST_ORDERS)
    for first in (it * len(options) // count for it in range(count)):
        yield options[first:] + options[:first]
