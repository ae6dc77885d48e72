"""The prompts of every kind of mind, and the mistakes that a scenario can make about minds."""

from collections.abc import Collection, Iterator, Mapping
from importlib.util import find_spec
from pathlib import Path

from sim.errors import BadInput
from sim.minds.prompts import Prompts, problem_with, read_prompts
from sim.scenario.document import Location
from sim.scenario.goals import OTHERS, WRITE_CODE
from sim.scenario.migration import current_prompts
from sim.scenario.schema import Persona, Scenario
from sim.text import suggest

Mistakes = Iterator[tuple[Location, str]]

_FOLDERS = [Path(__file__).parent / kind / "prompts" for kind in ("core", "generative", "goals")]
_NO_CALL_OF_A_RUN = {"situation", "scene", "passage", "regard", "private", "language"}
_NO_CALL_OF_A_RUN |= {"questioning", "asks_for", "recollect", "interview", "opinion", "firmness"}
_NO_CALL_OF_A_RUN |= {"borne_out"}
MOST_OWN_TOOLS = 20  # that fit in a prompt


def load_prompts(overrides: Mapping[str, str]) -> Prompts:
    return Prompts(_FOLDERS, current_prompts(overrides))


def mistakes_in(scenario: Scenario) -> Mistakes:
    """A call's purpose is the name of its prompt."""
    bundled = read_prompts(_FOLDERS)
    for name, source in scenario.prompts.items():
        if problem := problem_with(name, source, bundled):
            yield ("prompts", name), problem
    purposes = sorted(bundled.keys() - _NO_CALL_OF_A_RUN)
    for name, model in scenario.models.items():
        if name not in purposes:
            yield ("models", name), f"'{name}' is not a purpose. {suggest(name, purposes)}"
        elif "://" in model:
            yield ("models", name), "Name a model here. Only --base-url can choose its server."
    for index, persona in enumerate(scenario.residents):
        if persona.skills:
            from sim.minds.goals.skills import problem_in

            if problem := problem_in(persona.skills):
                yield ("residents", index, "skills"), problem


def mistakes_with_no_own_tools(scenario: Scenario) -> Mistakes:
    yield from mistakes_in(scenario)
    for index, persona in enumerate(scenario.residents):
        for problem in _problems_with_tools(persona, ()):
            yield ("residents", index, "tools"), problem


def check_equipment(scenario: Scenario, own_tools: Collection[str]) -> None:
    """Before a run starts or goes on."""
    for persona in (it for it in scenario.residents if it.pursues_goals):
        for problem in _problems_with_tools(persona, own_tools):
            raise BadInput(f"{persona.name}: {problem}")
        if persona.mind in WRITE_CODE and not find_spec("pydantic_monty"):
            raise BadInput(
                f"{persona.name}'s {persona.mind} mind writes code, which needs a sandbox. "
                "Install it: pip install pydantic-monty"
            )


def _problems_with_tools(persona: Persona, own: Collection[str]) -> Iterator[str]:
    if not (persona.tools or own):
        return
    from sim.minds.goals.strategies import TOOLS  # slow to load, and most towns have no goals

    known = [*TOOLS, *(it.lower() for it in own), OTHERS]
    for name in (it for it in own if it.lower() in (*TOOLS, OTHERS)):
        yield f"There is a tool called '{name}' already. Rename yours."
    for name in (it for it in persona.tools if it not in known):
        yield f"'{name}' is not a tool. {suggest(name, known)}"
    usual = persona.tools.get(OTHERS, "allow")
    allowed = sum(persona.tools.get(it.lower(), usual) != "deny" for it in own)
    if allowed > MOST_OWN_TOOLS and persona.mind != "gorilla" and persona.goals:
        yield (
            f"A prompt holds {MOST_OWN_TOOLS} tools of yours, and not {allowed}. "
            "Deny some, or write 'mind: gorilla', which retrieves them."
        )
