"""The embedded server and the local embedder, on real models. The first run downloads them.

Every test that loads a language model belongs in this file: two at once slow each other tenfold.
"""

import asyncio
import http.client
import os
import platform
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

import sim
from sim.models.choice import ModelChoice
from sim.models.connect import connect
from sim.models.embedded import EmbeddedServer
from sim.models.embedders import LocalEmbedder, VectorCache
from sim.models.hub import fetch_gguf
from sim.models.multilingual import MultilingualEmbedder
from sim.record import mind_events
from sim.record.reader import RunReader
from sim.scenario.load import load_scenario
from sim.study.context import StudyContext
from sim.study.info import summarise_run
from sim.study.interview import Interviewee
from tests.commands import townsfolk
from tests.towns import run_scenario, save, village

pytestmark = pytest.mark.real_model

SMALL_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"


def test_a_short_run_and_an_interview(tmp_path):
    ann = {
        "starts_at": "Tea Room",
        "about": "Pours tea at the Tea Room, and chats with everyone.",
        "memories": ["My cat is called Biscuit."],
    }
    bo = {"starts_at": "Tea Room", "about": "Paints in Long Meadow."}
    # These parts ask in no shape that the others do not, and their examples are slow to read.
    mind = {"max_lines": 3, "beliefs": False, "relationships": False, "wants": False}
    written = village(ann, bo, start="2025-03-03 16:00", duration="10m", mind=mind)
    del written["residents"][2]
    scenario, path = load_scenario(save(tmp_path, written)), tmp_path / "real.run"

    async def main():
        async with connect(ModelChoice(f"hf:{SMALL_MODEL}")) as models:
            await run_scenario(scenario, path, models)
            with RunReader(path) as run:
                study = StudyContext(run, models)
                ann = Interviewee(study, "Ann Ash", run.last_tick)
                known = await ann.ask("What is your cat called?")
                odds = [
                    await study.judge.support(["The mill is shut."], claim)
                    for claim in ("The mill is shut.", "Ida won the raffle.")
                ]
                return known, odds

    known, odds = asyncio.run(main())
    assert "biscuit" in known.interview.answer.lower()
    assert all(0 < it < 1 for it in odds) and odds[0] != odds[1]  # the server's own probabilities
    with RunReader(path) as run:
        memories = [entry.event.text for entry in run.entries(mind_events.Remembered)]
        figures = summarise_run(run)
        plans = [
            entry.event for entry in run.entries(mind_events.Planned) if entry.event.reason == "day"
        ]
    assert (figures["status"], figures["tokens_estimated"]) == ("finished", False)
    assert not [text for text in memories if "Ida" in text or "Cycle Shop" in text]  # the examples
    assert figures["cached_tokens"] > 0
    assert [plan.grounds.fallback for plan in plans] == [False, False]


def test_the_runs_of_a_sweep_share_one_model_and_what_it_has_read(tmp_path):
    written = village(duration="1m")
    save(tmp_path, written | {"residents": written["residents"][:1]})
    (tmp_path / "two.yaml").write_text("{scenario: village.yaml, seeds: 2}")
    sim.run_sweep(tmp_path / "two.yaml", tmp_path / "out", model=f"hf:{SMALL_MODEL}")
    infos = [sim.open_run(it).info() for it in (tmp_path / "out").rglob("*.run")]
    assert [it["status"] for it in infos] == ["finished"] * 2
    assert sum(it["cached_tokens"] for it in infos) > 0.7 * infos[0]["prompt_tokens"]


def test_the_embedded_server_is_on_loopback_behind_its_key():
    server = EmbeddedServer(fetch_gguf(SMALL_MODEL), slots=1)
    address = urlsplit(server.base_url)

    def status(key):
        connection = http.client.HTTPConnection(address.hostname, address.port)
        body = '{"messages": [{"role": "user", "content": "Hi"}], "max_tokens": 1}'
        connection.request("POST", "/v1/chat/completions", body, {"Authorization": f"Bearer {key}"})
        code = connection.getresponse().status
        connection.close()
        return code

    try:
        assert (address.hostname, status("wrong"), status(server.key)) == ("127.0.0.1", 401, 200)
    finally:
        server.close()


def test_local_embeddings_follow_meaning():
    texts = ["The bread is in the oven.", "Somebody is throwing a party.", "word " * 2000]
    scores = asyncio.run(VectorCache(LocalEmbedder()).similarities("a celebration", texts))
    assert scores.argmax() == 1


def test_once_the_models_are_fetched_the_hub_is_not_asked(tmp_path, monkeypatch):
    fetch_gguf(SMALL_MODEL)
    LocalEmbedder()
    alone = save(
        tmp_path, village(duration="10s", residents=[{"name": "Ann", "home": "Ash House"}])
    )
    with socket.create_server(("127.0.0.1", 0)) as hub:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.getsockname()[1]}")
        assert townsfolk(tmp_path, "run", alone, "--model", f"hf:{SMALL_MODEL}").returncode == 0
        hub.setblocking(False)
        with pytest.raises(BlockingIOError):
            hub.accept()


def test_the_multilingual_embedder_follows_meaning_across_languages():
    texts = ["El pan está en el horno.", "Alguien organiza una fiesta.", "橋が崩れた。" * 200]
    vectors = VectorCache(MultilingualEmbedder())
    nearest = [
        asyncio.run(vectors.similarities(it, texts)).argmax()
        for it in ("la panadería", "a celebration", "el puente se ha caído")
    ]
    assert nearest == [0, 1, 2]


@pytest.mark.skipif(
    (sys.platform, platform.machine()) != ("linux", "x86_64"), reason="asks GNU's OpenMP"
)
@pytest.mark.parametrize(
    ("chosen", "spins"),
    [({}, 200), ({"GOMP_SPINCOUNT": "7"}, 7), ({"OMP_WAIT_POLICY": "active"}, 30_000_000_000)],
)
def test_waiting_threads_soon_sleep_unless_the_user_says_otherwise(chosen, spins):
    others = {name: it for name, it in os.environ.items() if not name.startswith(("OMP_", "GOMP_"))}
    command = [sys.executable, "-c", "import sim.models.embedded"]
    shown = others | chosen | {"OMP_DISPLAY_ENV": "verbose"}
    done = subprocess.run(command, env=shown, capture_output=True, text=True, check=True)
    assert f"GOMP_SPINCOUNT = '{spins}'" in done.stderr
