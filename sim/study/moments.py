"""Moments and spans, as a user gives them for a run."""

from sim.errors import BadArgument
from sim.record.reader import RunReader
from sim.world.clock import DAY, LONGEST_SPAN, clock_time, parse_span


def moment_in_run(run: RunReader, at: str) -> int:
    try:
        tick = run.scenario.tick_of(at)
    except ValueError as error:
        raise BadArgument("at", str(error)) from None
    if not run.scenario.first_tick <= tick <= run.last_tick:
        first, last = (
            f"{run.scenario.calendar.date_of(end)} {clock_time(end)}"
            for end in (run.scenario.first_tick, run.last_tick)
        )
        raise BadArgument("at", f"'{at}' is outside {run.path}, which goes from {first} to {last}.")
    return tick


def span_in_ticks(span: str, argument: str = "duration") -> int:
    try:
        return parse_span(span)
    except ValueError as error:
        raise BadArgument(argument, str(error)) from None


def tick_after(run: RunReader, tick: int, duration: str | None) -> int:
    """With no duration, the end that the run was to have."""
    until = run.scenario.last_tick if duration is None else tick + span_in_ticks(duration)
    if until - run.scenario.first_tick > LONGEST_SPAN:
        raise BadArgument("duration", f"a run is at most {LONGEST_SPAN // DAY} days long in all.")
    return until
