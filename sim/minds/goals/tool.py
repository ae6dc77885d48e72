"""What a tool is: a typed, documented function, and the calls to it that are worth offering."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from sim.minds.protocol import Thought
from sim.models.shapes import Choice, Unusable
from sim.record.tools import CODE, Parameter, ToolSpec
from sim.text import one_line
from sim.world.actions import Grounds

W = TypeVar("W")  # the work that a tool is used in

LONGEST_TEXT = 1000  # characters, in an observation
_TYPES: dict[str, TypeAdapter[Any]] = {
    "integer": TypeAdapter(int),
    "number": TypeAdapter(float),
    "boolean": TypeAdapter(bool),
}


@dataclass(frozen=True)
class ToolCall:
    tool: str
    arguments: Mapping[str, Any] = field(default_factory=dict)
    reasons: Mapping[str, str] = field(default_factory=dict)
    grounds: Grounds = field(default_factory=Grounds)


@dataclass(frozen=True)
class Result:
    text: str  # in the first person
    ok: bool = True
    memories: tuple[int, ...] = ()


class ToolError(Exception):
    """It becomes the observation."""


@dataclass(frozen=True)
class Tool(Generic[W]):
    spec: ToolSpec
    function: Callable[..., Thought[Result]]  # of the harness, the call and the arguments
    wording: str = ""  # such as "give {item} to {person}"
    # The first arguments of each call that makes sense here. The model fills in the rest.
    offers: Callable[[W], Iterable[tuple[str, ...]]] = lambda work: [()]
    special: bool = False  # only a strategy that asks for it has it

    def missing_from(self, call: ToolCall) -> list[Parameter]:
        return [it for it in self.spec.parameters if it.name not in call.arguments]

    def word(self, call: ToolCall) -> str:
        shown = {name: one_line(str(it)) for name, it in call.arguments.items()}
        if self.wording:
            blanks = {it.name: "..." for it in self.spec.parameters}
            return self.wording.format_map(blanks | shown).removesuffix(": ...")
        listed = ", ".join(f"{name}={it!r}" for name, it in call.arguments.items())
        return f"{self.spec.name}({listed})" if listed else self.spec.name

    def run(self, work: W, call: ToolCall) -> Thought[Result]:
        parameters = {it.name: it for it in self.spec.parameters}
        try:
            needed = {name for name, it in parameters.items() if it.default is None}
            if not needed <= call.arguments.keys() <= parameters.keys():
                raise ToolError(f"It is called like this: {self.spec.signature}.")
            typed = {name: Value(parameters[name]).parse(it) for name, it in call.arguments.items()}
            return (yield from self.function(work, call, **typed))
        except (ToolError, Unusable) as error:
            return Result(f"I could not {self.word(call)}. {error}"[:LONGEST_TEXT], ok=False)


@dataclass(frozen=True)
class Value:
    """The shape of one argument."""

    parameter: Parameter

    def schema(self) -> dict[str, Any]:
        it = self.parameter
        one = Choice(it.choices).schema() if it.choices else {"type": it.type}
        return {"type": "array", "items": one} if it.many else one

    def parse(self, value: object) -> Any:
        if not self.parameter.many:
            return self._one(value)
        if not isinstance(value, list) or len(value) > 100:
            raise Unusable(f"'{self.parameter.name}' must be a list of at most 100")
        return [self._one(it) for it in value]

    def _one(self, value: object) -> Any:
        it = self.parameter
        if it.choices:
            return Choice(it.choices).parse(value)
        if it.type == "string" and isinstance(value, str | int | float):
            return str(value) if it.about == CODE else one_line(str(value))[: 3 * LONGEST_TEXT]
        try:
            return json.loads(json.dumps(_TYPES[it.type].validate_python(value), allow_nan=False))
        except (KeyError, ValidationError, ValueError):
            raise Unusable(f"'{it.name}' must be of the type {it.type}") from None
