"""Find the memories that answer an interviewer's question, or find that none does."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from sim.memory.retrieval import rank
from sim.minds.generative.rate import LEVELS
from sim.study.acquaintance import acquaintance, asked_about
from sim.study.context import StudyContext
from sim.study.details import Reading
from sim.study.judge import Undecided, log_odds
from sim.study.knowledge import Known
from sim.study.wording import (
    TAKING_PART,
    asks,
    coverage,
    stems,
    without_politeness,
)
from sim.text import in_third_person, split_sentences
from sim.world.clock import DAY

RELEVANT = 0.25  # shown anything less similar, a small model makes an answer out of it
NEAR_THE_BEST = 0.8
SHARED_WORDS_WEIGHT = 3.0
HOPELESS, GOOD_FIT = -0.6, 1.8  # in log odds
# These ask for a view or a choice, which a resident can give whatever they remember.
_OPEN = re.compile(
    r"\b(would|do you (think|feel|like|enjoy|want|hope)|yourself"
    r"|(how|who|person) are you(?! \w+ed\b)"
    r"|your (opinion|view|thoughts?|job|work|name)|you do for a living|matters"
    r"|was your (day|morning|afternoon|evening))\b",
    re.IGNORECASE,
)
_ABOUT_TIME = re.compile(r"\b(when|what time|last|first)\b", re.IGNORECASE)
_OF_OWN_TALK = re.compile(r"\byou (\w+ )?(say|said|tell|told|ask|invite)", re.IGNORECASE)
_OF_THE_PAST = re.compile(r"\b(was|were|did)\b(?!.*\bplan)", re.IGNORECASE)
_OF_TROUBLE = re.compile(r"\b(unusual|wrong|bad|problem|trouble|strange)\b", re.IGNORECASE)
_OF_A_SIGHT = re.compile(r"\byou (\w+ )?(see|saw|seen)\b", re.IGNORECASE)
_NUMERICAL = re.compile(r"\bhow (old|many)\b", re.IGNORECASE)
_OF_THE_LATEST = re.compile(r"\b(last|latest|recently)\b(?! night| week)", re.IGNORECASE)
# Words that frame a question, and that no memory would have.
_FRAMING = stems(
    "anybody bad called describe exactly explain idea information last name please problem "
    "recently trouble true unusual wrong"
)


@dataclass(frozen=True)
class Recollection:
    known: Sequence[Known]
    lines: Sequence[str]  # each as the resident is shown it
    fit: float  # the log odds that these answer the question; infinite if it needs no memory
    word_for_word: bool = False

    def attempts(self) -> Iterator["Recollection"]:
        """What to answer from: in one's own words and, should that go astray, in a memory's."""
        if self.fit > HOPELESS:
            yield self
        if self.fit >= GOOD_FIT:
            yield replace(self, word_for_word=True)


NOTHING = Recollection((), (), -math.inf)


async def recollect(
    study: StudyContext, resident: str, known: Sequence[Known], question: str, now: int
) -> Recollection:
    question = re.sub(
        r"\bI(?:'d| would) like to (know|hear)\b", "Tell me", without_politeness(question)
    )
    if (other := asked_about(question, study.history.name_index)) and other != resident:
        found = acquaintance(resident, other, known)
        lines = [_dated(study, it, now, timed=False) for it in found]
        return Recollection(found, lines, GOOD_FIT) if found else NOTHING
    reading = study.history.name_index.read(in_third_person(question, "", resident), now)
    reading = Reading(reading.details, reading.stems - _FRAMING - TAKING_PART)
    among = [it for it in known if _may_answer(it, question, reading, resident)]
    found = await _most_relevant(study, resident, among, question, reading)
    timed = bool(_ABOUT_TIME.search(question) or reading.labels("time"))
    lines = [_dated(study, it, now, timed) for it in found]
    if _OPEN.search(question) or not any(map(asks, split_sentences(question))):
        return Recollection(found, lines, math.inf)
    if not found:
        return NOTHING
    # The model's odds, moved by the share of the question's words that the memories have.
    shared = max(coverage(reading.stems, it.reading.stems) for it in found)
    fit = SHARED_WORDS_WEIGHT * (shared - 0.5)
    with suppress(Undecided):
        fit += log_odds(await study.judge.answerable(lines, question))
    return Recollection(found, lines, fit)


def _may_answer(known: Known, question: str, reading: Reading, resident: str) -> bool:
    """Not if it is of other people than those asked about, or of another hour."""
    if known.own_words and not _OF_OWN_TALK.search(question):
        return False
    if _NUMERICAL.search(question) and not {"number", "time"} & {
        it.kind for it in known.reading.details if not it.lasting
    }:
        return False
    if known.form == "plan to come" and _OF_THE_PAST.search(question):
        return False
    if _OF_A_SIGHT.search(question) and known.memory.kind != "observation":
        return False
    times = [it for it in reading.details if it.spans]
    if known.is_routine and times and not any(known.reading.has(it, slack=0) for it in times):
        return False
    people = [it for it in reading.details if it.kind == "person" and it.label != resident]
    return not people or any(map(known.reading.has, people))


async def _most_relevant(
    study: StudyContext, resident: str, among: Sequence[Known], question: str, reading: Reading
) -> list[Known]:
    """By the resident's own retrieval, with shared words and particulars counted as relevance."""
    cosines = await study.vectors.similarities(question, [it.memory.text for it in among])
    particulars = [it for it in reading.details if not it.vague]

    part, asked_of = stems(question) & TAKING_PART, reading.labels("person")[:1]
    of_trouble, of_fact = bool(_OF_TROUBLE.search(question)), not _OPEN.search(question)

    def in_common(it: Known) -> float:
        shared = coverage(reading.stems, it.reading.stems) if reading.stems else 0
        fitting = [
            it.reading.has(detail, slack=0) * (0.3 if detail.label == resident else 1)
            for detail in particulars
        ]
        # Where one knows what happened, what one had only planned matters less.
        only_planned = it.form == "past plan" and "plan" not in reading.stems
        own_part = bool(part & it.reading.stems) and asked_of in ([], [it.subject])
        return (
            0.5 * shared
            + 0.3 * (own_part and (it.subject == resident or resident not in asked_of))
            + 0.3 * (of_trouble and (it.memory.importance or 0) >= LEVELS["trouble"])
            - 0.003 * math.pow(len(it.reading.stems - reading.stems), 1.5)  # a ramble fits anything
            + (0.3 * sum(fitting) / len(fitting) if fitting else 0)
            - 0.1 * only_planned
            - 0.2 * (of_fact and it.memory.kind == "reflection")
        )

    relevance = cosines + np.array([in_common(it) for it in among], dtype=np.float32)
    scenario = study.history.scenario
    memories = [it.memory for it in among]
    ranked = rank(memories, relevance, scenario.retrieval)
    bar = max(RELEVANT, NEAR_THE_BEST * relevance.max(initial=0))
    by_memory = {id(it.memory): it for it in among}
    relevant = [by_memory[id(it.memory)] for it in ranked if it.similarity >= bar]
    if _OF_THE_LATEST.search(question):
        relevant = sorted(relevant, key=lambda it: it.memory.created)[-1:]
    distinct: dict[str, Known] = {}
    for it in relevant:
        distinct.setdefault(it.memory.text, it)
    return list(distinct.values())[: scenario.mind.recall]


def _dated(study: StudyContext, known: Known, now: int, timed: bool) -> str:
    """Marked if it is old, so that its "today" is not taken for this one."""
    memory, calendar = known.memory, study.history.calendar
    text = memory.text
    if known.teller:  # given a quotation in the first person, a small model takes it for its own
        text = f"I heard from {known.teller}: {known.statement}"
    if memory.kind == "observation" and timed:
        return f"({calendar.when(memory.created, now)}) {text}"
    timeless = memory.kind in ("identity", "reflection") or (
        known.is_routine and memory.kind == "plan"
    )
    if timeless or memory.created // DAY == now // DAY:
        return text
    return f"({calendar.relative_day(memory.created, now)}) {text}"
