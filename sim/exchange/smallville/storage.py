"""A simulation's folder, from `storage` or `compressed_storage`."""

import json
import re
from collections.abc import Iterator
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, Field, TypeAdapter, ValidationError

from sim.errors import BadInput
from sim.scenario.document import read_text
from sim.text import one_line
from sim.world.clock import MONTHS
from sim.world.town import Tile

T = TypeVar("T")

MAX_BYTES = 1_000_000_000
_WORDED = re.compile(r"(\w+) (\d+), (\d{4})(?:, (\d\d:\d\d:\d\d))?")


def _moment(written: Any) -> Any:
    """`February 13, 2023, 09:00:00`. Memories have the ISO form instead."""
    if (match := _WORDED.fullmatch(str(written).strip())) and match[1] in MONTHS:
        return f"{match[3]}-{MONTHS.index(match[1]) + 1:02}-{match[2]:0>2} {match[4] or '00:00:00'}"
    return written


Moment = Annotated[datetime, BeforeValidator(_moment)]
Words = Annotated[str, BeforeValidator(lambda it: one_line("" if it is None else str(it)))]


class Meta(BaseModel):
    start_date: Moment
    curr_time: Moment
    sec_per_step: Annotated[int, Field(ge=1, le=3600)] = 10
    maze_name: Words = "the_ville"
    persona_names: Annotated[list[Words], Field(min_length=1)]
    step: int = 0


class Scratch(BaseModel):
    age: Annotated[int, Field(ge=0)] | None = None
    innate: Words = ""
    learned: Words = ""
    currently: Words = ""
    lifestyle: Words = ""
    daily_plan_req: Words = ""
    living_area: Words = ""
    vision_r: Annotated[int, Field(ge=1)] = 8
    att_bandwidth: Annotated[int, Field(ge=1)] = 8


class Node(BaseModel):
    """A memory. `filling` is its evidence or, for a chat, its lines."""

    node_count: int
    type: str
    created: Moment
    subject: Words = ""
    predicate: Words = ""
    description: Words = ""
    poignancy: int = 3
    filling: list[str] | list[tuple[Words, Words]] | str | None = None

    @property
    def is_plan(self) -> bool:
        return self.type == "thought" and self.filling is None and self.predicate == "plan"

    @property
    def is_given(self) -> bool:
        return self.type == "thought" and self.filling is None and not self.is_plan


class Doing(BaseModel):
    movement: Tile
    description: Words = ""
    chat: list[tuple[Words, Words]] | None = None


class _Step(BaseModel):
    persona: dict[Words, Doing]


class _Spot(BaseModel):
    x: int
    y: int


class Storage:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        found = [it for it in (folder / "reverie/meta.json", folder / "meta.json") if it.is_file()]
        if not found:
            inside = sorted(it.parent for it in folder.glob("*/personas"))
            inside = inside or sorted(it.parent for it in folder.glob("*/*/personas"))
            raise BadInput(
                f"{folder}: no personas are here, and no simulation of Smallville (a meta.json). "
                f"Name one's own folder, such as {inside[0] if inside else 'storage/NAME'}."
            )
        self.meta = read_json(found[0], Meta)
        self.names = list(dict.fromkeys(self.meta.persona_names))
        self.notes: dict[str, None] = {}  # on what could not be read

    def scratch(self, name: str) -> Scratch:
        path = self._of(name) / "scratch.json"
        written = self._read_own(path, dict[str, Any])
        try:
            return Scratch.model_validate(written)
        except ValidationError as error:
            wrong = [str(it["loc"][0]) for it in error.errors()]
        self.notes[f"{path}: {', '.join(wrong)} could not be read, and is left out."] = None
        return Scratch.model_validate({key: it for key, it in written.items() if key not in wrong})

    def known_places(self, name: str) -> list[str]:
        worlds = self._read_own(self._of(name) / "spatial_memory.json", dict[str, dict[Words, Any]])
        return [sector for sectors in worlds.values() for sector in sectors]

    def nodes(self, name: str) -> dict[str, Node]:
        """Oldest first."""
        path = self._of(name) / "associative_memory/nodes.json"
        nodes = self._read_own(path, dict[str, Node]) if path.is_file() else {}
        return dict(sorted(nodes.items(), key=lambda it: it[1].node_count))

    @cached_property
    def steps(self) -> dict[int, dict[str, Doing]]:
        """In order. A step may leave out those who have not changed."""
        if (master := self.folder / "master_movement.json").is_file():
            return dict(sorted(read_json(master, dict[int, dict[Words, Doing]]).items()))
        return {step: read_json(path, _Step).persona for step, path in self._numbered("movement")}

    def start_tiles(self) -> dict[str, Tile]:
        saved = dict(self._numbered("environment"))
        step = next(iter(self.steps), self.meta.step)
        if path := saved.get(step):
            return {name: (it.x, it.y) for name, it in read_json(path, dict[Words, _Spot]).items()}
        return {name: it.movement for name, it in self.steps.get(step, {}).items()}

    def _read_own(self, path: Path, kind: type[dict[str, T]]) -> dict[str, T]:
        """One persona's broken file does not keep the rest out."""
        try:
            return read_json(path, kind)
        except BadInput as error:
            self.notes[f"{error} For now, what it holds is left out."] = None
            return {}

    def _of(self, name: str) -> Path:
        return self.folder / "personas" / name / "bootstrap_memory"

    def _numbered(self, folder: str) -> Iterator[tuple[int, Path]]:
        files = (it for it in (self.folder / folder).glob("*.json") if it.stem.isdecimal())
        yield from sorted((int(it.stem), it) for it in files)


def read_json(path: Path, kind: type[T]) -> T:
    try:
        return TypeAdapter(kind).validate_python(json.loads(read_text(path, MAX_BYTES)))
    except json.JSONDecodeError as error:
        raise BadInput(f"{path}:{error.lineno}: not valid JSON ({error.msg}). Mend it.") from None
    except RecursionError:
        raise BadInput(f"{path}: nested too deeply to be Smallville's. Replace it.") from None
    except ValidationError as error:
        first = error.errors()[0]
        where = "/".join(map(str, first["loc"]))
        raise BadInput(f"{path}: '{where}': {first['msg']}. Mend it.") from None
