"""Read a server's response, trusting none of it to be there or to be of the right type."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sim.models.transport import dig
from sim.record.calls import Message

CHARS_PER_TOKEN = 4
MOST_TOKENS = 10**7  # a count above this is not believed
LONGEST_REPLY = 100_000  # characters


@dataclass(frozen=True)
class Completion:
    text: str
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cached_tokens: int = 0
    estimated: bool = False
    first_token: tuple[tuple[str, float], ...] = ()  # the likeliest, each with its probability
    cut_off: bool = False
    thought: bool = False  # the server says that it reasoned
    reasoned: bool = False  # or it looks so
    refused: bool = False


def tokens_in(messages: Sequence[Message]) -> int:
    """Roughly, and in any script."""
    return sum(len(message.content.encode()) for message in messages) // CHARS_PER_TOKEN


def read_completion(
    response: Any, messages: Sequence[Message], clean: Callable[[str], str]
) -> Completion:
    choice, usage = dig(response, "choices", 0), dig(response, "usage")
    content, reasoning, other_reasoning, refusal = (
        clean(_text(dig(choice, "message", part)))[-LONGEST_REPLY:]
        for part in ("content", "reasoning_content", "reasoning", "refusal")
    )
    reasoning = reasoning or other_reasoning
    ending = dig(choice, "finish_reason")
    cut_off = ending == "length"
    # Some servers leave the answer in the reasoning field. Cut off, it holds only drafts.
    text = content or refusal or (f"<think>{reasoning}" if cut_off and reasoning else reasoning)
    sent, received = _count(usage, "prompt_tokens"), _count(usage, "completion_tokens")
    # Some servers count the thinking only in the total, and bill it as the reply.
    hidden = max(0, _count(usage, "total_tokens") - sent - received) if sent else 0
    received += hidden
    thought = bool(
        reasoning or hidden or _count(usage, "completion_tokens_details", "reasoning_tokens")
    )
    written = len(content + reasoning + refusal) // CHARS_PER_TOKEN
    return Completion(
        text,
        prompt_tokens=sent or tokens_in(messages),
        completion_tokens=received or written,
        cached_tokens=min(sent, _count(usage, "prompt_tokens_details", "cached_tokens")),
        estimated=not sent or (not received and written > 0),
        first_token=() if reasoning else _first_token(choice),  # it would be the reasoning's
        cut_off=cut_off,
        thought=thought,
        reasoned=thought or "think>" in content or (cut_off and not content),
        refused=bool(refusal and not content) or ending == "content_filter",
    )


def _text(value: object) -> str:
    if isinstance(value, list):  # of parts
        value = "".join(text for it in value if isinstance(text := dig(it, "text"), str))
    # Half a surrogate pair cannot be stored.
    return value.encode(errors="replace").decode().strip() if isinstance(value, str) else ""


def _count(usage: object, *path: str) -> int:
    count = dig(usage, *path)
    return int(count) if isinstance(count, int | float) and 0 < count < MOST_TOKENS else 0


def _first_token(choice: object) -> tuple[tuple[str, float], ...]:
    try:
        likely = dig(choice, "logprobs", "content", 0, "top_logprobs")
        return tuple((str(it["token"]), math.exp(min(0.0, it["logprob"]))) for it in likely)
    except (KeyError, TypeError):
        return ()
