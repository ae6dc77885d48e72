"""Start a run, or take one up again."""

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from sim.api.live import LiveTown
from sim.api.models import Embedder, Model, choice_of, connected, limits_of
from sim.api.recorded import Run
from sim.api.scenarios import Scenario, Written, load_scenario
from sim.api.tools import Approve, Function, Tool, approver_of, unpacked
from sim.engine.remote import Remote
from sim.engine.run import Sitting, carry_on, check_minds, check_tools, start_run
from sim.errors import BadInput, ModelUnavailable, Stopped
from sim.minds.catalogue import check_equipment
from sim.minds.own.mind import Think, with_own_minds
from sim.models.choice import LOCAL, as_before
from sim.record.files import new_run_path, sole_writer
from sim.record.reader import RunReader
from sim.study.moments import span_in_ticks, tick_after
from sim.text import find_name, mentions, suggest

FilePath = str | os.PathLike[str]


def run(
    scenario: Scenario | Written,
    output: FilePath | None = None,
    *,
    duration: str | None = None,
    model: Model | str = LOCAL,
    embedder: Embedder | str = LOCAL,
    minds: Mapping[str, Think] | None = None,
    tools: Sequence[Tool | Function] = (),
    approve: Approve | None = None,
    max_tokens: int | None = None,
    max_cost: float | None = None,
) -> Run:
    """Run a scenario to its end. However it stops, the file holds every tick that was completed."""
    with start(
        scenario,
        output,
        duration=duration,
        model=model,
        embedder=embedder,
        minds=minds,
        tools=tools,
        approve=approve,
        max_tokens=max_tokens,
        max_cost=max_cost,
    ) as town:
        return town.finish()


def start(
    scenario: Scenario | Written,
    output: FilePath | None = None,
    *,
    duration: str | None = None,
    model: Model | str = LOCAL,
    embedder: Embedder | str = LOCAL,
    minds: Mapping[str, Think] | None = None,
    tools: Sequence[Tool | Function] = (),
    approve: Approve | None = None,
    max_tokens: int | None = None,
    max_cost: float | None = None,
) -> LiveTown:
    """Begin a run, and hold it at its first moment."""
    loaded = scenario if isinstance(scenario, Scenario) else load_scenario(scenario)
    checked = loaded._checked
    if duration is not None:
        checked = checked.model_copy(update={"duration": span_in_ticks(duration, "duration")})
    path = new_run_path(None if output is None else Path(output), loaded._stem).absolute()
    own = _by_full_name(minds or {}, [it.name for it in checked.thinkers])
    specs, functions = unpacked(tools)
    check_equipment(checked, functions)
    choice = choice_of(model, embedder).routed(checked)
    limits = limits_of(model, choice, max_tokens, max_cost)

    async def play(remote: Remote) -> None:
        async with connected(choice, embedder) as models:
            await start_run(checked, path, models, own, specs)
            how = (with_own_minds(own), remote, functions, approver_of(approve))
            with _removed_if_it_never_began(path):
                await carry_on(path, Sitting(models, limits, None, *how))

    return LiveTown(path, play, checked.last_tick)


def resume(
    path: Run | FilePath,
    *,
    duration: str | None = None,
    model: Model | str = "",
    embedder: Embedder | str = "",
    minds: Mapping[str, Think] | None = None,
    tools: Sequence[Tool | Function] = (),
    approve: Approve | None = None,
    max_tokens: int | None = None,
    max_cost: float | None = None,
) -> LiveTown:
    """Hold a run where it stopped. By default, it has its own model and the end it was to have."""
    file = path.path if isinstance(path, Run) else Path(path).absolute()
    with RunReader(file) as recorded, sole_writer(file):
        until = tick_after(recorded, recorded.last_tick, duration, "duration")
        own = _by_full_name(minds or {}, [it.name for it in recorded.scenario.thinkers])
        check_minds(recorded, own)
        check_tools(recorded, functions := unpacked(tools)[1])
        choice = as_before(recorded, choice_of(model, embedder)).routed(recorded.scenario)
        limits = limits_of(model, choice, max_tokens, max_cost, recorded.usage())

    async def play(remote: Remote) -> None:
        async with connected(choice, embedder) as models:
            how = (with_own_minds(own), remote, functions, approver_of(approve))
            await carry_on(file, Sitting(models, limits, None, *how), until)

    return LiveTown(file, play, until)


@contextmanager
def _removed_if_it_never_began(path: Path) -> Iterator[None]:
    """So that the same call can be made again, once the mistake is mended."""
    try:
        yield
    except Exception as error:
        with RunReader(path) as recorded:
            no_ticks = recorded.saved_tick < recorded.scenario.first_tick
            empty = not recorded.last_call() and (no_ticks or type(error) is ModelUnavailable)
        if empty and not isinstance(error, Stopped):
            path.unlink()
        raise


def _by_full_name(minds: Mapping[str, Think], names: Collection[str]) -> dict[str, Think]:
    found = {}
    for wanted, think in minds.items():
        exact = find_name(wanted, names)
        fitting = [exact] if exact else [name for name in names if mentions(name, wanted)]
        if len(fitting) != 1:
            hint = suggest(wanted, fitting or names)
            raise BadInput(f"minds: no one resident who thinks is called '{wanted}'. {hint}")
        found[fitting[0]] = think
    return found
