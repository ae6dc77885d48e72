"""Arguments and options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sim.errors import BadInput

if TYPE_CHECKING:
    from sim.record.reader import RunReader

ScenarioName = Annotated[
    str, typer.Argument(metavar="SCENARIO", help="A YAML file, or a bundled name such as 'party'.")
]
RunPath = Annotated[Path, typer.Argument(metavar="RUN", help="A run file.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
At = Annotated[
    str | None,
    typer.Option(metavar="TIME", help="A moment in the run: 14:30, 5pm or 'day 2 9:00'."),
]
Model = Annotated[
    str,
    typer.Option(
        help="'local', hf:REPO or hf:REPO:FILE, FILE.gguf, or the name of a model on a server.",
        rich_help_panel="Model",
    ),
]
BaseUrl = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        help="An OpenAI-compatible server. By default, OPENAI_BASE_URL or OpenAI.",
        rich_help_panel="Model",
    ),
]
Embedder = Annotated[
    str,
    typer.Option(help="'local', or an embedding model on the server.", rich_help_panel="Model"),
]
Concurrency = Annotated[
    int | None,
    typer.Option(min=1, metavar="N", help="Calls in flight at once.", rich_help_panel="Model"),
]


def moment_in_run(run: "RunReader", at: str) -> int:
    from sim.world.clock import clock_time

    try:
        tick = run.scenario.tick_of(at)
    except ValueError as error:
        raise BadInput(f"--at: {error}") from None
    if not run.scenario.first_tick <= tick <= run.last_tick:
        first, last = (
            f"{run.scenario.calendar.date_of(end)} {clock_time(end)}"
            for end in (run.scenario.first_tick, run.last_tick)
        )
        raise BadInput(f"--at: '{at}' is outside {run.path}, which goes from {first} to {last}.")
    return tick


def span_in_ticks(duration: str) -> int:
    from sim.world.clock import parse_span

    try:
        return parse_span(duration)
    except ValueError as error:
        raise BadInput(f"--for: {error}") from None
