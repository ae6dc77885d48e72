"""Turn other tools' personas into a scenario, with a persona file for each."""

import re
from itertools import count
from pathlib import Path
from typing import Any

from sim.errors import BadInput
from sim.exchange.imported import SCENARIO, Imported, filling, load_imported, write_yaml
from sim.exchange.personas.formats import GENAGENTS, Person, read_people
from sim.scenario.fields import LONGEST_NAME, LONGEST_PROSE, LONGEST_SENTENCE
from sim.scenario.people import with_overflow_remembered
from sim.scenario.schema import MAX_RESIDENTS
from sim.text import fold, in_pieces, one_line

PEOPLE, UNUSED = "people", "unused.yaml"
SUFFIXES = (".json", ".png", ".csv", ".tsv")
HEADING = f"""\
# Imported people, each with a file in {PEOPLE}/ and a house of their own.
# The places are only a start: add those where they work and meet.
"""
PLACES = {
    "Town Square": {"outdoor": True, "objects": ["bench", "fountain", "notice board"]},
    "Cafe": {"open": "7:00-22:00", "objects": ["counter", "table", "table"]},
    "Office": {"open": "8:00-18:00", "objects": ["desk", "desk", "desk"]},
    "Shop": {"open": "8:00-20:00", "objects": ["counter", "shelf"]},
}


def persona_files(source: Path) -> list[Path]:
    """None in a simulation of Smallville."""
    if not source.is_dir():
        return [source] if source.is_file() or source.suffix.lower() in SUFFIXES else []
    if any(source.glob("personas/*/bootstrap_memory")):
        return []
    agents = [*source.glob(GENAGENTS), *source.glob(f"*/{GENAGENTS}")]
    return sorted(agents or (it for it in source.iterdir() if it.suffix.lower() in SUFFIXES))


def import_personas(source: Path, files: list[Path], target: Path) -> Imported:
    notes: list[str] = []
    people = _by_name(files, notes)
    if not people:
        raise BadInput("\n".join(notes))
    with filling(target) as folder:
        (folder / PEOPLE).mkdir()
        paths = []
        for number, (name, person) in enumerate(people.items(), 1):
            stem = "-".join([str(number), *re.findall(r"\w+", name.lower()[:40])])
            paths.append(f"{PEOPLE}/{stem}.yaml")
            write_yaml(folder / paths[-1], _as_written(name, person))
        if unused := {name: it.unused for name, it in people.items() if it.unused}:
            write_yaml(folder / UNUSED, unused)
            notes.append(f"What does not describe a person is kept in {target / UNUSED}.")
        title = one_line(source.resolve().stem)
        written = {"name": title, "start": "2025-05-12 07:00", "world": {"places": PLACES}}
        write_yaml(folder / SCENARIO, written | {"residents": paths}, HEADING)
        return Imported(load_imported(folder, source), notes)


def _by_name(files: list[Path], notes: list[str]) -> dict[str, Person]:
    """One bad file or row does not keep the rest out."""
    people: dict[str, Person] = {}
    taken = set()
    for path in files:
        try:
            found = read_people(path)
        except BadInput as error:
            notes.append(str(error))
            continue
        if len(people) + len(found) > MAX_RESIDENTS:
            raise BadInput(f"{path}: the limit is {MAX_RESIDENTS:,} residents. Import fewer.")
        if not (named := [it for it in found if it.name]) or len(named) < len(found):
            notes.append(f"{path}: only a person with a 'name' is imported. Add one to each.")
        for person in named:
            name = base = person.name.replace("/", "-")[: LONGEST_NAME - 5].strip()
            numbers = count(2)
            while fold(name) in taken:
                name = f"{base} {next(numbers)}"
            if name != person.name:
                notes.append(f"{path}: '{person.name}' is called '{name}' here.")
            taken.add(fold(name))
            people[name] = person
    return people


def _as_written(name: str, person: Person) -> dict[str, Any]:
    traits, *more = list(in_pieces(person.traits, LONGEST_PROSE)) or [""]
    keys = {"name": name, "age": person.age, "traits": traits, "about": person.about}
    told = {"memories": _short([*more, *person.memories]), "secrets": _short(person.secrets)}
    fitted = with_overflow_remembered({**keys, **told})
    return {key: it for key, it in fitted.items() if it not in (None, "", [])}


def _short(texts: list[str]) -> list[str]:
    return [piece for text in texts for piece in in_pieces(text, LONGEST_SENTENCE)]
