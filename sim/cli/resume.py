"""`townsfolk resume`."""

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
    SameEmbedder,
    SameModel,
    Timeout,
    Watch,
)
from sim.cli.output import messages, print_json
from sim.cli.play import command, figures_of, play
from sim.text import one_line


def resume(
    path: Annotated[Path, typer.Argument(metavar="RUN", help="A run file.")],
    duration: GoOnFor = None,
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
    """Go on with a run that was stopped, or extend a finished one. Nothing is paid for twice."""
    from sim.engine.run import check_minds, check_tools
    from sim.models.choice import ModelChoice, as_before
    from sim.record.files import sole_writer
    from sim.record.reader import RunReader
    from sim.study.moments import tick_after

    with RunReader(path) as run:
        if run.meta("status") == "finished" and duration is None:
            extend = command("resume", str(path), "--for", "3h")
            messages.print(one_line(f"{path} is finished. To extend it: {extend}"))
            if as_json:
                print_json(figures_of(path))
            return
        check_minds(run)
        check_tools(run)
        with sole_writer(path):  # refused now, and not after a model has loaded
            until = tick_after(run, run.last_tick, duration)
        given = ModelChoice(model, base_url, concurrency, embedder, timeout, retry_for)
        choice = as_before(run, given).routed(run.scenario)
        limits = limits_for(choice, max_tokens, max_cost, price, run.usage())
    play(path, choice, limits, until=until, watch=watch, approve=approve, as_json=as_json)
