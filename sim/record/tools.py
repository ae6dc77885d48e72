"""A tool's description, as a model is shown it and as a run keeps it."""

from typing import Literal

from sim.base import Data

Type = Literal["string", "integer", "number", "boolean"]
CODE = "Python"  # as a parameter's description, it keeps the line breaks


class Parameter(Data):
    name: str
    type: Type = "string"
    about: str = ""
    many: bool = False
    choices: tuple[str, ...] = ()
    default: str | None = None  # as Python writes it


class ToolSpec(Data):
    name: str
    about: str
    parameters: tuple[Parameter, ...] = ()
    takes: int = 1  # ticks

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(it.name for it in self.parameters)})"
