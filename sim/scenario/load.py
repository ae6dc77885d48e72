"""From a scenario's path or name to a checked Scenario, with every file it names read in."""

from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from sim.errors import BadInput
from sim.scenario.bundled import bundled_names, locate
from sim.scenario.document import Document, Location, read_text
from sim.scenario.references import resolve_references
from sim.scenario.schema import Scenario
from sim.text import fold, suggest

_EXPECTED = {
    "int_parsing": "a whole number",
    "int_type": "a whole number",
    "float_parsing": "a number",
    "bool_parsing": "true or false",
    "string_type": "plain text (put it in quotes if it holds ': ')",
    "tuple_type": "a list, each item on a line that starts with '- '",
    "dict_type": "indented 'name: value' lines",
    "model_type": "indented 'key: value' lines",
}


def load_scenario(name: str | Path) -> Scenario:
    """Raises BadInput with the file and line of every mistake found."""
    path = locate(str(name), "worlds", beside=Path())
    if path is None:
        hint = suggest(str(name), bundled_names("worlds"))
        raise BadInput(f"{name}: no such file, and no bundled scenario of that name. {hint}")
    document = Document()
    written = document.read(path)
    if not isinstance(written, dict):
        raise BadInput(f"{path}: a scenario is a YAML mapping with start, world and residents.")
    written = _folded(written)
    written["name"] = written.get("name") or path.stem
    if _read_included(written, path.parent, document):
        try:
            scenario = resolve_references(Scenario.model_validate(written), document)
        except ValidationError as error:
            for mistake in error.errors():
                # A list whose items all have mistakes is also reported as too short.
                if not (mistake["type"] == "too_short" and mistake["input"]):
                    document.complain(mistake["loc"], _explain(mistake))
        else:
            scenario = _read_prompts(scenario, path.parent, document)
    document.raise_mistakes()
    return scenario


def _read_included(written: dict[str, Any], folder: Path, document: Document) -> bool:
    """Replace the paths of a world and of residents with their contents. False if one is lost."""
    lost = []

    def included(value: Any, bundle: str, at: Location) -> Any:
        if not isinstance(value, str):
            return value
        if path := locate(value, bundle, beside=folder):
            return document.read(path, at)
        lost.append(value)
        document.complain(at, f"There is no file '{value}' beside the scenario, or in {bundle}/.")
        return None

    def resident(value: Any, at: Location) -> Any:
        """`file:` names a persona; other keys replace its own, and memories are added to them."""
        changes = _folded(value) if isinstance(value, dict) else {}
        if "file" not in changes:
            return included(value, "agents", at)
        own_lines = {key: line for key, line in document.lines.items() if key[: len(at)] == at}
        persona = included(changes.pop("file"), "agents", at)
        document.lines |= own_lines
        if not isinstance(persona, dict):
            return persona
        persona = _folded(persona)
        memories = [*_as_list(persona.get("memories")), *_as_list(changes.get("memories"))]
        return persona | changes | {"memories": memories}

    written["world"] = included(written.get("world"), "worlds/towns", ("world",))
    if isinstance(residents := written.get("residents"), list):
        written["residents"] = [resident(it, ("residents", i)) for i, it in enumerate(residents)]
    return not lost


def _folded(mapping: dict[str, Any]) -> dict[str, Any]:
    return {fold(key): value for key, value in mapping.items()}


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _read_prompts(scenario: Scenario, folder: Path, document: Document) -> Scenario:
    texts = {}
    for name, file in scenario.prompts.items():
        # The suffix keeps a stranger's scenario from reading private files into a prompt.
        if file.endswith(".jinja") and (folder / file).is_file():
            texts[fold(name)] = read_text(folder / file)
        else:
            document.complain(("prompts", name), f"'{file}' is not a .jinja file that exists.")
    return scenario.model_copy(update={"prompts": texts})


def _explain(mistake: ErrorDetails) -> str:
    key = next((part for part in reversed(mistake["loc"]) if isinstance(part, str)), "scenario")
    kind = mistake["type"]
    if kind == "missing":
        return f"'{key}' is missing. Add it."
    if kind == "extra_forbidden":
        return f"'{key}' is not a key here. {mistake['input']}"
    if kind == "value_error":
        return mistake["msg"].removeprefix("Value error, ")
    if kind in _EXPECTED:
        return f"'{key}' should be {_EXPECTED[kind]}."
    return f"'{key}': {mistake['msg']}."
