"""The folder that an import fills."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import yaml

from sim.errors import BadInput
from sim.scenario.load import load_scenario
from sim.scenario.schema import Scenario

SCENARIO, MAP, RUN = "scenario.yaml", "map.tmj", "imported.run"


@dataclass
class Imported:
    scenario: Scenario
    notes: list[str]  # what could not be carried over
    history: Path | None = None
    has_map: bool = False
    has_run: bool = False


@contextmanager
def filling(target: Path) -> Iterator[Path]:
    """A folder to write in. Nothing reaches `target` unless all of it can."""
    target.parent.mkdir(parents=True, exist_ok=True)
    beside = target if target.is_dir() else target.parent
    with tempfile.TemporaryDirectory(prefix=".importing-", dir=beside) as scratch:
        yield Path(scratch)
        files = sorted(Path(scratch).iterdir())
        if taken := [target / it.name for it in files if os.path.lexists(target / it.name)]:
            raise BadInput(f"{taken[0]} exists, and is not replaced. Name another with -o.")
        target.mkdir(exist_ok=True)
        for file in files:
            shutil.move(file, target / file.name)


def write_yaml(path: Path, written: object, heading: str = "") -> None:
    text = yaml.safe_dump(written, sort_keys=False, allow_unicode=True, width=100)
    path.write_text(heading + text, encoding="utf-8")


def load_imported(folder: Path, source: Path) -> Scenario:
    try:
        return load_scenario(folder / SCENARIO)
    except BadInput as error:
        mistakes = (it.partition(": ")[2] or it for it in str(error).splitlines())
        raise BadInput("\n".join(f"{source}: {it}" for it in mistakes)) from None
