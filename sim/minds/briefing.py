"""Cut a scenario down to what each mind may know."""

from collections.abc import Sequence
from functools import partial

from sim.minds.prompts import Prompts
from sim.minds.protocol import Briefing, OwnTool, Ratings
from sim.minds.roster import Roster
from sim.record.amendments import Amendments
from sim.scenario.build import assign_beds
from sim.scenario.goods import ObjectSpec
from sim.scenario.schema import Scenario
from sim.world.town import Town


def brief_residents(
    scenario: Scenario,
    town: Town,
    prompts: Prompts,
    own_tools: Sequence[OwnTool] = (),
    amendments: Amendments | None = None,
) -> dict[str, Briefing]:
    beds = assign_beds(scenario, town)
    roster = Roster(scenario.residents, town)
    ratings, extras = Ratings(), scenario.extras
    objects = {address: _from_outside(it) for address, it in scenario.objects.items()}
    stocks = [it.holds or {} for it in scenario.objects.values()]
    stocks += [it.carries for it in scenario.residents]
    items = sorted({*scenario.recipes, *(item for stock in stocks for item in stock)})
    helpers = {it.name for it in scenario.residents if it.pursues_goals}
    return {
        persona.name: Briefing(
            persona=persona.model_copy(update={"goals": ()}),
            bed=beds[persona.name],
            roster=roster,
            town=town,
            calendar=scenario.calendar,
            retrieval=scenario.retrieval,
            settings=scenario.mind,
            prompts=prompts,
            ratings=ratings,
            language=scenario.language,
            seed_at=partial((amendments or Amendments()).seed_at, latest=scenario.seed),
            objects=objects,
            recipes=scenario.recipes,
            items=items,
            documents=tuple(scenario.documents),
            extras=extras,
            helpers=helpers,
            own_tools=own_tools,
        )
        for persona in scenario.residents
    }


def _from_outside(spec: ObjectSpec) -> ObjectSpec:
    return spec.model_copy(update={"holds": spec.holds and {}, "notices": spec.notices and ()})
