"""Play one run of a sweep, in whichever process was given it."""

import logging
from concurrent.futures import Future, wait
from pathlib import Path

from sim.api.launch import Launch
from sim.api.model_thread import ModelThread
from sim.engine.simulation import Simulation
from sim.errors import TownsfolkError
from sim.sweep.jobs import Job, News


class Worker(logging.Handler):
    """One to a process, as it takes the process's warnings for those of its run."""

    def __init__(self, job: Job, path: Path) -> None:
        super().__init__(logging.WARNING)
        self._done = 0.0
        self._notices: list[str] = []
        logging.getLogger("townsfolk").addHandler(self)
        logging.getLogger("townsfolk").propagate = False
        launch = Launch(path, job.scenario, job.choice, job.limits)
        launch.create = None if path.exists() else launch.create
        launch.survey = job.survey
        self._thread: ModelThread | None = None
        self._outcome: Future[None] = Future()
        try:
            self._thread = ModelThread(job.choice)
            self._outcome = self._thread.start(lambda models: launch.play(models, None, self._note))
        except Exception as error:
            self._outcome.set_exception(error)

    def news(self, seconds: float) -> News:
        if not self._outcome.done():
            wait([self._outcome], seconds)
        ended = self._outcome.done()
        error = self._outcome.exception() if ended and not self._outcome.cancelled() else None
        if not isinstance(error, TownsfolkError | None):  # whatever it is, it is only this run's
            error = TownsfolkError(f"{type(error).__name__}: {error}")
        notices = tuple(self._notices.pop(0) for _ in range(len(self._notices)))
        return News(self._done, notices, ended, error)

    def stop(self) -> None:
        if self._thread:
            self._thread.close()

    def emit(self, record: logging.LogRecord) -> None:
        self._notices.append(record.getMessage())

    def _note(self, simulation: Simulation, _: object) -> None:
        scenario = simulation.scenario
        self._done = (simulation.state.tick - scenario.first_tick) / scenario.duration
