"""What an output may replace. Our own files are known by how they begin, in any release."""

import csv
import json
import os
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from sim.errors import BadInput
from sim.record.files import check_folder_exists
from sim.scenario.table import is_table_of_residents
from sim.text import fold

LONGEST_OPENING = 100_000  # characters
_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"""

Recogniser = Callable[[str], bool]  # given a file's opening


def is_our_page(opening: str) -> bool:
    return opening.startswith(_PAGE)


def is_our_network(opening: str) -> bool:
    return '\n  <key id="at_start" for="edge" attr.name="at_start"' in opening[:1000]


def header_of(opening: str) -> list[str]:
    """The columns of a CSV file, or the keys of a file of JSON lines."""
    line = opening.partition("\n")[0]
    with suppress(ValueError, RecursionError, csv.Error):
        return list(json.loads(line) if line.startswith("{") else next(csv.reader([line])))
    return []


def our_table(columns: Sequence[str]) -> Recogniser:
    """An earlier release wrote fewer columns. With one more, it holds someone's own work."""

    def is_it(opening: str) -> bool:
        header = header_of(opening)
        return set(header) <= set(columns) and 2 * len(header) > len(columns)

    return is_it


def check_output(path: Path, *suffixes: str) -> None:
    """Before the work, not after it. The ending keeps a run or a scenario from being replaced."""
    if path.suffix.lower() not in suffixes:
        raise BadInput(f"{path}: its name must end in {suffixes[0]}.")
    check_folder_exists(path)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"{path}: cannot be written ({error.strerror}). Name another.") from None


def check_is_ours(path: Path, is_ours: Recogniser) -> None:
    """For a name that the user did not choose."""
    if _would_lose(path, is_ours):
        raise BadInput(
            f"{path} exists, and Townsfolk did not write it so. Move it, or name another with -o."
        )


def check_is_no_input(
    path: Path,
    sources: Collection[str],
    given: Collection[Path] = (),
    is_ours: Recogniser = lambda _: False,
) -> None:
    """A run knows its scenario's files by name alone, and those of an old run not at all."""
    if not _would_lose(path, is_ours):
        return
    is_source = {fold(path.name), fold(path.resolve().name)} & set(map(fold, sources))
    is_given = any(it.is_file() and path.samefile(it) for it in given)
    if is_source or is_given or (path.suffix.lower() == ".csv" and is_table_of_residents(path)):
        raise BadInput(
            f"{path} is an input of this command or of a scenario, and is not replaced. "
            "Name another file."
        )


def _would_lose(path: Path, is_ours: Recogniser) -> bool:
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            opening = file.read(LONGEST_OPENING)
    except OSError:
        return os.path.isfile(path)  # noqa: PTH113 (it never raises)
    return bool(opening) and not is_ours(opening)
