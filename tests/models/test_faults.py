"""Servers that misbehave, on loopback."""

import itertools
import socket
import threading
import time
from email.utils import formatdate
from types import SimpleNamespace

import pytest

from sim.errors import BadInput, ModelUnavailable, ServerFailing
from tests.asking import GOOD, ask, using
from tests.standin import BREAK_OFF, HANG_UP, Raw, StandIn, refusal

MILL = {"place": "Mill"}
WEB_PAGE = Raw(body=b"<html>Welcome</html>", headers={"Content-Type": "text/html"})


def in_turn(*replies):
    replies = itertools.chain(replies, itertools.repeat(Raw(GOOD)))
    return StandIn(lambda _: next(replies))


def message(**parts):
    return {"choices": [{"message": parts}]}


@pytest.mark.parametrize(
    "fault",
    [
        HANG_UP,
        BREAK_OFF,
        WEB_PAGE,
        Raw(body=b"{not json"),
        Raw(body={"error": {"message": "the provider is down"}}),
        *(refusal("Oops", status) for status in (408, 429, 500, 502, 503)),
    ],
)
def test_a_passing_fault_is_retried_unchanged_and_is_not_the_models(fault):
    with in_turn(fault) as server:
        answer, attempts = ask(server)
    assert (answer, [it.error for it in attempts]) == (MILL, [None])
    assert server.requests[0].body == server.requests[1].body


def test_a_reply_that_never_comes_is_asked_for_again():
    released = threading.Event()

    def script(_):
        if len(server.requests) == 1:
            released.wait(30)
            return Raw('{"place": "Inn"}')
        return Raw(GOOD)

    with StandIn(script) as server:
        assert ask(server, timeout=0.5)[0] == MILL
        released.set()


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_kept_to(as_date):
    times = []

    def script(_):
        times.append(time.time())
        wait = formatdate(times[0] + 2, usegmt=True) if as_date else "1"
        return Raw(GOOD) if times[1:] else refusal("Slow down", 429, {"Retry-After": wait})

    with StandIn(script) as server:
        assert ask(server)[0] == MILL
    assert times[1] - times[0] >= 0.99


@pytest.mark.parametrize(
    ("fault", "expected"),
    [
        (refusal("You exceeded your quota", 429, code="insufficient_quota"), "out of credit"),
        (refusal("Pay up", 402), "out of credit"),
        (refusal("Daily limit", 429, {"Retry-After": "7200"}), "alone for 120 minutes"),
    ],
)
def test_what_waiting_will_not_mend_is_not_retried(fault, expected):
    with StandIn(lambda _: fault) as server, pytest.raises(ServerFailing, match=expected):
        ask(server)
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("fault", "expected"),
    [
        (refusal("Oops", 500), "status 500: Oops"),
        (refusal("Busy", 503), "status 503: Busy"),
        (refusal("Slow down", 429), "limiting the rate"),
        (HANG_UP, "dropped the connection"),
    ],
)
def test_a_server_that_keeps_failing_is_given_up(fault, expected):
    with StandIn(lambda _: fault) as server, pytest.raises(ServerFailing, match=expected):
        ask(server, retry_for=0)


@pytest.mark.parametrize("status", [400, 500])
def test_one_prompt_that_always_fails_is_only_a_bad_reply(status):
    def script(request):
        poisoned = server.requests[1:] and "Where?" in request.prompt
        return refusal("Cannot parse input", status) if poisoned else Raw(GOOD)

    with StandIn(script) as server:
        answer, attempts = ask(server, times=2, retry_for=0)
    assert (answer, len(attempts)) == (None, 3)
    assert "Cannot parse input" in attempts[-1].error


@pytest.mark.parametrize("refused", ["json_schema", "json_object"])
@pytest.mark.parametrize(
    "complaint",
    [
        refusal("'response_format.type' is not supported"),
        refusal("1 validation error: response_format", 500),
        refusal("Bad request"),
        refusal("json_schema: invalid, in {'max_tokens': 20, 'temperature': 0.5}", 422),
    ],
)
def test_reply_formats_step_down_however_they_are_refused(refused, complaint):
    def script(request):
        kind = request.body.get("response_format", {}).get("type")
        return complaint if kind in ("json_schema", refused) else Raw(GOOD)

    with StandIn(script) as server:
        answer, attempts = ask(server, times=2)
    last = server.requests[-1].body
    assert (answer, len(attempts), last["max_tokens"], last["temperature"]) == (MILL, 2, 20, 0.5)
    assert ("response_format" in last) == (refused == "json_schema")


@pytest.mark.parametrize(
    ("reply", "error"),
    [
        (Raw(""), "it was empty"),
        (Raw(body=message(content=None)), "it was empty"),
        (Raw(body=message(content=None, refusal="I cannot help.")), "it was a refusal"),
        (Raw("", ending="content_filter"), "it was a refusal"),
        (Raw('{"place": "Mi', ending="length"), "it was cut off; keep it short"),
        (refusal("Blocked", code="content_filter", param="moderation"), "content filter"),
        (refusal("Too large", 413), "too long"),
    ],
)
def test_a_bad_reply_is_retried_with_its_cause(reply, error):
    with in_turn(reply) as server:
        answer, (first, second) = ask(server)
    assert (answer, second.error) == (MILL, None)
    assert error in first.error and error in server.requests[-1].last
    assert server.requests[-1].body["max_tokens"] == (40 if reply.ending == "length" else 20)


@pytest.mark.parametrize("in_a_field", [False, True])
def test_a_model_that_reasons_gets_room_and_its_drafts_are_not_answers(in_a_field):
    draft = 'Maybe {"place": "Inn"}, or'
    parts = {"reasoning_content": draft} if in_a_field else {"content": f"<think>{draft}"}
    cut_off = Raw(body={"choices": [{"message": parts, "finish_reason": "length"}]})
    with StandIn(lambda it: cut_off if it.body["max_tokens"] < 1000 else Raw(GOOD)) as server:
        answer, attempts = ask(server, times=2)
    assert answer == MILL
    assert [it.set_aside for it in attempts] == [True, False, False]
    assert {request.last for request in server.requests} == {"Where?"}


@pytest.mark.parametrize(
    "usage",
    [None, "lots", {"prompt_tokens": 0, "completion_tokens": 0}, {"prompt_tokens": -5}],
)
def test_senseless_usage_is_estimated_and_content_may_come_in_parts(usage):
    body = message(content=[{"type": "text", "text": GOOD}]) | {"usage": usage}
    with in_turn(Raw(body=body)) as server:
        answer, (attempt,) = ask(server)
    assert (answer, attempt.estimated, attempt.prompt_tokens) == (MILL, True, 1)


@pytest.mark.parametrize(
    ("reply", "suffix", "expected"),
    [
        (refusal("The model `m` does not exist"), "", "has no model 'm'. Choose from: stand-in."),
        (WEB_PAGE, "", "does not answer as an OpenAI-compatible server"),
        (Raw(GOOD), "/v1", "that the URL ends in /v1"),
    ],
)
def test_a_wrong_name_or_address_is_not_taken_for_an_outage(reply, suffix, expected):
    with StandIn(lambda _: reply) as server, pytest.raises(ModelUnavailable) as caught:
        ask(SimpleNamespace(url=server.url + suffix))
    assert expected in str(caught.value) and not isinstance(caught.value, ServerFailing)


def test_an_address_where_nothing_listens():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        url = f"http://me:hunter2hunter2@127.0.0.1:{unheard.getsockname()[1]}/v1"
        with pytest.raises(ModelUnavailable, match="check that the server is running") as caught:
            ask(SimpleNamespace(url=url))
    assert "hunter2" not in str(caught.value)


def test_a_mangled_key_is_not_quoted(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret\u2026rest")
    with StandIn() as server, pytest.raises(BadInput, match="Copy it again") as caught:
        ask(server)
    assert "secret" not in str(caught.value) and not server.requests


@pytest.mark.parametrize("rows", [[], [[]], [[1, "x"]], [None], [[float("nan")]], [[1], [2]]])
def test_embeddings_that_are_not_vectors(rows):
    with StandIn() as server, pytest.raises(ModelUnavailable, match="gave no embeddings"):
        server.embed = lambda _: rows
        using(server, lambda gateway: gateway.endpoint.embed("e", ["a text"]))


def test_a_format_that_has_worked_is_not_given_up_over_one_reply():
    with in_turn(Raw(GOOD), refusal("Failed to generate JSON")) as server:
        assert ask(server, times=3)[0] == MILL
    assert server.requests[-1].schema
