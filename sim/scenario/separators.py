"""What divides a table's cells: a spreadsheet chooses by its language, and does not say."""

import csv
from collections.abc import Callable
from contextlib import suppress

SEPARATORS = ",;\t|"
HEADER_WITHIN = 200  # lines, as a title and comments may stand above it


def separator_of(text: str, is_header: Callable[[list[str]], bool] = bool) -> str | None:
    """The first that cuts one of the opening lines into several cells, which make a header."""
    opening = text.splitlines()[:HEADER_WITHIN]
    for separator in SEPARATORS:
        for line in opening:
            with suppress(csv.Error):
                cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
                if len(filled := [it for it in cells if it.strip()]) > 1 and is_header(filled):
                    return separator
    return None
