"""`townsfolk report`."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from sim.cli.limits import PriceList, prices_from
from sim.cli.options import AsJson, RunPath, check_output, found_run, writing
from sim.cli.output import messages, print_json, results
from sim.text import one_line


def report(
    path: RunPath,
    other: Annotated[
        Path | None,
        typer.Argument(
            metavar="[RUN2]",
            help="Another run, such as a fork, to set beside it.",
            callback=found_run,
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="F.html",
            help="The page to make. By default, RUN's name with .html.",
        ),
    ] = None,
    price: PriceList = None,
    as_json: AsJson = False,
) -> None:
    """Make one web page of what spread, who came, who met, what was made up, and the cost."""
    from sim.record.reader import RunReader
    from sim.study.outputs import check_is_no_input, check_is_ours, is_our_page
    from sim.study.report.compare import compared_figures
    from sim.study.report.figures import report_figures
    from sim.study.report.page import render_comparison, render_page

    stem = f"{path.stem}-and-{other.stem}" if other else path.stem
    page = output or (None if as_json else Path(f"{stem}.html"))
    with ExitStack() as stack:
        runs = [stack.enter_context(RunReader(it)) for it in (path, other) if it]
        for run in runs:
            run.hold_still()
        if page:
            check_output(page, ".html", ".htm")
            check_is_no_input(page, runs[0], [it.path for it in runs], is_our_page)
        if page and not output:
            check_is_ours(page, is_our_page)
        used = [key[1] for run in runs for key in (*run.usage(), *run.study_usage())]
        prices = prices_from(price, [runs[0].meta("model"), *used])
        figures = compared_figures(runs, prices) if other else report_figures(runs[0], prices)
    if page:
        with writing(page):
            page.write_text((render_comparison if other else render_page)(figures), "utf-8")
    if as_json:
        print_json(figures)
        return
    results.print(one_line(str(page)))
    if not other and figures["audit"] is None:
        messages.print("It has no findings yet: run 'townsfolk audit', then this again.")
