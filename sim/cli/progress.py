"""Print a run's doings as they happen, under a status line with an estimate of the time left."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from rich.console import Console
from rich.status import Status
from rich.text import Text

from sim.api.results import lines_of
from sim.cli.output import LOG_EVERY_SECONDS, Transcript, messages
from sim.engine.simulation import Simulation
from sim.record.events import Entry
from sim.study.transcript import Narrator
from sim.world.clock import HOUR, clock_time

# What a resident is assumed to need, until the run shows otherwise.
CALLS_TO_START = 35  # reading what they were given, plans, and a first talk
CALLS_AN_HOUR = 8
PRIOR_HOURS = 2


class Progress:
    def __init__(self, transcript: Console, until: int | None) -> None:
        self._until = until
        self._narrator: Narrator | None = None
        # On one terminal, lines must go through the console that owns the status line.
        is_shared = transcript.is_terminal and messages.is_terminal
        self._transcript = Transcript(messages if is_shared else transcript)
        self._status = Status(Text("Starting"), console=messages, refresh_per_second=4)
        self._began = self._logged = time.monotonic()
        self._answered = -1

    def __enter__(self) -> Self:
        if messages.is_terminal:
            self._status.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._status.stop()

    @contextmanager
    def hushed(self) -> Iterator[None]:
        """While the user types."""
        self.__exit__()
        yield
        self.__enter__()

    def on_tick(self, simulation: Simulation, entries: list[Entry]) -> None:
        scenario = simulation.scenario
        self._narrator = self._narrator or Narrator(scenario.calendar, scenario.extras)
        self._transcript.print(lines_of(entries, self._narrator, scenario.calendar))
        answered = simulation.replies.answered
        if answered == self._answered and not entries:
            return
        self._answered = answered
        status = f"{clock_time(simulation.state.tick)} in town, {self._time_left(simulation)}"
        if messages.is_terminal:
            self._status.update(Text(status, style="dim"))
        elif time.monotonic() - self._logged >= LOG_EVERY_SECONDS:
            self._logged = time.monotonic()
            messages.print(f"[{status}]")

    def _time_left(self, simulation: Simulation) -> str:
        """From calls, not ticks: the clock races when no one is thinking."""
        if goals := len(simulation.state.goals):  # no one can say when those will end
            return f"{goals} goal{'s' * (goals > 1)} under way"
        if (answered := simulation.replies.answered) < 2:
            return "estimating the time left"
        scenario, tick = simulation.scenario, simulation.state.tick
        residents, asked = len(scenario.thinkers), simulation.scheduler.asked
        hours_run = (tick - scenario.first_tick) / HOUR
        hours_left = ((self._until or scenario.last_tick) - tick) / HOUR
        past_start = asked - CALLS_TO_START * residents
        prior = CALLS_AN_HOUR * residents * PRIOR_HOURS
        hourly = (max(0, past_start) + prior) / (hours_run + PRIOR_HOURS)
        calls_left = simulation.scheduler.unanswered + max(0, -past_start) + hourly * hours_left
        minutes = math.ceil(calls_left * (time.monotonic() - self._began) / answered / 60)
        if minutes > 90:
            return f"about {minutes / 60:.1f} hours left"
        return f"about {minutes} minutes left" if minutes > 1 else "under a minute left"
