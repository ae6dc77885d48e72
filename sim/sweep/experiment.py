"""An experiment file: a scenario, seeds and variants. docs/sweeps.md explains each key."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError

from sim.errors import BadInput
from sim.models.choice import ModelChoice
from sim.scenario.bundled import bundled_names, locate
from sim.scenario.document import Document, Location
from sim.scenario.schema import Scenario
from sim.study.questions import Item, load_survey
from sim.sweep.variants import BaseScenario
from sim.text import fold, key_name, suggest

KEYS = ("name", "scenario", "seeds", "variants", "survey", "same_map")
MAX_SEEDS, MAX_VARIANTS, MAX_RUNS = 1000, 100, 10_000
MAX_NAME = 60  # characters: a variant's name becomes a folder's
_A_SERVER = "A file cannot choose a server or hold its key. Use --base-url and OPENAI_API_KEY."
_NOT_IN_A_VARIANT = {
    "seed": "A variant runs with each of the 'seeds'. Remove 'seed'.",
    "base_url": _A_SERVER,
    "api_key": _A_SERVER,
}


@dataclass(frozen=True)
class Variant:
    name: str
    changes: dict[str, Any]  # as written
    scenario: Scenario
    choice: ModelChoice

    @property
    def folder(self) -> str:
        return _folder_name(self.name)


@dataclass(frozen=True)
class Experiment:
    name: str
    scenario: Scenario
    seeds: tuple[int, ...]
    variants: tuple[Variant, ...]
    survey: tuple[Item, ...] = ()


def load_experiment(path: Path, choice: ModelChoice) -> Experiment:
    """Raises BadInput with the file and line of every mistake found."""
    document, path = Document(), locate(str(path), "experiments", Path()) or path
    written = document.read(path)
    if not isinstance(written, dict):
        raise BadInput(f"{path}: an experiment is a YAML mapping of scenario, seeds and variants.")
    written = {key_name(key): value for key, value in written.items()}
    if "residents" in written and "scenario" not in written:
        raise BadInput(f"{path} is a scenario. Name it in a new file, with seeds and variants.")
    for key in written.keys() - set(KEYS):
        remedy = _A_SERVER if key in ("base_url", "api_key") else suggest(key, KEYS)
        if key == "model" or key in Scenario.model_fields.keys() - {"seed"}:
            remedy = "Put it in a variant."
        document.complain((key,), f"'{key}' is not a key here. {remedy}")
    if not isinstance(name := written.get("name") or path.stem, str) or len(name) > 200:
        document.complain(("name",), "'name' should be a short line of plain text.")
    seeds = _seeds(written.get("seeds"), document)
    changes = _changes(written.get("variants") or {"baseline": None}, document)
    if (runs := len(seeds) * len(changes)) > MAX_RUNS:
        limit = f"That makes {runs:,} runs, and the limit is {MAX_RUNS:,}. Have fewer seeds."
        document.complain(("seeds",), limit)
    base = _scenario(written.get("scenario"), path.parent, document)
    variants = [_variant(*it, base, choice, path.parent, document) for it in changes.items()]
    survey = _survey(written.get("survey"), path.parent, document)
    if _is_on(written.get("same_map") or False, document):
        variants = [it and _with_map_fixed(it, base.scenario.seed) for it in variants]
    document.raise_mistakes()
    return Experiment(str(name), base.scenario, seeds, tuple(filter(None, variants)), survey)


def _survey(name: Any, folder: Path, document: Document) -> tuple[Item, ...]:
    try:
        if not isinstance(name, str | None):
            raise BadInput("Give 'survey' as the path of a YAML file of questions.")
        return tuple(load_survey(name, folder)) if name else ()
    except BadInput as error:
        document.complain(("survey",), str(error))
        return ()


def _is_on(written: Any, document: Document) -> bool:
    try:
        return TypeAdapter(bool).validate_python(written)
    except ValidationError:
        document.complain(("same_map",), "'same_map' should be true or false.")
        return False


def _with_map_fixed(variant: Variant, seed: int) -> Variant:
    world = variant.scenario.world
    world = world.model_copy(update={"seed": seed}) if world.seed is None else world
    return replace(variant, scenario=variant.scenario.model_copy(update={"world": world}))


def _count_or_list(written: Any) -> Any:
    if not isinstance(written, str):
        return written
    return written.split(",") if "," in written else range(1, min(int(written), MAX_SEEDS + 1) + 1)


_Seed = Annotated[int, Field(gt=-(10**18), lt=10**18)]
_SEEDS: TypeAdapter[tuple[int, ...]] = TypeAdapter(
    Annotated[
        tuple[_Seed, ...],
        Field(min_length=1, max_length=MAX_SEEDS),
        BeforeValidator(_count_or_list),
    ]
)


def _seeds(written: Any, document: Document) -> tuple[int, ...]:
    try:
        seeds = _SEEDS.validate_python(written)
    except ValidationError:
        document.complain(
            ("seeds",),
            f"Give 'seeds' as a count from 1 to {MAX_SEEDS:,}, or as a list of whole numbers "
            "of up to 18 digits: [1, 2, 3].",
        )
        return ()
    for index, seed in enumerate(seeds):
        if seed in seeds[:index]:
            document.complain(("seeds", index), f"The seed {seed} appears twice. Remove one.")
    return seeds


def _changes(written: Any, document: Document) -> dict[str, dict[str, Any]]:
    if not isinstance(written, dict) or len(written) > MAX_VARIANTS:
        form = f"up to {MAX_VARIANTS} indented 'name:' lines, each with its changes below it"
        document.complain(("variants",), f"'variants' should be {form}.")
        return {}
    changes, folders = {}, dict[str, str]()
    for name, keys in written.items():
        at, folder = ("variants", name), fold(_folder_name(name))
        if not folder or len(name) > MAX_NAME:
            document.complain(at, f"Give it a name of 1 to {MAX_NAME} letters or digits.")
        elif folders.setdefault(folder, name) != name:
            document.complain(at, f"'{name}' is too like '{folders[folder]}'. Rename one.")
        if isinstance(keys or {}, dict):
            changes[name] = {key_name(key): value for key, value in (keys or {}).items()}
        else:
            document.complain(at, f"'{name}' should be indented 'key: value' lines, or empty.")
    return changes


def _folder_name(name: str) -> str:
    return re.sub(r"[^\w.]+", "-", name).strip(".-")


def _scenario(name: Any, folder: Path, document: Document) -> BaseScenario:
    if not isinstance(name, str):
        problem = "Give 'scenario' as the path of a YAML file, or a bundled name such as 'party'."
    elif path := locate(name, "worlds", beside=folder):
        try:
            return BaseScenario(path)
        except BadInput as error:
            document.raise_mistakes(str(error))
            raise
    else:
        hint = suggest(name, bundled_names("worlds"))
        problem = f"There is no scenario '{name}' beside this file, or bundled. {hint}"
    document.complain(("scenario",), problem)
    document.raise_mistakes()
    raise AssertionError("a mistake has just been noted")


def _variant(
    name: str,
    changes: dict[str, Any],
    base: BaseScenario,
    choice: ModelChoice,
    folder: Path,
    document: Document,
) -> Variant | None:
    part = _part_of(document, ("variants", key_name(name)))
    for key in changes.keys() & _NOT_IN_A_VARIANT.keys():
        part.complain((key,), _NOT_IN_A_VARIANT[key])
    try:
        if not isinstance(model := changes.get("model") or "", str) or len(model) > 600:
            raise BadInput("'model' should be the name of one model.")
        choice = choice.with_model(model) if model else choice
    except BadInput as error:
        part.complain(("model",), str(error))
    own = {key: it for key, it in changes.items() if key not in ("model", *_NOT_IN_A_VARIANT)}
    if (scenario := base.varied(own, folder, part) if own else base.scenario) is None:
        return None
    try:
        choice = choice.routed(scenario)
    except BadInput as error:
        part.complain(("models",), str(error))
    return Variant(name, changes, scenario, choice)


def _part_of(document: Document, at: Location) -> Document:
    """A mistake in what a variant inherits is shown at the variant's name."""
    below = {key[len(at) :]: line for key, line in document.lines.items() if key[: len(at)] == at}
    name = below.setdefault((), document.lines[()])
    return Document(defaultdict(lambda: name, below), document.mistakes)
