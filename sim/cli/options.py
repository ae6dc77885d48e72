"""Arguments and options that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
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
Visitor = Annotated[
    str, typer.Option("--as", metavar="NAME", help="Ask as this visitor: 'Vera, a reporter'.")
]
Without = Annotated[
    list[str] | None,
    typer.Option(metavar="PARTS", help="Withhold any of: reflections,plans,observations."),
]
OffRecord = Annotated[
    bool, typer.Option("--off-record", help="Do not keep the answers in the run for the audit.")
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


def check_output(path: Path, *suffixes: str) -> None:
    """Before the work, not after it. The ending keeps a run or a scenario from being replaced."""
    if path.suffix.lower() not in suffixes:
        raise BadInput(f"{path}: the name given to -o must end in {suffixes[0]}.")
    if not path.parent.is_dir():
        raise BadInput(f"{path}: the folder {path.parent} does not exist. Create it first.")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(
            f"{path}: cannot be written ({error.strerror}). Name another with -o."
        ) from None
