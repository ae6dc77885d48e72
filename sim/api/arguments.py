"""The kinds of argument that several calls take, and reading them."""

import os
from collections.abc import Sequence
from datetime import datetime

from sim.api.models import Using
from sim.errors import BadArgument
from sim.record.reader import RunReader
from sim.study.moments import moment_in_run, span_in_ticks
from sim.world.clock import TICK_SECONDS

FilePath = str | os.PathLike[str]
Moment = str | datetime


class Asking(Using, total=False):
    at: Moment | None
    visitor: str
    without: str | Sequence[str]
    off_record: bool


def tick_at(run: RunReader, at: Moment | None) -> int:
    """By default, the last."""
    if at is None:
        return run.last_tick
    if not isinstance(at, str | datetime):
        raise BadArgument("at", f"give a datetime, or a time such as '14:30', and not {at!r}.")
    if isinstance(at, str):
        return moment_in_run(run, at)
    on_the_minute = moment_in_run(run, f"{at:%Y-%m-%d %H:%M}")
    return min(on_the_minute + at.second // TICK_SECONDS, run.last_tick)


def span_at(run: RunReader, at: Moment | None, duration: str | None) -> tuple[int, int]:
    """The first and the last tick. By default, those of the whole run."""
    start = tick_at(run, at) if at else run.scenario.first_tick
    return start, min(run.last_tick, start + span_in_ticks(duration)) if duration else run.last_tick


def as_list(given: str | Sequence[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)
