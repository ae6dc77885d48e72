"""Reflect: ask what recent memories mean, and keep each insight with the evidence for it."""

from itertools import islice

from sim.minds.core.context import Context
from sim.minds.core.retrieve import retrieve
from sim.minds.protocol import Embed, Thought
from sim.models.shapes import Fields, sentences
from sim.record.events import Reflected, Source
from sim.text import words
from sim.world.clock import MINUTE

MULLING_TAKES = 15 * MINUTE  # for each question; the town need not wait for so slow a thought
MAX_CHARS = 5000  # some servers cut a prompt of over 2,000 tokens without a word
SUPPORTS = 0.75  # of the best evidence's similarity to the insight


def reflection_is_due(me: Context) -> bool:
    return (
        me.settings.reflection_questions > 0 and me.state.unreflected >= me.settings.reflect_after
    )


def reflect(me: Context) -> Thought[None]:
    secrets = me.state.secrets  # an insight into one could be told with no decision to tell it
    telling = (it for it in reversed(me.state.memories) if it.is_telling and it.id not in secrets)
    latest = list(islice(telling, me.settings.reflect_on))[::-1]
    while sum(len(memory.text) for memory in latest) > MAX_CHARS:
        del latest[0]
    keys = [f"question {number + 1}" for number in range(me.settings.reflection_questions)]
    said, grounds = yield from me.ask(
        "reflect",
        Fields(dict.fromkeys(keys, sentences(1))),
        takes=MULLING_TAKES,
        max_tokens=50 * len(keys),
        temperature=0.5,
        shown=latest,
        latest=[me.dated(memory) for memory in latest],
        keys=keys,
    )
    questions = tuple(dict.fromkeys(said.values())) if said else ()
    me.note(Reflected(resident=me.name, questions=questions, grounds=grounds))
    for question in questions:
        yield from _draw_insight(me, question)


def _draw_insight(me: Context, question: str) -> Thought[None]:
    # Earlier insights can be retrieved too, which is how they come to form trees.
    evidence = yield from retrieve(me, question, only=lambda memory: memory.worth_recalling)
    if not evidence:
        return
    said, grounds = yield from me.ask(
        "insight",
        Fields({"conclusion": sentences(1)}),
        takes=MULLING_TAKES,
        max_tokens=80,
        recalled=evidence,
        question=question,
    )
    if said is None or any(words(said["conclusion"]) == words(it.memory.text) for it in evidence):
        return
    # A small model asked to cite by number always says "1", so its answer is matched instead.
    vectors = yield Embed([said["conclusion"], *(found.memory.text for found in evidence)])
    closeness = vectors[1:] @ vectors[0]
    bar = min(closeness.max(), SUPPORTS * closeness.max())
    cites = tuple(it.memory.id for it, near in zip(evidence, closeness, strict=True) if near >= bar)
    me.remember(
        "reflection", said["conclusion"], Source(how="inferred", cites=cites), grounds=grounds
    )
