from contextlib import ExitStack, closing

import pytest

from sim.api.model_process import ModelProcess
from sim.models.choice import ModelChoice
from sim.record.reader import RunReader
from sim.viewer.panel.ask import Questions
from sim.viewer.viewer import Viewer
from sim.viewer.watch import Watch
from sim.views.recording import Recording
from tests.standin import StandIn, answering
from tests.towns import play, village, villagers
from tests.viewer.user import SIZE, User

INVITATION = "Come to the dance in Long Meadow at 11am!"


@pytest.fixture(scope="session")
def day(tmp_path_factory):
    """Ann invites Bo to a dance, the kettle catches fire, and night falls."""
    memories = ["My zither came from my aunt.", "The roof of the Tea Room leaks."]
    ann = {"starts_at": "Tea Room", "about": "Keeps bees.", "memories": memories}
    fire = {"at": "10:00", "object": "Tea Room/scullery/kettle", "state": "burning"}
    written = village(
        ann, {"starts_at": "Tea Room"}, duration="16h", events=[fire], mind={"reflect_after": 30}
    )
    script = villagers(
        {"Ann": "Tea Room", "Bo": "Tea Room"},
        talks=lambda request: "yes" if request.last.startswith("Ann") else "no",
        lines={"Ann": [INVITATION]},
        problem="no",
    )
    return play(tmp_path_factory.mktemp("day"), written, script)


@pytest.fixture
def server():
    @answering
    def script(request):
        return "It is burning." if "Tea Room is burning" in request.last else "I don't know."

    with StandIn(script) as standin:
        yield standin


@pytest.fixture
def open_run(monkeypatch, server):
    with ExitStack() as stack:

        def open_paused(path):
            watch = Watch(Recording(stack.enter_context(RunReader(path))))
            watch.find_the_action()
            model = ModelProcess(ModelChoice("stand-in", server.url, 1, "bag-of-words"))
            questions = Questions(watch, stack.enter_context(closing(model)))
            user = User(Viewer(watch, SIZE, questions), monkeypatch)
            stack.callback(user.window.close)
            user.type(" ")
            return user

        yield open_paused


@pytest.fixture
def user(open_run, day):
    return open_run(day.path)
