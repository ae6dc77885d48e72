"""The keys for goals, and for what a resident may do about them. docs/goals.md explains each."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from sim.scenario.fields import Prose, Section, Sentence
from sim.scenario.goods import Items
from sim.text import fold, key_name

Strategy = Literal[
    "react", "autogpt", "babyagi", "camel", "researcher", "gorilla", "voyager", "latm"
]
STRATEGIES: tuple[Strategy, ...] = get_args(Strategy)
WRITE_CODE = ("voyager", "latm")
OTHERS = "others"  # the tools that are not named

_FORMS = (
    *({"has"}, {"has", "who"}, {"at"}, {"used"}, {"said", "to"}),
    *({"wrote", "board"}, {"cited", "board"}, {"answer"}),
)
_PERMISSIONS = {"allow": "allow", "allowed": "allow", "deny": "deny", "denied": "deny"}
_PERMISSIONS |= {"ask": "ask", "approval": "ask"}


class Condition(Section):
    has: Annotated[Items, Field(min_length=1)] | None = None
    who: str | None = None  # a resident or a container; by default, the goal's holder
    at: str | None = None
    used: str | None = None
    said: Sentence | None = None
    to: str | None = None
    wrote: Sentence | None = None
    cited: Annotated[int, Field(ge=1)] | None = None
    board: str | None = None
    answer: Prose | None = None

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if set(self.model_dump(exclude_none=True)) not in _FORMS:
            raise ValueError(
                "A condition is one of: 'has' (and 'who'), 'at', 'used', 'said' and 'to', "
                "'wrote' or 'cited' and 'board', or 'answer'. For several, make 'until' a list."
            )
        return self


def _one_or_many(written: Any) -> Any:
    return [written] if isinstance(written, dict | str) else written


class ExampleSpec(Section):
    question: Prose
    answer: Prose


class GoalSpec(Section):
    task: Annotated[Prose, Field(min_length=1)]
    until: Annotated[
        tuple[Condition, ...], Field(min_length=1, max_length=20), BeforeValidator(_one_or_many)
    ]
    steps: Annotated[int, Field(ge=1, le=1000)] = 20
    tokens: Annotated[int, Field(ge=1)] = 60_000
    examples: Annotated[tuple[ExampleSpec, ...], Field(max_length=10)] = ()

    @classmethod
    def expand(cls, written: Any) -> Any:
        if isinstance(written, str):
            raise ValueError("A goal needs 'task' and 'until', so that the engine can check it.")
        return written


def _permissions(written: Any) -> Any:
    if not isinstance(written, dict):
        return written
    for tool, word in written.items():
        if fold(str(word)) not in _PERMISSIONS:
            raise ValueError(f"For '{tool}', write allow, ask or deny.")
    return {key_name(tool): _PERMISSIONS[fold(word)] for tool, word in written.items()}


Permission = Literal["allow", "ask", "deny"]
Permissions = Annotated[dict[str, Permission], BeforeValidator(_permissions)]
Goals = Annotated[tuple[GoalSpec, ...], Field(max_length=500), BeforeValidator(_one_or_many)]
