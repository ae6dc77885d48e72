"""Find out what a model and its server can do, and how fast, by asking them."""

import asyncio
import json
import secrets
import time
from itertools import takewhile
from typing import Any

from sim.models.completion import Completion
from sim.models.connect import Models
from sim.models.endpoint import Declined, NeedsMoreRoom
from sim.models.gateway import Gateway, Question
from sim.models.shapes import Choice, Fields
from sim.record.calls import Attempt, Message

PLACES = Fields({"place": Choice(["bakery", "library", "harbour"])})
ERRANDS = {
    "buy a loaf of bread": "bakery",
    "borrow a book": "library",
    "board a boat": "harbour",
    "get a cake": "bakery",
}
FILLER = "The ferry leaves at noon, the market opens at eight, and the mill is shut all week. "
LONG_PROMPT = 20  # times the filler: some 400 tokens, like a long prompt of a run
LONG_REPLY = 40  # tokens


async def examine(models: Models) -> dict[str, Any]:
    """What `doctor --json` prints. Keys may be added, but never changed or removed."""
    gateway = models.gateway
    quirks = gateway.endpoint.quirks[gateway.model]
    attempts: list[Attempt] = []

    async def answers_rightly(errand: str, seed: int) -> bool | None:
        answer = await gateway.ask(_where_to(errand), seed=seed, on_attempt=attempts.append)
        return answer["place"] == ERRANDS[errand] if answer else None

    one_by_one = [await answers_rightly(errand, 0) for errand in ERRANDS]
    seconds_each = min(it.seconds for it in attempts)
    began = time.monotonic()
    await asyncio.gather(*(answers_rightly(errand, 2) for errand in ERRANDS))
    together = time.monotonic() - began
    # Nothing in this prompt shows the shape, so only a server that enforces it can get it right.
    unprompted = await timed_reply(gateway, "Hello!", PLACES.schema(), 30)
    word = await timed_reply(gateway, "Is snow cold? Answer yes or no.", None, 1)
    vector = (await models.embedder.embed(["a loaf of bread"]))[0]
    form = quirks.form_for(PLACES.schema())
    refused_forms = takewhile(lambda it: it != form, ("json_schema", "json_object"))
    return {
        "model": gateway.model,
        "server": "embedded" if gateway.embedded else gateway.endpoint.transport.address,
        "questions": len(one_by_one),
        "usable": sum(it is not None for it in one_by_one),
        "right": sum(map(bool, one_by_one)),
        "last_error": next((it.error for it in reversed(attempts) if it.error), None),
        "reply_format": form or "text",
        "schema_enforced": _keeps_to_the_schema(unprompted[0].text),
        "logprobs": bool(word[0].first_token),
        "reports_usage": not any(it.estimated for it in attempts),
        "reasons_first": quirks.reasons or unprompted[0].reasoned,
        "refused_options": sorted([*quirks.refused, *refused_forms]),
        "seconds_a_call": round(seconds_each, 3),
        "speedup_in_parallel": round(len(ERRANDS) * seconds_each / together, 1),
        **await _speeds(gateway),
        "embedder": models.embedder.name,
        "dimensions": len(vector),
    }


def _where_to(errand: str) -> Question[dict[str, str]]:
    text = (
        f"Ida wants to {errand}. Does she go to the bakery, the library or the harbour? "
        'Reply in JSON: {"place": "..."}'
    )
    return Question((Message(role="user", content=text),), PLACES, 30, temperature=0)


async def _speeds(gateway: Gateway) -> dict[str, Any]:
    # A random opening keeps the prompt out of the server's cache, until it is sent again.
    text = f"{secrets.token_hex(4)}. {FILLER * LONG_PROMPT}Write a long story about the ferry."
    read, reading = await timed_reply(gateway, text, None, 1)
    written, writing = await timed_reply(gateway, text, None, LONG_REPLY)
    if not written.cached_tokens and writing > reading:  # it read the prompt again
        writing = max(writing - reading, writing / 2)
    return {
        "prompt_tokens_a_second": round(read.prompt_tokens / reading),
        "reply_tokens_a_second": round(written.completion_tokens / writing, 1),
        "prefix_cache": written.cached_tokens > 0,
    }


async def timed_reply(
    gateway: Gateway, text: str, schema: dict[str, Any] | None, max_tokens: int
) -> tuple[Completion, float]:
    began, asked = time.monotonic(), [Message(role="user", content=text)]
    try:
        reply = await gateway.endpoint.complete(
            gateway.model, asked, schema, max_tokens=max_tokens, temperature=0, seed=1
        )
    except NeedsMoreRoom:
        return await timed_reply(gateway, text, schema, max_tokens)
    except Declined:
        reply = Completion("")
    return reply, max(time.monotonic() - began, 0.001)


def _keeps_to_the_schema(reply: str) -> bool:
    try:
        return bool(json.loads(reply) in [{"place": place} for place in ERRANDS.values()])
    except (ValueError, RecursionError):
        return False
