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
from sim.cli.options import (
    AsJson,
    BaseUrl,
    Concurrency,
    Embedder,
    Model,
    ScenarioName,
    span_in_ticks,
)
from sim.cli.output import HOW_TO_GET_A_DISPLAY, messages, print_json, results
from sim.errors import ModelUnavailable, Stopped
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
    watch: Annotated[
        bool, typer.Option("--watch", help="Open a window on the town, if there is a display.")
    ] = False,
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
    from sim.models.connect import ModelChoice
    from sim.record.writer import check_can_create

    scenario = _adjusted(load_checked(name), duration, seed)
    path = output or _free_path(Path(name).stem)
    check_can_create(path)
    choice = ModelChoice(model, base_url, concurrency, embedder)
    try:
        _run(scenario, path, choice, as_json, watch and _can_watch(path))
    except (KeyboardInterrupt, ModelUnavailable, Stopped) as error:
        reason = str(error) or "Interrupted."
        figures = _figures(path) if path.exists() else None
        if figures and figures["status"] == "finished":
            return  # Ctrl-C only closed the window
        if not (figures and (figures["calls"] or isinstance(error, Stopped))):
            path.unlink(missing_ok=True)  # made a moment ago, and holds nothing that was paid for
            raise ModelUnavailable(reason) from None
        if as_json:
            print_json(figures)
        raise Stopped(f"{reason}\nThe run so far is kept in {path}.") from None


def _can_watch(path: Path) -> bool:
    from sim.viewer.window import has_display

    if not (found := has_display()):
        messages.print(
            f"There is no display, so the town is shown as text. {HOW_TO_GET_A_DISPLAY}\n"
            f"Or copy {one_line(str(path))} to a desktop afterwards, for 'townsfolk replay'."
        )
    return found


def _adjusted(scenario: "Scenario", duration: str | None, seed: int | None) -> "Scenario":
    ticks = scenario.duration if duration is None else span_in_ticks(duration)
    return scenario.model_copy(
        update={"duration": ticks, "seed": scenario.seed if seed is None else seed}
    )


def _free_path(stem: str) -> Path:
    numbered = (Path(f"{stem}-{number}.run") for number in itertools.count(2))
    return next(
        path for path in itertools.chain([Path(f"{stem}.run")], numbered) if not path.exists()
    )


def _run(
    scenario: "Scenario", path: Path, choice: "ModelChoice", as_json: bool, watch: bool
) -> None:
    import asyncio

    from sim.cli.progress import Progress
    from sim.engine.remote import Remote
    from sim.engine.run import run_scenario
    from sim.models.connect import Models, connect

    async def play(models: Models, remote: Remote | None = None) -> None:
        messages.print(one_line(f"Running '{scenario.name}' on {models.gateway.model}."))
        with Progress(scenario, transcript=messages if as_json else results) as progress:
            await run_scenario(scenario, path, models, progress.on_tick, remote=remote)
        print_json(_figures(path)) if as_json else _say_what_next(scenario, path)

    async def connect_and_play() -> None:
        async with connect(choice) as models:
            await play(models)

    if watch:
        from sim.viewer.launch import watch_live

        watch_live(path, choice, play)
    else:
        asyncio.run(connect_and_play())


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
        ["replay", str(path)],
        ["replay", str(path), "--screenshot", str(path.with_suffix(".png"))],
        ["audit", str(path)],
        ["report", str(path)],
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
