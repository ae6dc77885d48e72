"""The ways of hosted and local services, each imitated on loopback in the service's own words."""

import asyncio
import json
import threading
import time
from types import SimpleNamespace

import pytest

from sim.errors import ModelUnavailable
from sim.models import transport
from sim.models.budget import Budget, Limits, OverBudget
from sim.models.choice import ModelChoice
from sim.models.connect import providers_of
from sim.models.gateway import Question
from sim.models.prices import dollars
from sim.models.shapes import Choice, Fields, Odds, Text, Unusable
from sim.models.waits import wait_asked_for
from sim.record.calls import Message, Price, Usage
from tests.asking import GOOD, ask, question, using
from tests.standin import Raw, StandIn, bag_of_words, refusal

MILL = {"place": "Mill"}
HELLO = (Message(role="user", content="Well?"),)
NO_ROOM = (
    "Could not finish the message because max_tokens or model output limit was reached. "
    "Please try again with higher max_tokens."
)


def reply(usage=None, ending="stop", **message):
    return Raw(body={"choices": [{"message": message, "finish_reason": ending}], "usage": usage})


def weigh(server):
    return using(server, lambda gateway: gateway.weigh(HELLO, Odds(("yes", "no"))))


def test_a_cost_limit_holds_where_thinking_shows_only_in_the_total():
    usage = {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 9015}
    budget = Budget(Limits(dollars=0.1, prices={"m": Price(prompt=0, completion=2.5)}))

    async def spend(gateway):
        await asyncio.gather(*(gateway.ask(question(), seed=1, budget=budget) for _ in range(20)))

    with StandIn(lambda _: reply(usage, content=GOOD)) as server, pytest.raises(OverBudget):
        using(server, spend)
    assert 0.05 < len(server.requests) * 9005 * 2.5e-6 <= 0.1


def test_a_refused_seed_does_not_cost_the_schema():
    said = 'Invalid JSON payload received. Unknown name "seed": Cannot find field.'
    refused = Raw(status=400, body=[{"error": {"code": 400, "message": said}}])
    with StandIn(lambda it: refused if "seed" in it.body else Raw(GOOD)) as server:
        assert ask(server)[0] == MILL
    assert len(server.requests) == 2 and server.requests[-1].schema


def reasoning_model(request):
    body = request.body
    if "logprobs" in body:
        return refusal("You are not allowed to request logprobs from this model", 403)
    if body.get("reasoning_effort") == "none":
        return refusal("Unsupported value: 'none'. Use 'low'.", param="reasoning_effort")
    if body["max_tokens"] < 200:
        return refusal(NO_ROOM)
    return refusal("Cannot parse input") if "Where?" in request.prompt else Raw("yes")


def test_a_reasoning_model_refuses_odds_and_a_low_cap():
    with StandIn(reasoning_model) as server:
        assert weigh(server) == {"yes": 1, "no": 0}
    assert server.requests[-1].body["reasoning_effort"] == "low"


def test_its_refusal_of_the_one_token_probe_shows_that_it_works():
    with StandIn(reasoning_model) as server:
        answer, attempts = ask(server)
    assert answer is None and "Cannot parse input" in attempts[-1].error


@pytest.mark.parametrize("can_be_told", [True, False])
def test_a_model_that_thinks_at_length_is_told_not_to_and_given_room(can_be_told):
    def script(request):
        if can_be_told and request.body.get("reasoning_effort") == "none":
            return Raw("No")
        if request.body["max_tokens"] < 3000:
            return reply(ending="length", content="", reasoning="Yes, well")
        return reply(content="No", reasoning="Yes, well. But then again.")

    with StandIn(script) as server:
        assert weigh(server) == {"yes": 0, "no": 1}
    assert [it.body.get("reasoning_effort") for it in server.requests] == [None, "none"]


def test_the_odds_of_a_first_thought_are_not_those_of_the_answer():
    likely = [{"token": "Yes", "logprob": -0.1}, {"token": "No", "logprob": -3}]
    choice = {"message": {"content": "No", "reasoning": "Yes, but"}}
    choice["logprobs"] = {"content": [{"top_logprobs": likely}]}
    with StandIn(lambda _: Raw(body={"choices": [choice]})) as server:
        assert weigh(server) == {"yes": 0, "no": 1}


@pytest.mark.parametrize(
    ("headers", "body", "seconds"),
    [
        ({"retry-after": "20"}, "", 20),
        ({"retry-after-ms": "1500", "retry-after": "2"}, "", 1.5),
        ({}, "Limit: 3 / min. Please try again in 20s.", 20),
        ({}, "Please try again in 1m2.5s.", 62.5),
        ({}, "Please try again in 120ms.", 0.12),
        ({}, "Please retry after 6 seconds.", 6),
        ({}, "{'retryDelay': '12s'}", 12),
        ({"retry-after": "soon"}, "3 requests in 60s", 0),
    ],
)
def test_the_wait_is_read_wherever_it_is(headers, body, seconds):
    assert wait_asked_for(headers, body) == pytest.approx(seconds)


def one_call_every(seconds, limited):
    lock, free_at = threading.Lock(), [0]

    def script(_):
        with lock:
            if time.monotonic() < free_at[0]:
                return limited
            free_at[0] = time.monotonic() + seconds
        return Raw(GOOD)

    return script


async def six_at_once(gateway):
    return await asyncio.gather(*(gateway.ask(question(), seed=n) for n in range(6)))


@pytest.mark.parametrize(
    "limited",
    [
        refusal("Slow down", 429, {"retry-after-ms": "40"}),
        refusal("Rate limit reached. Please try again in 40ms.", 429),
        refusal("In-flight budget", 402, {"Retry-After": "0.04"}),
        Raw(body={"choices": [{"error": {"code": 429, "message": "Retry in 0.04s"}}]}),
    ],
)
@pytest.mark.parametrize("count", [1, 2])
def test_a_rate_limit_outlasts_the_patience_for_faults(limited, count):
    script = one_call_every(0.15, limited)
    with StandIn(script) as one, StandIn(script) as two:
        servers = SimpleNamespace(url=[one.url, two.url][:count])
        assert using(servers, six_at_once, retry_for=0) == [MILL] * 6


def test_a_limit_that_lets_nothing_through_stops_in_the_end(monkeypatch):
    monkeypatch.setattr(transport, "LONGEST_WAIT", 0.2)
    spent = refusal("Quota exceeded. Please retry in 0.05s.", 429)
    with StandIn(lambda _: spent) as server, pytest.raises(ModelUnavailable, match="limiting"):
        ask(server)


def test_a_failure_inside_a_200_is_the_servers_and_not_the_models():
    broken = {"message": {"content": '{"pla'}, "error": {"code": 502, "message": "Provider down"}}
    replies = iter([Raw(body={"choices": [broken]}), Raw(GOOD)])
    with StandIn(lambda _: next(replies)) as server:
        answer, attempts = ask(server)
    assert (answer, [it.error for it in attempts]) == (MILL, [None])


@pytest.mark.parametrize(
    ("model", "url", "has_a_price"),
    [
        ("openai/gpt-4o-mini", "https://openrouter.ai/api/v1", True),
        ("gpt-4o-mini", None, True),
        ("deepseek-r1", "http://localhost:11434/v1", False),
        ("deepseek-r1", "http://gpu.example/v1", False),
    ],
)
def test_a_price_goes_by_the_address(model, url, has_a_price):
    providers = providers_of(ModelChoice(model, url))  # this asks no server
    assert bool(dollars(model, False, Usage(1, 1000, 10), providers)) == has_a_price


@pytest.mark.parametrize("ending", ["", "/", "/chat/completions"])
def test_an_address_with_a_query(monkeypatch, ending):
    monkeypatch.setenv("OPENAI_API_KEY", "a-long-secret")
    with StandIn(lambda _: Raw(GOOD)) as server:
        assert ask(SimpleNamespace(url=f"{server.url}{ending}?api-version=2024-10-21"))[0] == MILL
    assert server.requests[0].path == "/v1/chat/completions?api-version=2024-10-21"
    assert server.requests[0].headers["api-key"] == "a-long-secret"


@pytest.mark.parametrize(
    ("odd", "sign", "still_a_schema"),
    [(Text(pattern="^M"), "pattern", True), (Choice(["Mill", 'The "Ark"']), "Ark", False)],
)
def test_one_refused_schema_does_not_cost_the_others_theirs(odd, sign, still_a_schema):
    def script(request):
        if sign in json.dumps(request.schema):
            return refusal("Invalid schema for response_format 'reply': it is not allowed.")
        return Raw(GOOD)

    async def both(gateway):
        asked = (Question(HELLO, Fields({"place": odd}), 20, 0), question())
        return [await gateway.ask(it, seed=1) for it in asked]

    with StandIn(script) as server:
        assert using(server, both) == [MILL, MILL]
    assert [bool(it.schema) for it in server.requests] == [True, still_a_schema, True]


def test_a_server_with_no_schemas_is_not_offered_each_one():
    async def many(gateway):
        for number in range(10):
            shape = Fields({"place": Choice(["Mill", f"Inn {number}"])})
            assert await gateway.ask(Question(HELLO, shape, 20, 0), seed=1) == MILL

    with StandIn(lambda it: refusal("No json_schema") if it.schema else Raw(GOOD)) as server:
        using(server, many)
    assert len(server.requests) == 13


@pytest.mark.parametrize("most", [100, 10])
def test_texts_are_embedded_as_many_at_once_as_the_server_takes(most):
    texts, too_many = [f"text {number:03}" for number in range(230)], refusal("Batch too large")
    with StandIn() as server:
        server.embed = lambda batch: too_many if batch[most:] else list(map(bag_of_words, batch))
        rows = using(server, lambda gateway: gateway.endpoint.embed("e", texts))
    assert rows.tolist() == list(map(bag_of_words, texts))


@pytest.mark.parametrize(
    "refused",
    [
        refusal("System role not supported"),
        refusal("Conversation roles must alternate user/assistant/user/assistant/...", 500),
        refusal("Developer instruction is not enabled for models/m"),
        refusal("Unsupported value: 'messages[0].role' does not support 'system' with this model."),
    ],
)
def test_with_no_system_role_its_words_open_the_first_message(refused):
    def script(request):
        return refused if request.body["messages"][0]["role"] == "system" else Raw(GOOD)

    asked = Question((Message(role="system", content="Be brief."), *HELLO), question().shape, 20, 0)
    with StandIn(script) as server:
        assert using(server, lambda gateway: gateway.ask(asked, seed=1)) == MILL
    assert server.requests[-1].body["messages"] == [
        {"role": "user", "content": "Be brief.\n\nWell?"}
    ]
    assert server.requests[-1].schema


PLACES = Choice(["Heron Inn", "The Boatyard", "1 Mill Lane"])


@pytest.mark.parametrize(
    ("said", "meant"),
    [("the Heron Inn", 0), ("Heron inn.", 0), ("(c) Boatyard", 1), ("3. 1 Mill Lane", 2)],
)
def test_a_choice_is_understood_as_people_would_write_it(said, meant):
    assert PLACES.parse(said) == PLACES.options[meant]


@pytest.mark.parametrize("said", ["not the Heron Inn", "2 Mill Lane", "Heron Inn or Boatyard", "."])
def test_but_another_meaning_is_not_taken_for_it(said):
    with pytest.raises(Unusable):
        PLACES.parse(said)


@pytest.mark.parametrize("model", ["stand-in", "other"])
def test_a_404_gives_its_own_reason(model):
    said = "No endpoints found matching your data policy"
    with StandIn(lambda _: refusal(said, 404)) as server, pytest.raises(ModelUnavailable) as caught:
        using(server, lambda it: it.endpoint.complete(model, HELLO, None, **ONE_WORD))
    assert said in str(caught.value) and ("has no model" in str(caught.value)) == (model == "other")


ONE_WORD = {"max_tokens": 1, "temperature": 0, "seed": 1}
