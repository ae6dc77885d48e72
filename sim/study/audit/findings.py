"""An audit's verdicts as `audit --json` and the report give them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, get_args

from sim.record.notes import Audited, Evidence, Finding, JudgedClaim
from sim.world.clock import Calendar


def audit_figures(
    calendar: Calendar, judge: str, audited: Sequence[Audited], utterances: int
) -> dict[str, Any]:
    claims = [claim for said in audited for claim in said.claims]
    verdicts = Counter(it.verdict for it in claims)
    sources = Counter(it.how for it in claims)
    findings = Counter(it.finding for it in claims)
    return {
        "judge": judge,
        "utterances": utterances,
        "audited": len(audited),
        "verdicts": {
            it: verdicts[it] for it in ("supported", "unsupported", "contradicted", "unjudged")
        },
        "supported_by": {it: sources[it] for it in ("given", "witnessed", "told", "inferred")},
        "invented": findings["invented"],
        "repeated": findings["repeated"],
        "lies": findings["lie"],
        "mistakes": findings["mistake"],
        "colour": sum(it.kind == "colour" for it in claims),
        "findings": [it.id for _, it in by_consequence(audited)],
        "strangers": sorted({name for it in claims for name in it.strangers}),
        "claims": [_claim(calendar, said, claim) for said in audited for claim in said.claims],
    }


def by_consequence(audited: Sequence[Audited]) -> list[tuple[Audited, JudgedClaim]]:
    """Where each falsehood began: first those that were repeated or believed the most."""
    claims = [(said, it) for said in audited for it in said.claims]
    reach: Counter[str] = Counter()
    for _, it in claims:
        reach[it.origin.claim if it.origin else it.id] += bool(it.origin) + len(it.believed_by)
    ids = {it.id for _, it in claims}
    first = [
        (said, it)
        for said, it in claims
        if it.finding and not (it.origin and it.origin.claim in ids)
    ]
    return sorted(first, key=lambda it: (-reach[it[1].id], get_args(Finding).index(it[1].finding)))


def evidence_figures(calendar: Calendar, evidence: Evidence) -> dict[str, Any]:
    return {
        "id": evidence.id,
        "time": calendar.stamp(evidence.tick),
        "text": evidence.text,
        "source": evidence.source.model_dump(),
    }


def _claim(calendar: Calendar, said: Audited, claim: JudgedClaim) -> dict[str, Any]:
    origin = claim.origin and claim.origin.model_dump(exclude={"tick"}) | {
        "time": calendar.stamp(claim.origin.tick)
    }
    return claim.model_dump() | {
        "resident": said.resident,
        "time": calendar.stamp(said.tick),
        "said_in": said.said_in,
        "source": said.source,
        "how": claim.how,
        "finding": claim.finding,
        "evidence": [evidence_figures(calendar, it) for it in claim.evidence],
        "origin": origin,
    }
