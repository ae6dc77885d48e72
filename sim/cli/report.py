"""`townsfolk report`."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sim.cli.options import AsJson, RunPath, check_output, writing
from sim.cli.output import messages, print_json, results
from sim.errors import BadInput
from sim.text import one_line

if TYPE_CHECKING:
    from sim.study.report.costs import Price


def report(
    path: RunPath,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="F.html",
            help="The page to make. By default, RUN's name with .html.",
        ),
    ] = None,
    price: Annotated[
        str | None,
        typer.Option(
            metavar="IN,OUT", help="The run's dollars for a million tokens, such as 0.15,0.60."
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Make one web page of what spread, who came, who met, what was made up, and the cost."""
    from sim.record.reader import RunReader
    from sim.study.report.figures import report_figures
    from sim.study.report.page import render_page

    with RunReader(path) as run:
        page = output or (None if as_json else Path(f"{path.stem}.html"))
        if page:
            check_output(page, ".html", ".htm")
        figures = report_figures(run, _price(price) if price else None)
    if page:
        with writing(page):
            page.write_text(render_page(figures), encoding="utf-8")
    if as_json:
        print_json(figures)
        return
    results.print(one_line(str(page)))
    if figures["audit"] is None:
        messages.print("It has no findings yet: run 'townsfolk audit', then this again.")


def _price(written: str) -> "Price":
    from sim.study.report.costs import Price

    try:
        dollars = [float(part.strip(" $")) for part in written.split(",")]
    except ValueError:
        dollars = []
    if len(dollars) != 2 or not all(0 <= it < math.inf for it in dollars):
        raise BadInput(f"--price: write '{written}' as two prices with a comma between: 0.15,0.60.")
    return Price(*dollars)
