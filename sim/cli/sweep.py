"""`townsfolk sweep`."""

import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sim.cli.limits import PriceList, limits_for
from sim.cli.options import (
    AsJson,
    BaseUrl,
    Concurrency,
    Embedder,
    Model,
    RetryFor,
    Timeout,
    writing,
)
from sim.cli.output import LOG_EVERY_SECONDS, messages, print_facts, print_json, results
from sim.errors import Stopped, TownsfolkError
from sim.text import one_line

if TYPE_CHECKING:
    from sim.models.budget import Limits
    from sim.models.choice import ModelChoice
    from sim.study.sweep.experiment import Experiment
    from sim.study.sweep.folder import Trial

_IN_ALL = "Stop before all the runs together pass this."


def sweep(
    path: Annotated[
        Path,
        typer.Argument(metavar="EXPERIMENT", help="A YAML file with scenario, seeds and variants."),
    ],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="DIR", help="For runs and results. By default, NAME-sweep."
        ),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="N", help="Runs at once. By default 1 embedded, and else by the CPUs."
        ),
    ] = None,
    ray: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Run on the Ray cluster with its head at HOST:PORT."),
    ] = None,
    model: Model = "local",
    base_url: BaseUrl = None,
    concurrency: Concurrency = None,
    embedder: Embedder = "local",
    timeout: Timeout = None,
    retry_for: RetryFor = None,
    max_tokens: Annotated[
        int | None, typer.Option(min=0, metavar="N", help=_IN_ALL, rich_help_panel="Limits")
    ] = None,
    max_cost: Annotated[
        str | None, typer.Option(metavar="DOLLARS", help=_IN_ALL, rich_help_panel="Limits")
    ] = None,
    price: PriceList = None,
    as_json: AsJson = False,
) -> None:
    """Run a scenario for several seeds and variants, and compare them. Run it again to go on."""
    from sim.models.choice import ModelChoice
    from sim.record.files import sole_writer
    from sim.study.outputs import check_is_ours, is_our_page
    from sim.study.sweep.experiment import load_experiment
    from sim.study.sweep.folder import PAGE, RUNS, TABLE, trials_in
    from sim.study.sweep.results import is_sweep_table

    choice = ModelChoice(model, base_url, concurrency, embedder, timeout, retry_for)
    experiment = load_experiment(path, choice)
    limits = limits_for(_with_every_model(experiment, choice), max_tokens, max_cost, price)
    folder = output or Path(f"{path.stem}-sweep")
    check_is_ours(folder / TABLE, is_sweep_table)
    check_is_ours(folder / PAGE, is_our_page)
    with writing(folder):
        (folder / RUNS).mkdir(parents=True, exist_ok=True)
    with sole_writer(folder / RUNS):
        trials, failure = trials_in(folder, experiment), None
        try:
            if not all(it.finished for it in trials):
                _run(trials, limits, jobs, ray)
        except TownsfolkError as error:
            if not any(it.bill or it.problem for it in trials) and not isinstance(error, Stopped):
                raise
            failure = error
        _report(experiment, trials, folder, limits, as_json)
    if failure:
        so_far = f"Finished: {sum(it.finished for it in trials)} of {len(trials)} runs."
        raise type(failure)(
            f"{failure}\n{so_far} All so far is kept in {folder}. To go on, run the sweep again."
        )


def _with_every_model(experiment: "Experiment", choice: "ModelChoice") -> "ModelChoice":
    """One choice that names all that may be paid for. A bare --price is that of its --model."""
    choices = [it.choice for it in experiment.variants]
    models = [model for it in choices for model in (it.model, *it.routes.values())]
    first = choice.model if choice.model in models else models[0]
    return replace(choice, model=first, routes={model: model for model in models})


def _run(trials: "Sequence[Trial]", limits: "Limits", jobs: int | None, ray: str | None) -> None:
    from sim.models.connect import key_for, servers_of
    from sim.study.sweep.cluster import joining
    from sim.study.sweep.processes import Processes
    from sim.study.sweep.sweep import Sweep

    left = [it for it in trials if not it.finished]
    choices = [it.variant.choice for it in left]
    for choice in choices:  # refused now, and not by each worker. A cluster may have its own key
        key_for(choice) if ray is None else servers_of(choice)
    embedded = any(it.payee(purpose)[1] for it in choices for purpose in ("", *it.routes))
    try:
        with ExitStack() as stack:
            workers = Processes() if ray is None else stack.enter_context(joining(ray))
            signal.signal(signal.SIGTERM, signal.default_int_handler)  # after Ray has set its own
            jobs = min(len(left), jobs or (1 if embedded else workers.usual_jobs()))
            _say(f"Runs to do: {len(left)} of {len(trials)}, {jobs} at a time.")
            Sweep(trials, workers, jobs, limits, _say).run(stack.enter_context(_progress(trials)))
    except KeyboardInterrupt:
        raise Stopped("Interrupted.") from None
    except OSError as error:
        raise Stopped(f"{error.filename or 'The sweep'}: {error.strerror}.") from None


def _say(message: str) -> None:
    messages.print(one_line(message))


@contextmanager
def _progress(trials: "Sequence[Trial]") -> Iterator[Callable[[], None]]:
    """A bar or, with no terminal, a line now and then."""
    from rich.progress import Progress

    bar = Progress(console=messages, transient=True, speed_estimate_period=600)
    task = bar.add_task("Sweeping", total=len(trials), completed=sum(it.finished for it in trials))
    logged = time.monotonic()

    def show() -> None:
        nonlocal logged
        bar.update(task, completed=(done := sum(it.done for it in trials)))
        if not messages.is_terminal and time.monotonic() - logged >= LOG_EVERY_SECONDS:
            logged = time.monotonic()
            _say(f"[{done / len(trials):.0%} of the sweep]")

    with bar if messages.is_terminal else ExitStack():
        yield show


def _report(
    experiment: "Experiment",
    trials: "Sequence[Trial]",
    folder: Path,
    limits: "Limits",
    as_json: bool,
) -> None:
    from sim.study.spreadsheet import ENCODING
    from sim.study.sweep.folder import PAGE, TABLE, write_whole
    from sim.study.sweep.page import render_sweep
    from sim.study.sweep.results import as_csv, sweep_figures

    figures = sweep_figures(experiment, trials, folder, limits.prices)
    with writing(folder):
        write_whole(folder / TABLE, as_csv(figures).encode(ENCODING, errors="replace"))
        write_whole(folder / PAGE, render_sweep(figures).encode(errors="replace"))
    files = {"csv": str(folder / TABLE), "page": str(folder / PAGE)}
    if as_json:
        print_json(figures | files)
    else:
        _print_measures(figures)
        print_facts(files)


def _print_measures(figures: dict[str, Any]) -> None:
    from sim.study.sweep.page import interval, label, number, the_only_value

    def in_words(estimate: dict[str, Any], signed: bool = False) -> str:
        return f"{number(estimate['mean'], signed)} ({interval(estimate, signed)})"

    first = figures["variants"][0]["name"]
    for measure, variants in figures["measures"].items():
        is_headline = measure.endswith(".know_at_end") or measure == "conversations"
        if "tokens" in measure or not (is_headline or the_only_value(variants) is None):
            continue
        means = {name: in_words(it) for name, it in variants.items() if it["n"]}
        rows = {}
        for name, mean in means.items():
            paired = variants[name]["difference"]
            against = f"{in_words(paired, True)} against {first}" if paired and paired["n"] else ""
            rows[f"  {name}"] = f"{mean}; {against}" if against else mean
        results.print(one_line(f"{label(measure)}: mean (95% interval)"), style="bold")
        print_facts(rows)
