"""From a scenario's path or name to a checked Scenario, with every file it names read in."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from sim.errors import BadInput
from sim.scenario import table
from sim.scenario.bundled import bundled_names, locate
from sim.scenario.document import Document, Location, read_text
from sim.scenario.draft import Draft
from sim.scenario.expand import expand
from sim.scenario.goal_references import resolve_goals
from sim.scenario.migration import current_prompts, with_current_purposes
from sim.scenario.mistakes import report
from sim.scenario.people import KEYS, as_list, with_overflow_remembered
from sim.scenario.references import resolve_references
from sim.scenario.salvage import LOST, NAMES, salvage
from sim.scenario.schema import MAX_RESIDENTS, Persona, Scenario
from sim.scenario.tiled.world import ReadMap, is_a_map, read_map, with_places_from
from sim.text import key_name, suggest

# Finds the mistakes that only a higher layer can, such as those in a prompt.
Check = Callable[[Scenario], Iterable[tuple[Location, str]]]
PURPOSES_ALSO_CALLED = {"importance": "rate", "rating": "rate", "conversation": "converse"}
FROM_ANOTHER_TOOL = "If this persona is from another tool, convert it with 'townsfolk import'."


def load_scenario(
    name: str | Path, check: Check | None = None, changes: Mapping[str, Any] = {}
) -> Scenario:
    """Raises BadInput with the file and line of every mistake. `changes` replace its keys."""
    path = locate(str(name), "worlds", beside=Path())
    if path is None:
        hint = suggest(str(name), bundled_names("worlds"))
        raise BadInput(f"{name}: no such file, and no bundled scenario of that name. {hint}")
    document = Document()
    written = document.read(path)
    if not isinstance(written, dict):
        raise BadInput(f"{path}: a scenario is a YAML mapping with start, world and residents.")
    changed = {key: document.take(it, "changes", (key,)) for key, it in _folded(changes).items()}
    return _checked(_folded(written) | changed, path, document, check)


def from_mapping(written: Mapping[str, Any], check: Check | None = None) -> Scenario:
    """The files that it names are looked for in the working folder."""
    document = Document()
    return _checked(_folded(document.take(written, "scenario")), Path("town"), document, check)


def _checked(
    written: dict[str, Any], path: Path, document: Document, check: Check | None
) -> Scenario:
    written["name"] = written.get("name") or path.stem
    scenario = check_written(written, path.parent, document)
    for at, message in check(scenario) if check and scenario else ():
        document.complain(at, message)
    document.raise_mistakes()
    assert scenario
    return scenario


def check_written(
    written: dict[str, Any], folder: Path, document: Document, events_within: int = 0
) -> Scenario | None:
    """As far as it can be made out, with its mistakes noted in the document.

    Events may lie past its end, up to `events_within` ticks from its start.
    """
    lost = read_included(written, folder, document)
    if isinstance(world := written["world"], dict) and isinstance(world.get("map"), ReadMap):
        written["world"] = with_places_from(world["map"], world, document)
    if isinstance(written.get("population"), dict | str):
        document.wrap(("population",))
        written["population"] = [written["population"]]
    try:
        draft, doubts = Draft.model_validate(written), set[str]()
    except ValidationError as error:
        report(error, document, but=lost)
        if (salvaged := salvage(written, error)) is None:
            return None
        draft, doubts = salvaged
    if not (draft.residents or draft.population):
        if not document.mistakes:
            document.complain(("residents",), "No one lives here. Add 'residents' or 'population'.")
        doubts.add(NAMES)
        draft = draft.model_copy(update={"residents": (Persona(name=LOST, home=LOST),)})
    scenario, copies = expand(draft, document)
    longer = scenario.model_copy(update={"duration": max(scenario.duration, events_within)})
    resolved = _read_prompts(resolve_references(longer, document, doubts, copies), folder, document)
    resolved = _read_skills(resolve_goals(resolved, document), folder, document)
    return resolved.model_copy(update={"duration": scenario.duration}).read_from(document.files)


def read_included(written: dict[str, Any], folder: Path, document: Document) -> list[Location]:
    """Replace the paths of a world and of residents with their contents. Returns those lost."""
    lost = []

    def included(value: Any, bundle: str, at: Location) -> Any:
        if not isinstance(value, str):
            return value
        if path := locate(value, bundle, beside=folder):
            return document.read(path, at)
        lost.append(at)
        document.complain(at, f"There is no file '{value}' beside the scenario, or in {bundle}/.")
        return None

    def resident(value: Any, at: Location) -> Any:
        suffix = Path(value).suffix.lower() if isinstance(value, str) else ""
        if suffix == ".png":
            lost.append(at)
            return document.complain(at, FROM_ANOTHER_TOOL)
        if not isinstance(persona := with_file_read(value, at), dict):
            return persona
        if suffix == ".json" and _folded(persona).keys() - KEYS:
            document.complain(at, FROM_ANOTHER_TOOL)
        return with_overflow_remembered(persona)

    def with_file_read(value: Any, at: Location) -> Any:
        """`file:` names a persona; other keys replace its own, but what they know and want adds."""
        keys = _folded(value) if isinstance(value, dict) else {}
        changes = {key: it for key, it in keys.items() if it is not None}
        if "file" not in changes:
            return included(value, "agents", at)
        own = [at, *((*at, key) for key in changes)]
        own_lines = {key: document.lines[key] for key in own if key in document.lines}
        persona = included(changes.pop("file"), "agents", at)
        document.lines |= own_lines
        if not isinstance(persona, dict):
            return persona
        persona = _folded(persona)
        added: dict[str, Any] = {
            key: [*as_list(persona.get(key)), *as_list(changes.get(key))]
            for key in ("memories", "secrets", "wants")
        }
        return persona | changes | added

    if isinstance(world := written.get("world"), str) and is_a_map(world, folder):
        world = {"map": world}
    written["world"] = _with_map_read(included(world, "worlds/towns", ("world",)), folder, document)
    residents = written.get("residents")
    if isinstance(residents, str):
        residents = [it.strip() for it in residents.split(",") if it.strip()]
    elif isinstance(residents, dict) and all(isinstance(it, dict) for it in residents.values()):
        document.number(("residents",), residents)
        residents = [{"name": name} | persona for name, persona in residents.items()]
    if isinstance(residents, list):
        residents = _with_tables_read(residents, folder, document)
    if isinstance(residents, list) and len(residents) > MAX_RESIDENTS:
        limit = f"There are {len(residents):,} residents, and the limit is {MAX_RESIDENTS:,}."
        document.complain(("residents",), limit)
        document.raise_mistakes()
    if isinstance(residents, list):
        written["residents"] = [resident(it, ("residents", i)) for i, it in enumerate(residents)]
    return lost


def _with_map_read(world: Any, folder: Path, document: Document) -> Any:
    """Without its map nothing else can be checked, so a fault there ends the reading."""
    keys = _folded(world) if isinstance(world, dict) else {}
    if not (name := keys.get("map")) or isinstance(name, ReadMap):
        return world
    named_in = document.lines.get(("world", "map"))  # a world may have a file of its own
    beside = named_in[0].parent if named_in and named_in[1] else folder
    if not (path := locate(name, "worlds/towns", beside) if isinstance(name, str) else None):
        problem = "'map' should be the path of a .tmj or .tmx file, from this file's folder."
        document.complain(("world", "map"), problem)
        document.raise_mistakes()
    assert path
    return keys | {"map": read_map(path, document)}


def _with_tables_read(items: list[Any], folder: Path, document: Document) -> list[Any]:
    """A table among the residents gives way to its rows."""
    residents: list[Any] = []
    moves = {}
    row_lines: dict[Location, tuple[Path, int]] = {}
    for index, item in enumerate(items):
        path = locate(item, "agents", beside=folder) if isinstance(item, str) else None
        moves[index] = len(residents)
        if path and len(residents) <= MAX_RESIDENTS and table.is_a_table(path):
            for where, row in table.read_residents(path, document):
                row_lines["residents", len(residents)] = where
                residents.append(row)
        else:
            residents.append(item)
    document.move(("residents",), moves)
    document.lines.update(row_lines)
    return residents


def _folded(mapping: Mapping[str, Any]) -> dict[str, Any]:
    return {key_name(key): value for key, value in mapping.items()}


def _text_of(file: str, suffix: str, folder: Path, document: Document, at: Location) -> str | None:
    # The suffix, also behind a link, keeps a stranger from reading private files into a prompt.
    path = Path(os.path.realpath(folder / file))
    if path.suffix == suffix and os.path.isfile(path):  # noqa: PTH113 (it never raises)
        return read_text(path)
    document.complain(at, f"'{file}' is not a {suffix} file that exists.")
    return None


def _read_skills(scenario: Scenario, folder: Path, document: Document) -> Scenario:
    residents = list(scenario.residents)
    for index, it in enumerate(residents):
        if it.skills:
            text = _text_of(it.skills, ".py", folder, document, ("residents", index, "skills"))
            residents[index] = it.model_copy(update={"skills": text or ""})
    return scenario.model_copy(update={"residents": tuple(residents)})


def _read_prompts(scenario: Scenario, folder: Path, document: Document) -> Scenario:
    texts = {}
    for name, file in scenario.prompts.items():
        if (text := _text_of(file, ".jinja", folder, document, ("prompts", name))) is not None:
            texts[key_name(name)] = text
    purposes = ((key_name(name), model) for name, model in scenario.models.items())
    models = {PURPOSES_ALSO_CALLED.get(name, name): model for name, model in purposes}
    changes = {"prompts": current_prompts(texts), "models": with_current_purposes(models)}
    return scenario.model_copy(update=changes)
