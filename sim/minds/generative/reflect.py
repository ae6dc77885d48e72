"""Reflect: ask what recent memories mean, and keep each insight with the evidence for it."""

import re
from collections.abc import Sequence
from itertools import islice

from sim.memory.retrieval import Retrieved
from sim.minds.generative.retrieve import retrieve
from sim.minds.generative.thinker import Thinker
from sim.minds.protocol import Embed, Thought
from sim.models.shapes import Fields, Unusable, sentences
from sim.record.events import Reflected, Source
from sim.text import words
from sim.world.clock import MINUTE

MULLING_TAKES = 15 * MINUTE  # for each question; the town need not wait for so slow a thought
MAX_CHARS = 5000  # some servers cut a prompt of over 2,000 tokens without a word
SUPPORTS = 0.75  # of the best evidence's similarity to the insight
_REPORTED = re.compile(r"^I (heard|overheard|said)\b|\bsaid to\b")


def reflection_is_due(me: Thinker) -> bool:
    return (
        me.settings.reflection_questions > 0 and me.state.unreflected >= me.settings.reflect_after
    )


def reflect(me: Thinker) -> Thought[None]:
    telling = (memory for memory in reversed(me.state.memories) if memory.is_telling)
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


def _draw_insight(me: Thinker, question: str) -> Thought[None]:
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
        check=_check_conclusion,
        question=question,
    )
    if said is None or not _is_an_insight(me, said["conclusion"], evidence):
        return
    # A small model asked to cite by number always says "1", so its answer is matched instead.
    vectors = yield Embed([said["conclusion"], *(found.memory.text for found in evidence)])
    closeness = vectors[1:] @ vectors[0]
    bar = min(closeness.max(), SUPPORTS * closeness.max())
    cites = tuple(it.memory.id for it, near in zip(evidence, closeness, strict=True) if near >= bar)
    me.remember(
        "reflection", said["conclusion"], Source(how="inferred", cites=cites), grounds=grounds
    )


def _check_conclusion(reply: dict[str, str]) -> None:
    if reply["conclusion"].endswith("?") or words(reply["conclusion"])[0] in ("you", "your"):
        raise Unusable("state what you think, in the first person")


def _is_an_insight(me: Thinker, conclusion: str, evidence: Sequence[Retrieved]) -> bool:
    """Not a memory recited, a line reported, or oneself taken for another."""
    shown = (text for it in evidence for text in (it.memory.text, me.dated(it.memory)))
    is_recited = any(" ".join(words(conclusion)) in " ".join(words(text)) for text in shown)
    names_self = me.name in me.briefing.roll.named_in(conclusion)
    return not (is_recited or names_self or _REPORTED.search(conclusion))
