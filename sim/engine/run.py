"""Start a run, and advance one from wherever its file ends."""

import gc
import json
import logging
from collections.abc import Awaitable, Callable, Collection, Iterator, Mapping, Sequence
from contextlib import aclosing, contextmanager
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from pathlib import Path

from sim.engine.event_log import Diverged, EventLog
from sim.engine.remote import Remote
from sim.engine.replies import Replies, model_meta
from sim.engine.simulation import Simulation
from sim.errors import BadInput, ModelUnavailable, Stopped
from sim.minds.catalogue import check_equipment
from sim.minds.kinds import mind_for
from sim.minds.protocol import MINDS_VERSION, MindFactory
from sim.models.budget import Budget, Limits
from sim.models.connect import Models
from sim.record.amendments import Restart
from sim.record.calls import PRICES
from sim.record.events import Entry
from sim.record.reader import RunReader
from sim.record.tools import ToolSpec
from sim.record.writer import RunWriter, create_run
from sim.scenario.build import build_town
from sim.scenario.schema import Scenario
from sim.world.actions import Rule
from sim.world.town import Town

log = logging.getLogger("townsfolk")

OnTick = Callable[[Simulation, list[Entry]], None]  # for new ticks only
Approver = Callable[[str, str], Awaitable[Rule]]  # given a resident, and the call they would make


@dataclass(frozen=True)
class RunOptions:
    """How to run, this time. None of it is part of the run."""

    models: Models
    limits: Limits = field(default_factory=Limits)
    on_tick: OnTick | None = None
    make_mind: MindFactory = mind_for
    remote: Remote | None = None
    tools: Mapping[str, Callable[..., object]] = field(default_factory=dict)  # the user's own
    approver: Approver | None = None


def describe(scenario: Scenario, town: Town, models: Models) -> dict[str, str]:
    """The `meta` of a new run."""
    return {
        "townsfolk": version("townsfolk"),
        "minds": str(MINDS_VERSION),
        "scenario": scenario.model_dump_json(by_alias=True),
        "town": town.model_dump_json(),
        **model_meta(models.gateway),
        "embedder": models.embedder.name,
        "sources": json.dumps(scenario.sources),
    }


async def start_run(
    scenario: Scenario,
    path: Path,
    models: Models,
    own_minds: Collection[str] = (),
    own_tools: Sequence[ToolSpec] = (),
) -> None:
    check_equipment(scenario, [it.name for it in own_tools])
    if scenario.thinkers:  # a run keeps its embedder, so a wrong one is found now
        await models.embedder.embed(["Hello"])
    own = {"own_minds": json.dumps(list(own_minds))} if own_minds else {}
    if own_tools:
        own["own_tools"] = json.dumps([it.model_dump(exclude_defaults=True) for it in own_tools])
    create_run(path, describe(scenario, build_town(scenario), models) | own)


def check_minds(run: RunReader, supplied: Collection[str] = ()) -> None:
    """A run holds no code, so it can be re-executed only by those who have its minds."""
    own = run.own_minds
    if missing := [name for name in own if name not in supplied]:
        raise BadInput(
            f"{run.path}: the mind of {', '.join(missing)} was written in Python, and a run holds "
            "no code. Only Python can re-execute it, as in sim.resume(path, minds=...)."
        )
    if added := [name for name in supplied if name not in own]:
        raise BadInput(f"{run.path}: {added[0]} had no mind of yours. Leave them out of `minds`.")


def check_tools(run: RunReader, supplied: Collection[str] = ()) -> None:
    """The past needs none of a user's tools, as their results are on record. The future does."""
    own = [it.name for it in run.own_tools]
    if set(own) != set(supplied):
        raise BadInput(
            f"{run.path} was made with these tools of yours: {', '.join(own) or 'none'}. "
            "Only sim.resume(path, tools=...), with just those, can go on with it."
        )
    check_equipment(run.scenario, own)


async def advance_run(path: Path, options: RunOptions, until: int | None = None) -> None:
    """To its end, or to the end of tick `until`, which may be earlier or later than that.

    However this ends, the file holds every tick that was completed.
    """
    with RunWriter(path) as writer, _collecting_seldom():
        with RunReader(path) as run:
            until = run.scenario.last_tick if until is None else until
            if until <= run.saved_tick:
                return
            writer.set_meta(_extended(run, until) | _priced(run, options))
        with RunReader(path) as run:
            try:
                _check_version(run, writer)
                await _simulate(run, writer, options, until)
            except Diverged as difference:
                log.warning(
                    "This version of Townsfolk does not re-execute %s as it was recorded (%s). "
                    "Residents go on from their recorded memories and plans, "
                    "but lose any thought that was under way.",
                    *(path, difference),
                )
                restart = Restart(tick=run.saved_tick, calls=run.last_call(), minds=MINDS_VERSION)
                amendments = run.amendments.model_copy(
                    update={"restarts": (*run.amendments.restarts, restart)}
                )
                writer.set_meta({"course": amendments.model_dump_json()})
                await _simulate(run, writer, options, until)


def _check_version(run: RunReader, writer: RunWriter) -> None:
    latest = next((it.minds for it in reversed(run.amendments.restarts)), run.minds)
    if latest == MINDS_VERSION:
        return
    if run.saved_tick >= run.scenario.first_tick:
        raise Diverged(f"its minds were of version {latest}, and these are of {MINDS_VERSION}")
    # It has no past, and the replies that it holds were to other questions.
    writer.set_aside(range(1, run.last_call() + 1))
    writer.set_meta({"minds": str(MINDS_VERSION)})


async def _simulate(run: RunReader, writer: RunWriter, options: RunOptions, until: int) -> None:
    event_log = EventLog(run, writer, next(reversed(run.amendments.restarts), None), run.saved_tick)
    replies = Replies(event_log, options.models, Budget(options.limits, run.usage()), until)
    simulation = Simulation(event_log, replies, options.make_mind, options.tools)
    try:
        async with aclosing(simulation.ticks(until)) as ticks:
            async for entries in ticks:
                tick = simulation.state.tick
                if options.on_tick and tick > event_log.past_ends:
                    options.on_tick(simulation, entries)
                if options.remote and tick >= event_log.past_ends:
                    await options.remote.between_ticks(simulation, entries, until)
                if simulation.state.requests and event_log.past_ends <= tick < until:
                    await _hear_requests(simulation, options.approver)
    except ModelUnavailable:
        replies.forget_the_outage()
        raise


async def _hear_requests(simulation: Simulation, approver: Approver | None) -> None:
    """The clock stands still meanwhile. A ruling is recorded as any intervention is."""
    for name, call in simulation.state.requests.items():
        if approver is None:
            raise Stopped(f"{name} needs approval to {call}, and no one is there to give it.")
        simulation.interventions.submitted.append(await approver(name, call))


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """Memories are never garbage, and searching them for it takes 8% of a large town's time."""
    before = gc.get_threshold()
    gc.set_threshold(50_000)
    try:
        yield
    finally:
        gc.set_threshold(*before)


def _extended(run: RunReader, until: int) -> dict[str, str]:
    scenario = run.scenario
    if until <= scenario.last_tick:
        return {}
    longer = scenario.model_copy(update={"duration": until - scenario.first_tick})
    amendments = run.amendments.model_copy(
        update={"ends": (*run.amendments.ends, scenario.last_tick)}
    )
    return {
        "scenario": longer.model_dump_json(by_alias=True),
        "course": amendments.model_dump_json(),
        "status": "stopped",
    }


def _priced(run: RunReader, options: RunOptions) -> dict[str, str]:
    """For `info` and the report. A budget never reads them: a run may come from a stranger."""
    limits = replace(options.limits, providers=options.models.providers)
    prices = {**limits.all_prices, **run.prices, **limits.prices}
    return {"prices": PRICES.dump_json(prices).decode()} if prices else {}
