"""Run a scenario into a new run file."""

from collections.abc import Callable
from contextlib import aclosing, closing
from importlib.metadata import version
from pathlib import Path

from sim.engine.remote import Remote
from sim.engine.simulation import Simulation
from sim.minds.generative.mind import GenerativeMind
from sim.minds.protocol import MindFactory
from sim.models.connect import Models
from sim.record.events import Entry
from sim.record.writer import RunWriter
from sim.scenario.build import build_town
from sim.scenario.schema import Scenario


async def run_scenario(
    scenario: Scenario,
    path: Path,
    models: Models,
    on_tick: Callable[[Simulation, list[Entry]], None] | None = None,
    make_mind: MindFactory = GenerativeMind,
    remote: Remote | None = None,
) -> None:
    """However this ends, the file holds every tick that was completed."""
    town = build_town(scenario)
    meta = {
        "townsfolk": version("townsfolk"),
        "scenario": scenario.model_dump_json(by_alias=True),
        "town": town.model_dump_json(),
        "model": models.gateway.model,
        "served": "embedded" if models.embedded else "server",
        "embedder": models.embedder.name,
    }
    with closing(RunWriter(path, meta)) as writer:
        simulation = Simulation(scenario, town, models, writer, make_mind)
        if remote:
            remote.attach(simulation)
        async with aclosing(simulation.ticks()) as ticks:
            async for entries in ticks:
                if on_tick:
                    on_tick(simulation, entries)
                if remote:
                    await remote.between_ticks(simulation, entries)
