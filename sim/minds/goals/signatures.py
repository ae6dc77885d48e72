"""Describe a Python function as a tool."""

import inspect
import re
from collections.abc import Callable
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from sim.errors import BadInput
from sim.record.tools import Parameter, ToolSpec, Type
from sim.text import one_line

_TYPES: dict[object, Type] = {str: "string", int: "integer", float: "number", bool: "boolean"}


def spec_of(function: Callable[..., Any], skip: int = 0) -> ToolSpec:
    """From its name, its annotations and its docstring's first paragraph."""
    name = getattr(function, "__name__", "")
    about = one_line(re.split(r"\n\s*\n", inspect.getdoc(function) or "")[0])
    if not (name.isidentifier() and about) or inspect.iscoroutinefunction(function):
        raise BadInput(f"tools: {name or function!r} must be a plain 'def' with a docstring.")
    hints = get_type_hints(function, include_extras=True)
    own = list(inspect.signature(function).parameters.values())[skip:]
    parameters = tuple(_parameter(name, it, hints.get(it.name)) for it in own)
    return ToolSpec(name=name, about=about, parameters=parameters)


def _parameter(tool: str, written: inspect.Parameter, hint: Any) -> Parameter:
    about = ""
    if get_origin(hint) is Annotated:
        hint, about = get_args(hint)[0], one_line(str(get_args(hint)[1]))
    if get_origin(hint) in (Union, UnionType) and get_args(hint)[1:] == (NoneType,):
        hint = get_args(hint)[0]
    if many := get_origin(hint) is list:
        hint = get_args(hint)[0]
    choices = get_args(hint) if get_origin(hint) is Literal else ()
    kind = "string" if choices and all(isinstance(it, str) for it in choices) else _TYPES.get(hint)
    if kind is None or written.kind not in (written.POSITIONAL_OR_KEYWORD, written.KEYWORD_ONLY):
        raise BadInput(
            f"tools: in {tool}, annotate '{written.name}' as str, int, float, bool, "
            "a Literal of strings, or a list of one of those."
        )
    default = None if written.default is written.empty else repr(written.default)
    return Parameter(
        name=written.name, type=kind, about=about, many=many, choices=choices, default=default
    )
