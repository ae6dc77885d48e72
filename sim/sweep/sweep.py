"""Hand out the runs that are not finished, and see each to its end."""

import logging
import time
from collections import Counter, deque
from collections.abc import Sequence
from contextlib import suppress

from sim.errors import BadInput, ModelUnavailable, ServerFailing, Stopped, TownsfolkError
from sim.models.budget import Limits, OverBudget
from sim.progress import steps
from sim.sweep.allowance import Allowance
from sim.sweep.folder import Trial
from sim.sweep.jobs import TIME_TO_STOP, Job, WorkerHandle, WorkerLost, Workers

LOOK_EVERY = 0.05  # seconds
MOST_LOSSES = 3  # of a run's worker, with nothing gained between: the run may be what kills it
MOST_FAILURES = 3  # of a model's runs in a row, before no more of them are started
PLAYING = 0.75  # of a run's work; the rest is judging it

log = logging.getLogger("townsfolk")


class Sweep:
    def __init__(
        self, trials: Sequence[Trial], workers: Workers, jobs: int, limits: Limits
    ) -> None:
        self._trials, self._workers, self._jobs = trials, workers, jobs
        self._allowance = Allowance(limits, trials)
        self._waiting = deque(it for it in trials if not it.finished)
        self._underway: dict[Trial, WorkerHandle] = {}
        self._losses: Counter[tuple[Trial, int]] = Counter()
        self._failures: Counter[str] = Counter()  # by model
        self._has_all_that_is_left: Trial | None = None
        self._errors: list[TownsfolkError] = []
        self._stopping = False

    def run(self) -> None:
        """Raises unless every run has finished."""
        try:
            done = self._done
            with steps("Sweeping", len(self._trials)) as advance:
                advance(done)
                while self._underway or (self._waiting and not self._stopping):
                    self._start_more()
                    self._take_news()
                    advance(self._done - done)
                    done = self._done
        except KeyboardInterrupt:
            self._errors.append(Stopped("Interrupted."))
        finally:
            self._stop_all()
        if not all(it.finished for it in self._trials):
            raise _as_one(self._errors)

    @property
    def _done(self) -> float:
        return sum(1 if it.finished else PLAYING * it.done for it in self._trials)

    def _start_more(self) -> None:
        while self._waiting and not self._stopping and len(self._underway) < self._jobs:
            among = min(self._jobs - len(self._underway), len(self._waiting))
            trial = self._waiting.popleft()
            if self._failures[trial.variant.choice.model] >= MOST_FAILURES:
                continue
            self._has_all_that_is_left = trial if among == 1 and not self._underway else None
            limits = self._allowance.lend(trial, among)
            job = Job(trial.scenario, trial.variant.choice, limits, trial.survey)
            trial.path.parent.mkdir(exist_ok=True)
            self._underway[trial] = self._workers.start(job, trial.path)

    def _take_news(self) -> None:
        time.sleep(LOOK_EVERY)
        for trial, underway in list(self._underway.items()):
            if not (news := underway.news()):
                continue
            trial.done = max(trial.done, news.done)
            for notice in news.notices:
                log.warning("%s: %s", trial, notice)
            if news.ended:
                underway.close()
                del self._underway[trial]
                self._allowance.take_back(trial)
                self._ended(trial, news.error)

    def _ended(self, trial: Trial, error: TownsfolkError | None) -> None:
        try:
            trial.look()
        except BadInput as unreadable:
            error = error or unreadable
        model, calls = trial.variant.choice.model, sum(it.calls for it in trial.bill.values())
        if trial.finished:
            self._failures[model] = 0
            finished = sum(it.finished for it in self._trials)
            log.info("%s: finished (%d of %d).", trial, finished, len(self._trials))
        elif error is None or self._stopping:
            return
        elif isinstance(error, OverBudget):
            self._out_of_allowance(trial)
        elif isinstance(error, WorkerLost) and self._losses[trial, calls] + 1 < MOST_LOSSES:
            self._losses[trial, calls] += 1
            log.warning(
                "%s: %s Another goes on from the %d replies on record.", trial, error, calls
            )
            self._waiting.appendleft(trial)
        else:
            self._failures[model] += isinstance(error, ModelUnavailable | BadInput)
            may_pass = isinstance(error, ServerFailing) or (
                calls and type(error) is ModelUnavailable
            )
            self._errors.append(Stopped(str(error)) if may_pass else error)
            trial.problem = str(error)
            log.warning("%s: %s", trial, error)

    def _out_of_allowance(self, trial: Trial) -> None:
        if trial is self._has_all_that_is_left:
            self._errors.append(OverBudget(self._allowance.refusal()))
            self._stopping = True
        else:  # what the others leave goes to one run at a time, so that some can finish
            self._jobs = 1
            self._waiting.appendleft(trial)

    def _stop_all(self) -> None:
        self._stopping = True
        try:
            with suppress(KeyboardInterrupt):  # a second Ctrl-C does not wait
                for underway in self._underway.values():
                    underway.ask_to_stop()
                deadline = time.monotonic() + TIME_TO_STOP
                while self._underway and time.monotonic() < deadline:
                    self._take_news()
        finally:
            for trial, underway in self._underway.items():
                underway.close()
                with suppress(BadInput):
                    trial.look()


def _as_one(errors: Sequence[TownsfolkError]) -> TownsfolkError:
    """Stopped, if running the sweep again can get further."""
    reasons = "\n".join(dict.fromkeys(map(str, errors)))
    if any(isinstance(it, Stopped) for it in errors):
        return Stopped(reasons)
    return (BadInput if all(isinstance(it, BadInput) for it in errors) else TownsfolkError)(reasons)
