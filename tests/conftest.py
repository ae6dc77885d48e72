import shutil

import pytest
from hypothesis import settings

from tests.gossip import gossip

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")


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
