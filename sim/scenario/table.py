"""Residents from a CSV file, however a spreadsheet saved it."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sim.errors import BadInput
from sim.scenario.document import Document, read_text
from sim.scenario.schema import MAX_RESIDENTS, Persona
from sim.scenario.separators import separator_of
from sim.text import key_name, one_line, suggest

SPREADSHEETS = (".xlsx", ".xls", ".ods", ".numbers")  # refused, with the remedy
SUFFIXES = (".csv", ".tsv", *SPREADSHEETS)
COLUMNS = tuple(dict.fromkeys(("name", "home", *Persona.model_fields, "file")))
COLUMNS = tuple(it for it in COLUMNS if it not in ("goals", "tools"))  # a cell cannot hold them
# What divides the items in a cell. A memory may hold commas and semicolons of its own.
DIVIDERS = dict.fromkeys(("memories", "secrets"), r"[|\n]")
DIVIDERS |= dict.fromkeys(("traits", "knows", "keys"), r"[|\n;,]")

Row = tuple[int, list[str]]  # with the line on which it starts


def read_residents(path: Path, document: Document) -> list[tuple[int, dict[str, Any]]]:
    """Each resident's line and keys."""
    text = read_text(path).replace("\r", "\n")
    if path.suffix.lower() in SPREADSHEETS or "\0" in text:
        raise BadInput(f"{path}: this is not a text file. Save the sheet as CSV, and name that.")
    document.count_text(text, path)
    header, rows = _split(text, path)
    columns = _columns(header, path, document)
    residents = []
    for line, cells in rows:
        if [key_name(cell) for cell in cells] == [key_name(cell) for cell in header[1]]:
            continue  # two exports, one after the other
        if any(cell.strip() and index not in columns for index, cell in enumerate(cells)):
            remedy = "Name its column, or put quotes around a cell that holds the separator."
            document.complain_of_line(path, line, f"A cell here is under no heading. {remedy}")
            continue
        named = ((columns.get(index), cell) for index, cell in enumerate(cells))
        residents.append((line, {key: _value(key, it) for key, it in named if key and it.strip()}))
        if len(residents) > MAX_RESIDENTS:
            raise BadInput(f"{path}:{line}: the limit is {MAX_RESIDENTS:,} residents. Have fewer.")
    if not (residents or document.mistakes):
        raise BadInput(f"{path}:{header[0]}: no one is listed. Add a row for each resident.")
    return residents


def is_table_of_residents(path: Path) -> bool:
    try:
        (_, headings), _ = _split(read_text(path), path)
    except BadInput:
        return False
    return bool({"home", "file"}.intersection(map(key_name, headings)))


def _split(text: str, path: Path) -> tuple[Row, Iterator[Row]]:
    """The header, and the rows after it."""
    if separator := separator_of(text, _is_header):
        for row in (rows := _rows(text, separator, path)):
            if sum(bool(it.strip()) for it in row[1]) > 1 and _is_header(row[1]):
                return row, rows
    raise BadInput(f"{path}:1: no row names the columns. Start with one such as: name,home,age")


def _is_header(cells: list[str]) -> bool:
    return not {"name", "file"}.isdisjoint(map(key_name, cells))


def _rows(text: str, delimiter: str, path: Path) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells) and not re.match(r"#(?!\d)", cells[0]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise BadInput(
            f"{path}:{line}: a cell in quotes does not end where it should. "
            'Close the quotes right before the separator, and write "" for a quote inside them.'
        ) from None


def _columns(header: Row, path: Path, document: Document) -> dict[int, str | None]:
    """By position. None stands for a heading with a mistake, which is reported once, here."""
    line, headings = header
    columns: dict[int, str | None] = {}
    for index, heading in enumerate(map(one_line, headings)):
        if key := key_name(heading):
            problem = None
            if key not in COLUMNS:
                hint = f"{suggest(key, COLUMNS)} To keep it as a note, start its name with '_'."
                problem = None if key[0] == "_" else f"'{heading}' is not a column here. {hint}"
            elif key in columns.values():
                problem = f"There are two '{key}' columns. Remove one."
            if problem:
                document.complain_of_line(path, line, problem)
            columns[index] = key if key in COLUMNS and not problem else None
    if not {"home", "file"}.intersection(columns.values()):
        document.complain_of_line(path, line, "There is no 'home' column. Add one.")
        document.raise_mistakes()
    return columns


def _value(key: str, cell: str) -> str | list[str]:
    if key in DIVIDERS:
        return [item for part in re.split(DIVIDERS[key], cell) if (item := one_line(part))]
    text = one_line(cell.replace("\n", ";") if key == "schedule" else cell)
    return re.sub(r"[.,]0{1,2}$", "", text) if key == "age" else text
