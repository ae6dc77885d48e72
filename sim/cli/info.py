"""`townsfolk info` and `verify`."""

import json
from typing import Any

import typer

import sim
from sim.cli.options import AsJson, RunPath
from sim.cli.output import print_facts, print_goals, print_json, results, warn


def info(path: RunPath, as_json: AsJson = False) -> None:
    """Show what a run holds and what it cost."""
    from sim.models.prices import money

    figures = sim.Run(path).info()
    if as_json:
        print_json(figures)
        return
    estimated = " (partly estimated)" if figures["tokens_estimated"] else ""
    calls = (f"{purpose} {usage['calls']}" for purpose, usage in figures["by_purpose"].items())
    print_facts(
        {
            "scenario": figures["scenario"],
            "status": f"{figures['status']} after {figures['simulated_hours']:g} simulated hours",
            **({"forked": _forked(figures["fork"])} if figures["fork"] else {}),
            "model": ", ".join(dict.fromkeys([figures["model"], *figures["models"]])),
            "residents": figures["residents"],
            "conversations": figures["conversations"],
            "memories": f"{figures['memories']:,}",
            "reflections": figures["reflections"],
            "calls": f"{figures['calls']:,} ({', '.join(calls) or 'none'})",
            "fallbacks": figures["fallbacks"],
            "tokens": f"{figures['prompt_tokens']:,} in, of which {figures['cached_tokens']:,} "
            f"cached; {figures['completion_tokens']:,} out{estimated}",
            "cost": "unknown" if figures["dollars"] is None else money(figures["dollars"]),
            "digest": figures["digest"],
        }
    )
    print_goals(results, figures["goals"])
    warn(*figures["troubles"])


def _forked(fork: dict[str, Any]) -> str:
    return (
        f"at {fork['at'].replace('T', ' ')} from run {fork['parent'][:12]}, "
        f"whose {fork['inherited_calls']:,} calls till then are not counted here"
    )


def verify(path: RunPath, as_json: AsJson = False) -> None:
    """Re-execute a run from its recorded replies, with no model, and check every event."""
    found = sim.Run(path).verify()
    print_json(found) if as_json else print_facts(_verdict(found))
    if not found["verified"]:
        raise typer.Exit(1)


def _verdict(found: dict[str, Any]) -> dict[str, str]:
    if difference := found["difference"]:
        sides = (it for it in ("recorded", "redone") if difference[it])
        where = "{time}: {problem}".format(**difference).replace("T", " ", 1)
        shown = {it: json.dumps(difference[it], ensure_ascii=False) for it in sides}
        return {"first difference": where, **shown, "so": "the file was changed"}
    events, redone, minds = found["events"], found["re_executed"], found["minds"]
    if minds["earlier"] is None:
        return {
            "verified": f"all {events:,} events come out as recorded",
            "digest": found["digest"],
        }
    return {
        "not re-executed": f"{events - redone:,} events, which minds of version "
        f"{minds['earlier']} made. These are of version {minds['now']}",
        "checked": "they are whole and in order, what they cite is on record, each line "
        "is remembered as spoken, and they lead to the stored states of the world",
        "not checked": "that they follow from the model's replies",
        **({"verified": f"the other {redone:,} events come out as recorded"} if redone else {}),
        "digest": found["digest"],
    }
