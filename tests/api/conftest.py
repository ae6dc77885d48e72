import pytest

import sim
from tests.runs import lively
from tests.standin import StandIn


@pytest.fixture
def server():
    with StandIn(lively) as server:
        yield server


@pytest.fixture
def on(server, tmp_path, monkeypatch):
    """The arguments that run on the stand-in, in an empty working folder."""
    monkeypatch.chdir(tmp_path)
    return {"model": sim.Model("stand-in", server.url, retry_for=0), "embedder": "words"}
