"""Weigh one claim against what its speaker knew, and say what kind of claim it is."""

from collections.abc import Collection, Sequence

from sim.record.notes import JudgedClaim
from sim.study.context import StudyContext
from sim.study.knowledge import Known

SUPPORTED = 0.2  # the judge's odds: it doubts other words, and gives a falsehood next to none
MOST_EVIDENCE = 3
NEAR_THE_BEST = 0.7  # of the nearest memory's cosine
SAME_MATTER = 0.45  # the cosine from which a memory may contradict a claim
IN_THE_PROMPT, AT_FIRST_HAND = 0.1, 0.03  # added to a memory's cosine


async def ground(
    study: StudyContext, claim: JudgedClaim, known: Sequence[Known], in_prompt: Collection[int]
) -> JudgedClaim:
    ranked = await _most_alike_first(study, claim.text, known, in_prompt)
    evidence = [it for near, it in ranked if near >= NEAR_THE_BEST * ranked[0][0]] or [ranked[0][1]]
    support = await study.judge.support([it.statement for it in evidence], claim.text)

    def judged(verdict: str, kind: str, reason: str, cited: Sequence[Known]) -> JudgedClaim:
        found = {"verdict": verdict, "kind": kind, "reason": reason, "support": round(support, 3)}
        return claim.model_copy(update=found | {"evidence": tuple(it.evidence for it in cited)})

    if support >= SUPPORTED:
        kind = "repetition" if evidence[0].teller else ""
        return judged("supported", kind, _how_known(evidence[0]), evidence)
    for it in (it for near, it in ranked[:2] if near >= SAME_MATTER):
        options = ("denies", "garbles", "neither")
        clash = await study.judge.word("conflict", options, evidence=it.statement, claim=claim.text)
        if clash != "neither" and it.is_secret:
            return judged("contradicted", "lie", "It goes against a secret of theirs.", [it])
        if clash == "denies" and it.is_believed:
            return judged("contradicted", "lie", "They believed the opposite.", [it])
        if clash == "garbles":
            return judged("contradicted", "mistake", "They had a detail of it otherwise.", [it])
    if await study.judge.word("matters", ("news", "detail"), claim=claim.text) == "detail":
        return judged("unsupported", "colour", "It has no source, but nothing hangs on it.", [])
    return judged("unsupported", "invention", "Nothing they knew bears it out.", evidence)


async def _most_alike_first(
    study: StudyContext, claim: str, known: Sequence[Known], in_prompt: Collection[int]
) -> list[tuple[float, Known]]:
    cosines = await study.vectors.similarities(claim, [it.statement for it in known])
    best: dict[str, tuple[float, Known]] = {}
    for cosine, it in zip(cosines.tolist(), known, strict=True):
        is_own = it.memory.source.how in ("given", "witnessed")
        is_shown = it.memory.id in in_prompt and it.memory.kind != "identity"
        near = cosine + IN_THE_PROMPT * is_shown + AT_FIRST_HAND * is_own
        best[it.statement] = max(best.get(it.statement, (near, it)), (near, it), key=_nearness)
    return sorted(best.values(), key=_nearness, reverse=True)[:MOST_EVIDENCE]


def _nearness(ranked: tuple[float, Known]) -> float:
    return ranked[0]


def _how_known(known: Known) -> str:
    if known.teller:
        return f"They were told by {known.teller}."
    how = {"given": "It was given.", "witnessed": "They witnessed it."}
    return how.get(known.memory.source.how, "They had inferred or planned it.")
