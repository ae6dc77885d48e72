"""`townsfolk replay`."""

from typing import Annotated

import typer

from sim.cli.options import AsJson, At, RunPath, moment_in_run
from sim.cli.output import print_json, print_line, results
from sim.errors import BadInput


def replay(
    path: RunPath,
    at: At = None,
    text: Annotated[bool, typer.Option("--text", help="Print the run as a transcript.")] = False,
    as_json: AsJson = False,
) -> None:
    """Read a run back, from its start or from a moment. No model is needed."""
    from sim.record.reader import RunReader
    from sim.study.transcript import Narrator
    from sim.world.clock import clock_time

    if not (text or as_json):
        raise BadInput("Say how to show the run: --text for a transcript, or --json.")
    with RunReader(path) as run:
        calendar = run.scenario.calendar
        narrator = Narrator(calendar)
        entries = run.entries(since=moment_in_run(run, at) if at else 0)
        lines = [line for entry in entries for line in narrator.narrate(entry)]
    if not as_json:
        for line in lines:
            print_line(results, line)
        return
    print_json(
        [
            {
                "event": line.event,
                "time": f"{calendar.date_of(line.tick)}T{clock_time(line.tick)}",
                "kind": line.tone,
                "resident": line.resident,
                "text": line.text,
            }
            for line in lines
            if line.tone != "day"
        ]
    )
