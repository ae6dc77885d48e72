"""`townsfolk info`."""

from typing import Any

from sim.cli.options import AsJson, RunPath
from sim.cli.output import print_facts, print_goals, print_json, results, warn


def info(path: RunPath, as_json: AsJson = False) -> None:
    """Show what a run holds and what it cost."""
    from sim.models.prices import money
    from sim.record.reader import RunReader
    from sim.study.info import summarise_run

    with RunReader(path) as run:
        run.hold_still()
        figures = summarise_run(run)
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
