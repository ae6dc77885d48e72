"""Set a run up, whether it is new, resumed or forked. Mistakes are found before a model loads."""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Unpack

from sim.api.arguments import FilePath, Moment, tick_at
from sim.api.judging import inherit_verdicts, judge_tracked
from sim.api.models import Using, choice_of, limits_of
from sim.api.scenarios import Scenario, Written, checked_seed, scenario_to_run
from sim.api.tools import Approve, Function, Tool, approver_of, unpacked
from sim.engine.fork import fork_run, forked_scenario
from sim.engine.remote import Remote
from sim.engine.run import (
    Approver,
    OnTick,
    RunOptions,
    advance_run,
    check_minds,
    check_tools,
    start_run,
)
from sim.errors import BadArgument, ModelUnavailable, Stopped
from sim.minds.catalogue import check_equipment
from sim.minds.custom.mind import Think, with_own_minds
from sim.models.budget import Limits
from sim.models.choice import ModelChoice
from sim.models.connect import Models
from sim.record.files import new_run_path, sole_writer
from sim.record.reader import RunReader
from sim.scenario import schema
from sim.scenario.more_events import load_events
from sim.study.moments import span_in_ticks, tick_after
from sim.study.questions import Item
from sim.text import find_name, mentions, suggest


class RunArguments(Using, total=False):
    minds: Mapping[str, Think] | None
    tools: Sequence[Tool | Function]
    approve: Approve | None
    max_tokens: int | None
    max_cost: float | None


class Launch:
    """A run that is ready to be played, from the tick `since` to the end of `until`."""

    def __init__(
        self, path: Path, scenario: schema.Scenario, choice: ModelChoice, limits: Limits
    ) -> None:
        self.path, self.scenario, self.choice, self.limits = path, scenario, choice, limits
        self.since, self.until = scenario.first_tick, scenario.last_tick
        # Makes the file, if there is none, once the models have loaded.
        self.create: Callable[[Models], Awaitable[None]] | None = partial(start_run, scenario, path)
        self.minds: Mapping[str, Think] = {}
        self.tools: Mapping[str, Function] = {}
        self.approver: Approver | None = None
        self.survey: Sequence[Item] = ()  # for everyone, at the end

    async def play(
        self, models: Models, remote: Remote | None = None, on_tick: OnTick | None = None
    ) -> None:
        if self.create:
            await self.create(models)
        how = (on_tick, with_own_minds(self.minds), remote, self.tools, self.approver)
        try:
            await advance_run(self.path, RunOptions(models, self.limits, *how), self.until)
        except Exception as error:
            if self.create and not isinstance(error, Stopped) and self._never_began(error):
                self.path.unlink()  # so that it can be tried again, once the mistake is mended
            raise
        await judge_tracked(self.path, models, self.limits, self.survey)

    def _never_began(self, error: Exception) -> bool:
        with RunReader(self.path) as run:
            has_no_ticks = run.saved_tick < self.since
            return not run.usage() and (has_no_ticks or type(error) is ModelUnavailable)


def new_run(
    source: Scenario | Written,
    output: FilePath | None,
    duration: str | None,
    seed: int | None,
    **given: Unpack[RunArguments],
) -> Launch:
    specs, functions = unpacked(given.get("tools", ()))
    scenario, stem = scenario_to_run(source, seed, has_own_tools=bool(specs))
    if duration is not None:
        scenario = scenario.model_copy(update={"duration": span_in_ticks(duration)})
    check_equipment(scenario, functions)
    launch = _launch(new_run_path(_path(output), stem), scenario, None, **given)
    launch.create = partial(
        start_run, scenario, launch.path, own_minds=launch.minds, own_tools=specs
    )
    return launch


def resumed_run(path: Path, duration: str | None, **given: Unpack[RunArguments]) -> Launch:
    with RunReader(path) as recorded, sole_writer(path):
        until = tick_after(recorded, recorded.last_tick, duration)
        launch = _launch(path, recorded.scenario, recorded, **given)
        launch.since, launch.until, launch.create = recorded.saved_tick + 1, until, None
    return launch


def forked_run(
    parent_path: Path,
    at: Moment,
    output: FilePath | None,
    events: FilePath | Sequence[Mapping[str, Any]] | None,
    drop_events: bool,
    duration: str | None,
    seed: int | None,
    **given: Unpack[RunArguments],
) -> Launch:
    with RunReader(parent_path) as parent:
        tick = tick_at(parent, at)
        if (until := tick_after(parent, tick, duration)) <= tick:
            remedy = "Add --for, or a duration in Python, to go on from there."
            raise BadArgument("at", f"'{at}' is the end of {parent_path}. {remedy}")
        last = max(until, parent.scenario.last_tick)
        added = load_events(events, parent.scenario, tick, last) if events else []
        scenario = forked_scenario(parent.scenario, tick, added, drop_events, checked_seed(seed))
        path = new_run_path(_path(output), f"{parent_path.stem}-fork")
        launch = _launch(path, scenario, parent, **given)

    async def create(models: Models) -> None:
        with RunReader(parent_path) as parent:
            fork_run(parent, launch.path, tick, scenario, models)
            inherit_verdicts(parent, launch.path, tick)

    launch.since, launch.until, launch.create = tick, until, create
    return launch


def _launch(
    path: Path,
    scenario: schema.Scenario,
    past: RunReader | None,
    *,
    minds: Mapping[str, Think] | None = None,
    tools: Sequence[Tool | Function] = (),
    approve: Approve | None = None,
    max_tokens: int | None = None,
    max_cost: float | None = None,
    **using: Unpack[Using],
) -> Launch:
    own, functions = by_full_name(minds, [it.name for it in scenario.thinkers]), unpacked(tools)[1]
    if past:
        check_minds(past, own)
        check_tools(past, functions)
    choice = choice_of(**using, run=past).routed(scenario)
    spent = past.usage() if past and past.path == path else None  # a fork's past is free
    limits = limits_of(using.get("model", ""), choice, max_tokens, max_cost, spent)
    launch = Launch(path, scenario, choice, limits)
    launch.minds, launch.tools, launch.approver = own, functions, approver_of(approve)
    return launch


def by_full_name(minds: Mapping[str, Think] | None, names: Collection[str]) -> dict[str, Think]:
    found = {}
    for wanted, think in (minds or {}).items():
        exact = find_name(wanted, names)
        fitting = [exact] if exact else [name for name in names if mentions(name, wanted)]
        if len(fitting) != 1:
            hint = suggest(wanted, fitting or names)
            raise BadArgument("minds", f"no one resident who thinks is called '{wanted}'. {hint}")
        found[fitting[0]] = think
    return found


def _path(output: FilePath | None) -> Path | None:
    return None if output is None else Path(output)
