"""Cut a scenario down to what each mind may know."""

from sim.minds.prompts import Prompts
from sim.minds.protocol import Briefing, Ratings
from sim.minds.roll import Roll
from sim.scenario.build import assign_beds
from sim.scenario.schema import Scenario
from sim.world.town import Town, place_name


def brief_residents(scenario: Scenario, town: Town, prompts: Prompts) -> dict[str, Briefing]:
    beds = assign_beds(scenario, town)
    roll = Roll({persona.name: place_name(persona.home) for persona in scenario.residents})
    ratings = Ratings()
    return {
        persona.name: Briefing(
            persona=persona,
            bed=beds[persona.name],
            roll=roll,
            town=town,
            calendar=scenario.calendar,
            retrieval=scenario.retrieval,
            settings=scenario.mind,
            prompts=prompts,
            ratings=ratings,
        )
        for persona in scenario.residents
    }
