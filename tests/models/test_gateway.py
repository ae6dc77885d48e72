import asyncio
import re

import pytest

from sim.errors import BadInput, ModelUnavailable
from sim.models.choice import ModelChoice
from sim.models.connect import connect
from sim.models.shapes import Odds, sentences
from sim.record.calls import Message
from tests.asking import GOOD, ask, question, using
from tests.standin import Raw, StandIn, refusal


@pytest.mark.parametrize(
    "reply",
    [
        Raw(f"```json\n{GOOD}\n```"),
        Raw(f'<think>{{"place": "Inn"}}?</think>{GOOD}'),
        Raw('Sure! {"Place": " mill", "why": "flour"} Hope that helps.'),
        Raw(body={"choices": [{"message": {"content": "", "reasoning_content": GOOD}}]}),
    ],
)
def test_an_answer_is_found_in_untidy_replies(reply):
    with StandIn(lambda _: reply) as server:
        answer, attempts = ask(server)
    assert (answer, len(attempts)) == ({"place": "Mill"}, 1)


def test_an_invented_choice_is_retried_with_the_error():
    replies = iter([Raw('{"place": "Moon"}'), Raw(GOOD)])
    with StandIn(lambda _: next(replies)) as server:
        answer, attempts = ask(server)
    assert answer == {"place": "Mill"}
    assert [attempt.error for attempt in attempts] == ['"Moon" is not one of: Mill, Inn', None]
    assert '"Moon" is not one of' in server.requests[1].last


@pytest.mark.parametrize(
    "reply",
    [
        Raw(""),
        Raw('{"place": "Mi'),
        Raw("[]"),
        Raw(body={"choices": []}),
        refusal("exceeds the context size"),
    ],
)
def test_two_bad_replies_give_no_answer(reply):
    with StandIn(lambda _: reply) as server:
        answer, attempts = ask(server)
    assert (answer, len(attempts)) == (None, 2)


def test_options_that_a_server_refuses_are_given_up_for_good():
    def picky(request):
        for name in ("max_tokens", "temperature", "response_format"):
            if name in request.body:
                return refusal(f"Unsupported parameter: '{name}'")
        return Raw(GOOD)

    with StandIn(picky) as server:
        answer, _ = ask(server, times=2)
    assert answer == {"place": "Mill"}
    assert len(server.requests) == 6  # four refusals, once
    assert set(server.requests[-1].body) == {"model", "messages", "seed", "max_completion_tokens"}


def test_missing_usage_is_estimated_and_marked():
    with StandIn(lambda _: Raw(body={"choices": [{"message": {"content": GOOD}}]})) as server:
        _, (attempt,) = ask(server)
    assert (attempt.estimated, attempt.completion_tokens) == (True, len(GOOD) // 4)


@pytest.mark.parametrize(
    ("status", "expected"), [(401, "refused the key"), (404, "no model 'm'"), (400, "failed")]
)
def test_errors_are_plain_and_hide_the_key(monkeypatch, status, expected):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    with (
        StandIn(lambda _: refusal("sk-secret is no good", status)) as server,
        pytest.raises(ModelUnavailable, match=expected) as caught,
    ):
        ask(server)
    assert server.requests[0].headers["Authorization"] == "Bearer sk-secret"
    assert "sk-secret" not in str(caught.value)


def test_the_question_needed_soonest_goes_first():
    async def action(gateway):
        await asyncio.gather(*(gateway.ask(question(str(n)), seed=1, due=n) for n in (5, 9, 1)))

    with StandIn() as server:
        using(server, action, concurrency=1)
    assert [request.last for request in server.requests] == ["1", "5", "9"]


def test_a_server_needs_a_model_name():
    async def main(url):
        async with connect(ModelChoice(base_url=url)):
            pass

    with StandIn() as server, pytest.raises(BadInput, match="--model NAME"):
        asyncio.run(main(server.url))


@pytest.mark.parametrize(
    ("line", "allowed"),
    [
        ("How so? Come at 5:30.", True),
        ("It costs 2.50. Pay up!", True),
        ("Ask Mrs. Ash. Or Dr. Birch.", True),
        ("{3} hens.", False),
        ("No end", False),
        ("One. Two. Three.", False),
    ],
)
def test_the_sentence_pattern(line, allowed):
    assert bool(re.match(sentences(2).pattern, line)) == allowed


def weigh(script, times=1, options=("yes", "no")):
    async def main(url):
        async with connect(ModelChoice("stand-in", url, embedder="words")) as models:
            asked = (Message(role="user", content="Well?"),)
            return [await models.gateway.weigh(asked, Odds(options)) for _ in range(times)]

    with StandIn(script) as server:
        return asyncio.run(main(server.url))[-1], server.requests


def test_odds_add_up_the_spellings_of_each_word():
    odds, (request,) = weigh(
        lambda _: Raw("Yes", odds={"Yes": 0.4, " yes": 0.2, "no": 0.2, "I": 0.2})
    )
    assert odds == pytest.approx({"yes": 0.75, "no": 0.25})
    assert (request.body["max_tokens"], request.body["logprobs"]) == (1, True)


def test_a_word_may_begin_with_a_token_of_one_letter():
    reply = Raw("g", odds={"g": 0.4, "fact": 0.1, "f": 0.2, "I": 0.3})
    odds, _ = weigh(lambda _: reply, options=("fact", "feeling", "greeting", "idea"))
    assert odds == pytest.approx({"fact": 0.2, "feeling": 0, "greeting": 0.8, "idea": 0})


def test_a_server_without_logprobs_is_taken_at_its_word():
    def script(request):
        refusal = Raw(status=400, body={"error": {"message": "logprobs is not supported"}})
        return refusal if "logprobs" in request.body else Raw("No.")

    odds, requests = weigh(script, times=2)
    assert (odds, len(requests)) == ({"yes": 0, "no": 1}, 3)


def test_a_model_that_reasons_is_given_room_from_then_on():
    def script(request):
        whole = Raw("<think>No, wait.</think> yes", odds={"<think>": 0.9, "yes": 0.01, "no": 0.09})
        return Raw("<think>") if request.body["max_tokens"] == 1 else whole

    odds, requests = weigh(script, times=2)
    assert (odds, len(requests)) == ({"yes": 1, "no": 0}, 3)


def test_a_reply_that_is_neither_word_has_no_odds():
    assert weigh(lambda _: Raw("Nothing to add."))[0] is None
