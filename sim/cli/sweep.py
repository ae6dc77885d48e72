"""`townsfolk sweep`."""

from pathlib import Path
from typing import Annotated, Any

import typer

import sim
from sim.cli.options import AsJson, SpendingFlags, option, output_option
from sim.cli.output import print_facts, print_json, results
from sim.cli.signals import stop_when_terminated
from sim.errors import TownsfolkError
from sim.text import one_line


def sweep(
    path: Annotated[
        Path,
        typer.Argument(metavar="EXPERIMENT", help="A YAML file with scenario, seeds and variants."),
    ],
    output: Annotated[
        Path | None, output_option("DIR", "For runs and results. By default, NAME-sweep.")
    ] = None,
    jobs: Annotated[
        int | None, option("Runs at once. By default the number of CPUs, up to 4.", "N")
    ] = None,
    ray: Annotated[
        str | None, option("Run on the Ray cluster with its head at HOST:PORT.", "ADDRESS")
    ] = None,
    as_json: AsJson = False,
    *,
    flags: SpendingFlags,
) -> None:
    """Run a scenario for several seeds and variants, and compare them. Run it again to go on."""
    stop_when_terminated()
    show = print_json if as_json else _print_measures
    try:
        show(sim.run_sweep(path, output, jobs=jobs, ray=ray, **flags.spending()))
    except TownsfolkError as error:
        if error.figures:
            show(error.figures)
        raise


def _print_measures(figures: dict[str, Any]) -> None:
    from sim.study.report.charts import number
    from sim.sweep.measures import label
    from sim.sweep.page import interval, the_only_value

    def in_words(estimate: dict[str, Any], signed: bool = False) -> str:
        return f"{number(estimate['mean'], signed)} ({interval(estimate, signed)})"

    first = figures["variants"][0]["name"]
    for measure, variants in figures["measures"].items():
        is_headline = measure.endswith((".know_at_end", ".opinion_at_end", "conversations"))
        is_headline |= ".votes." in measure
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
    print_facts({key: figures[key] for key in ("csv", "page")})
