"""Carry one run on, in a thread of whichever process was given it."""

import asyncio
import logging
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from sim.engine.run import Sitting, carry_on, start_run
from sim.engine.simulation import Simulation
from sim.errors import TownsfolkError
from sim.models.budget import Limits
from sim.models.choice import ModelChoice
from sim.models.connect import connect
from sim.scenario.schema import Scenario

TIME_TO_STOP = 5  # seconds; after that a worker is killed, which a run survives


@dataclass(frozen=True)
class Job:
    scenario: Scenario
    choice: ModelChoice
    limits: Limits


@dataclass(frozen=True)
class News:
    done: float = 0  # the share of the run's ticks
    notices: tuple[str, ...] = ()
    ended: bool = False
    error: TownsfolkError | None = None


class WorkerLost(TownsfolkError):
    """Its process or machine died. Another can go on from the file."""


class Underway(Protocol):
    """The sweep's end of a worker."""

    def news(self) -> News | None:
        """Never waits. Once the news is that it has ended, the run's file is up to date."""

    def ask_to_stop(self) -> None: ...

    def close(self) -> None: ...


class Workers(Protocol):
    def usual_jobs(self) -> int: ...

    def start(self, job: Job, path: Path) -> Underway: ...


class Worker(logging.Handler):
    """One to a process, as it takes the process's warnings for those of its run."""

    def __init__(self, job: Job, path: Path) -> None:
        super().__init__()
        self._job, self._path = job, path
        self._done = 0.0
        self._notices: list[str] = []
        self._error: TownsfolkError | None = None
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._play())
        logging.getLogger("townsfolk").addHandler(self)
        logging.getLogger("townsfolk").propagate = False
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def news(self, wait: float) -> News:
        self._thread.join(wait)
        ended = not self._thread.is_alive()
        notices = tuple(self._notices.pop(0) for _ in range(len(self._notices)))
        return News(self._done, notices, ended, self._error)

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._task.cancel)

    def emit(self, record: logging.LogRecord) -> None:
        self._notices.append(record.getMessage())

    def _work(self) -> None:
        try:
            with suppress(asyncio.CancelledError):
                self._loop.run_until_complete(self._task)
        except TownsfolkError as error:
            self._error = error
        except Exception as error:  # whatever it is, it is only this run's
            self._error = TownsfolkError(f"{type(error).__name__}: {error}")

    async def _play(self) -> None:
        job, scenario = self._job, self._job.scenario

        def on_tick(simulation: Simulation, _: object) -> None:
            self._done = (simulation.state.tick - scenario.first_tick) / scenario.duration

        async with connect(job.choice) as models:
            if not self._path.exists():
                await start_run(scenario, self._path, models)
            await carry_on(self._path, Sitting(models, job.limits, on_tick))
