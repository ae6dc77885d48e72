"""The mind of Generative Agents (Park et al., 2023). Start reading at mind.py."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from sim.minds.prompts import Prompts, problem_with, read_prompts
from sim.scenario.document import Location
from sim.scenario.schema import Scenario
from sim.text import suggest

_FOLDER = Path(__file__).parent / "prompts"


def load_prompts(overrides: Mapping[str, str]) -> Prompts:
    return Prompts(_FOLDER, overrides)


def mistakes_in(scenario: Scenario) -> Iterator[tuple[Location, str]]:
    """In what it says of this mind's prompts. A call's purpose is the name of its prompt."""
    bundled = read_prompts(_FOLDER)
    for name, source in scenario.prompts.items():
        if problem := problem_with(name, source, bundled):
            yield ("prompts", name), problem
    purposes = sorted(bundled.keys() - {"interview"})
    for name, model in scenario.models.items():
        if name not in purposes:
            yield ("models", name), f"'{name}' is not a purpose. {suggest(name, purposes)}"
        elif "://" in model:
            yield ("models", name), "Name a model here. Only --base-url can choose its server."
