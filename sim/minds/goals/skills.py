"""Skills are Python functions that a model wrote. Here they are only parsed, and never run."""

import ast
import re
import warnings
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from sim.models.shapes import Unusable

LONGEST_CODE = 4000
LONGEST_LIBRARY = 200_000
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class Code:
    """The shape of a reply that holds Python."""

    def schema(self) -> dict[str, Any]:
        return {"type": "string"}

    def parse(self, value: object) -> str:
        text = re.sub(r"```\w*", "", printable(value)).strip() if isinstance(value, str) else ""
        if not 0 < len(text) <= LONGEST_CODE:
            raise Unusable(f"the code must have 1 to {LONGEST_CODE} characters")
        return text


@dataclass(frozen=True)
class Skill:
    name: str
    source: str
    about: str
    calls: frozenset[str]


def printable(code: str) -> str:
    return _CONTROL.sub("", code)


def skills_in(code: str) -> dict[str, Skill]:
    """Its functions, each with the imports moved inside it. Raises SyntaxError."""
    tree = _parsed(code)
    imports = [it for it in tree.body if isinstance(it, ast.Import | ast.ImportFrom)]
    skills = {}
    for it in tree.body:
        if isinstance(it, ast.FunctionDef):
            about = ast.get_docstring(it)
            it.body[about is not None : about is not None] = imports
            skills[it.name] = Skill(it.name, printable(ast.unparse(it)), about or "", _names(it))
    return skills


def as_skill(code: str, name: str | None, about: str, taken: Collection[str]) -> Skill:
    """The function of that name or else the last, documented, with its helpers nested in it."""
    found = {key: it for key, it in skills_in(code).items() if key == name or key not in taken}
    if not found:
        raise SyntaxError(f"it defines no {f'function {name}' if name else 'new function'}")
    main = _parsed(found.pop(name if name in found else list(found)[-1]).source).body[0]
    assert isinstance(main, ast.FunctionDef)
    body = main.body[ast.get_docstring(main) is not None :]
    helpers = [_parsed(it.source).body[0] for it in found.values()]
    main.name, main.body = name or main.name, [ast.Expr(ast.Constant(about)), *helpers, *body]
    return skills_in(ast.unparse(main))[main.name]


def library_of(*sources: str) -> dict[str, Skill]:
    return {name: it for source in sources for name, it in skills_in(source).items()}


def needed_by(code: str, library: Mapping[str, Skill]) -> list[Skill]:
    """The skills that it calls, and those that they call."""
    wanted = [it for it in library if it in _names(_parsed(code))]
    for name in wanted:
        wanted += [it for it in library if it in library[name].calls and it not in wanted]
    return [library[it] for it in wanted]


def as_file(skills: Iterable[Skill]) -> str:
    return "\n\n\n".join(it.source for it in skills) + "\n"


def problem_in(library: str) -> str | None:
    """Of a file of skills."""
    if len(library) > LONGEST_LIBRARY:
        return f"The skills are longer than the limit of {LONGEST_LIBRARY:,} characters."
    try:
        statements = _parsed(library).body
        skills_in(library)
    except SyntaxError as error:
        return f"The skills, line {error.lineno or 1}: {error.msg}."
    allowed = ast.FunctionDef | ast.Import | ast.ImportFrom | ast.Expr
    stray = next((it for it in statements if not isinstance(it, allowed)), None)
    return f"The skills, line {stray.lineno}: only functions belong here." if stray else None


def _parsed(code: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.unparse(tree := ast.parse(code))
    except (ValueError, RecursionError, MemoryError):
        raise SyntaxError("it is nested too deeply") from None
    return tree


def _names(node: ast.AST) -> frozenset[str]:
    return frozenset(it.id for it in ast.walk(node) if isinstance(it, ast.Name))
