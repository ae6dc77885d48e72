"""Read a survey: plain questions, and those with options or a scale."""

import re
from collections.abc import Iterator, Mapping, Sequence
from os import PathLike, fspath
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, ValidationError, model_validator

from sim.errors import BadInput
from sim.minds.core.coding import Scale
from sim.scenario.bundled import bundled_names, locate
from sim.scenario.document import Document, Location
from sim.scenario.fields import MOST_OPTIONS, AsOneText, Options, Section
from sim.scenario.mistakes import report
from sim.study.asking import MAX_QUESTION
from sim.text import fold, suggest

MAX_QUESTIONS = 500
_SHAPE = "Write each question on a line that starts with '- ', under a 'category:' if you wish."
_UNLABELLED = ("not at all", "very much")
_FORM = ("options", "scale", "labels")

Questions = str | PathLike[str] | Sequence[str | Mapping[str, Any]] | Mapping[str, Any]


def _points(written: Any) -> tuple[int, ...]:
    text = " to ".join(map(str, written)) if isinstance(written, list) else str(written)
    ends = re.fullmatch(r"([-+]?\d{1,4})\s*(?:[-–—,]|\.\.|to)\s*([-+]?\d{1,4})", text)
    if not (ends and 0 < abs(int(ends[2]) - int(ends[1])) < MOST_OPTIONS):
        raise ValueError(
            f"'{text}' is not a scale of 2 to {MOST_OPTIONS} points. Write it like 1-7."
        )
    first, last = int(ends[1]), int(ends[2])
    step = 1 if first < last else -1
    return tuple(range(first, last + step, step))


class Item(Section):
    question: Annotated[str, Field(max_length=MAX_QUESTION), AsOneText]
    category: str = ""
    options: Options = ()
    scale: Annotated[tuple[int, ...], BeforeValidator(_points)] = ()
    labels: Options = ()  # of the scale's ends, or of all its points

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if self.options and (self.scale or self.labels):
            raise ValueError("A question has 'options', or a 'scale' with 'labels'. Remove one.")
        if len(self.labels) not in (0, 2 * bool(self.scale), len(self.scale)):
            raise ValueError("Give a 'scale', with 'labels' for its two ends or for every point.")
        return self

    @property
    def answers(self) -> tuple[str, ...]:
        """None for a plain question."""
        return self.options or tuple(map(str, self.scale))

    @property
    def form(self) -> tuple[str, ...] | Scale:
        if not self.scale:
            return self.options
        unlabelled = _UNLABELLED[:: 1 if self.scale[0] < self.scale[-1] else -1]
        return Scale(self.answers, self.labels or unlabelled)


def load_survey(source: Questions, beside: Path = Path()) -> list[Item]:
    document, path = Document(all_text=True), Path("questions")
    if not isinstance(source, str | PathLike):
        written = document.take(source, str(path))
    elif found := locate(name := fspath(source), "surveys", beside=beside):
        written = document.read(path := found)
    else:
        hint = suggest(name, bundled_names("surveys"))
        raise BadInput(f"{name}: no such file, and no bundled survey of that name. {hint}")
    if not isinstance(written, list | dict):
        raise BadInput(f"{path}: this is not a list of questions. {_SHAPE}")
    items = list(_items(written, "", (), document))
    document.raise_mistakes()
    if not 0 < len(items) <= MAX_QUESTIONS:
        raise BadInput(f"{path}: a survey has 1 to {MAX_QUESTIONS} questions, not {len(items):,}.")
    return items


def _items(written: Any, category: str, at: Location, document: Document) -> Iterator[Item]:
    if isinstance(written, str):
        if len(written) > MAX_QUESTION:
            document.complain(
                at, f"A question has at most {MAX_QUESTION:,} characters. Shorten it."
            )
        elif written:
            yield Item(question=written, category=category)
    elif isinstance(written, list):
        for index, item in enumerate(written):
            yield from _items(item, category, (*at, index), document)
    elif isinstance(written, dict):
        keys = {fold(key): value for key, value in written.items()}
        in_list = bool(at) and isinstance(at[-1], int)
        if in_list and len(keys) > 1 and any(keys.get(it) for it in _FORM):
            shared = keys.pop("questions", None)  # several may have one scale
            for each in shared if isinstance(shared, list) else [shared or keys.get("question")]:
                yield from _typed({"category": category} | keys | {"question": each}, at, document)
        elif in_list and keys.keys() & {"question", "questions"}:
            for key in keys.keys() - {"question", "questions", "category"}:
                hint = suggest(key, ("question", "category", *_FORM))
                document.complain((*at, key), f"'{key}' is not a key here. {hint}")
            asked = keys.get("question") or keys.get("questions")
            yield from _items(asked, str(keys.get("category") or category), at, document)
        elif in_list and not any(isinstance(value, list) for value in written.values()):
            (before, after), *others = written.items() or [("", None)]
            if others or not isinstance(after, str):
                document.complain(
                    at,
                    f"This is not a question. Put it in quotes if it holds ':' or '{{'. {_SHAPE}",
                )
            else:  # YAML reads `- Be honest: why?` as a mapping
                yield from _items(f"{before}: {after}", category, at, document)
        else:
            for key, value in written.items():
                named = category if fold(key) == "questions" else key
                yield from _items(value, named, (*at, key), document)


def _typed(written: dict[str, Any], at: Location, document: Document) -> Iterator[Item]:
    try:
        yield Item.model_validate(written)
    except ValidationError as error:
        report(error, document, at=at)
