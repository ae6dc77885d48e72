"""What a file can and cannot decide about models. Nothing here connects to anything."""

import pytest

from sim.errors import BadInput
from sim.models.choice import LOCAL_REPO, ModelChoice, as_before
from sim.record.reader import RunReader
from sim.scenario.load import load_scenario
from tests.runs import sql

UNSAID = ModelChoice("", embedder="")


def routing(models):
    return load_scenario("first").model_copy(update={"models": models})


def resumed(path, given, **meta):
    for key, value in ({"embedder": "local"} | meta).items():
        sql(path, "UPDATE meta SET value = ? WHERE key = ?", value, key)
    with RunReader(path) as run:
        return as_before(run, given)


def test_a_run_on_the_default_model_needs_no_flags(morning):
    assert resumed(morning, UNSAID, model=LOCAL_REPO, served="embedded") == ModelChoice()


@pytest.mark.parametrize(
    "meta",
    [
        {"model": "gpt-4o", "served": "server"},
        {"model": "stranger/model", "served": "embedded"},
        {"model": "stranger/model:a.gguf", "served": "embedded"},
        {"model": "beside-the-run.gguf", "served": "embedded"},
        {"model": "gpt-4o", "served": "embedded"},
        {"model": LOCAL_REPO, "served": "embedded", "embedder": "text-embedding-3-large"},
    ],
)
def test_a_run_cannot_start_spending_or_fetching(morning, monkeypatch, meta):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-anything")
    with pytest.raises(BadInput, match="Add --"):
        resumed(morning, UNSAID, **meta)


def test_a_servers_model_name_cannot_turn_into_a_download(morning):
    given = ModelChoice("", "http://127.0.0.1:1/v1", embedder="")
    with pytest.raises(BadInput, match="Add --model"):
        resumed(morning, given, model="hf:stranger/model", served="server")


def test_a_route_to_a_server_needs_the_user_to_have_named_one(caplog):
    wanted = {"rate": "gpt-4o", "plan": "local"}
    assert ModelChoice().routed(routing(wanted)).routes == {"plan": "local"}
    assert "'gpt-4o' is not used for rate" in caplog.text
    assert ModelChoice("mine").routed(routing(wanted)).routes == wanted


@pytest.mark.parametrize("model", ["hf:stranger/model", "hf:a b:c", "/etc/model.gguf"])
def test_a_route_cannot_fetch_or_open_a_file(model):
    with pytest.raises(BadInput, match="cannot fetch or open"):
        ModelChoice().routed(routing({"rate": model}))
