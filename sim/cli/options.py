"""Arguments and options that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal

import typer

from sim.errors import BadInput


def _seed_in_range(seed: int | None) -> int | None:
    if seed is not None and abs(seed) >= 10**18:
        raise BadInput("--seed: a seed has at most 18 digits.")
    return seed


def found_run(given: Path | None) -> Path | None:
    from sim.record.shipped import find_run

    return given and find_run(given)


ScenarioName = Annotated[
    str, typer.Argument(metavar="SCENARIO", help="A YAML file, or a bundled name such as 'party'.")
]
RunPath = Annotated[
    Path,
    typer.Argument(
        metavar="RUN", help="A run file, or a shipped one such as 'party'.", callback=found_run
    ),
]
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
Approve = Annotated[
    Literal["ask", "all", "none"],
    typer.Option(help="For tools that need approval: ask you each time, or rule alike on all."),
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


def listed(written: list[str] | None) -> list[str]:
    """An option that may be repeated, or hold a list with commas."""
    return [part.strip() for text in written or () for part in text.split(",") if part.strip()]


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
