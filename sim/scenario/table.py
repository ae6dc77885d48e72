"""Residents from a table: a CSV file, however a spreadsheet saved it, or a JSON list."""

import csv
import io
import json
import re
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

from sim.errors import BadInput
from sim.scenario.document import MAX_DEPTH, Document, read_text
from sim.scenario.people import NAME_KEYS, as_persona, misspelling_in
from sim.scenario.schema import MAX_RESIDENTS
from sim.scenario.separators import separator_of
from sim.text import key_name, one_line

SPREADSHEETS = (".xlsx", ".xls", ".ods", ".numbers")  # refused, with the remedy
SUFFIXES = (".csv", ".tsv", *SPREADSHEETS)
# What divides the items in a cell. A memory may hold commas and semicolons of its own.
DIVIDERS = dict.fromkeys(("memories", "secrets", "wants", "relationships"), r"[|\n]")
DIVIDERS |= dict.fromkeys(("traits", "knows", "keys"), r"[|\n;,]")
SUMS = ("total", "totals", "grand_total", "sum", "average", "mean")

Row = tuple[int, list[str]]  # with the line on which it starts
Placed = tuple[tuple[Path, int], dict[str, Any]]  # with its file and line


def is_a_table(path: Path) -> bool:
    suffix = path.suffix.lower()
    return suffix in SUFFIXES or (suffix == ".json" and read_text(path).lstrip().startswith("["))


def read_residents(path: Path, document: Document) -> list[Placed]:
    """Each resident's keys."""
    text = read_text(path).replace("\r", "\n")
    document.count_text(text, path)
    read = _read_list if path.suffix.lower() == ".json" else _read_rows
    return [(where, as_persona(it)) for where, it in read(text, path, document)]


def read_cells(path: Path) -> list[dict[str, str]]:
    """A CSV file's rows, with no meaning given to any column."""
    (_, headings), rows = _split(read_text(path).replace("\r", "\n"), path)
    return [dict(zip_longest(headings, cells, fillvalue="")) for _, cells in rows]


def parse_json(text: str, path: Path) -> Any:
    """As in YAML, every value is text until the schema says what it is."""
    try:
        return _as_text(json.loads(text, parse_int=str, parse_float=str, parse_constant=_nothing))
    except json.JSONDecodeError as error:
        raise BadInput(f"{path}:{error.lineno}: not valid JSON ({error.msg}). Mend it.") from None
    except RecursionError:
        raise BadInput(f"{path}: nested more than {MAX_DEPTH} deep. Flatten it.") from None


def _nothing(_: str) -> None:
    """NaN is how Python writes an empty cell."""


def _as_text(value: Any, depth: int = 0) -> Any:
    if depth > MAX_DEPTH:
        raise RecursionError
    if isinstance(value, dict):
        pairs = ((one_line(key), _as_text(it, depth + 1)) for key, it in value.items())
        return {key: it for key, it in pairs if it}
    if isinstance(value, list):
        return list(filter(None, (_as_text(it, depth + 1) for it in value)))
    return str(value).lower() if isinstance(value, bool) else one_line(value or "")


def _read_list(text: str, path: Path, document: Document) -> list[Placed]:
    people = parse_json(text, path)
    if not (people and all(isinstance(it, dict) for it in people)):
        raise BadInput(f'{path}: list the people like this: [{{"name": "Ann Ash", "age": 41}}]')
    if len(people) > MAX_RESIDENTS:
        raise BadInput(f"{path}: the limit is {MAX_RESIDENTS:,} residents. Have fewer.")
    for problem in filter(None, map(misspelling_in, {key for it in people for key in it})):
        document.complain_of_line(path, 0, problem)
    return [((Path(f"{path}, person {number}"), 0), it) for number, it in enumerate(people, 1)]


def _read_rows(text: str, path: Path, document: Document) -> list[Placed]:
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
        if len(columns) > 1 and _is_a_footer(cells, columns):
            remedy = "If it is, start it with '#'. If it is a person, fill in more of it."
            document.complain_of_line(path, line, f"This row looks like a note or a sum. {remedy}")
            continue
        named = ((columns.get(index), cell) for index, cell in enumerate(cells))
        row = {heading: _value(key_name(heading), it) for heading, it in named if heading}
        residents.append(((path, line), {heading: it for heading, it in row.items() if it}))
        if len(residents) > MAX_RESIDENTS:
            raise BadInput(f"{path}:{line}: the limit is {MAX_RESIDENTS:,} residents. Have fewer.")
    if not (residents or document.mistakes):
        raise BadInput(f"{path}:{header[0]}: no one is listed. Add a row for each resident.")
    return residents


def _is_a_footer(cells: list[str], columns: dict[int, str | None]) -> bool:
    """It would otherwise move in, and be given a house."""
    filled = {key_name(columns.get(i) or ""): it for i, it in enumerate(cells) if it.strip()}
    return filled.keys().isdisjoint(("file", "home")) and (
        len(filled) == 1 or key_name(next(iter(filled.values()))).rstrip(":") in SUMS
    )


def is_table_of_residents(path: Path) -> bool:
    try:
        return bool(_split(read_text(path), path))
    except BadInput:
        return False


def _split(text: str, path: Path) -> tuple[Row, Iterator[Row]]:
    """The header, and the rows after it."""
    if path.suffix.lower() in SPREADSHEETS or "\0" in text:
        raise BadInput(f"{path}: this is not a text file. Save the sheet as CSV, and name that.")
    separator = separator_of(text, _is_header)  # none in a bare list of names
    for row in (rows := _rows(text, separator or "\t", path)):
        if _is_header(row[1]) and (sum(bool(it.strip()) for it in row[1]) > 1 or not separator):
            return row, rows
    raise BadInput(f"{path}:1: no row names the columns. Start with one such as: name,home,age")


def _is_header(cells: list[str]) -> bool:
    return not {"file", *(keys[0] for keys in NAME_KEYS)}.isdisjoint(map(key_name, cells))


def _rows(text: str, delimiter: str, path: Path) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells) and not re.match(r"#(?!\d)|```", cells[0]):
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
    seen = set()
    for index, heading in enumerate(map(one_line, headings)):
        if key := key_name(heading):
            problem = misspelling_in(heading)
            if key in ("goals", "tools"):
                problem = f"A cell cannot hold '{key}'. If it only describes the person, rename it."
            elif key in seen and key[0] != "_":
                problem = f"There are two '{key}' columns. Remove one."
            if problem:
                document.complain_of_line(path, line, problem)
            columns[index] = None if problem else heading
            seen.add(key)
    return columns


def _value(key: str, cell: str) -> str | list[str]:
    if key in DIVIDERS:
        return [item for part in re.split(DIVIDERS[key], cell) if (item := one_line(part))]
    text = one_line(cell.replace("\n", ";") if key == "schedule" else cell)
    return re.sub(r"[.,]0{1,2}$", "", text) if key == "age" else text
