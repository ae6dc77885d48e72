"""The kinds of value in a scenario, each accepting the ways people write it."""

import re
from collections.abc import Callable
from datetime import datetime
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from sim.base import Data
from sim.text import fold, key_name
from sim.world.clock import Hours, parse_datetime, parse_hours, parse_span, parse_time

LONGEST_NAME = 80
LONGEST_SENTENCE = 600
LONGEST_PROSE = 1500
MOST_OPTIONS = 12


class KnownKeys(list[str]):
    """Stands in for the value of a key that a section does not have."""


class Section(Data):
    """A mapping whose keys ignore case, and in which an empty key counts as left out."""

    @classmethod
    def expand(cls, written: Any) -> Any:
        """Turn a section's short form, if it has one, into a mapping."""
        return written

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, written: Any) -> Any:
        written = cls.expand({} if written is None else written)
        if not isinstance(written, dict):
            return written
        known = [field.alias or name for name, field in cls.model_fields.items()]
        tidy = {}
        for key, value in written.items():
            name = key_name(key)
            if name not in known:
                # Pydantic reports the extra key with this value, and goes on to other mistakes.
                tidy[key] = KnownKeys(known)
            elif value is not None:
                tidy[name] = value
        return tidy


def _from_text(parse: Callable[[str], Any]) -> BeforeValidator:
    # A run file stores these already parsed.
    return BeforeValidator(lambda value: parse(value) if isinstance(value, str) else value)


def _split_on_commas(text: str) -> list[str]:
    return [part.strip() for part in re.split("[,，、]", text) if part.strip()]


def _as_mapping(written: Any) -> Any:
    """Names with nothing more to say may be a list, or have commas between them."""
    items = _split_on_commas(written) if isinstance(written, str) else written
    if not isinstance(items, list) or not all(isinstance(it, str | dict) for it in items):
        return written
    pairs = [pair for it in items for pair in ({it: None} if isinstance(it, str) else it).items()]
    seen = set()
    for name, _ in pairs:
        if fold(name) in seen:
            raise ValueError(f"'{name}' appears twice. Remove or rename one.")
        seen.add(fold(name))
    return dict(pairs)


def _range_of_hours(written: Any) -> Any:
    is_pair = isinstance(written, list) and all(isinstance(it, str) for it in written)
    text = "-".join(written) if is_pair else written
    return parse_hours(text) if isinstance(text, str) else text


def _joined(value: Any) -> Any:
    is_list = isinstance(value, list) and all(isinstance(item, str) for item in value)
    return ", ".join(value) if is_list else value


def _rejoin_colon(value: Any) -> Any:
    """YAML reads the sentence `- My rule: never lie.` as a mapping."""
    if isinstance(value, dict) and len(value) == 1:
        ((before, after),) = value.items()
        if isinstance(after, str):
            return f"{before}: {after}"
    return value


def _column_and_row(written: Any) -> tuple[int, int]:
    text = " ".join(map(str, written)) if isinstance(written, list | tuple) else str(written)
    if not (match := re.fullmatch(r"\(?(\d{1,7})[, ]+(\d{1,7})\)?", text)):
        raise ValueError(f"'{text}' is not a tile. Write its column and row, like [12, 30].")
    return int(match[1]), int(match[2])


def _without_slash(name: str) -> str:
    if "/" in name:
        raise ValueError(f"'{name}' holds a '/', which separates place, room and object.")
    return name


def _distinct(options: tuple[str, ...]) -> tuple[str, ...]:
    if len(options) == 1 or len(set(map(fold, options))) < len(options):
        raise ValueError("Give two or more options, each once, like [yes, no].")
    return options


ByName = BeforeValidator(_as_mapping)
AsOneText = BeforeValidator(_joined)
Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME), AfterValidator(_without_slash)]
Sentence = Annotated[
    str, Field(min_length=1, max_length=LONGEST_SENTENCE), BeforeValidator(_rejoin_colon)
]
Words = Annotated[str, Field(max_length=LONGEST_SENTENCE), BeforeValidator(_rejoin_colon)]
Prose = Annotated[str, Field(max_length=LONGEST_PROSE), AsOneText]
Names = Annotated[tuple[Name, ...], _from_text(_split_on_commas), Field(max_length=200)]
Options = Annotated[
    tuple[Annotated[str, Field(max_length=200), BeforeValidator(_rejoin_colon)], ...],
    _from_text(_split_on_commas),
    Field(max_length=MOST_OPTIONS),
    AfterValidator(_distinct),
]
Sentences = Annotated[tuple[Sentence, ...], _from_text(lambda text: [text])]
TimeOfDay = Annotated[int, _from_text(parse_time)]
Span = Annotated[int, _from_text(parse_span)]
OpeningHours = Annotated[Hours, BeforeValidator(_range_of_hours)]
Start = Annotated[datetime, _from_text(parse_datetime)]
Weight = Annotated[float, Field(ge=0, le=1000)]
MapTile = Annotated[tuple[int, int], BeforeValidator(_column_and_row)]
