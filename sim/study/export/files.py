"""Write a run's tables and its network into a folder."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import TextIO

from sim.record.files import replacing
from sim.record.reader import RunReader
from sim.study import spreadsheet
from sim.study.export.graph import graphml
from sim.study.export.tables import Row, Table
from sim.study.history import History
from sim.study.outputs import check_is_ours, is_our_network, our_table

FORMATS = ("csv", "jsonl", "graphml")
NETWORK = "network.graphml"


def check_folder(folder: Path, tables: Mapping[str, Table], suffix: str, network: bool) -> None:
    """Before anything is written."""
    for name, table in tables.items():
        check_is_ours(folder / f"{name}.{suffix}", our_table(table.columns))
    if network:
        check_is_ours(folder / NETWORK, is_our_network)


def write_tables(
    run: RunReader, folder: Path, tables: Mapping[str, Table], suffix: str
) -> Iterator[tuple[Path, int]]:
    """Each file once it is whole, with its number of rows."""
    for name, table in tables.items():
        path = folder / f"{name}.{suffix}"
        if suffix == "csv":
            with _replacing(path, spreadsheet.ENCODING) as file:
                count = spreadsheet.write_csv(file, table.columns, table.rows(run))
        else:
            with _replacing(path, "utf-8") as file:
                count = _write_json_lines(file, table.rows(run))
        yield path, count


def write_network(run: RunReader, folder: Path) -> Path:
    with _replacing(path := folder / NETWORK, "utf-8") as file:
        file.write(graphml(History(run)))
    return path


def _write_json_lines(file: TextIO, rows: Iterable[Row]) -> int:
    count = 0
    for row in rows:  # in ASCII, so that no reader's encoding or idea of a line's end matters
        file.write(json.dumps(row, default=datetime.isoformat) + "\n")
        count += 1
    return count


@contextmanager
def _replacing(path: Path, encoding: str) -> Iterator[TextIO]:
    """A table that is cut short would pass for a whole one."""
    with (
        replacing(path) as partial,
        partial.open("w", encoding=encoding, errors="replace", newline="") as file,
    ):
        yield file
