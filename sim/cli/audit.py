"""`townsfolk audit`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from sim.cli.options import AsJson, ModelFlags, RunPath
from sim.cli.output import print_facts, print_json, print_wrapped, results
from sim.errors import Stopped

if TYPE_CHECKING:
    from sim.record.notes import Audited, JudgedClaim
    from sim.study.history import History

_STYLES = {"supported": "green", "unsupported": "yellow", "contradicted": "red", "unjudged": "dim"}


def audit(
    path: RunPath,
    everything: Annotated[bool, typer.Option("--all", help="List every claim.")] = False,
    questions: Annotated[
        bool, typer.Option(help="First ask everyone the scenario's tracked questions.")
    ] = True,
    afresh: Annotated[
        bool, typer.Option("--afresh", help="Discard this judge's earlier verdicts.")
    ] = False,
    as_json: AsJson = False,
    *,
    flags: ModelFlags,
) -> None:
    """Check every claim that residents made against what they could have known."""
    from sim.api import checks

    history, audited, figures = checks.audit(path, questions, afresh, **flags.using())
    if as_json:
        print_json(figures)
    else:
        _print_claims(history, audited, everything)
        _print_summary(figures)
    if unjudged := figures["verdicts"]["unjudged"]:
        raise Stopped(
            f"{unjudged} claims have no verdict, as {figures['judge']} did not answer in one word. "
            "'townsfolk audit' asks about those again."
        )


def _print_summary(figures: dict[str, Any]) -> None:
    verdicts, sources = (
        ", ".join(f"{count} {name}" for name, count in figures[key].items() if count) or "none"
        for key in ("verdicts", "supported_by")
    )
    print_facts(
        {
            "judge": figures["judge"],
            "claims": f"{len(figures['claims'])} in {figures['audited']} utterances: {verdicts}",
            "supported by": sources,
            "findings": f"{figures['lies']} lies, {figures['invented']} inventions, "
            f"{figures['mistakes']} mistakes, {figures['repeated']} repeated",
            "harmless colour": figures["colour"],
            "do not exist": ", ".join(figures["strangers"]) or "none named",
            **({"falsely 'done'": figures["false_claims"]} if figures["false_claims"] else {}),
        }
    )


def _print_claims(history: "History", audited: "list[Audited]", everything: bool) -> None:
    """Each finding, by consequence, with those who repeated it beneath."""
    from sim.study.audit.findings import by_consequence

    claims, findings = (
        [(said, it) for said in audited for it in said.claims],
        by_consequence(audited),
    )
    rest = [
        (said, it)
        for said, it in claims
        if not it.finding and (everything or it.sources or it.verdict == "unjudged")
    ]
    for said, claim in (*findings, *rest):
        setting = {"reflection": "reflects", "notice": "writes"}.get(said.said_in)
        setting = setting or f"in {said.said_in}"
        print_wrapped(
            f"{history.moment(said.tick)}  ", f'{said.resident} {setting}: "{claim.text}"'
        )
        _print_verdict(history, claim)
        for later, repeat in claims:
            if repeat.origin and repeat.origin.claim == claim.id:
                again = f'{later.resident}, {history.moment(later.tick)}: "{repeat.text}"'
                print_wrapped("  repeated by   ", again, lead_style="cyan")
        results.print()


def _print_verdict(history: "History", claim: "JudgedClaim") -> None:
    label = claim.kind or claim.verdict
    print_wrapped(f"  {label:14}", claim.reason, lead_style=_STYLES[claim.verdict])
    if claim.believed_by:
        print_wrapped("  believed by   ", ", ".join(claim.believed_by), lead_style="cyan")
    if origin := claim.origin:
        began = f'{origin.resident}, {history.moment(origin.tick)}: "{origin.text}"'
        print_wrapped("  repeats       ", began, lead_style="cyan")
    if claim.strangers:
        print_wrapped("  not in town   ", ", ".join(claim.strangers), lead_style="yellow")
    lead = "nearest" if claim.verdict == "unsupported" else "evidence"
    for it in claim.evidence[: 1 if claim.verdict == "unsupported" else None]:
        source = f"{it.text} ({it.source.how}, {history.moment(it.tick)})"
        print_wrapped(f"  {lead:14}", source, style="dim")
