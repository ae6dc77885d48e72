"""`townsfolk fork`."""

from pathlib import Path
from typing import Annotated

import typer

from sim.cli.limits import MaxCost, MaxTokens, PriceList, limits_for
from sim.cli.options import (
    Approve,
    AsJson,
    BaseUrl,
    Concurrency,
    GoOnFor,
    RetryFor,
    RunPath,
    SameEmbedder,
    SameModel,
    Seed,
    Timeout,
    Watch,
)
from sim.cli.play import play
from sim.errors import BadInput


def fork(
    parent: RunPath,
    at: Annotated[
        str, typer.Option(metavar="TIME", help="Where to branch: 14:30, 5pm or 'day 2 9:00'.")
    ],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="RUN2", help="The file to make. By default, RUN-fork.run."
        ),
    ] = None,
    events: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A YAML list of events to add, as in a scenario."),
    ] = None,
    drop_events: Annotated[
        bool, typer.Option("--drop-events", help="Leave out the scenario's events still to come.")
    ] = False,
    duration: GoOnFor = None,
    seed: Seed = None,
    watch: Watch = False,
    approve: Approve = "ask",
    model: SameModel = "",
    base_url: BaseUrl = None,
    concurrency: Concurrency = None,
    embedder: SameEmbedder = "",
    timeout: Timeout = None,
    retry_for: RetryFor = None,
    max_tokens: MaxTokens = None,
    max_cost: MaxCost = None,
    price: PriceList = None,
    as_json: AsJson = False,
) -> None:
    """Branch a run at any moment, with new events or another model. Their shared past is free."""
    from sim.engine.fork import fork_run, forked_scenario
    from sim.engine.run import check_minds, check_tools
    from sim.models.choice import ModelChoice, as_before
    from sim.models.connect import Models
    from sim.record.files import new_run_path
    from sim.record.reader import RunReader
    from sim.scenario.more_events import load_events
    from sim.study.moments import moment_in_run, tick_after

    with RunReader(parent) as run:
        check_minds(run)
        check_tools(run)
        tick = moment_in_run(run, at)
        until = tick_after(run, tick, duration)
        if until <= tick:
            raise BadInput(f"--at: '{at}' is the end of {parent}. Add --for, to go on from there.")
        last = max(until, run.scenario.last_tick)
        added = load_events(events, run.scenario, tick, last) if events else []
        scenario = forked_scenario(run.scenario, tick, added, drop_events, seed)
        path = new_run_path(output, f"{parent.stem}-fork")
        given = ModelChoice(model, base_url, concurrency, embedder, timeout, retry_for)
        choice = as_before(run, given).routed(scenario)
    limits = limits_for(choice, max_tokens, max_cost, price)

    async def create(models: Models) -> None:
        with RunReader(parent) as run:
            fork_run(run, path, tick, scenario, models)

    play(
        path,
        choice,
        limits,
        create=create,
        until=until,
        watch=watch,
        approve=approve,
        as_json=as_json,
    )
