"""Which file becomes the model, on an imitation of the hub on loopback."""

import json
import os
import subprocess
import sys
import threading
import zlib
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

DEFAULT = "print(hub.fetch_default().read_text())"
ANOTHER = """
try:
    first = hub.fetch_gguf("a/b")
    print(first.name, len(list(first.parent.iterdir())), end=" ")
except Exception as error:
    print(error, end=" ")
print(hub.is_fetched("a/b"))
"""


def fetch(folder, status, program=DEFAULT, files=(), error_code=""):
    asked = []

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            asked.append(self.path)
            body, code = b"published", status if self.path.endswith(".gguf") else 404
            if self.path.startswith("/api/models/a/b"):
                listed = {"id": "a/b", "siblings": [{"rfilename": it} for it in files]}
                body, code = json.dumps(listed).encode(), 200
            self.send_response(code)
            self.send_header("ETag", f'"{zlib.crc32(self.path.encode())}"')
            self.send_header("X-Repo-Commit", "0" * 40)
            self.send_header("X-Error-Code", error_code)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            return body

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        usual = {key: it for key, it in os.environ.items() if not key.startswith("HF_")}
        own = {"HF_HOME": str(folder), "TOWNSFOLK_CACHE": str(folder)}
        own["HF_ENDPOINT"] = f"http://127.0.0.1:{hub.server_port}"
        command = [sys.executable, "-c", f"from sim.models import hub\n{program}"]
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


def test_every_part_of_the_model_is_fetched_and_nothing_else(tmp_path):
    parts = [f"z-Q8_0-0000{number}-of-00002.gguf" for number in (2, 1)]
    files = ["mmproj-z-Q8_0.gguf", "mtp-z-Q4_0.gguf", "imatrix-Q4_0_data/imatrix.gguf", *parts]
    assert fetch(tmp_path, 200, ANOTHER, files)[0] == f"{parts[1]} 2 True"


def test_a_gated_model_says_what_to_do_and_does_not_count_as_fetched(tmp_path):
    said, _ = fetch(tmp_path, 403, ANOTHER, ["z.gguf"], "GatedRepo")
    assert "HF_TOKEN" in said and said.endswith("False")
