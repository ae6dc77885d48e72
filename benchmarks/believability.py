"""What a watcher would laugh at in a run, and how far its tracked facts spread. No model is asked.

python benchmarks/believability.py RUN [--json]

Each case goes to standard error, so that a figure can be checked. The figures from interviews count
those that the run holds: `townsfolk audit` asks the tracked questions, and `acquaintances.py` asks
who knows whom.
"""

import argparse
from pathlib import Path

import blunders
from acquaintances import mutual_density, score as score_acquaintances
from harness import percent, show, show_case

from sim.record import events, mind_events
from sim.record.reader import RunReader
from sim.study.history import History
from sim.study.info import summarise_run
from sim.study.report.network import network_figures
from sim.study.report.tracked import tracked_figures
from sim.study.spread import Spread


def believability(run: RunReader) -> dict[str, object]:
    history, info = History(run), summarise_run(run)
    found = {
        "meals_taken_again": list(blunders.meals_taken_again(history)),
        "near_repeats": list(blunders.near_repeats(history)),
        "strangers_named": list(blunders.strangers_named(history)),
        "talked_of_as_over": list(blunders.talked_of_as_over(history)),
        "lives_borrowed": list(blunders.lives_borrowed(history)),
        "examples_remembered": list(blunders.examples_remembered(history, run)),
        "prompts_echoed": list(blunders.prompts_echoed(history, run)),
        "trespasses": list(blunders.trespasses(history, run)),
    }
    for name, cases in found.items():
        for tick, *case in cases:
            show_case(name, history.moment(tick), *case)
    lines, network = len(history.all(events.Spoke)), network_figures(history)
    invited = [it for _, it in history.all(mind_events.Appointment) if it.proposer != it.resident]
    return {
        "model": info["model"],
        "simulated_hours": info["simulated_hours"],
        "track": {name: _spread(run, history, it) for name, it in run.scenario.track.items()},
        "density": [network["density_at_start"], network["density_at_end"]],
        "know_of_each_other": [
            mutual_density(history, tick) for tick in (history.first_tick - 1, history.last_tick)
        ],
        "acquaintances": score_acquaintances(history, run.interviews().values()),
        "calls": info["calls"],
        "fallback_percent": percent(info["fallbacks"], info["calls"]),
        "lines": lines,
        "near_repeats_percent": percent(len(found["near_repeats"]), lines),
        "invitations": len(invited),
        "declined": sum(not it.accepted for it in invited),
    } | {name: len(cases) for name, cases in found.items()}


def _spread(run: RunReader, history: History, tracked) -> dict[str, object]:
    if not (tracing := run.whole_tracing(tracked.fact)):
        return {"judged": False}
    report = tracked_figures(run, history, tracked)
    spread, gathering = Spread(history, tracing), tracked.gathering
    # News of a gathering counts only if it came in time.
    by = run.scenario.tick_of(gathering.start) if gathering else history.last_tick
    knowing, first = spread.known_by(by), report["knew_at_start"]
    tellers = (spread.learnings[name].teller for name in knowing)
    figures = {
        "knew_at_start": len(first),
        "know": len(knowing),
        "believe": None if spread.believers is None else len(spread.believers),
        "know_percent": percent(len(knowing), len(history.personas)),
        "at_second_hand": sum(it is not None and it not in first for it in tellers),
        "claimed_to_know": sum(bool(it["claims_to_know"]) for it in report["claimed"]),
        "claimed_without_memory": len(report["claimed_without_memory"]),
    }
    if gathering:
        agreed = set(report["agreed"]) - set(first)  # the host is no guest
        came = len(agreed & set(report["attended"])) if report["gathering"]["began"] else None
        figures |= {"guests_agreed": len(agreed), "of_them_attended": came}
    return figures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    with RunReader(arguments.run) as opened:
        show(believability(opened), arguments.json)
