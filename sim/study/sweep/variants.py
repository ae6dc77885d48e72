"""A scenario with some of its keys changed, checked as any scenario is."""

from pathlib import Path
from typing import Any

from pydantic import ValidationError

from sim.minds.generative import mistakes_in
from sim.scenario.build import size_problem
from sim.scenario.document import Document, key_name
from sim.scenario.load import _read_included, _read_prompts
from sim.scenario.mistakes import report
from sim.scenario.references import resolve_references
from sim.scenario.salvage import salvage
from sim.scenario.schema import Scenario


def varied(
    base: Scenario, changes: dict[str, Any], folder: Path, document: Document
) -> Scenario | None:
    """Mistakes go to the document, whose lines are those of the changes."""
    # A loaded scenario holds the text of its prompts, and the changes name files.
    written = merged(base.model_dump(mode="json", by_alias=True, exclude={"prompts"}), changes)
    lost = _read_included(written, folder, document)
    try:
        scenario, doubts = Scenario.model_validate(written), set[str]()
    except ValidationError as error:
        report(error, document, but=lost)
        if (salvaged := salvage(written, error)) is None:
            return None
        scenario, doubts = salvaged
    duration = scenario.duration
    if "events" not in changes:  # as with --for, a shorter run just ends before the later ones
        scenario = scenario.model_copy(update={"duration": max(duration, base.duration)})
    scenario = _read_prompts(resolve_references(scenario, document, doubts), folder, document)
    kept = merged(base.prompts, changes.get("prompts", {}))
    kept = {name: base.prompts[name] for name in base.prompts if name in (kept or ())}
    scenario = scenario.model_copy(
        update={"duration": duration, "prompts": kept | scenario.prompts}
    )
    if problem := size_problem(scenario):
        document.complain(("world",), problem)
    for at, message in mistakes_in(scenario):
        document.complain(at, message)
    return scenario


def merged(base: Any, changes: Any) -> Any:
    """Mappings merge key by key, and an empty key is removed. Anything else is replaced."""
    if not (isinstance(base, dict) and isinstance(changes, dict)):
        return changes
    if "preset" in map(key_name, changes):  # or the scenario's values would hide the preset's
        return changes
    result, spelling = dict(base), {key_name(key): key for key in base}
    for written, value in changes.items():
        key = spelling.get(key_name(written), written)
        if value is None and key in base:
            del result[key]
        else:
            result[key] = merged(base.get(key), value)
    return result
