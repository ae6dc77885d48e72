"""`townsfolk survey`."""

from itertools import groupby
from pathlib import Path
from typing import Annotated, Any

import typer
from rich import box
from rich.table import Table
from rich.text import Text

import sim
from sim.cli.options import AsJson, AskingFlags, RunOrScenario, listed, option, output_option
from sim.cli.output import print_json, print_paths, results


def survey(
    path: RunOrScenario,
    questions: Annotated[
        str, typer.Argument(metavar="QUESTIONS", help="A YAML list, or the bundled 'standard'.")
    ] = "standard",
    residents: Annotated[
        list[str] | None,
        option("Only these: Noor,Bisi.", "NAMES", "--residents", "--resident", "-r"),
    ] = None,
    output: Annotated[Path | None, output_option("F.csv", "Write the table here.")] = None,
    as_json: AsJson = False,
    *,
    flags: AskingFlags,
) -> None:
    """Put a list of questions to all or some residents, and make a table of the answers."""
    from sim.record.shipped import is_a_scenario

    asked = sim.load_scenario(path) if is_a_scenario(path) else sim.Run(path)
    rows = asked.survey(questions, output, residents=listed(residents), **flags.asking())
    print_json(rows) if as_json else print_paths(output) if output else _print_table(rows)


def _print_table(rows: list[dict[str, Any]]) -> None:
    first = 0 if any(row["category"] for row in rows) else 1  # a plain list has no categories
    for resident, own in groupby(rows, lambda row: row["resident"]):
        table = Table(title=Text(resident, "bold"), title_justify="left", box=box.SIMPLE_HEAD)
        for heading in ("category", "question", "answer", "rests on")[first:]:
            table.add_column(heading, overflow="fold")
        for row in own:
            sources = dict.fromkeys(it["source"]["how"] for it in row["memories"])
            sources |= {"(fallback)": None} if row["fallback"] else {}
            sources |= {f"({row['check']})": None} if row["check"] not in ("", "supported") else {}
            said = "(no usable reply)" if row["answer"] is None else str(row["answer"])
            answer = Text(said, "" if row["knows"] else "dim")
            answer.append(f" ({row['odds'][said]:.0%})" if row["odds"] else "", "dim")
            answer.append(f"\n{row['words']}" if row["words"] else "", "dim")
            cells = (
                Text(row["category"], "dim"),
                Text(row["question"]),
                answer,
                Text(", ".join(sources), "dim"),
            )
            table.add_row(*cells[first:])
        results.print(table, soft_wrap=False)
