"""What a sweep hands a worker, and what it hears back."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from sim.errors import TownsfolkError
from sim.models.budget import Limits
from sim.models.choice import ModelChoice
from sim.scenario.schema import Scenario
from sim.study.questions import Item

TIME_TO_STOP = 5  # seconds; after that a worker is killed, which a run survives


@dataclass(frozen=True)
class Job:
    scenario: Scenario
    choice: ModelChoice
    limits: Limits
    survey: tuple[Item, ...] = ()


@dataclass(frozen=True)
class News:
    done: float = 0  # the share of the run's ticks
    notices: tuple[str, ...] = ()
    ended: bool = False
    error: TownsfolkError | None = None


class WorkerLost(TownsfolkError):
    """Its process or machine died. Another can go on from the file."""


class WorkerHandle(Protocol):
    """The sweep's end of a worker."""

    def news(self) -> News | None:
        """Never waits. Once the news is that it has ended, the run's file is up to date."""

    def ask_to_stop(self) -> None: ...

    def close(self) -> None: ...


class Workers(Protocol):
    def usual_jobs(self) -> int: ...

    def start(self, job: Job, path: Path) -> WorkerHandle: ...
