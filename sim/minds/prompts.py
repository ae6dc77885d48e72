"""Prompts are Jinja files. A line such as `--- user` starts a message."""

import logging
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path

import jinja2
from jinja2 import meta, nodes
from jinja2.sandbox import ImmutableSandboxedEnvironment

from sim.errors import BadInput
from sim.record.calls import Message
from sim.text import suggest

_ROLE_LINE = re.compile(r"^--- *(system|user|assistant) *$\n?", re.MULTILINE | re.IGNORECASE)
_MARKUP = re.compile(r"\{[{%#]")
ALWAYS_GIVEN = {"me", "who", "now", "here", "memories"}

# A scenario or a run from a stranger may bring its own templates. The sandbox keeps them from
# Python; having no calls, arithmetic or nested loops keeps them from taking the time or memory.
LONGEST_TEMPLATE = 10_000  # characters
LONGEST_MESSAGE = 200_000
_FILTERS = ("capitalize", "default", "first", "join", "last", "length", "lower", "trim", "upper")
_ALLOWED = (
    *(nodes.Output, nodes.Literal, nodes.Name, nodes.Getattr, nodes.Getitem, nodes.Slice),
    *(nodes.If, nodes.CondExpr, nodes.For, nodes.Compare, nodes.Operand),
    *(nodes.And, nodes.Or, nodes.Not, nodes.Neg, nodes.Concat),
)

log = logging.getLogger("townsfolk")


def _joined(parts: Iterable[object], between: object = "") -> str:
    texts, length, joint = [], 0, str(between)
    for text in map(str, parts):
        texts.append(text)
        if (length := length + len(text) + len(joint)) > LONGEST_MESSAGE:
            raise ValueError(f"it grows past {LONGEST_MESSAGE:,} characters")
    return joint.join(texts)


_JINJA = ImmutableSandboxedEnvironment(
    undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_JINJA.filters["join"] = _joined
_JINJA.globals.clear()  # they are all functions, and would be copied for every prompt


class Prompts:
    def __init__(self, folders: Iterable[Path], overrides: Mapping[str, str]) -> None:
        self._bundled, self._overrides = read_prompts(folders), overrides
        for name, source in overrides.items():
            if problem := problem_with(name, source, self._bundled):
                raise BadInput(problem)
        self._warned: set[str] = set()

    def render(self, name: str, values: Mapping[str, object]) -> tuple[Message, ...]:
        try:
            rendered = _fill(self._overrides.get(name, self._bundled[name]), values)
        except (jinja2.TemplateError, TypeError, ValueError, LookupError) as error:
            if name not in self._overrides:
                raise
            # It is stored in the run, so stopping here would stop the run for good.
            rendered = _fill(self._bundled[name], values)
            if name not in self._warned:
                self._warned.add(name)
                log.warning(
                    "The scenario's prompt '%s' could not be filled in (%s). "
                    "Whenever that happens, the bundled one is used.",
                    *(name, error),
                )
        return rendered


def read_prompts(folders: Iterable[Path]) -> dict[str, str]:
    paths = (path for folder in folders for path in folder.glob("*.jinja"))
    return {path.stem: path.read_text(encoding="utf-8") for path in paths}


def problem_with(name: str, source: str, bundled: Mapping[str, str]) -> str | None:
    """What is wrong with a template that is to replace a bundled one."""
    if name not in bundled:
        return f"'{name}' is not a prompt. {suggest(name, sorted(bundled))}"
    if len(source) > LONGEST_TEMPLATE:
        return f"The prompt '{name}' is longer than the limit of {LONGEST_TEMPLATE:,} characters."
    try:
        # Each message too: a comment that spans two would hide what is in it from the whole.
        trees = map(_JINJA.parse, [source, *(part for _, part in _split(source))])
        found = (node for tree in trees for node in tree.find_all(nodes.Node))
        if node := next(filter(_is_forbidden, found), None):
            return (
                f"The prompt '{name}', line {node.lineno}: a prompt can only hold values, 'if', "
                f"one level of 'for' over a value, and the filters {', '.join(_FILTERS)}."
            )
        used = _variables(source)
        _compile(source)
    except jinja2.TemplateSyntaxError as error:
        return f"The prompt '{name}', line {error.lineno}: {error.message}"
    except (RecursionError, SyntaxError, MemoryError, ValueError):
        return f"The prompt '{name}' is nested too deeply. Simplify it."
    given = sorted(ALWAYS_GIVEN | _variables(bundled[name]))
    if unknown := sorted(used.difference(given)):
        return f"The prompt '{name}' has no value '{unknown[0]}'. {suggest(unknown[0], given)}"
    before, *messages = _ROLE_LINE.split(source)
    if messages and re.sub(r"(?s)\{#.*?#\}", "", before).strip():
        return f"The prompt '{name}' has text before its first message. Put '--- system' above it."
    if _split(source)[-1][0] != "user":
        return f"The prompt '{name}' must end with a '--- user' message."
    return None


def _is_forbidden(node: nodes.Node) -> bool:
    match node:
        case nodes.Filter():
            return node.name not in _FILTERS
        case nodes.Test():  # the others do arithmetic
            return node.name not in ("defined", "undefined", "none", "string")
        case nodes.Getattr(attr=key) | nodes.Getitem(arg=nodes.Const(value=str(key))):
            return key.startswith("_")
        case nodes.For():
            parts = [node.iter, *node.iter.find_all(nodes.Node)]
            made_up = any(isinstance(it, nodes.Filter | nodes.Concat) for it in parts)
            return made_up or node.recursive or node.find(nodes.For) is not None
    return not isinstance(node, _ALLOWED)


def _split(source: str) -> list[tuple[str, str]]:
    # Split before rendering, so that no value can start a message of its own.
    _, *parts = _ROLE_LINE.split(source)
    return list(zip(map(str.lower, parts[::2]), parts[1::2], strict=True)) or [("user", source)]


@lru_cache(maxsize=256)
def _compile(source: str) -> list[tuple[str, jinja2.Template | Message]]:
    """Most messages are worked examples, with nothing to fill in."""
    return [
        (role, _JINJA.from_string(part) if _MARKUP.search(part) else _message(role, part))
        for role, part in _split(source)
    ]


def _fill(source: str, values: Mapping[str, object]) -> tuple[Message, ...]:
    return tuple(
        _message(role, _joined(part.generate(values)))
        if isinstance(part, jinja2.Template)
        else part
        for role, part in _compile(source)
    )


def _message(role: str, text: str) -> Message:
    # "<|im_end|>" in a memory must not end the message.
    return Message.model_validate({"role": role, "content": text.strip().replace("<|", "< |")})


def _variables(source: str) -> set[str]:
    return meta.find_undeclared_variables(_JINJA.parse(source))
