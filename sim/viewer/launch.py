"""Put a viewer together, for a replay or for a run that is about to start."""

import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path

from sim.engine.remote import Remote
from sim.errors import Stopped
from sim.models.choice import ModelChoice
from sim.models.connect import Models
from sim.record.files import make_one_file
from sim.record.reader import RunReader
from sim.viewer.backstage import ModelProcess, ModelThread
from sim.viewer.live import Live
from sim.viewer.panel.ask import Questions
from sim.viewer.recording import Recording
from sim.viewer.viewer import USUAL_SIZE, Viewer
from sim.viewer.watch import Watch
from sim.viewer.window import keep_open


def watch_replay(watch: Watch, size: tuple[int, int], choice: ModelChoice) -> None:
    with closing(ModelProcess(choice)) as backstage:
        keep_open(Viewer(watch, size, Questions(watch, backstage)), size)


def watch_live(
    path: Path, choice: ModelChoice, run: Callable[[Models, Remote], Awaitable[None]]
) -> None:
    """Returns once the window is closed. If the run had not finished by then, raises why."""
    remote = Remote()
    try:
        with closing(ModelThread(choice)) as backstage:
            outcome = backstage.start(lambda models: run(models, remote))
            while remote.tick is None and not outcome.done():
                time.sleep(0.01)
            if remote.tick is not None:
                with RunReader(path) as reader:
                    watch = Watch(Recording(reader, until=remote.tick))
                    watch.find_the_action()
                    live = Live(watch, remote, outcome)
                    keep_open(
                        Viewer(watch, USUAL_SIZE, Questions(watch, backstage), live), USUAL_SIZE
                    )
    finally:
        if path.exists():
            make_one_file(path)  # the run could not, while the window had it open
    if outcome.cancelled():
        raise Stopped("The window was closed.")
    outcome.result()
