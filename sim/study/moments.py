"""Moments and spans as a user gives them for a run. `given_as` is the flag or argument."""

from sim.errors import BadInput
from sim.record.reader import RunReader
from sim.world.clock import DAY, LONGEST_SPAN, clock_time, parse_span


def moment_in_run(run: RunReader, at: str, given_as: str = "--at") -> int:
    try:
        tick = run.scenario.tick_of(at)
    except ValueError as error:
        raise BadInput(f"{given_as}: {error}") from None
    if not run.scenario.first_tick <= tick <= run.last_tick:
        first, last = (
            f"{run.scenario.calendar.date_of(end)} {clock_time(end)}"
            for end in (run.scenario.first_tick, run.last_tick)
        )
        raise BadInput(
            f"{given_as}: '{at}' is outside {run.path}, which goes from {first} to {last}."
        )
    return tick


def span_in_ticks(duration: str, given_as: str = "--for") -> int:
    try:
        return parse_span(duration)
    except ValueError as error:
        raise BadInput(f"{given_as}: {error}") from None


def tick_after(run: RunReader, tick: int, duration: str | None, given_as: str = "--for") -> int:
    """With no duration, the end that the run was to have."""
    until = run.scenario.last_tick if duration is None else tick + span_in_ticks(duration, given_as)
    if until - run.scenario.first_tick > LONGEST_SPAN:
        raise BadInput(f"{given_as}: a run is at most {LONGEST_SPAN // DAY} days long in all.")
    return until
