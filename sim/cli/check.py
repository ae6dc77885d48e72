"""`townsfolk check`."""

from typing import TYPE_CHECKING

from sim.cli.options import AsJson, ScenarioName
from sim.cli.output import print_facts, print_json
from sim.errors import BadInput

if TYPE_CHECKING:
    from sim.scenario.schema import Scenario


def load_checked(name: str) -> "Scenario":
    from sim.minds.generative import load_prompts
    from sim.scenario.load import load_scenario

    scenario = load_scenario(name)
    try:
        load_prompts(scenario.prompts)
    except BadInput as error:
        raise BadInput(f"{name}: {error}") from None
    return scenario


def check(name: ScenarioName, as_json: AsJson = False) -> None:
    """Find the mistakes in a scenario and lay out its town, with no model."""
    from sim.scenario.build import build_town
    from sim.world.clock import HOUR, span_text

    scenario = load_checked(name)
    town = build_town(scenario)
    width, height = len(town.rows[0]), len(town.rows)
    residents = [persona.name for persona in scenario.residents]
    if as_json:
        print_json(
            {
                "scenario": scenario.name,
                "start": scenario.start.isoformat(),
                "simulated_hours": round(scenario.duration / HOUR, 3),
                "residents": len(residents),
                "places": len(town.places),
                "rooms": len(town.rooms),
                "objects": len(town.things),
                "events": len(scenario.events),
                "map": {"width": width, "height": height},
            }
        )
        return
    named = ", ".join(residents[:12]) + (", ..." if len(residents) > 12 else "")
    things = len(town.things)
    print_facts(
        {
            "scenario": f"{scenario.name}: no mistakes found",
            "runs": f"from {scenario.start:%Y-%m-%d %H:%M} for {span_text(scenario.duration)}",
            "residents": f"{len(residents)}: {named}",
            "town": f"{len(town.places)} places, {len(town.rooms)} rooms, {things} objects",
            "map": f"{width} x {height} tiles",
            "events": len(scenario.events),
        }
    )
