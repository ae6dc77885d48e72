"""`townsfolk run`."""

from pathlib import Path
from typing import Annotated

import typer

from sim.cli.check import load_checked
from sim.cli.limits import MaxCost, MaxTokens, PriceList, limits_for
from sim.cli.options import (
    Approve,
    AsJson,
    BaseUrl,
    Concurrency,
    Embedder,
    Model,
    RetryFor,
    ScenarioName,
    Seed,
    Timeout,
    Watch,
)
from sim.cli.play import play


def run(
    name: ScenarioName,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="RUN", help="The file to make. By default, NAME.run."
        ),
    ] = None,
    watch: Watch = False,
    approve: Approve = "ask",
    duration: Annotated[
        str | None,
        typer.Option("--for", metavar="SPAN", help="Simulate this long instead: 45m, 3h or 2d."),
    ] = None,
    seed: Seed = None,
    model: Model = "local",
    base_url: BaseUrl = None,
    concurrency: Concurrency = None,
    embedder: Embedder = "local",
    timeout: Timeout = None,
    retry_for: RetryFor = None,
    max_tokens: MaxTokens = None,
    max_cost: MaxCost = None,
    price: PriceList = None,
    as_json: AsJson = False,
) -> None:
    """Run a scenario, and record everything that happens in one file."""
    from sim.models.choice import ModelChoice
    from sim.record.files import new_run_path
    from sim.study.moments import span_in_ticks

    written = load_checked(name)
    ticks = written.duration if duration is None else span_in_ticks(duration)
    scenario = written.model_copy(
        update={"duration": ticks, "seed": written.seed if seed is None else seed}
    )
    path = new_run_path(output, Path(name).stem)
    choice = ModelChoice(model, base_url, concurrency, embedder, timeout, retry_for)
    choice = choice.routed(scenario)
    limits = limits_for(choice, max_tokens, max_cost, price)

    from sim.engine.run import start_run  # slow to load, so it comes after the checks

    play(
        path,
        choice,
        limits,
        create=lambda models: start_run(scenario, path, models),
        watch=watch,
        approve=approve,
        as_json=as_json,
    )
