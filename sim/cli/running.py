"""`townsfolk run`, `resume` and `fork`."""

from pathlib import Path
from typing import Annotated

import typer

import sim
from sim.cli.options import GoOnFor, PlayFlags, RunPath, ScenarioName, Seed, option, output_option
from sim.cli.output import messages, print_json
from sim.cli.shell import command
from sim.text import one_line


def run(
    name: ScenarioName,
    output: Annotated[
        Path | None, output_option("RUN", "The file to make. By default, NAME.run.")
    ] = None,
    duration: Annotated[
        str | None, option("Simulate this long instead: 45m, 3h or 2d.", "SPAN", "--for")
    ] = None,
    seed: Seed = None,
    *,
    flags: PlayFlags,
) -> None:
    """Run a scenario, and record everything that happens in one file."""
    from sim.api.launch import new_run
    from sim.cli.play import play

    play(new_run(name, output, duration, seed, **flags.spending()), flags)


def resume(
    path: Annotated[Path, typer.Argument(metavar="RUN", help="A run file.")],
    duration: GoOnFor = None,
    *,
    flags: PlayFlags,
) -> None:
    """Go on with a run that was stopped, or extend a finished one. Nothing is paid for twice."""
    figures = sim.Run(path).info()
    if duration is None and figures["status"] == "finished" and not figures["unasked"]:
        extend = command("resume", str(path), "--for", "3h")
        messages.print(one_line(f"{path} is finished. To extend it: {extend}"))
        if flags.as_json:
            print_json({"run": str(path), **figures})
        return
    from sim.api.launch import resumed_run
    from sim.cli.play import play

    play(resumed_run(path, duration, **flags.spending()), flags)


def fork(
    parent: RunPath,
    at: Annotated[str, option("Where to branch: 14:30, 5pm or 'day 2 9:00'.", "TIME")],
    output: Annotated[
        Path | None, output_option("RUN2", "The file to make. By default, RUN-fork.run.")
    ] = None,
    events: Annotated[
        Path | None, option("A YAML list of events to add, as in a scenario.", "FILE")
    ] = None,
    drop_events: Annotated[
        bool, option("Leave out the scenario's events still to come.", None, "--drop-events")
    ] = False,
    duration: GoOnFor = None,
    seed: Seed = None,
    *,
    flags: PlayFlags,
) -> None:
    """Branch a run at any moment, with new events or another model. Their shared past is free."""
    from sim.api.launch import forked_run
    from sim.cli.play import play

    changes = (events, drop_events, duration, seed)
    play(forked_run(parent, at, output, *changes, **flags.spending()), flags)
