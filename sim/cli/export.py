"""`townsfolk export`."""

from pathlib import Path
from typing import Annotated

import typer

from sim.cli.options import AsJson, RunPath, listed, writing
from sim.cli.output import messages, print_json, results
from sim.errors import BadInput
from sim.text import fold, one_line, suggest


def export(
    path: RunPath,
    format_: Annotated[
        str,
        typer.Option("--format", help="csv or jsonl; or graphml, for the social network alone."),
    ] = "csv",
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="DIR", help="The folder to fill. By default, RUN-export."
        ),
    ] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(
            "--table",
            metavar="NAMES",
            help="Only these, of: events, utterances, memories, positions, calls, interviews, "
            "claims.",
        ),
    ] = None,
    every: Annotated[
        str, typer.Option(metavar="SPAN", help="How often to note positions, from 10s.")
    ] = "1m",
    as_json: AsJson = False,
) -> None:
    """Write a run as tidy tables, and its social network as GraphML."""
    from sim.record.reader import RunReader
    from sim.study.export.files import FORMATS, check_folder, write_network, write_tables
    from sim.study.export.tables import TABLES, positions, table_name
    from sim.study.moments import span_in_ticks
    from sim.study.spreadsheet import MOST_ROWS

    if (suffix := fold(format_).lstrip(".")) not in FORMATS:
        raise BadInput(f"--format: '{format_}' is not a format. {suggest(format_, FORMATS)}")
    names = [table_name(it) for it in listed(only)]
    if names and suffix == "graphml":
        raise BadInput("--table: a table is written as csv or jsonl. Name one with --format.")
    tables = TABLES | {"positions": positions(span_in_ticks(every, "--every"))}
    wanted = {name: tables[name] for name in names or tables if suffix != "graphml"}
    folder = output or Path(f"{path.stem}-export")
    with RunReader(path) as run, writing(folder):
        run.hold_still()
        check_folder(folder, wanted, suffix, network=not names)
        folder.mkdir(parents=True, exist_ok=True)
        rows: dict[Path, int | None] = dict(write_tables(run, folder, wanted, suffix))
        if not names:
            rows[write_network(run, folder)] = None
    for file, count in rows.items():
        if not as_json:
            results.print(one_line(str(file)))
        if suffix == "csv" and (count or 0) > MOST_ROWS:
            hint = " A longer --every makes it shorter." if file.stem == "positions" else ""
            notice = f"{file} has {count:,} rows, and a spreadsheet shows only {MOST_ROWS:,}."
            messages.print(one_line(notice + hint), style="yellow")
    if as_json:
        files = {it.stem: {"path": str(it), "rows": count} for it, count in rows.items()}
        print_json({"folder": str(folder), "files": files})
