"""A scenario with some of its keys changed, checked as any scenario is."""

import copy
from pathlib import Path
from typing import Any

from sim.minds.catalogue import mistakes_with_no_own_tools
from sim.scenario.document import Document
from sim.scenario.load import check_written, load_scenario, read_included
from sim.scenario.schema import Scenario
from sim.text import find_name, key_name, suggest


class BaseScenario:
    """Changes go over the scenario as it is written, so that a population is drawn afresh."""

    def __init__(self, path: Path) -> None:
        self.scenario = load_scenario(path, mistakes_with_no_own_tools)
        self._loaded = self.scenario.model_dump(mode="json", by_alias=True)
        document = Document()
        self._written = {key_name(key): it for key, it in document.read(path).items()}
        read_included(self._written, path.parent, document)
        self._written |= {"name": self.scenario.name, "prompts": {}}  # those are read already

    def varied(self, changes: dict[str, Any], folder: Path, document: Document) -> Scenario | None:
        """Mistakes go to the document, whose lines are those of the changes."""
        if isinstance(changes.get("residents"), dict):
            changes = changes | {"residents": self._residents(changes["residents"], document)}
        written = copy.deepcopy(_merged(self._written, changes, self._loaded))
        # As with --for, a shorter run just ends before the scenario's later events.
        events_within = 0 if "events" in changes else self.scenario.duration
        if not (scenario := check_written(written, folder, document, events_within)):
            return None
        kept = _merged(self.scenario.prompts, changes.get("prompts", {}), None) or {}
        prompts = {name: text for name, text in self.scenario.prompts.items() if name in kept}
        scenario = scenario.model_copy(update={"prompts": prompts | scenario.prompts})
        for at, message in mistakes_with_no_own_tools(scenario):
            document.complain(at, message)
        return scenario

    def _residents(self, changes: dict[str, Any], document: Document) -> list[Any]:
        """The scenario's own, with those named changed or, if left empty, taken out."""
        written = list(self._written.get("residents") or ())
        names = [it.name for it in self.scenario.residents[: len(written)]]
        gone, moves = set(), {}
        for wanted, own in changes.items():
            if not (name := find_name(wanted, names)):
                problem = f"'{wanted}' is not under the scenario's 'residents'."
                remedy = f"{suggest(wanted, names)} To have other residents, write a list."
                document.complain(("residents", wanted), f"{problem} {remedy}")
            elif own is None:
                gone.add(names.index(name))
            else:
                index = moves[key_name(wanted)] = names.index(name)
                written[index] = _merged(written[index], own, None)
        kept = [index for index in range(len(written)) if index not in gone]
        document.move(("residents",), {key: kept.index(index) for key, index in moves.items()})
        return [written[index] for index in kept]


def _merged(base: Any, changes: Any, loaded: Any) -> Any:
    """Mappings merge key by key, and an empty key is removed. Anything else is replaced."""
    if not isinstance(changes, dict) or "preset" in map(key_name, changes):
        return changes
    if isinstance(base, str | list) and isinstance(loaded, dict):  # a short form, such as 'paper'
        base = loaded
    result = dict(base) if isinstance(base, dict) else {}
    spelling = {key_name(key): key for key in result}
    inner = {key_name(key): it for key, it in loaded.items()} if isinstance(loaded, dict) else {}
    for written, value in changes.items():
        key = spelling.get(key_name(written), written)
        if value is None and key in result:
            del result[key]
        else:
            result[key] = _merged(result.get(key), value, inner.get(key_name(written)))
    return result
