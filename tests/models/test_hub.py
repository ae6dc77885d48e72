"""Which file becomes the default model, on an imitation of the hub on loopback."""

import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

FETCH = "from sim.models.hub import fetch_default; print(fetch_default().read_text())"


def fetch(folder, status):
    asked = []

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            asked.append(self.path)
            self.send_response(status if "ggml-org" in self.path else 404)
            for name, value in {"ETag": '"a"', "X-Repo-Commit": "0" * 40}.items():
                self.send_header(name, value)
            self.send_header("Content-Length", "9")
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(b"published")

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        usual = {key: it for key, it in os.environ.items() if not key.startswith("HF_")}
        own = {"HF_HOME": str(folder), "TOWNSFOLK_CACHE": str(folder)}
        own["HF_ENDPOINT"] = f"http://127.0.0.1:{hub.server_port}"
        command = [sys.executable, "-c", FETCH]
        done = subprocess.run(command, env=usual | own, capture_output=True, encoding="utf-8")
        hub.shutdown()
    return done.stdout.strip(), asked


def test_the_published_file_is_fetched_once(tmp_path):
    assert fetch(tmp_path, 200)[0] == "published"
    assert fetch(tmp_path, 200) == ("published", [])


@pytest.mark.parametrize(("status", "turns_to_the_weights"), [(403, True), (400, False)])
def test_only_a_hub_that_refuses_it_is_asked_for_the_weights(
    tmp_path, status, turns_to_the_weights
):
    _, asked = fetch(tmp_path, status)
    assert asked and any("HuggingFaceTB" in it for it in asked) == turns_to_the_weights
