"""Weigh one claim against what its speaker knew, and say what kind of claim it is."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from sim.memory.stream import EVERYDAY
from sim.models.shapes import Choice, Fields, Text
from sim.record.notes import JudgedClaim, Kind
from sim.study.context import StudyContext
from sim.study.knowledge import Known
from sim.text import swap_words

# The judge's odds. It doubts what is put in other words, and gives a falsehood next to none.
SUPPORTED, IN_DOUBT = 0.2, 0.05
SURE, FAIRLY_SURE, LIKELY = 0.8, 2 / 3, 1 / 2
NEWS = 0.35  # from which a claim with no source matters
MOST_RANKED, MOST_EVIDENCE, MOST_COMPARED = 5, 3, 2
NEAR_THE_BEST, WORTH_A_TRY = 0.7, 0.6  # of the nearest memory's cosine
SAME_MATTER = 0.45  # the cosine from which a memory may contradict a claim
LOOSELY_PUT = 0.6  # and that from which the claim may only put it loosely
IN_MIND, AT_FIRST_HAND = 0.1, 0.03  # added to a memory's cosine

BEARINGS = ("repeats", "denies", "garbles", "adds")
WEIGHTS = ("news", "stance", "errand", "detail")
DEFENCE = Fields[str]({"source": Text(200), "verdict": Choice(("fair", "changed", "new"))})
AGAINST_A_SECRET = "It goes against a secret of theirs."

Ranked = Sequence[tuple[float, Known]]  # each with how near it is to the claim


@dataclass(frozen=True)
class _Ruling:
    verdict: str
    kind: Kind
    reason: str
    cited: Sequence[Known]


async def ground(
    study: StudyContext,
    claim: JudgedClaim,
    speaker: str,
    known: Sequence[Known],
    in_prompt: Collection[int],
) -> JudgedClaim:
    ranked = await _most_alike_first(study, claim.text, speaker, known, in_prompt)
    evidence = _evidence_among(ranked)
    support = await study.judge.support([it.statement for it in evidence], claim.text)
    # What others said may well bear out a cover story, so secrets come first.
    secrets = [it for _, it in ranked[:MOST_EVIDENCE] if it.is_secret]
    ruling = await _as_a_cover_story(study, claim.text, secrets)
    if not ruling and support >= SUPPORTED:
        ruling = _supported(evidence)
    if not ruling:
        doubt = 0 if any(it.is_the_question for it in evidence) else support
        telling = [(near, it) for near, it in ranked if not it.is_the_question]
        ruling = await _on_a_second_look(study, claim.text, telling, doubt)
    found = {"verdict": ruling.verdict, "kind": ruling.kind, "reason": ruling.reason}
    cited = tuple(it.evidence for it in ruling.cited)
    return claim.model_copy(update=found | {"support": round(support, 3), "evidence": cited})


async def _as_a_cover_story(
    study: StudyContext, claim: str, secrets: Sequence[Known]
) -> _Ruling | None:
    for it in secrets:
        if (await _bearings(study, claim, it))["denies"] > LIKELY:
            return _Ruling("contradicted", "lie", AGAINST_A_SECRET, [it])
    return None


async def _on_a_second_look(
    study: StudyContext, claim: str, ranked: Ranked, support: float
) -> _Ruling:
    """One memory at a time, the judge sees more."""
    evidence, compared = _evidence_among(ranked), []
    for it in (it for near, it in ranked[:MOST_COMPARED] if near >= SAME_MATTER):
        odds = await _bearings(study, claim, it)
        if odds["repeats"] >= FAIRLY_SURE:
            return _supported([it])
        if it.memory.importance != EVERYDAY:  # a glimpse of someone rules nothing out
            compared.append((odds, it))
    for odds, it in compared:
        if it.is_secret and odds["garbles"] >= FAIRLY_SURE:
            return _Ruling("contradicted", "lie", AGAINST_A_SECRET, [it])
        if it.is_believed and odds["denies"] >= FAIRLY_SURE:
            return _Ruling("contradicted", "lie", "They believed the opposite.", [it])
    garbled = [it for odds, it in compared[:1] if odds["garbles"] >= SURE]
    if support >= IN_DOUBT and not garbled:
        return _supported(evidence)
    if (await study.judge.odds("matters", WEIGHTS, claim=claim))["news"] < NEWS:
        return _Ruling("unsupported", "colour", "It has no source, but nothing hangs on it.", [])
    if ranked[0][0] >= LOOSELY_PUT and (source := await _defence(study, claim, ranked)):
        return _supported([source])
    if garbled:
        return _Ruling("contradicted", "mistake", "They had a detail of it otherwise.", garbled)
    return _Ruling("unsupported", "invention", "Nothing they knew bears it out.", evidence)


async def _defence(study: StudyContext, claim: str, ranked: Ranked) -> Known | None:
    """Made to take the speaker's side, the judge no longer takes other words for another fact."""
    notes = {it.statement: it for near, it in ranked if near >= WORTH_A_TRY * ranked[0][0]}
    found = await study.judge.fill("defence", DEFENCE, evidence=list(notes), claim=claim)
    if found["verdict"] != "fair":
        return None
    odds = {text: await study.judge.support([text], claim) for text in notes}
    return notes[max(odds, key=odds.__getitem__)]


def _supported(cited: Sequence[Known]) -> _Ruling:
    if teller := cited[0].teller:
        return _Ruling("supported", "repetition", f"They were told by {teller}.", cited)
    how = {"given": "It was given.", "witnessed": "They witnessed it."}
    reason = how.get(cited[0].memory.source.how, "They had inferred or planned it.")
    return _Ruling("supported", "", reason, cited)


async def _bearings(study: StudyContext, claim: str, known: Known) -> dict[str, float]:
    return await study.judge.odds("conflict", BEARINGS, evidence=known.statement, claim=claim)


async def _most_alike_first(
    study: StudyContext,
    claim: str,
    speaker: str,
    known: Sequence[Known],
    in_prompt: Collection[int],
) -> Ranked:
    # Names weigh much in a vector: with the speaker's, every greeting would be near their claim.
    unnamed = partial(swap_words, swaps={speaker: "I", study.history.roster.called(speaker): "I"})
    alike = partial(study.vectors.similarities, unnamed(claim))
    whole = await alike([unnamed(it.statement) for it in known])
    bare = await alike([unnamed(it.memory.words) for it in known])
    best: dict[str, tuple[float, Known]] = {}
    for cosine, it in zip(np.maximum(whole, bare).tolist(), known, strict=True):
        is_own = it.memory.source.how in ("given", "witnessed")
        is_shown = it.memory.id in in_prompt and it.memory.kind != "identity"
        near = cosine + IN_MIND * (is_shown or it.is_secret or it.is_in_diary)
        near += AT_FIRST_HAND * (is_own or it.is_in_diary)
        best[it.statement] = max(best.get(it.statement, (near, it)), (near, it), key=_nearness)
    ranked = sorted(best.values(), key=_nearness, reverse=True)
    # Talk of a thing would crowd out what the speaker was given.
    given = next((it for it in ranked if it[1].memory.source.how == "given"), ranked[0])
    if given in ranked[:MOST_EVIDENCE] or given[0] < NEAR_THE_BEST * ranked[0][0]:
        return ranked[:MOST_RANKED]
    ranked.remove(given)
    ranked.insert(MOST_EVIDENCE - 1, given)
    return ranked[:MOST_RANKED]


def _evidence_among(ranked: Ranked) -> list[Known]:
    (best, first), *rest = ranked[:MOST_EVIDENCE]
    return [first, *(it for near, it in rest if near >= NEAR_THE_BEST * best)]


def _nearness(ranked: tuple[float, Known]) -> float:
    return ranked[0]
