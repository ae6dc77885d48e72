"""Think several things side by side, so that their questions reach the model at once."""

from collections.abc import Iterable
from typing import Any, TypeVar

from sim.minds.protocol import Ask, AskAll, Thought

T = TypeVar("T")


def together(thoughts: Iterable[Thought[T]]) -> Thought[list[T]]:
    """Their results, in order. None may read what another notes."""
    strands = dict(enumerate(thoughts))
    results: dict[int, T] = {}
    replies: dict[int, Any] = dict.fromkeys(strands)
    while replies:
        asking: dict[int, Ask[Any] | AskAll] = {}
        for number, reply in replies.items():
            try:
                request = strands[number].send(reply)
                while not isinstance(request, Ask | AskAll):
                    request = strands[number].send((yield request))
                asking[number] = request
            except StopIteration as done:
                results[number] = done.value
        asks = tuple(ask for it in asking.values() for ask in it.asks)
        answers = iter((yield AskAll(asks)) if asks else ())
        replies = {
            number: next(answers) if isinstance(it, Ask) else [next(answers) for _ in it.asks]
            for number, it in asking.items()
        }
    return [results[it] for it in strands]
