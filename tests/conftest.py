import gc
import shutil
from types import SimpleNamespace

import pytest
from hypothesis import settings

from tests.gossip import gossip
from tests.runs import go_on, lively
from tests.standin import StandIn

SLOWEST = ("test_embedded", "test_whole_loop", "test_benchmarks", "test_ray", "test_page")
SLOWEST += ("test_resume", "test_durability", "test_going_on", "test_sweep", "test_live")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The slowest files go first, so that no worker is left with one at the end."""
    items.sort(key=lambda it: it.path.stem not in SLOWEST)


def pytest_collection_finish():
    gc.freeze()  # or every full collection goes through all that is imported


@pytest.fixture(autouse=True)
def no_hosted_api(monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)


@pytest.fixture(autouse=True)
def no_window_on_the_desktop(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")


@pytest.fixture(scope="session")
def gossip_run(tmp_path_factory):
    """Not to be written to."""
    return gossip(tmp_path_factory.mktemp("gossip")).path


@pytest.fixture
def own_run(gossip_run, tmp_path):
    return shutil.copyfile(gossip_run, tmp_path / "gossip.run")


@pytest.fixture(scope="session")
def unbroken(tmp_path_factory):
    """The lively morning, made in one go. Not to be written to."""
    path = tmp_path_factory.mktemp("unbroken") / "unbroken.run"
    with StandIn(lively) as server:
        return SimpleNamespace(path=path, requests=server.requests, **go_on(path, server))


@pytest.fixture
def morning(unbroken, tmp_path):
    return shutil.copyfile(unbroken.path, tmp_path / "morning.run")
