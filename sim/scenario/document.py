"""A YAML file read as plain text values, with the line that each came from.

Scalars stay strings until the schema says what they are, so `17:00` is not the number 1020
and a resident called `No` is not a boolean.
"""

import codecs
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from sim.errors import BadInput
from sim.text import fold, one_line

Location = tuple[str | int, ...]

MAX_BYTES = 2_000_000
MAX_VALUES = 200_000  # counted after aliases are expanded
MAX_DEPTH = 20
_NOTHING = {"", "~", "null"}


@dataclass
class Document:
    """Data gathered from one or more files, and the mistakes found in it."""

    lines: dict[Location, tuple[Path, int]] = field(default_factory=dict)
    mistakes: list[tuple[str, int, str]] = field(default_factory=list)
    _values: int = 0

    def read(self, path: Path, at: Location = ()) -> Any:
        try:
            root = yaml.compose(_unpasted(read_text(path)), Loader=yaml.BaseLoader)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            raise BadInput(
                f"{path}:{line}: this is not valid YAML ({error.problem}). Indent with spaces, "
                "and put quotes around text that holds ': ' or starts with a symbol."
            ) from None
        except (yaml.YAMLError, RecursionError):
            raise BadInput(f"{path}: this is not a YAML text file.") from None
        self.lines[at] = (path, 1)
        return None if root is None else self._plain(root, path, at)

    def _plain(self, node: yaml.Node, path: Path, at: Location) -> Any:
        self._values += 1
        if self._values > MAX_VALUES or len(at) > MAX_DEPTH:
            raise BadInput(
                f"{path}:{node.start_mark.line + 1}: a scenario holds at most {MAX_VALUES:,} "
                f"values, nested {MAX_DEPTH} deep. Look for an alias that repeats too much."
            )
        if isinstance(node, yaml.ScalarNode):
            return None if node.value in _NOTHING and not node.style else one_line(node.value)
        if isinstance(node, yaml.SequenceNode):
            for index, item in enumerate(node.value):
                self.lines[*at, index] = (path, item.start_mark.line + 1)
            return [self._plain(item, path, (*at, i)) for i, item in enumerate(node.value)]
        mapping: dict[str, Any] = {}
        seen: set[str] = set()
        for key_node, value_node in node.value:
            key = one_line(str(key_node.value)) if isinstance(key_node, yaml.ScalarNode) else "?"
            self.lines[*at, fold(key)] = (path, key_node.start_mark.line + 1)
            if fold(key) in seen:
                self.complain((*at, key), f"'{key}' appears twice. Remove or rename one.")
            seen.add(fold(key))
            mapping[key] = self._plain(value_node, path, (*at, fold(key)))
        return mapping

    def complain(self, at: Location, message: str) -> None:
        at = tuple(fold(part) if isinstance(part, str) else part for part in at)
        while at not in self.lines:
            at = at[:-1]
        path, line = self.lines[at]
        self.mistakes.append((str(path), line, message))

    def raise_mistakes(self) -> None:
        if self.mistakes:
            listed = (f"{path}:{line}: {text}" for path, line, text in sorted(self.mistakes))
            raise BadInput("\n".join(listed))


def _unpasted(text: str) -> str:
    """Undo what copying from a web page adds: no-break spaces, and a code fence."""
    return re.sub(r"(?m)^```\w* *$", "", text.replace("\u00a0", " "))


def read_text(path: Path) -> str:
    """A text file in any of the encodings that editors save."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{path}: cannot be read ({error.strerror}).") from None
    if len(raw) > MAX_BYTES:
        raise BadInput(f"{path}: larger than the limit of {MAX_BYTES // 1_000_000} MB.")
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = raw.decode("utf-16", errors="replace")
    else:
        try:
            text = raw.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = raw.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n")
