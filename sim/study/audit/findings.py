"""An audit's verdicts as `audit --json` and the report give them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from sim.record.notes import Audited, Evidence, JudgedClaim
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
        "strangers": sorted({name for it in claims for name in it.strangers}),
        "claims": [_claim(calendar, said, claim) for said in audited for claim in said.claims],
    }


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
