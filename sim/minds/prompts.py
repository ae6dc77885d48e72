"""Prompts are Jinja files. A line such as `--- user` starts a message."""

import re
from collections.abc import Mapping
from pathlib import Path

import jinja2
from jinja2 import meta
from jinja2.sandbox import ImmutableSandboxedEnvironment

from sim.errors import BadInput
from sim.record.calls import Message
from sim.text import suggest

_ROLE_LINE = re.compile(r"^--- *(system|user|assistant) *$\n?", re.MULTILINE)
ALWAYS_GIVEN = {"me", "who", "now", "here", "memories"}

# Sandboxed, because a scenario from a stranger may bring its own templates.
_JINJA = ImmutableSandboxedEnvironment(
    undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
)


class Prompts:
    def __init__(self, folder: Path, overrides: Mapping[str, str]) -> None:
        sources = {path.stem: path.read_text(encoding="utf-8") for path in folder.glob("*.jinja")}
        for name, source in overrides.items():
            _check_override(name, source, sources)
        self._templates = {
            name: _compile(source) for name, source in {**sources, **overrides}.items()
        }

    def render(self, name: str, values: Mapping[str, object]) -> tuple[Message, ...]:
        try:
            rendered = [(role, part.render(values)) for role, part in self._templates[name]]
        except (jinja2.TemplateError, TypeError, ValueError, ArithmeticError) as error:
            raise BadInput(f"The prompt '{name}' cannot be filled in: {error}.") from None
        # "<|im_end|>" in a memory must not end the message.
        return tuple(
            Message.model_validate({"role": role, "content": text.strip().replace("<|", "< |")})
            for role, text in rendered
        )


def _split(source: str) -> list[tuple[str, str]]:
    # Split before rendering, so that no value can start a message of its own.
    _, *parts = _ROLE_LINE.split(source)
    return list(zip(parts[::2], parts[1::2], strict=True)) or [("user", source)]


def _compile(source: str) -> list[tuple[str, jinja2.Template]]:
    return [(role, _JINJA.from_string(part)) for role, part in _split(source)]


def _variables(source: str) -> set[str]:
    return meta.find_undeclared_variables(_JINJA.parse(source))


def _check_override(name: str, source: str, bundled: Mapping[str, str]) -> None:
    if name not in bundled:
        raise BadInput(f"prompts: '{name}' is not a prompt. {suggest(name, sorted(bundled))}")
    try:
        used = _variables(source)
        _compile(source)
    except jinja2.TemplateSyntaxError as error:
        raise BadInput(f"prompts: '{name}', line {error.lineno}: {error.message}") from None
    given = sorted(ALWAYS_GIVEN | _variables(bundled[name]))
    if unknown := sorted(used.difference(given)):
        raise BadInput(
            f"prompts: '{name}' has no value '{unknown[0]}'. {suggest(unknown[0], given)}"
        )
    if _split(source)[-1][0] != "user":
        raise BadInput(f"prompts: '{name}' must end with a '--- user' message.")
