"""Read someone's own words as a set answer: one of some options, or a point on a scale.

A small model cannot match words to "yes" or "not at all", which mean nothing by themselves: it
takes "I support the school" for support for closing it. So such a question is made a statement,
and the words are read for whether they agree with that.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sim.minds.core.choose import Leaning, lean, weigh
from sim.minds.core.context import Context
from sim.minds.protocol import Thought
from sim.models.shapes import Fields, sentences

SIDES = {"opposite": -1, "undecided": 0, "same": 1}
POLARITIES = {"no": "opposite", "maybe": "undecided", "yes": "same", "particular": ""}
FIRMNESS = {"slight": 1 / 3, "plain": 2 / 3, "strong": 1.0}  # of the way from the middle to an end
OTHER = "something else"
NEGLIGIBLE = 0.05  # the odds of a side, below which its answers are not told apart

Shares = Mapping[str, Mapping[str, float]]  # by side, the odds of each answer


@dataclass(frozen=True)
class Scale:
    points: Sequence[str]
    labels: Sequence[str]  # of its two ends, or of every point


def as_option(
    me: Context, question: str, words: str, options: Sequence[str], must_fit: bool = False
) -> Thought[Leaning | None]:
    """None if the model gave nothing usable, or if the words `must_fit` an option and do not."""
    by_side: dict[str, list[str]] = {}
    for option in sorted(options):
        sort = yield from me.read("polarity", list(POLARITIES), shared=True, option=option)
        by_side.setdefault(POLARITIES.get(sort.word or "", ""), []).append(option)
    if {"same", "opposite"} <= by_side.keys() <= SIDES.keys():
        statement = yield from _statement(me, question, by_side["same"][0])
        return (yield from _by_agreement(me, question, statement, words, by_side, options))
    if not (view := (yield from _restate(me, words, question=question))):
        return None
    if must_fit and OTHER not in options:
        odds, _ = yield from weigh(me, "pick", [*sorted(options), OTHER], **view)
        if odds.get(OTHER, 0) > 0.5:
            return None
    return (yield from lean(me, "pick", options, **view))


def as_point(me: Context, question: str, words: str, scale: Scale) -> Thought[Leaning | None]:
    assent = []
    for end in (scale.labels[0], scale.labels[-1]):
        sort = yield from me.read("polarity", list(POLARITIES), shared=True, option=end)
        assent.append(sort.odds.get("yes", 0) - sort.odds.get("no", 0))
    way = -1 if assent[0] > assent[1] else 1
    points, labels = scale.points[::way], scale.labels[::way]
    statement = yield from _statement(me, question, labels[-1])
    if len(labels) < len(points):
        read = yield from as_agreement(me, statement, words, points, question)
    else:
        # The middle is offered on both sides: one who goes "sometimes" agrees that they go.
        inner, outer = len(labels) // 2, (len(labels) + 1) // 2
        by_side = {"opposite": labels[:outer], "undecided": labels[inner:outer]}
        by_side["same"] = labels[inner:]
        read = yield from _by_agreement(me, question, statement, words, by_side, labels)
    if read is None:
        return None
    by_order = [list(it.values())[::way] for it in read.by_order]
    return Leaning([dict(zip(scale.points, it, strict=True)) for it in by_order], read.grounds)


def as_agreement(
    me: Context, statement: str, words: str, points: Sequence[str], question: str = ""
) -> Thought[Leaning | None]:
    """The last point agrees most. The side is read apart from how firmly it is held."""
    if not (side := (yield from _side(me, question, statement, words, list(SIDES)))):
        return None
    about: dict[str, Any] = {"statement": statement, "words": words, "shared": True}
    firm, _ = yield from weigh(me, "firmness", list(FIRMNESS), **about)
    if not firm:
        return None
    half = (len(points) - 1) / 2

    def share(at: int, sign: int) -> float:
        """What falls between two points goes to both."""
        places = {word: half * (1 + sign * far) for word, far in FIRMNESS.items()}
        return sum(it * max(0, 1 - abs(places[word] - at)) for word, it in firm.items())

    shares = {
        name: {point: share(at, sign) for at, point in enumerate(points)}
        for name, sign in SIDES.items()
    }
    return _shared_out(side, shares, points)


def _by_agreement(
    me: Context,
    question: str,
    statement: str,
    words: str,
    by_side: Mapping[str, Sequence[str]],
    answers: Sequence[str],
) -> Thought[Leaning | None]:
    """First the side, and then which of that side's answers."""
    sides = [it for it in SIDES if by_side.get(it)]
    if not (side := (yield from _side(me, question, statement, words, sides))):
        return None
    shares = {name: dict.fromkeys(by_side[name], 1 / len(by_side[name])) for name in sides}
    divided = [it for it in sides if by_side[it][1:] and side.odds[it] > NEGLIGIBLE]
    view = (yield from _restate(me, words, statement=statement)) if divided else None
    for name in divided:
        among = view and (yield from lean(me, "pick", by_side[name], is_scale=True, **view))
        if not among:
            return None
        shares[name] = among.odds
    return _shared_out(side, shares, answers)


def _side(
    me: Context, question: str, statement: str, words: str, sides: Sequence[str]
) -> Thought[Leaning | None]:
    if not statement:
        return None
    about = {"question": question, "statement": statement, "words": words}
    return (yield from lean(me, "accord", sides, is_scale=True, shared=True, **about))


def _shared_out(side: Leaning, shares: Shares, answers: Sequence[str]) -> Leaning:
    by_order = [
        {it: sum(odds[name] * shares[name].get(it, 0) for name in odds) for it in answers}
        for odds in side.by_order
    ]
    return Leaning(by_order, side.grounds)


def _statement(me: Context, question: str, option: str) -> Thought[str]:
    said = yield from _write(me, "proposition", ["statement"], question=question, option=option)
    return said.get("statement", "")


def _restate(
    me: Context, words: str, question: str = "", statement: str = ""
) -> Thought[dict[str, Any] | None]:
    """The values for `pick`."""
    about = {"question": question, "statement": statement}
    said = yield from _write(me, "restate", ["view", "so"], words=words, **about)
    return {**said, "shared": True} if said else None


def _write(me: Context, prompt: str, keys: Sequence[str], **values: Any) -> Thought[dict[str, str]]:
    shape = Fields(dict.fromkeys(keys, sentences(1)))
    said, _ = yield from me.ask(
        prompt, shape, takes=0, max_tokens=120, temperature=0, shared=True, **values
    )
    return said or {}
