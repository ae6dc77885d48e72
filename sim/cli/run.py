"""`townsfolk run`."""

import itertools
import os
import shlex
import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sim.cli.check import load_checked
from sim.cli.options import AsJson, BaseUrl, Concurrency, Embedder, Model, ScenarioName
from sim.cli.output import messages, print_json, results
from sim.errors import BadInput, ModelUnavailable, Stopped
from sim.text import one_line

if TYPE_CHECKING:
    from sim.models.connect import ModelChoice
    from sim.scenario.schema import Scenario


def run(
    name: ScenarioName,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="RUN", help="The file to make. By default, NAME.run."
        ),
    ] = None,
    duration: Annotated[
        str | None,
        typer.Option("--for", metavar="SPAN", help="Simulate this long instead: 45m, 3h or 2d."),
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Use this seed instead.")] = None,
    model: Model = "local",
    base_url: BaseUrl = None,
    concurrency: Concurrency = None,
    embedder: Embedder = "local",
    as_json: AsJson = False,
) -> None:
    """Run a scenario, and record everything that happens in one file."""
    import asyncio

    from sim.models.connect import ModelChoice
    from sim.record.writer import check_can_create

    scenario = _adjusted(load_checked(name), duration, seed)
    path = output or _free_path(Path(name).stem)
    check_can_create(path)
    try:
        asyncio.run(
            _run(scenario, path, ModelChoice(model, base_url, concurrency, embedder), as_json)
        )
    except (KeyboardInterrupt, ModelUnavailable) as error:
        reason = str(error) or "Interrupted."
        figures = _figures(path) if path.exists() else None
        if not (figures and figures["calls"]):
            path.unlink(missing_ok=True)  # made a moment ago, and holds nothing that was paid for
            raise ModelUnavailable(reason) from None
        if as_json:
            print_json(figures)
        raise Stopped(f"{reason}\nThe run so far is kept in {path}.") from None
    if as_json:
        print_json(_figures(path))
    else:
        _say_what_next(scenario, path)


def _adjusted(scenario: "Scenario", duration: str | None, seed: int | None) -> "Scenario":
    from sim.world.clock import parse_span

    try:
        ticks = scenario.duration if duration is None else parse_span(duration)
    except ValueError as error:
        raise BadInput(f"--for: {error}") from None
    return scenario.model_copy(
        update={"duration": ticks, "seed": scenario.seed if seed is None else seed}
    )


def _free_path(stem: str) -> Path:
    numbered = (Path(f"{stem}-{number}.run") for number in itertools.count(2))
    return next(
        path for path in itertools.chain([Path(f"{stem}.run")], numbered) if not path.exists()
    )


async def _run(scenario: "Scenario", path: Path, choice: "ModelChoice", as_json: bool) -> None:
    from sim.cli.progress import Progress
    from sim.engine.run import run_scenario
    from sim.models.connect import connect

    async with connect(choice) as models:
        messages.print(one_line(f"Running '{scenario.name}' on {models.gateway.model}."))
        with Progress(scenario, transcript=messages if as_json else results) as progress:
            await run_scenario(scenario, path, models, progress.on_tick)


def _figures(path: Path) -> dict[str, Any]:
    from sim.record.reader import RunReader
    from sim.study.info import summarise_run

    with RunReader(path) as recorded:
        return {"run": str(path), **summarise_run(recorded)}


def _say_what_next(scenario: "Scenario", path: Path) -> None:
    figures = _figures(path)
    asked = next(
        (it.question for it in scenario.track.values() if it.question), "How was your day?"
    )
    suggestions = [
        ["interview", str(path), scenario.residents[-1].name, asked],
        ["replay", str(path), "--text"],
        ["info", str(path)],
    ]
    messages.print(
        f"\nRecorded in {path}. Conversations: {figures['conversations']}, "
        f"memories: {figures['memories']}, model calls: {figures['calls']}, "
        f"fallbacks: {figures['fallbacks']}."
    )
    messages.print("Try next:", style="bold")
    for arguments in suggestions:
        messages.print(f"  {one_line(shlex.join([_own_command(), *arguments]))}")


def _own_command() -> str:
    """How to call this program from where the user stands: `make run` leaves it off the PATH."""
    script = Path(sys.argv[0])
    if shutil.which("townsfolk") or script.stem != "townsfolk":
        return "townsfolk"
    return os.path.relpath(script) if script.resolve().is_relative_to(Path.cwd()) else str(script)
