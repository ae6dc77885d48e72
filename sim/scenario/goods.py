"""The keys for items, objects and recipes. docs/goals.md explains each."""

import re
from collections import Counter
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from sim.scenario.fields import Name, Section, Sentence, Sentences, Span
from sim.world.clock import MINUTE

_COUNTED = re.compile(
    r"(?P<before>\d{1,9}) ?x? (?P<item>.+)|(?P<first>.+) [x×] ?(?P<after>\d{1,9})"
)


def _counted(written: Any) -> Any:
    """`flour, 2 eggs`, `[flour, egg x2]` or `{flour: 1, egg: 2}`."""
    parts = re.split("[,，、]", written) if isinstance(written, str) else written
    if isinstance(parts, dict):
        return {item: 1 if count is None else count for item, count in parts.items()}
    if not isinstance(parts, list):
        return written
    counts: Counter[str] = Counter()
    for part in parts:
        texts = [f"{n} {it}" for it, n in part.items()] if isinstance(part, dict) else [str(part)]
        for text in filter(None, map(str.strip, texts)):
            if match := _COUNTED.fullmatch(text):
                counts[match["item"] or match["first"]] += int(match["before"] or match["after"])
            else:
                counts[text] += 1
    return dict(counts)


Count = Annotated[int, Field(ge=1, le=1_000_000)]
Items = Annotated[dict[Name, Count], Field(max_length=50), BeforeValidator(_counted)]


class ObjectSpec(Section):
    holds: Items | None = None  # None if it is no container
    notices: Sentences | None = None  # None if it is no notice board
    use: Sentence | None = None  # the state that using it leaves
    needs: Name | None = None  # to use it
    locked: bool = False  # until it is used

    @classmethod
    def expand(cls, written: Any) -> Any:
        return written if isinstance(written, dict) else {"holds": written}

    @model_validator(mode="after")
    def _needs_a_use(self) -> Self:
        if self.needs and not self.is_usable:
            raise ValueError("'needs' is for using it. Add 'use', or 'locked: true'.")
        return self

    @property
    def is_usable(self) -> bool:
        return bool(self.use or self.locked)


class Recipe(Section):
    needs: Annotated[Items, Field(min_length=1)]
    at: str | None = None
    makes: Count = 1
    takes: Span = 5 * MINUTE

    @classmethod
    def expand(cls, written: Any) -> Any:
        return written if isinstance(written, dict) else {"needs": written}
