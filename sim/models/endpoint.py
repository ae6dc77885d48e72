"""One OpenAI-compatible server, and what it has shown that it accepts."""

import json
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import openai

from sim.errors import ModelUnavailable
from sim.record.calls import Message
from sim.text import one_line

TIMEOUT_SECONDS = 600  # a laptop may be working through a queue of calls
REASONING_ALLOWANCE = 2000  # tokens, for models that think before they answer
CHARS_PER_TOKEN = 4
LIKELY_TOKENS = 10


@dataclass(frozen=True)
class Completion:
    text: str
    prompt_tokens: int
    completion_tokens: int
    cached_tokens: int
    estimated: bool
    first_token: tuple[tuple[str, float], ...] = ()  # the likeliest, each with its probability


class PromptTooLong(Exception):
    """The server refused one prompt for its length; others may still do."""


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Endpoint:
    def __init__(self, base_url: str, key: str | None) -> None:
        self._key = key
        parts = urlsplit(base_url)
        self._shown = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
        self._client = openai.AsyncOpenAI(
            base_url=base_url,
            api_key=key or "none",
            timeout=openai.Timeout(TIMEOUT_SECONDS, connect=5),
            max_retries=3,
            # A proxy set in the environment cannot reach this machine's loopback.
            http_client=openai.DefaultAsyncHttpxClient(trust_env=not is_loopback(base_url)),
        )
        self._refused: set[str] = set()

    async def complete(
        self,
        model: str,
        messages: Sequence[Message],
        schema: dict[str, Any] | None,
        *,
        max_tokens: int,
        temperature: float,
        seed: int,
    ) -> Completion:
        """With no schema, the reply is plain text, and comes with the odds of its first token."""
        chat = [message.model_dump() for message in messages]
        with self._plain_errors(model):
            while True:
                options = self._options(schema, max_tokens, temperature, seed)
                request: dict[str, Any] = {"model": model, "messages": chat, **options}
                try:
                    response = await self._client.chat.completions.create(**request)
                except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                    if "context" in error.message.lower():
                        raise PromptTooLong from None
                    if not self._learn_from(error.message, options):
                        raise
                else:
                    return _completion(response, messages)

    async def embed(self, model: str, texts: Sequence[str]) -> list[list[float]]:
        with self._plain_errors(model):
            response = await self._client.embeddings.create(
                model=model, input=list(texts), encoding_format="float"
            )
        rows = getattr(response, "data", None) or []
        if len(rows) != len(texts):
            raise ModelUnavailable(f"{self._shown} gave no embeddings for '{model}'.")
        return [row.embedding for row in rows]

    async def close(self) -> None:
        await self._client.close()

    def _options(
        self, schema: dict[str, Any] | None, max_tokens: int, temperature: float, seed: int
    ) -> dict[str, Any]:
        options: dict[str, Any] = {"temperature": temperature, "seed": seed}
        if "max_tokens" in self._refused:
            options["max_completion_tokens"] = max_tokens + REASONING_ALLOWANCE
        else:
            options["max_tokens"] = max_tokens
        if schema is None:
            if "logprobs" not in self._refused:
                options |= {"logprobs": True, "top_logprobs": LIKELY_TOKENS}
        elif "json_schema" not in self._refused:
            named = {"name": "reply", "strict": True, "schema": schema}
            options["response_format"] = {"type": "json_schema", "json_schema": named}
        elif "json_object" not in self._refused:
            options["response_format"] = {"type": "json_object"}
        return {name: value for name, value in options.items() if name not in self._refused}

    def _learn_from(self, complaint: str, sent: dict[str, Any]) -> bool:
        """Give up the option that a server complains of. False if it names none that we sent."""
        for name in ("max_tokens", "temperature", "seed", "logprobs"):
            if name in sent and name in complaint:
                self._refused.add(name)
                return True
        about_format = any(word in complaint.lower() for word in ("format", "json", "schema"))
        if "response_format" in sent and about_format:
            self._refused.add(sent["response_format"]["type"])
            return True
        return False

    @contextmanager
    def _plain_errors(self, model: str) -> Iterator[None]:
        try:
            yield
        except (openai.AuthenticationError, openai.PermissionDeniedError):
            problem = "refused the key. Check OPENAI_API_KEY."
        except openai.NotFoundError:
            problem = f"has no model '{model}'. Check its name, and that the URL ends in /v1."
        except openai.APIConnectionError:
            problem = "does not answer. Check that the server is running at that address."
        except (openai.APIError, json.JSONDecodeError) as error:
            said = str(error).replace(self._key, "[key]") if self._key else str(error)
            problem = f"failed: {one_line(said)[:300]}"
        else:
            return
        raise ModelUnavailable(f"{self._shown} {problem}") from None


def _completion(response: Any, messages: Sequence[Message]) -> Completion:
    # The client does not validate responses, so any part may be missing.
    choices = getattr(response, "choices", None)
    message = getattr(choices[0], "message", None) if choices else None
    parts = (getattr(message, key, None) for key in ("content", "reasoning_content", "reasoning"))
    text = next((part for part in parts if part and isinstance(part, str)), "")
    text = text.encode(errors="replace").decode()  # half a surrogate pair cannot be stored
    usage: Any = getattr(response, "usage", None)
    odds = _first_token(choices[0]) if choices else ()
    if not getattr(usage, "prompt_tokens", None):
        sent = sum(len(message.content) for message in messages) // CHARS_PER_TOKEN
        return Completion(text, sent, len(text) // CHARS_PER_TOKEN, 0, True, odds)
    cached = getattr(usage.prompt_tokens_details, "cached_tokens", None) or 0
    return Completion(text, usage.prompt_tokens, usage.completion_tokens or 0, cached, False, odds)


def _first_token(choice: Any) -> tuple[tuple[str, float], ...]:
    try:
        likely = choice.logprobs.content[0].top_logprobs
        return tuple((str(it.token), math.exp(min(0.0, it.logprob))) for it in likely)
    except (AttributeError, IndexError, TypeError):
        return ()
