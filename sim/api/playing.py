"""A run on a thread of its own, which goes only as far as its remote allows."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from sim.api.model_thread import ModelThread, wait_for
from sim.engine.remote import Remote
from sim.models.choice import ModelChoice
from sim.models.connect import Models

Play = Callable[[Models, Remote], Awaitable[None]]


class Playing:
    def __init__(self, path: Path, choice: ModelChoice, play: Play) -> None:
        """Returns once the run has reached its first moment."""
        self.path = path
        self.remote = remote = Remote()
        self.thread = ModelThread(choice)
        self.outcome = self.thread.start(lambda models: play(models, remote))
        try:
            wait_for(self.outcome, lambda: remote.tick is not None)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.thread.close()
