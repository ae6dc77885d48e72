"""An OpenAI-compatible server, or several as one, asked in the way it has shown it accepts."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.errors import ModelUnavailable, ServerFailing
from sim.models.completion import Completion, read_completion
from sim.models.dialect import Dialect
from sim.models.servers import Servers
from sim.models.transport import MODERATED, UNKNOWN_MODEL, Complaint, Transport, dig
from sim.record.calls import Message

_TOO_LONG = re.compile(r"context.(length|size|window)|maximum context|prompt is too long|n_ctx")
_PLAINEST = (Message(role="user", content="Hello"),)


class Declined(Exception):
    """The server works, but will not answer this one request."""


class NeedsMoreRoom(Exception):
    """The request is to be sent again with a higher cap on its reply, if the budget allows."""


class Endpoint:
    def __init__(self, transport: Transport | Servers) -> None:
        self.transport = transport
        self.dialects: dict[str, Dialect] = defaultdict(Dialect)  # by model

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
        dialect, server_works = self.dialects[model], False
        room = dialect.room(max_tokens)
        while True:
            if dialect.room(max_tokens) != room:
                raise NeedsMoreRoom
            options = dialect.options(schema, max_tokens, temperature, seed)
            try:
                response = await self._chat(model, messages, options, retry=not server_works)
            except Complaint as complaint:
                said = f"{complaint.parameter} {complaint}".lower()
                if complaint.status == 413 or _TOO_LONG.search(said):
                    raise Declined("the prompt is too long for the model") from None
                if MODERATED.search(said):
                    raise Declined("the server's content filter refused it") from None
                if UNKNOWN_MODEL.search(said):
                    raise await self.transport.no_such_model(model) from None
                names_a_format = "response_format" in said or "json_schema" in said
                if (complaint.status < 500 or names_a_format) and dialect.learn_from(said, options):
                    continue
                # One prompt that always fails must not hold up a run for ever.
                if not server_works:
                    await self._check_it_works(model, dialect)
                    server_works = True
                elif not dialect.suspect_the_format(options):
                    raise Declined(f"the server refused it: {complaint}") from None
            else:
                dialect.accepted(options)
                return read_completion(response, messages, self.transport.without_secrets)

    async def embed(self, model: str, texts: Sequence[str]) -> NDArray[np.float32]:
        body = {"model": model, "input": list(texts), "encoding_format": "float"}
        try:
            response = await self.transport.post("/embeddings", body, "data")
            rows = np.array([dig(row, "embedding") for row in response["data"]], dtype=np.float32)
        except Complaint as complaint:
            raise self._failure(complaint) from None
        except (TypeError, ValueError):
            rows = np.zeros(0, dtype=np.float32)
        if rows.ndim != 2 or len(rows) != len(texts) or not (rows.size and np.isfinite(rows).all()):
            raise ModelUnavailable(f"{self.transport.address} gave no embeddings for '{model}'.")
        return rows

    async def _chat(
        self, model: str, messages: Sequence[Message], options: dict[str, Any], retry: bool
    ) -> Any:
        body = {"model": model, "messages": [it.model_dump() for it in messages], **options}
        return await self.transport.post("/chat/completions", body, "choices", retry)

    async def _check_it_works(self, model: str, dialect: Dialect) -> None:
        limit = {name: 1 for name in dialect.options(None, 1, 0, 0) if name.startswith("max_")}
        try:
            await self._chat(model, _PLAINEST, limit, retry=False)
        except Complaint as complaint:
            raise self._failure(complaint) from None

    def _failure(self, complaint: Complaint) -> ModelUnavailable:
        if complaint.status >= 500:
            return ServerFailing(f"{self.transport.address} {complaint}")
        return ModelUnavailable(f"{self.transport.address} failed: {complaint}")
