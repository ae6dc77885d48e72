"""Arguments and options that several commands share."""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sim.errors import BadInput

if TYPE_CHECKING:
    from sim.record.reader import RunReader


def _seed_in_range(seed: int | None) -> int | None:
    if seed is not None and abs(seed) >= 10**18:
        raise BadInput("--seed: a seed has at most 18 digits.")
    return seed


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
    list[str] | None,
    typer.Option(
        metavar="URL",
        help="An OpenAI-compatible server; repeat it to share the calls among several. "
        "By default, OPENAI_BASE_URL or OpenAI.",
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
Timeout = Annotated[
    float | None,
    typer.Option(
        min=0.01,
        max=86400,
        metavar="SECONDS",
        help="The longest wait for one reply. By default, 300.",
        rich_help_panel="Model",
    ),
]
RetryFor = Annotated[
    float | None,
    typer.Option(
        min=0,
        metavar="SECONDS",
        help="How long to keep trying a server that fails. In a run, 30 by default.",
        rich_help_panel="Model",
    ),
]
SameModel = Annotated[
    str,
    typer.Option(
        help="Go on with this model. By default, the run's.",
        show_default=False,
        rich_help_panel="Model",
    ),
]
SameEmbedder = Annotated[
    str, typer.Option(help="It must be the run's.", show_default=False, rich_help_panel="Model")
]
Watch = Annotated[
    bool, typer.Option("--watch", help="Open a window on the town, if there is a display.")
]
Seed = Annotated[
    int | None, typer.Option(metavar="N", help="Use this seed instead.", callback=_seed_in_range)
]
GoOnFor = Annotated[
    str | None,
    typer.Option(
        "--for", metavar="SPAN", help="Go on for this long, past the end if need be: 45m, 3h or 2d."
    ),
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


def tick_after(run: "RunReader", tick: int, duration: str | None) -> int:
    """With no duration, the end that the run was to have."""
    from sim.world.clock import DAY, LONGEST_SPAN

    until = run.scenario.last_tick if duration is None else tick + span_in_ticks(duration)
    if until - run.scenario.first_tick > LONGEST_SPAN:
        raise BadInput(f"--for: a run is at most {LONGEST_SPAN // DAY} days long in all.")
    return until


def new_run_path(output: Path | None, stem: str) -> Path:
    from sim.record.files import check_can_create

    numbered = (Path(f"{stem}-{number}.run") for number in itertools.count(2))
    free = (it for it in itertools.chain([Path(f"{stem}.run")], numbered) if not it.exists())
    check_can_create(path := output or next(free))
    return path


def check_output(path: Path, *suffixes: str) -> None:
    """Before the work, not after it. The ending keeps a run or a scenario from being replaced."""
    from sim.record.files import check_folder_exists

    if path.suffix.lower() not in suffixes:
        raise BadInput(f"{path}: the name given to -o must end in {suffixes[0]}.")
    check_folder_exists(path)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(
            f"{path}: cannot be written ({error.strerror}). Name another with -o."
        ) from None
