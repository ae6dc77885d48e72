"""Answer an interviewer, from what comes to mind. A secret is kept as it would be in any talk."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sim.memory.stream import Memory
from sim.minds.core.choose import Leaning
from sim.minds.core.coding import Scale, as_option, as_point
from sim.minds.core.context import Context, Opening
from sim.minds.core.opinion import in_own_words, in_private
from sim.minds.core.recollection import beliefs_on, common_knowledge, diary, recall
from sim.minds.core.retrieve import closeness
from sim.minds.core.secrets import SAME_MATTER, is_withheld
from sim.minds.protocol import Thought
from sim.models.completion import tokens_in
from sim.models.shapes import Fields, sentences
from sim.record.mind_events import MemoryKind
from sim.world.clock import DAY

INTERVIEWER = "A visitor"
TURNS_SHOWN = 6
ROOM_FOR_THE_QUESTION = 200  # tokens
# The odds needed. A small model is slow to see an answer, and quick to accept its own.
MAY_KNOW, KNOWS, BORNE_OUT = 0.04, 0.3, 0.75


@dataclass(frozen=True)
class Reply:
    words: str
    memories: Sequence[Memory]  # that were in mind
    givens: Sequence[str]  # what else was: who they are, their diary and their ties
    hides: Sequence[Memory]  # the secrets that came up, and were kept
    is_of_fact: bool  # and not of a view or a choice
    has_an_answer: bool  # as they judged it themselves


def answer(
    me: Context,
    question: str,
    visitor: str,
    earlier: Sequence[tuple[str, str]],
    kinds: Collection[MemoryKind],
) -> Thought[Reply | None]:
    asks = yield from me.read("asks_for", ("fact", "news", "view"), question=question)
    is_of_fact = asks.word != "view"
    opening, hides, givens = yield from _prepare(me, question, visitor, earlier, kinds, is_of_fact)
    if is_of_fact and not hides:
        words = yield from _as_known(me, opening, question)
    else:
        words = yield from _say(me, opening, bool(hides), is_of_fact)
    if not (has_an_answer := words is not None):
        words = yield from _say(me, opening, hides=False, of_fact=True, knows=False)
    shown = [me.state.memories[it] for it in opening.memories]
    also = [me.describe(), *givens["facts"]]
    also += [it["occasion"] for it in (*givens["commitments"], *givens["past"])]
    return Reply(words, shown, also, hides, is_of_fact, has_an_answer) if words else None


@dataclass(frozen=True)
class Pick:
    words: str
    leaning: Leaning
    memories: Sequence[Memory]  # that were in mind
    hides: Sequence[Memory]


def pick(
    me: Context,
    question: str,
    answers: Sequence[str] | Scale,
    visitor: str,
    kinds: Collection[MemoryKind],
) -> Thought[Pick | None]:
    """Their own words come first. Shown a list, a small model is swayed by what heads it."""
    opening, hides, givens = yield from _prepare(me, question, visitor, (), kinds, is_of_fact=False)
    shown = [me.state.memories[it] for it in opening.memories]
    # The options are shown only to one whose words give none of them.
    lists = [[]] if hides or isinstance(answers, Scale) else [[], sorted(answers)]
    for options in lists:
        if hides:
            words = yield from _say(me, opening, hides=True)
        else:
            mulling = in_private(me, question, shown, **givens)
            words, _ = yield from in_own_words(me, "opinion", mulling, 0, options)
        if not words:
            break
        if isinstance(answers, Scale):
            read = yield from as_point(me, question, words, answers)
        else:
            must_fit = options is not lists[-1]
            read = yield from as_option(me, question, words, answers, must_fit)
        if read:
            return Pick(words, read, shown, hides)
    return None


def _as_known(me: Context, after: Opening, question: str) -> Thought[str | None]:
    """The answer to a question of fact, unless they have none or would be guessing."""
    read = yield from me.read("recollect", after=after, question=question)
    recollects = read.odds.get("yes", 1)
    if recollects < MAY_KNOW:
        return None
    words = yield from _say(me, after, hides=False, of_fact=True)
    if recollects >= KNOWS or not words:
        return words
    sure = yield from me.read("borne_out", after=after, words=words)
    return words if sure.odds.get("yes", 1) >= BORNE_OUT else None


def _say(
    me: Context, after: Opening, hides: bool, of_fact: bool = False, knows: bool = True
) -> Thought[str]:
    key = f"{me.called(me.name)} answers"
    said, _ = yield from me.ask(
        "interview",
        Fields({key: sentences(1 if hides or not knows else 2)}),
        takes=0,
        after=after,
        max_tokens=140,
        temperature=0,
        hides=hides,
        of_fact=of_fact,
        knows=knows,
    )
    return said[key] if said else ""


def _prepare(
    me: Context,
    question: str,
    visitor: str,
    earlier: Sequence[tuple[str, str]],
    kinds: Collection[MemoryKind],
    is_of_fact: bool,
) -> Thought[tuple[Opening, list[Memory], dict[str, Any]]]:
    """What is in mind, the secrets that are kept, and what else is given."""
    memories = yield from recall(me, question, earlier, kinds, is_of_fact)
    secrets = [it for it in memories if it.id in me.state.secrets]
    secrets = [it for it in secrets if is_withheld(me, it.id, [visitor])]
    shown = [it for it in memories if it not in secrets]
    givens = yield from diary(me, question, kinds)
    givens |= {"visitor": visitor, "facts": common_knowledge(me, question, visitor, kinds)}
    values = givens | {"question": question, "earlier": earlier[-TURNS_SHOWN:]}
    values["beliefs"] = (yield from beliefs_on(me, question, kinds)) if is_of_fact else []
    opening, hides = _opening(me, shown, values), list[Memory]()
    near = yield from closeness(question, secrets)
    for secret in (it for it, cosine in zip(secrets, near, strict=True) if cosine >= SAME_MATTER):
        tells = yield from me.decide(
            "reveal",
            matter=(secret.id, visitor),
            after=opening,
            secret=me.dated(secret),
            kept_from=[me.called(it) for it in me.state.secrets[secret.id]],
            others=[visitor],
            bystanders=[],
        )
        shown.insert(0, secret) if tells.yes else hides.append(secret)
    return _opening(me, shown, values), hides, givens


def _opening(me: Context, memories: Sequence[Memory], values: dict[str, Any]) -> Opening:
    while True:
        in_order = sorted(memories, key=lambda it: it.id)
        timed = [_timed(me, it) for it in in_order]
        messages = me.fill_in("questioning", values | {"memories": timed})
        if not memories or tokens_in(messages) + ROOM_FOR_THE_QUESTION <= me.settings.max_prompt:
            return Opening(messages, tuple(it.id for it in in_order))
        memories = memories[:-1]


def _timed(me: Context, memory: Memory) -> str:
    if memory.kind == "observation":
        when = me.calendar.when(memory.created, me.now)
        return f"({when}) {me.with_any_doubt(memory, memory.text)}"
    if memory.kind == "reflection" and memory.created // DAY != me.now // DAY:
        return f"({me.calendar.relative_day(memory.created, me.now)}) {memory.text}"
    return me.dated(memory)
