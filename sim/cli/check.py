"""`townsfolk check`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from sim.cli.limits import PriceList, limits_for
from sim.cli.options import AsJson, BaseUrl, Model, ScenarioName
from sim.cli.output import print_facts, print_json, results

if TYPE_CHECKING:
    from sim.models.choice import ModelChoice
    from sim.scenario.schema import Persona, Scenario


def load_checked(name: str) -> "Scenario":
    from sim.minds.catalogue import mistakes_with_no_own_tools
    from sim.scenario.load import load_scenario

    return load_scenario(name, mistakes_with_no_own_tools)


def check(
    name: ScenarioName,
    model: Model = "local",
    base_url: BaseUrl = None,
    price: PriceList = None,
    list_residents: Annotated[
        bool, typer.Option("--residents", help="List everyone, with those who were generated.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Find the mistakes in a scenario, and estimate what it will cost. No model is called."""
    from sim.models.choice import ModelChoice
    from sim.scenario.build import build_town
    from sim.world.clock import HOUR, span_text

    scenario = load_checked(name)
    estimate = _estimate(scenario, ModelChoice(model, base_url).routed(scenario), price)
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
                "extras": len(scenario.extras),
                "places": len(town.places),
                "rooms": len(town.rooms),
                "objects": len(town.things),
                "events": len(scenario.events),
                "map": {"width": width, "height": height},
                "estimate": estimate,
            }
            | ({"people": list(map(_as_written, scenario.residents))} if list_residents else {})
        )
        return
    for persona in scenario.residents if list_residents else ():
        results.print(_in_a_line(persona))
    named = ", ".join(residents[:12]) + (", ... (see --residents)" if len(residents) > 12 else "")
    extras = f"{len(scenario.extras)} of them follow a routine, with no model"
    things = len(town.things)
    print_facts(
        {
            "scenario": f"{scenario.name}: no mistakes found",
            "runs": f"from {scenario.start:%Y-%m-%d %H:%M} for {span_text(scenario.duration)}",
            "residents": f"{len(residents)}: {named}",
            **({"extras": extras} if scenario.extras else {}),
            "town": f"{len(town.places)} places, {len(town.rooms)} rooms, {things} objects",
            "map": f"{width} x {height} tiles",
            "events": len(scenario.events),
            **_in_words(estimate),
        }
    )


def _as_written(persona: "Persona") -> dict[str, Any]:
    """With the keys and the values of a persona file."""
    from sim.world.clock import clock_time

    hours = {"wakes": persona.wakes, "sleeps": persona.sleeps}
    lines = [f"{clock_time(it.at)} {it.activity} at {it.place}" for it in persona.schedule]
    return (
        {"name": persona.name}
        | persona.model_dump(by_alias=True)
        | {key: clock_time(time) for key, time in hours.items() if time is not None}
        | {"schedule": lines}
    )


def _in_a_line(persona: "Persona") -> str:
    age = "" if persona.age is None else f", {persona.age}"
    return f"{persona.name}{age}, of {persona.home} ({persona.mind}). {persona.about}".strip()


def _estimate(
    scenario: "Scenario", choice: "ModelChoice", price: list[str] | None
) -> dict[str, Any]:
    from sim.minds.generative.estimate import estimate_usage
    from sim.models.prices import total_dollars
    from sim.record.calls import Usage

    usages = estimate_usage(scenario)
    bill = {(it, *choice.payee(it)): usage for it, usage in usages.items()}
    total = sum(bill.values(), Usage())
    return {
        "models": list(dict.fromkeys(model for _, model, _ in bill)),
        "calls": total.calls,
        "prompt_tokens": total.prompt_tokens,
        "completion_tokens": total.completion_tokens,
        "dollars": total_dollars(bill, limits_for(choice, None, None, price).all_prices),
    }


def _in_words(estimate: dict[str, Any]) -> dict[str, str]:
    from sim.models.prices import money

    if not estimate["calls"]:
        return {"estimate": "no model calls"}
    calls, tokens = estimate["calls"], estimate["prompt_tokens"] + estimate["completion_tokens"]
    calls, tokens = (round(count, 2 - len(str(count))) for count in (calls, tokens))
    dollars, models = estimate["dollars"], " and ".join(estimate["models"])
    if dollars is None:
        cost = f"unknown on {models}: give --price IN,OUT"
    else:
        cost = f"{f'about {money(dollars)}' if dollars else 'nothing'} on {models}"
    return {
        "estimate": f"about {calls:,} calls and {tokens:,} tokens, give or take half",
        "cost": cost,
    }
