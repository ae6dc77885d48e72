"""The shape of a reply: one description gives the JSON Schema to send and the check on return.

Schemas stay inside OpenAI's strict subset. Not every server enforces them, so `parse` trusts
nothing.
"""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from sim.text import find_name, fold, one_line, words

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

TELLING_ODDS = 0.05  # that the options must have between them, if the reply began otherwise
_LIST_MARK = re.compile(r"^\(?(\d{1,2}|[a-zA-Z])[.)] ")


class Unusable(Exception):
    """What is wrong with a reply, worded for the model to read."""


class Shape(Protocol[T_co]):
    def schema(self) -> dict[str, Any]: ...

    def parse(self, value: object) -> T_co: ...


@dataclass(frozen=True)
class Text:
    """Words. A server that takes a `pattern` is steered by it; no reply is refused over it."""

    max_chars: int = 120
    pattern: str | None = None

    def schema(self) -> dict[str, Any]:
        return {"type": "string", "pattern": self.pattern} if self.pattern else {"type": "string"}

    def parse(self, value: object) -> str:
        text = one_line(value) if isinstance(value, str) else ""
        if not any(char.isalpha() for char in text):
            raise Unusable("a value that should be words is empty")
        if len(text) > self.max_chars:
            raise Unusable(f"a value is too long; keep it under {self.max_chars // 8} words")
        return text


@dataclass(frozen=True)
class Choice:
    options: Sequence[str]

    def schema(self) -> dict[str, Any]:
        return {"type": "string", "enum": list(self.options)}

    def parse(self, value: object) -> str:
        spelled = {True: "yes", False: "no"}[value] if isinstance(value, bool) else str(value)
        if (option := find_name(spelled, self.options) or self._loosely(spelled)) is None:
            shown = one_line(spelled)[:40]
            raise Unusable(f'"{shown}" is not one of: {", ".join(self.options)}')
        return option

    def _loosely(self, spelled: str) -> str | None:
        """From a server that enforces no schema: "the Mill", "Mill." or "(c) Mill"."""
        said = _bare(_LIST_MARK.sub("", spelled.strip()))
        meant = [it for it in self.options if said and _bare(it) == said]
        return meant[0] if len(meant) == 1 else None


def _bare(name: str) -> str:
    return " ".join(words(name)).removeprefix("the ")


@dataclass(frozen=True)
class Fields(Generic[T]):
    fields: Mapping[str, Shape[T]]

    def schema(self) -> dict[str, Any]:
        return {
            "type": "object",
            "properties": {name: shape.schema() for name, shape in self.fields.items()},
            "required": list(self.fields),
            "additionalProperties": False,
        }

    def parse(self, value: object) -> dict[str, T]:
        given = {fold(key): item for key, item in value.items()} if isinstance(value, dict) else {}
        if any(fold(name) not in given for name in self.fields):
            raise Unusable(f"it must be a JSON object with the keys {', '.join(self.fields)}")
        return {name: shape.parse(given[fold(name)]) for name, shape in self.fields.items()}


@dataclass(frozen=True)
class Items(Generic[T]):
    item: Shape[T]
    most: int  # any more are dropped

    def schema(self) -> dict[str, Any]:
        return {"type": "array", "items": self.item.schema()}

    def parse(self, value: object) -> list[T]:
        if not isinstance(value, list):
            raise Unusable("a value that should be a list is not one")
        return [self.item.parse(it) for it in value[: self.most]]


@dataclass(frozen=True)
class Odds:
    """One word of a few, with no JSON around it. The answer is the probability of each."""

    options: Sequence[str]

    def weigh(self, reply: str, first_token: Sequence[tuple[str, float]]) -> dict[str, float]:
        """From a server that gives no probabilities, the word it chose has them all."""
        said = re.search(r"\w+(['’]\w+)*", reply.rpartition("</think>")[2])
        chosen = self._begun_by(said[0]) if said else None
        weights = dict.fromkeys(self.options, 0.0)
        for token, probability in first_token:
            if option := self._begun_by(token):
                weights[option] += probability
        total = sum(weights.values())
        # After reasoning, the first token is not the answer's.
        if "</think>" not in reply and (weights[chosen] if chosen else total >= TELLING_ODDS):
            return {option: weight / total for option, weight in weights.items()}
        if chosen is None:
            raise Unusable(f"it must be one word: {' or '.join(self.options)}")
        return {option: float(option == chosen) for option in self.options}

    def _begun_by(self, token: str) -> str | None:
        """A capital by itself is a word, such as "I", and so begins no other."""
        if (start := fold(token)) in self.options:
            return start
        begun = [it for it in self.options if it.startswith(start)]
        is_clear = len(start) > 1 or (token.islower() and len(begun) == 1)
        return begun[0] if begun and is_clear else None


YES_OR_NO = Choice(("yes", "no"))


def literally(text: str) -> str:
    """For a pattern. `re.escape` also escapes spaces, which not every server takes."""
    return re.sub(r"[][(){}.*+?|^$\\]", r"\\\g<0>", text)


def sentences(most: int) -> Text:
    """Small models ramble. A grammar that ends the reply is far cheaper than a retry."""
    sentence = r'([^.?!。？！:"{}\\\n]|[0-9][.:][0-9]|(Mr|Mrs|Ms|Dr)\. )+[.?!。？！]'
    return Text(200 * most, f"^{sentence}{f'( ?{sentence})?' * (most - 1)}$")


def extract_json(reply: str) -> object:
    """The first JSON object in a reply, past any reasoning, code fence or chatter."""
    answer = reply.rpartition("</think>")[2].partition("<think>")[0]  # a draft is no answer
    if opening := re.search(r"\{", answer):
        try:
            return json.JSONDecoder(strict=False).raw_decode(answer, opening.start())[0]
        except (ValueError, RecursionError):
            pass
    raise Unusable("it is not a complete JSON object")
