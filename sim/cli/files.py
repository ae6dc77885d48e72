"""`townsfolk report`, `export` and `skills`."""

from pathlib import Path
from typing import Annotated

import typer

import sim
from sim.cli.options import (
    AsJson,
    PriceList,
    RunPath,
    found_run,
    listed,
    option,
    output_option,
    prices,
)
from sim.cli.output import messages, print_json, print_paths, results

_TABLES = (
    "events, utterances, memories, positions, calls, interviews, claims, beliefs, relationships, "
    "wants, commitments, knowledge, opinions, ballots"
)
_OTHER = "Another run, such as a fork, to set beside it."


def report(
    path: RunPath,
    other: Annotated[
        Path | None, typer.Argument(metavar="[RUN2]", help=_OTHER, callback=found_run)
    ] = None,
    output: Annotated[
        Path | None, output_option("F.html", "The page to make. By default, RUN's name with .html.")
    ] = None,
    replay: Annotated[
        Path | None, option("Also make this web replay, and link findings into it.", "F.html")
    ] = None,
    price: PriceList = None,
    as_json: AsJson = False,
) -> None:
    """Make one web page of what spread, who came, who met, what was made up, and the cost."""
    from sim.study.outputs import check_is_ours, is_our_page

    if not (output or as_json):
        output = Path(f"{path.stem}-and-{other.stem}.html" if other else f"{path.stem}.html")
        check_is_ours(output, is_our_page)
    figures = sim.Run(path).report(output, beside=other, price=prices(price), replay=replay)
    if as_json:
        print_json(figures)
        return
    print_paths(*filter(None, (output, replay)))
    if not other and figures["audit"] is None:
        messages.print("It has no findings yet: run 'townsfolk audit', then this again.")


def export(
    path: RunPath,
    format_: Annotated[
        str, option("csv or jsonl; or graphml, for the social network alone.", None, "--format")
    ] = "csv",
    output: Annotated[
        Path | None, output_option("DIR", "The folder to fill. By default, RUN-export.")
    ] = None,
    only: Annotated[
        list[str] | None, option(f"Only these, of: {_TABLES}.", "NAMES", "--table")
    ] = None,
    every: Annotated[str, option("How often to note positions, from 10s.", "SPAN")] = "1m",
    as_json: AsJson = False,
) -> None:
    """Write a run as tidy tables, and its social network as GraphML."""
    made = sim.Run(path).export(output, format=format_, tables=listed(only), every=every)
    print_json(made) if as_json else print_paths(*(it["path"] for it in made["files"].values()))


def skills(
    path: RunPath,
    resident: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="By default, everyone's.")
    ] = None,
    output: Annotated[
        Path | None, output_option("FILE.py", "For a resident's 'skills' key.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show the skills that residents have, or write them out for another run."""
    library = sim.Run(path).skills(resident, output)
    if as_json:
        print_json({"skills": [{"name": name, "source": it} for name, it in library.items()]})
    elif not library:
        messages.print("No one has a skill in this run.")
    else:
        print_paths(output) if output else results.print("\n\n\n".join(library.values()))
