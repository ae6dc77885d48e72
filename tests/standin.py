"""A stand-in for a model server: real HTTP on loopback, and replies fixed by the request.

It fills in whatever JSON Schema it is sent, answers a mind's one-word questions by their purpose,
and judges by shared words. Tests steer it with `script`.
"""

import json
import math
import random
import re
import threading
import time
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from sim.text import words

WORDS = words(
    "apple river candle meadow thimble copper ladder violet pebble harvest lantern sparrow "
    "button orchard velvet compass timber acorn saddle walnut marble feather anchor barley"
)
DIMENSIONS = 256
# By purpose: the words that it may give to a one-word question, unless a script says otherwise.
USUAL_WORDS = {
    **dict.fromkeys(
        (
            "secret",
            "released",
            "betrays",
            "bears_out",
            "concurs",
            "is_news",
            "reveal",
            "withhold",
            "called_off",
            "still_held",
            "debate",
            "wish",
            "hosts",
            "admits",
            "aware",
            "satisfied",
            "announces",
        ),
        ("no",),
    ),
    **dict.fromkeys(("start_talk", "stay", "speak_up", "attend", "heed", "floor"), ("yes", "no")),
    **dict.fromkeys(
        ("agreed", "arranged", "invited", "wronged", "request", "outing", "pursue"), ("yes",)
    ),
    **dict.fromkeys(("credit", "persuade", "has_a_point", "credulity"), ("yes",)),
    "public": ("public",),
    "eyewitness": ("other",),
    "response": ("denies",),
    "compare": ("else",),
    "sort": ("fact",),
    "pliancy": ("unsaid",),
    "allies": ("unclear",),
    "startling": ("startling",),
    "continues": ("own",),
    "overtaken": ("untrue",),
    "firmness": ("plain",),
    "liking": ("neutral",),
    "trust": ("neither",),
    "consent": ("accept",),
    **dict.fromkeys(("recollect", "follows"), ("yes",)),
    **dict.fromkeys(("asks_for", "sentence"), ("fact",)),
    "borne_out": ("no",),
    "conflict": ("adds",),
    "matters": ("news",),
    "presence": ("present",),
    "drift": ("faithful",),
}
POLARITIES = dict.fromkeys(("yes", "agree", "completely", "very much", "strongly agree"), "yes")
POLARITIES |= dict.fromkeys(("no", "disagree", "not at all", "strongly disagree"), "no")
POLARITIES |= {"undecided": "maybe"}
# A script says yes or no, and the stand-in puts that in the question's own words.
OWN_WORDS = {
    "start_talk": {"yes": "approach", "no": "avoid"},
    "stay": {"yes": "open", "no": "settled"},
}


class Raw:
    """A scripted reply that is sent as it is. A `body` of bytes is not made into JSON."""

    def __init__(self, content=None, status=200, body=None, odds=None, headers=(), ending="stop"):
        self.content, self.status, self.body, self.odds = content, status, body, odds
        self.headers, self.ending = dict(headers), ending


HANG_UP = Raw(body=b"")
BREAK_OFF = Raw(body=b'{"choices": [{"mess', headers={"Content-Length": "500"})


def refusal(message, status=400, headers=(), **error):
    return Raw(status=status, body={"error": {"message": message, **error}}, headers=headers)


def answering(words):
    """A script for interviews. `words` may be a function of the request."""

    def script(request):
        if request.purpose == "interview":
            return request.saying(words(request) if callable(words) else words)
        return None

    return script


class Request:
    def __init__(self, body, headers, path):
        self.path = path
        self.body = body
        self.headers = headers
        self.prompt = "\n".join(message["content"] for message in body["messages"])
        self.last = body["messages"][-1]["content"]
        self.schema = body.get("response_format", {}).get("json_schema", {}).get("schema", {})
        self.fingerprint = (body.get("seed"), json.dumps(body["messages"]))
        self.purpose = headers.get("Townsfolk-Purpose")
        self.keys = list(self.schema.get("properties", ()))

    @property
    def speaker(self):
        return self.who if self.purpose == "converse" else None

    def saying(self, line):
        return {self.keys[-1]: line}

    @property
    def who(self):
        """The first name of the resident whose scene it is."""
        return self.last.split()[0]

    @property
    def listed(self):
        """The options of a choice, in the order shown."""
        lettered = re.findall(r"(?m)^[A-Z]\. .*$", self.last)
        if self.purpose == "accord":
            return self.prompt.partition("one word: ")[2].partition(".")[0].split(", ")
        return lettered or self.last.rpartition("Which fits: ")[2].split(" / ")

    @property
    def remark_and_news(self):
        """What the judge of a trace is shown."""
        return re.findall(r'"(.*)"\n.*\nNews: (.*)', self.prompt)[-1]

    @property
    def quoted(self):
        """The lines or the thought that it shows."""
        return re.findall(r'^[^-(\n][^:\n]*: "(.*)"$', self.last, re.MULTILINE)


class StandIn:
    """`script(request)` may return a Raw reply, values to put over the invented ones or, to a
    one-word question, the word."""

    def __init__(self, script=None, jitter=0.0):
        self.script = script or (lambda request: None)
        self.jitter = jitter
        self.requests = []
        self.most_at_once = 0
        self._at_once = 0
        self._lock = threading.Lock()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.standin = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def embed(self, texts):
        return [bag_of_words(text) for text in texts]

    def chat(self, request):
        with self._lock:
            self.requests.append(request)
            self._at_once += 1
            self.most_at_once = max(self.most_at_once, self._at_once)
        time.sleep(random.random() * self.jitter)
        scripted = self.script(request)
        with self._lock:
            self._at_once -= 1
        if isinstance(scripted, Raw) and scripted.body is not None:
            return scripted
        rng = random.Random(f"{request.body.get('seed')} {request.prompt}")
        logprobs, ending = None, getattr(scripted, "ending", "stop")
        own = OWN_WORDS.get(request.purpose, {})
        if isinstance(scripted, Raw):
            content = scripted.content
            if scripted.odds:
                odds = {own.get(it, it): p for it, p in scripted.odds.items()}
                likely = [{"token": it, "logprob": math.log(p)} for it, p in odds.items()]
                logprobs = {"content": [{"top_logprobs": likely}]}
        elif not request.schema:
            content = scripted if isinstance(scripted, str) else _one_word(request, rng)
        else:
            invented = {key: _invent(it, rng) for key, it in request.schema["properties"].items()}
            content = json.dumps(invented | _usual_fields(request) | (scripted or {}))
        message = {"role": "assistant", "content": own.get(content, content)}
        choice = {"index": 0, "message": message, "logprobs": logprobs, "finish_reason": ending}
        usage = {"prompt_tokens": len(request.prompt) // 4, "completion_tokens": 10}
        return Raw(body={"choices": [choice], "usage": usage})


def _one_word(request, rng):
    if request.purpose in USUAL_WORDS:
        return rng.choice(USUAL_WORDS[request.purpose])
    if request.purpose in ("side", "pick", "accord"):
        return rng.choice(request.listed)
    if request.purpose == "polarity":
        return POLARITIES.get(request.last.strip('"').lower(), "particular")
    if request.purpose == "support":
        text, claim = (_roots(it.partition(":")[2]) for it in request.last.splitlines()[:2])
        return "yes" if claim <= text else "no"
    if request.purpose == "answers":
        return "ignorance" if "don't know" in request.last.splitlines()[-1] else "answer"
    if request.purpose not in ("stance", "denial"):
        return "no"
    said, fact = request.remark_and_news
    is_about_it = 2 * len(_roots(fact) & _roots(said)) > len(_roots(fact))
    if request.purpose == "denial":
        return "denies" if is_about_it else "else"
    return "no" if " not " in said or not is_about_it else "yes" if "." in said else "asks"


def _usual_fields(request):
    if request.purpose == "claims":
        said = request.last.splitlines()[-1].partition('"')[2].removesuffix('"')
        return {"claims": [said] if said.endswith(".") else []}
    usual = {"gist": {"names": "neither"}, "at_issue": {"answer": "yes"}}
    usual |= {"claim": {"claim": "none"}, "whereabouts": {"there today": "no one"}}
    usual |= {"conviction": {"believes": "none"}, "defence": {"verdict": "new"}}
    return (usual | {"teller": {"from": "own knowledge"}}).get(request.purpose, {})


def _roots(text):
    """Short words carry little, and endings nothing."""
    return {word[:4] for word in re.findall(r"\w{4,}", text.lower())} - {
        "ther",
        "that",
        "have",
        "says",
    }


def _invent(schema, rng):
    if schema["type"] == "array":
        return []
    if "enum" in schema:
        return rng.choice(schema["enum"])
    for vague in ("unclear", "some day"):
        if vague in schema.get("pattern", ""):
            return vague
    return " ".join(rng.sample(WORDS, 5)) + "."


def bag_of_words(text):
    vector = [0.0] * DIMENSIONS
    for word in re.findall(r"\w{3,}", text.lower()):
        vector[zlib.crc32(word.encode()) % DIMENSIONS] += 1
    return vector


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, request, client_address):
        pass  # a client that was stopped on purpose has hung up


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        listed = Raw(body={"data": [{"id": "stand-in"}]})
        self._send(listed if self.path == "/v1/models" else refusal("Not found", 404))

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if (path := self.path.partition("?")[0]) == "/v1/embeddings":
            rows = self.server.standin.embed(body["input"])
            is_raw = isinstance(rows, Raw)
            self._send(rows if is_raw else Raw(body={"data": [{"embedding": it} for it in rows]}))
        elif path == "/v1/chat/completions":
            self._send(self.server.standin.chat(Request(body, self.headers, self.path)))
        else:
            self._send(refusal("Not found", 404))

    def _send(self, reply):
        self.close_connection = reply in (HANG_UP, BREAK_OFF)
        if reply is HANG_UP:
            return
        payload = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self.send_response(reply.status)
        usual = {"Content-Type": "application/json", "Content-Length": str(len(payload))}
        for name, value in (usual | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(payload)

    def log_message(self, *_):
        pass
