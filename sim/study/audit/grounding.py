"""Weigh one claim against what its speaker knew."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from sim.models.embedders import VectorCache
from sim.study.audit.claims import Statement
from sim.study.details import Detail, Reading
from sim.study.judge import Judge
from sim.study.knowledge import Known
from sim.study.wording import coverage, stem, stems, telling_words
from sim.text import split_sentences

SUPPORTED = 0.45  # of the judge's score
CONFLICTS = 0.9
SAME_MATTER = 0.6  # the share of a claim's words that evidence needs, to be about the same thing
MOST_EVIDENCE = 3
_OF_OWN_TALK = re.compile(r"\bI(?:'ve| have)? (?:\w+ly |just |already )?(told|asked|invited)\b")
_NEGATION = re.compile(r"n't\b|\b(not|never|no one|nobody|no longer|cannot)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Grounding:
    verdict: Literal["supported", "unsupported", "contradicted"]
    reason: str
    evidence: Sequence[Known]
    support: float | None = None


async def ground(
    speaker: str,
    claim: Statement,
    reading: Reading,
    known: Sequence[Known],
    judge: Judge,
    vectors: VectorCache,
) -> Grounding:
    # Having said a thing before is no ground for it.
    known = [it for it in known if not it.own_words or _OF_OWN_TALK.search(claim.text)]
    if claim.teller:
        known = [it for it in known if it.teller == claim.teller or _is_given_of(it, claim.teller)]
        if not known:
            return Grounding("unsupported", f"{claim.teller} had told them nothing.", ())
    ranked = await _most_alike_first(claim, reading, known, vectors)
    closest = ranked[0]
    if refuted := _by_its_details(claim, reading, closest):
        return refuted

    evidence = _covering(reading, ranked)
    for detail in reading.details:
        if not (
            _goes_without_saying(detail, speaker) or any(it.reading.has(detail) for it in evidence)
        ):
            return Grounding(
                "unsupported", f"Nothing they knew of this has {detail.label}.", evidence
            )
    support = await judge.support([_with_its_time(it, reading) for it in evidence], claim.content)
    if support >= SUPPORTED:
        return Grounding("supported", _how_known(closest), evidence, support)
    same_matter = coverage(reading.stems, closest.reading.stems) >= 0.5
    if same_matter and await judge.conflict(closest.statement, claim.content) >= CONFLICTS:
        return Grounding("contradicted", "What they knew says otherwise.", [closest], support)
    related = [it for it in evidence if _has_in_common(it.reading, reading, speaker)]
    return Grounding("unsupported", _what_is_new(reading, claim, evidence), related, support)


async def _most_alike_first(
    claim: Statement, reading: Reading, known: Sequence[Known], vectors: VectorCache
) -> list[Known]:
    """Of two that fit alike, the one at first hand, or else the one learned first."""
    cosines = await vectors.similarities(claim.text, [it.memory.text for it in known])
    before, people = stems(claim.context), reading.labels("person")

    def fit(index: int) -> float:
        it = known[index]
        details = [it.reading.has(detail) for detail in reading.details if not detail.vague]
        derived = it.memory.source.how in ("told", "inferred")
        return (
            float(cosines[index]) / 2
            + coverage(reading.stems, it.reading.stems)
            + (0.6 * sum(details) / len(details) if details else 0)
            + (0.2 * coverage(before, it.reading.stems) if before else 0)
            + 0.15 * (it.subject in people[:1])
            - 0.15 * derived
        )

    return [known[index] for index in sorted(range(len(known)), key=lambda it: -fit(it))]


def _is_given_of(known: Known, person: str) -> bool:
    """The scenario may say what they were told before it began."""
    return known.memory.kind == "background" and person in known.reading.labels("person")


def _by_its_details(claim: Statement, reading: Reading, closest: Known) -> Grounding | None:
    """Against evidence on the same matter that has another person, place, time or number."""
    if not reading.stems or coverage(reading.stems, closest.reading.stems) < SAME_MATTER:
        return None
    denies = bool(_NEGATION.search(claim.content))
    differing = [it for it in reading.details if not closest.reading.has(it)]
    for detail in () if denies else differing:
        if rival := _rival(detail, reading, closest.reading):
            # One person's going somewhere does not keep another away.
            # Nor does one's own character say anything of another's.
            shared_by_many = "go" in reading.stems or closest.memory.kind == "identity"
            if closest.is_routine or (detail.kind == "person" and shared_by_many):
                reason = f"Nothing they knew of this has {detail.label}."
                return Grounding("unsupported", reason, [closest])
            reason = f"They knew it as {rival.label}, not {detail.label}."
            return Grounding("contradicted", reason, [closest])
    clauses = re.split(r",? but |, and |\n", "\n".join(split_sentences(closest.statement)))
    nearest = max(clauses, key=lambda it: coverage(reading.stems, stems(it)))
    same_terms = reading.stems <= stems(nearest) and all(it.vague for it in differing)
    if same_terms and denies != bool(_NEGATION.search(nearest)):
        # Not going to a concert does not deny that there is one.
        denied = telling_words(_NEGATION.split(nearest)[-1])[:1]
        if denies or not denied or stem(denied[0]) in stems(claim.content):
            return Grounding("contradicted", "They knew the opposite.", [closest])
    return None


def _with_its_time(known: Known, claim: Reading) -> str:
    """A sighting does not say when it was. The claim's time fits it, so the judge is shown that."""
    times = [it for it in claim.details if it.kind == "time" and known.reading.has(it)]
    if times and known.memory.kind == "observation":
        return f"{known.statement.removesuffix('.')} at {times[0].label}."
    return known.statement


def _rival(detail: Detail, claim: Reading, evidence: Reading) -> Detail | None:
    others = [it for it in evidence.details if it.rivals(detail)]
    if detail.kind == "person":
        others = others[:1]  # the subject: anyone else may be only a bystander
    return next((it for it in others if not claim.has(it)), None)


def _has_in_common(known: Reading, claim: Reading, speaker: str) -> bool:
    details = (it for it in claim.details if not _goes_without_saying(it, speaker))
    return bool(known.stems & claim.stems) or any(map(known.has, details))


def _goes_without_saying(detail: Detail, speaker: str) -> bool:
    return detail.vague or detail.label == speaker


def _covering(reading: Reading, ranked: Sequence[Known]) -> list[Known]:
    """The closest, and a few more if each adds part of the claim and is on the same matter."""
    chosen = [ranked[0]]
    for other in ranked[1:8]:
        have = frozenset().union(*(it.reading.stems for it in chosen))
        adds_words = (reading.stems - have) & other.reading.stems
        adds_detail = any(
            other.reading.has(detail) and not any(it.reading.has(detail) for it in chosen)
            for detail in reading.details
            if not detail.vague
        )
        related = reading.stems & other.reading.stems
        if len(chosen) < MOST_EVIDENCE and (adds_words or (adds_detail and related)):
            chosen.append(other)
    return chosen


def _how_known(known: Known) -> str:
    if known.teller:
        return f"They were told by {known.teller}."
    how = {"given": "It was given.", "witnessed": "They witnessed it."}
    return how.get(known.memory.source.how, "They had inferred or planned it.")


def _what_is_new(reading: Reading, claim: Statement, evidence: Sequence[Known]) -> str:
    have = frozenset().union(*(it.reading.stems for it in evidence))
    new = [word for word in telling_words(claim.content) if stem(word) in reading.stems - have]
    if not new or not reading.stems & have:
        return "Nothing they knew bears it out."
    return f"Nothing they knew bears it out; new here: {', '.join(new[:5])}."
