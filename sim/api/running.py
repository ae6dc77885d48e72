"""Start, resume or fork a run, from Python."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Unpack

from sim.api.arguments import FilePath, Moment
from sim.api.launch import RunArguments, forked_run, new_run, resumed_run
from sim.api.live import LiveTown
from sim.api.recorded import Run, open_run
from sim.api.scenarios import Scenario, Written


def run(
    scenario: Scenario | Written,
    output: FilePath | None = None,
    *,
    duration: str | None = None,
    seed: int | None = None,
    **given: Unpack[RunArguments],
) -> Run:
    """Run a scenario to its end. However it stops, the file holds every tick that was completed."""
    with start(scenario, output, duration=duration, seed=seed, **given) as town:
        return town.finish()


def start(
    scenario: Scenario | Written,
    output: FilePath | None = None,
    *,
    duration: str | None = None,
    seed: int | None = None,
    **given: Unpack[RunArguments],
) -> LiveTown:
    """Begin a run, and hold it at its first moment."""
    return LiveTown(new_run(scenario, output, duration, seed, **given))


def resume(
    path: FilePath, *, duration: str | None = None, **given: Unpack[RunArguments]
) -> LiveTown:
    """Hold a run where it stopped. By default, it has its own model and the end it was to have."""
    return LiveTown(resumed_run(Path(path), duration, **given))


def fork(
    run: FilePath,
    at: Moment,
    output: FilePath | None = None,
    *,
    events: FilePath | Sequence[Mapping[str, Any]] | None = None,
    drop_events: bool = False,
    duration: str | None = None,
    seed: int | None = None,
    **given: Unpack[RunArguments],
) -> LiveTown:
    """Branch a run at a moment, and hold the branch there. Their shared past is free."""
    changes = (events, drop_events, duration, seed)
    return LiveTown(forked_run(open_run(run).path, at, output, *changes, **given))
