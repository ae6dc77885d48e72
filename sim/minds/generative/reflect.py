"""Reflect: ask what recent memories add up to, and keep each insight with the evidence for it."""

from functools import partial
from itertools import islice

from sim.memory.stream import Memory
from sim.minds.core.beliefs import is_stated_in, weigh
from sim.minds.core.context import Context
from sim.minds.core.news import adds_something, in_brief
from sim.minds.core.retrieve import closeness, retrieve
from sim.minds.core.wants import read_for_a_want
from sim.minds.generative.errands import seek_those_named
from sim.minds.protocol import Thought
from sim.models.shapes import Fields, sentences
from sim.record.mind_events import Reflected, Source
from sim.world.clock import DAY, MINUTE

MULLING_TAKES = 10 * MINUTE  # for each question; the town need not wait for so slow a thought
MAX_CHARS = 5000  # some servers cut a prompt of over 2,000 tokens without a word
AT_BEDTIME = 0.25  # of the usual importance is enough, so that tomorrow's plan has the benefit
LEAST_EVIDENCE = 2
SUPPORTS = 0.5  # of the best evidence's similarity to the insight
MAY_REPEAT = 0.7  # the cosine from which an insight is compared with a memory
WANT_LASTS = 2 * DAY


def reflection_is_due(me: Context) -> bool:
    settings = me.settings
    needed = settings.reflect_after * (AT_BEDTIME if me.view.body.asleep else 1)
    is_on = settings.reflection and settings.reflection_questions > 0
    return is_on and me.state.unreflected >= needed


def reflect(me: Context) -> Thought[None]:
    state, secrets = me.state, me.state.secrets  # an insight into one could give it away
    is_evidence = partial(_is_evidence, me)
    telling = (it for it in reversed(state.memories) if is_evidence(it) and it.id not in secrets)
    latest = list(islice(telling, me.settings.reflect_on))[::-1]
    while sum(len(memory.text) for memory in latest) > MAX_CHARS:
        del latest[0]
    keys = [f"question {number + 1}" for number in range(me.settings.reflection_questions)]
    said, grounds = yield from me.ask(
        "reflect",
        Fields(dict.fromkeys(keys, sentences(1))),
        takes=MULLING_TAKES,
        max_tokens=50 * len(keys),
        shown=latest,
        latest=[in_brief(me, memory) for memory in latest],
        keys=keys,
    )
    questions = tuple(dict.fromkeys(said.values())) if said else ()
    me.note(Reflected(resident=me.name, questions=questions, grounds=grounds))
    for question in questions:
        if insight := (yield from _draw_insight(me, question)):
            yield from weigh(me, insight.text, insight)
            if (yield from read_for_a_want(me, insight, WANT_LASTS)):
                yield from seek_those_named(me, insight)


def _draw_insight(me: Context, question: str) -> Thought[Memory | None]:
    # Earlier insights can be retrieved too, which is how they come to form trees.
    recalled = yield from retrieve(
        me, question, count=me.settings.recall + LEAST_EVIDENCE, only=partial(_is_evidence, me)
    )
    if len(recalled) < LEAST_EVIDENCE:
        return None
    said, grounds = yield from me.ask(
        "insight",
        Fields({"conclusion": sentences(1)}),
        takes=MULLING_TAKES,
        max_tokens=80,
        recalled=recalled,
        question=question,
    )
    if said is None:
        return None
    conclusion = said["conclusion"]
    shown = [it.memory for it in recalled if it.memory.id in grounds.memories]
    # A small model asked to cite by number always says "1", so its answer is matched instead.
    near = yield from closeness(conclusion, shown)
    ranked = sorted(zip(near, shown, strict=True), key=lambda it: -it[0])
    for cosine, memory in ranked[:LEAST_EVIDENCE]:
        if cosine >= MAY_REPEAT and (yield from is_stated_in(me, conclusion, memory)):
            return None
    cited = (
        memory.id
        for rank, (cosine, memory) in enumerate(ranked)
        if rank < LEAST_EVIDENCE or cosine >= SUPPORTS * ranked[0][0]
    )
    source = Source(how="inferred", cites=tuple(sorted(cited)))
    return me.remember("reflection", conclusion, source, grounds=grounds)


def _is_evidence(me: Context, memory: Memory) -> bool:
    """What the author gave is, however slight it seems by itself."""
    return (memory.is_telling and adds_something(me, memory)) or memory.kind == "background"
