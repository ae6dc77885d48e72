"""Run an experiment's seeds and variants, and compare them."""

import logging
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from sim.api.arguments import FilePath
from sim.api.models import Model, choice_of, limits_of
from sim.api.workers.cluster import joining
from sim.api.workers.processes import Processes
from sim.errors import BadArgument, Stopped, TownsfolkError
from sim.models.budget import Limits
from sim.models.choice import ModelChoice
from sim.models.connect import key_for, loaded, servers_of
from sim.record.files import sole_writer
from sim.study.outputs import writing
from sim.sweep.experiment import Experiment, load_experiment
from sim.sweep.files import PAGE, TABLE, check_nothing_is_lost, write_results
from sim.sweep.folder import RUNS, Trial, trials_in
from sim.sweep.results import sweep_figures
from sim.sweep.sweep import Sweep

log = logging.getLogger("townsfolk")


def run_sweep(
    experiment: FilePath,
    output: FilePath | None = None,
    *,
    jobs: int | None = None,
    ray: str | None = None,
    model: Model | str = "",
    embedder: str = "",
    max_tokens: int | None = None,
    max_cost: float | None = None,
) -> dict[str, Any]:
    """What `townsfolk sweep --json` prints. If it stops early, the error has that as `figures`."""
    if jobs is not None and jobs < 1:
        raise BadArgument("jobs", f"give a number from 1 up, and not {jobs}.")
    if not isinstance(embedder, str):
        raise BadArgument("embedder", "a sweep's runs have processes of their own, so give a name.")
    choice = choice_of(model, embedder)
    read = load_experiment(Path(experiment), choice)
    limits = limits_of(model, _with_every_model(read, choice), max_tokens, max_cost)
    folder = Path(output or f"{Path(experiment).stem}-sweep")
    check_nothing_is_lost(folder)
    with writing(folder):
        (folder / RUNS).mkdir(parents=True, exist_ok=True)
    with sole_writer(folder / RUNS):
        trials, failure = trials_in(folder, read), None
        try:
            _play(trials, limits, jobs, ray)
        except TownsfolkError as error:
            if not any(it.bill or it.problem for it in trials) and not isinstance(error, Stopped):
                raise
            failure = error
        figures = sweep_figures(read, trials, folder, limits.prices)
        with writing(folder):
            write_results(folder, figures)
    figures |= {"csv": str(folder / TABLE), "page": str(folder / PAGE)}
    if failure:
        so_far = f"Finished: {sum(it.finished for it in trials)} of {len(trials)} runs."
        failure = type(failure)(
            f"{failure}\n{so_far} All so far is kept in {folder}. To go on, run the sweep again."
        )
        failure.figures = figures
        raise failure
    return figures


def _with_every_model(experiment: Experiment, choice: ModelChoice) -> ModelChoice:
    """One choice that names all that may be paid for. A bare price is that of its main model."""
    choices = [it.choice for it in experiment.variants]
    models = [model for it in choices for model in (it.model, *it.routes.values())]
    first = choice.model if choice.model in models else models[0]
    return replace(choice, model=first, routes={model: model for model in models})


def _play(trials: Sequence[Trial], limits: Limits, jobs: int | None, ray: str | None) -> None:
    if not (choices := [it.variant.choice for it in trials if not it.finished]):
        return
    for choice in choices:  # refused now, and not by each worker. A cluster may have its own key
        key_for(choice) if ray is None else servers_of(choice)
    embedded = {
        model: it
        for it in choices
        for model in (it.model, *it.routes.values())
        if it.needed and it.embeds(model)
    }
    # Runs that share a model read the prompts that they have in common once. Two would fill memory.
    shared = embedded if ray is None and len(embedded) == 1 else {}
    try:
        with ExitStack() as stack:
            lent = {model: stack.enter_context(loaded(model, it)) for model, it in shared.items()}
            workers = Processes(lent) if ray is None else stack.enter_context(joining(ray))
            jobs = min(len(choices), jobs or (workers.usual_jobs() if shared == embedded else 1))
            log.info("Runs to do: %d of %d, %d at a time.", len(choices), len(trials), jobs)
            Sweep(trials, workers, jobs, limits).run()
    except KeyboardInterrupt:
        raise Stopped("Interrupted.") from None
    except OSError as error:
        raise Stopped(f"{error.filename or 'The sweep'}: {error.strerror}.") from None
