"""The original's first memories: a CSV file of whispers, in the second person."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

from sim.errors import BadInput
from sim.scenario.document import read_text
from sim.scenario.separators import separator_of
from sim.text import fold, one_line, swap_words

_AS_OBJECT = re.compile(
    r"\b(?:to|with|for|at|about|of|from|on|by|like|than|around|toward|towards|near|"
    r"(?:like|love|help|tell|trust|visit|invite|remind|make|give|ask|treat|find)(?:s|ed))"
    r" you\b(?!['’])|\byou(?=[.,;!?]|$)",
    re.IGNORECASE,
)
_WITH_ANOTHER = re.compile(r"\b[Yy]ou and ((?:[A-Z]\w+ ?)+?)(?= (?!who\b)[a-z])")
_SWAPS = {"you two": "we", "you both": "we both"}
_SWAPS |= {"you are": "I am", "you're": "I'm", "you were": "I was", "you aren't": "I'm not"}
_SWAPS |= {"yourself": "myself", "yours": "mine", "your": "my", "you": "I"}


def find_history(maze: Path, names: Collection[str]) -> Path | None:
    """Of the files beside the map, the one about most of these people, and fewest others."""
    wanted = set(map(fold, names))
    found = {it: set(read_history(it)) for it in sorted(maze.parent.glob("agent_history*.csv"))}
    fitting = [path for path, about in found.items() if about & wanted]
    return min(fitting, key=lambda it: (len(wanted - found[it]), len(found[it])), default=None)


def read_history(path: Path) -> dict[str, list[str]]:
    """By folded name."""
    whispers: dict[str, list[str]] = defaultdict(list)
    text = read_text(path)
    divider = separator_of(text, _is_header) or ","
    try:
        rows = list(filter(None, csv.reader(io.StringIO(text, newline=""), delimiter=divider)))
    except csv.Error as error:
        raise BadInput(f"{path}: this is not a CSV file ({error}). Save it as one.") from None
    first = next((number + 1 for number, row in enumerate(rows) if _is_header(row)), 0)
    for name, *cells in rows[first:]:
        # In a cell with no quotes, a comma makes what looks like another column.
        told = divider.join(cells).rstrip(f"{divider} ").split(";")
        whispers[fold(name)] += [in_first_person(it) for it in map(one_line, told) if it]
    return {name: told for name, told in whispers.items() if name}


def _is_header(cells: list[str]) -> bool:
    return fold(cells[0]) == "name"


def in_first_person(whisper: str) -> str:
    text = _WITH_ANOTHER.sub(r"\1 and I", whisper.replace("*", "").replace("’", "'"))
    text = _AS_OBJECT.sub(lambda it: f"{it[0][:-3]}me", text)
    swaps = {spelled: it for old, it in _SWAPS.items() for spelled in (old, old.capitalize())}
    text = swap_words(text, swaps)
    return text if text.endswith((".", "!", "?")) else f"{text}."
