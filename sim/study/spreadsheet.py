"""CSV that both a spreadsheet and pandas open rightly."""

import csv
import json
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import TextIO

ENCODING = "utf-8-sig"  # the mark tells a spreadsheet that the file is UTF-8
MOST_ROWS = 1_048_575  # that a spreadsheet shows, under the header


def write_csv(file: TextIO, columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> int:
    """Returns the number of rows."""
    table, count = csv.writer(file, lineterminator="\n"), 0
    table.writerow(map(_cell, columns))
    for row in rows:
        table.writerow(_cell(row.get(column)) for column in columns)
        count += 1
    return count


def _cell(value: object) -> object:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    if not isinstance(value, str):
        return value
    # A stray return would end the row, and a null the cell.
    text = value.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    opening = unicodedata.normalize("NFKC", text.lstrip()[:1])
    return f"'{text}" if opening.startswith(tuple("=+-@")) else text  # or it runs as a formula
