"""A YAML file read as plain text values, with the line that each came from.

Scalars stay strings until the schema says what they are, so `17:00` is not the number 1020
and a resident called `No` is not a boolean.
"""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from pathlib import Path
from typing import Any

import yaml
from charset_normalizer import from_bytes

from sim.errors import BadInput
from sim.scenario.unquoted import TEXT_KEYS, Unquoted
from sim.text import key_name, one_line

Location = tuple[str | int, ...]

MAX_BYTES = 2_000_000  # in one file
# In all the files together, counted after aliases are expanded.
MAX_CHARACTERS = 8_000_000
MAX_VALUES = 200_000
MAX_DEPTH = 20
MOST_MISTAKES = 50
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_NOTHING = {"~", "null"}
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


@dataclass
class Document:
    """Data gathered from one or more files, and the mistakes found in it."""

    lines: dict[Location, tuple[Path, int]] = field(default_factory=dict)
    mistakes: set[tuple[str, int, str]] = field(default_factory=set)
    files: list[Path] = field(default_factory=list)  # all that were read
    all_text: bool = False  # its values are sentences, whatever their keys
    _values: int = 0
    _characters: int = 0

    def read(self, path: Path, at: Location = ()) -> Any:
        self.files.append(path)
        return self.parse(read_text(path), path, at)

    def take(self, value: Any, label: str, at: Location = ()) -> Any:
        """Python data, as if it had been read from a file. Its mistakes are placed by key."""
        written = json.dumps(value, ensure_ascii=False, default=_as_written)
        taken = self.parse(yaml.safe_dump(json.loads(written), sort_keys=False), Path(label), at)
        for place, (path, _) in self.lines.items():
            if path == Path(label):
                self.lines[place] = (Path(label + "".join(f"[{it!r}]" for it in place)), 0)
        return taken

    def parse(self, text: str, path: Path, at: Location = ()) -> Any:
        text = _unpasted(text)
        self._characters += len(text) // 2  # a share for comments; values are counted below
        try:
            _check_size(text, path)
            root = yaml.compose(text, Loader=_LOADER)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            raise BadInput(
                f"{path}:{line}: this is not valid YAML ({error.problem}). Indent with spaces, "
                "and put quotes around text that holds ': ' or ' #', or starts with a symbol."
            ) from None
        except yaml.YAMLError:
            raise BadInput(f"{path}: this is not a YAML text file. Save it as UTF-8.") from None
        self.lines[at] = (path, 1)
        return None if root is None else self._plain(root, Unquoted(text, path), at, len(at))

    def _plain(self, node: yaml.Node, file: Unquoted, at: Location, depth: int) -> Any:
        path, keys = file.path, [it for it in at if isinstance(it, str)]
        is_text = self.all_text or bool(TEXT_KEYS & {*keys[-1:]}) or keys[:1] == ["documents"]
        is_text = is_text or keys[-2:-1] == ["relationships"]
        is_text = is_text and keys[-1:] not in (["options"], ["labels"], ["scale"])
        self._values += 1
        self._characters += len(node.value) if isinstance(node, yaml.ScalarNode) else 0
        if self._values > MAX_VALUES or self._characters > MAX_CHARACTERS or depth > MAX_DEPTH:
            raise _too_large(path, node.start_mark.line)
        if isinstance(node, yaml.ScalarNode):
            return None if _is_empty(node) else one_line(file.words(node, is_text))
        if isinstance(node, yaml.SequenceNode):
            items = [item for item in file.items(node, is_text) if not _is_empty(item)]
            for index, item in enumerate(items):
                self.lines[*at, index] = (path, item.start_mark.line + 1)
            return [self._plain(it, file, (*at, i), depth + 1) for i, it in enumerate(items)]
        return self._mapping(node, file, at, depth)

    def _mapping(self, node: yaml.Node, file: Unquoted, at: Location, depth: int) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        own: dict[str, Any] = {}
        seen: set[str] = set()
        all_text = self.all_text or at == ("documents",) or at[-1:] == ("relationships",)
        for key_node, value in file.pairs(node, all_text):
            if key_node.value == "<<":
                for part in value.value if isinstance(value, yaml.SequenceNode) else [value]:
                    shared = self._plain(part, file, at, depth + 1)
                    merged = (shared if isinstance(shared, dict) else {"<<": shared}) | merged
                continue
            key = one_line(key_node.value) if isinstance(key_node, yaml.ScalarNode) else "?"
            self._characters += len(key)
            self.lines[*at, key_name(key)] = (file.path, key_node.start_mark.line + 1)
            self.lines[*at, len(own)] = self.lines[*at, key_name(key)]  # if it is taken as a list
            if key_name(key) in seen:
                self.complain((*at, key), f"'{key}' appears twice. Remove or rename one.")
            seen.add(key_name(key))
            own[key] = self._plain(value, file, (*at, key_name(key)), depth + 1)
        return {key: value for key, value in merged.items() if key_name(key) not in seen} | own

    def count_text(self, text: str, path: Path) -> None:
        """For a file that is not YAML."""
        self.files.append(path)
        self._characters += len(text)
        if self._characters > MAX_CHARACTERS:
            raise _too_large(path, 0)

    def number(self, at: Location, keys: Iterable[str]) -> None:
        """A mapping is to be taken as a list, so its lines are now found by position."""
        self.move(at, {key_name(key): number for number, key in enumerate(keys)})

    def move(self, at: Location, moves: Mapping[Any, int]) -> None:
        """The items under `at` have new positions."""
        depth, moved = len(at), {}
        for place in list(self.lines):
            if place[:depth] == at and place[depth:] and place[depth] in moves:
                moved[*at, moves[place[depth]], *place[depth + 1 :]] = self.lines.pop(place)
        self.lines |= moved

    def wrap(self, at: Location) -> None:
        """A lone value is to be taken as a list of one."""
        inside = [place for place in self.lines if place[: len(at)] == at]
        self.lines |= {(*at, 0, *place[len(at) :]): self.lines[place] for place in inside}

    def complain(self, at: Location, message: str) -> None:
        at = tuple(key_name(part) if isinstance(part, str) else part for part in at)
        while at not in self.lines:
            at = at[:-1]
        self.complain_of_line(*self.lines[at], message)

    def complain_of_line(self, path: Path, line: int, message: str) -> None:
        if len(self.mistakes) >= MOST_MISTAKES:
            self.raise_mistakes("There are more. Mend these first.")
        self.mistakes.add((str(path), line, message))

    def raise_mistakes(self, *afterword: str) -> None:
        if self.mistakes:
            listed = (
                f"{path}:{line}: {text}" if line else f"{path}: {text}"
                for path, line, text in sorted(self.mistakes)
            )
            raise BadInput("\n".join([*listed, *afterword]))


def _as_written(value: Any) -> Any:
    if isinstance(value, datetime | time):
        return value.strftime("%Y-%m-%d %H:%M" if isinstance(value, datetime) else "%H:%M")
    if isinstance(value, timedelta):
        return f"{value.total_seconds():f}s"
    if isinstance(value, Mapping):
        return dict(value)
    return list(value) if isinstance(value, Iterable) else str(value)


def _is_empty(node: yaml.Node) -> bool:
    if not isinstance(node, yaml.ScalarNode):
        return False
    return not node.value.strip() or (node.value in _NOTHING and not node.style)


def _check_size(text: str, path: Path) -> None:
    """Before a tree is built: deep nesting would overflow the parser's stack."""
    depth = values = 0
    for event in yaml.parse(text, Loader=_LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        values += isinstance(event, yaml.NodeEvent)
        if depth > MAX_DEPTH or values > 2 * MAX_VALUES:  # these include the keys
            raise _too_large(path, event.start_mark.line if event.start_mark else 0)


def _too_large(path: Path, line: int) -> BadInput:
    return BadInput(
        f"{path}:{line + 1}: a scenario holds at most {MAX_VALUES:,} values and "
        f"{MAX_CHARACTERS:,} characters, nested {MAX_DEPTH} deep. "
        "Look for an alias or a file that repeats too much."
    )


def _unpasted(text: str) -> str:
    """Undo what copying from a web page adds: no-break spaces, and a code fence."""
    return re.sub(r"(?m)^```\w* *$", "", text.replace("\u00a0", " "))


def read_bytes(path: Path, most_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(most_bytes + 1)
    except OSError as error:
        raise BadInput(f"{path}: cannot be read ({error.strerror}).") from None
    if len(raw) > most_bytes:
        raise BadInput(f"{path}: larger than the limit of {most_bytes // 1_000_000} MB.")
    return raw


def read_text(path: Path, most_bytes: int = MAX_BYTES) -> str:
    """A text file in any of the encodings that editors save."""
    if (text := from_bytes(read_bytes(path, most_bytes), cp_isolation=ENCODINGS).best()) is None:
        raise BadInput(f"{path}: its encoding cannot be made out. Save it as UTF-8.")
    return str(text).replace("\r\n", "\n")
