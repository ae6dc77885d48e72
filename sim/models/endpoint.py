"""An OpenAI-compatible server, or several as one, asked in the way it has shown it accepts."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.errors import ModelUnavailable, ServerFailing
from sim.models.completion import Completion, read_completion
from sim.models.quirks import REASONING_ALLOWANCE, ChatRequest, Quirks
from sim.models.servers import Servers
from sim.models.transport import (
    ABOUT_THE_REQUEST,
    MODERATED,
    UNKNOWN_MODEL,
    Post,
    Rejection,
    Transport,
    dig,
)
from sim.record.calls import Message

_TOO_LONG = re.compile(r"context.(length|size|window)|maximum context|prompt is too long|n_ctx")
_CAP_TOO_LOW = re.compile(r"output limit|higher max_|below minimum")
MOST_TO_EMBED = 100  # texts in one request


class Declined(Exception):
    """The server works, but will not answer this one request."""


class NeedsMoreRoom(Exception):
    """The request is to be sent again with a higher cap on its reply, if the budget allows."""


class Endpoint:
    def __init__(self, transport: Transport | Servers) -> None:
        self.transport = transport
        self.quirks: dict[str, Quirks] = defaultdict(Quirks)  # by model
        self._most_to_embed = MOST_TO_EMBED

    async def complete(
        self,
        model: str,
        messages: Sequence[Message],
        schema: dict[str, Any] | None,
        *,
        max_tokens: int,
        temperature: float,
        seed: int,
        purpose: str = "",
    ) -> Completion:
        """With no schema, the reply is plain text, and comes with the odds of its first token."""
        quirks, server_works = self.quirks[model], False
        room = quirks.room(max_tokens)
        while True:
            if quirks.room(max_tokens) != room:
                raise NeedsMoreRoom
            sent = quirks.request(messages, schema, max_tokens, temperature, seed)
            try:
                response = await self._chat(model, sent.body, not server_works, purpose)
            except Rejection as rejection:
                if await self._adapt(model, rejection, sent):
                    continue
                # One prompt that always fails must not hold up a run for ever.
                if not server_works:
                    await self._check_it_works(model)
                    server_works = True
                elif not quirks.suspect_the_form(sent):
                    raise Declined(f"the server refused it: {rejection}") from None
            else:
                quirks.accepted(sent)
                return read_completion(response, messages, self.transport.without_secrets)

    async def embed(self, model: str, texts: Sequence[str]) -> NDArray[np.float32]:
        """Servers take different numbers at once, so a batch that is refused is halved."""
        vectors: list[Any] = []
        while batch := texts[len(vectors) :][: self._most_to_embed]:
            body = {"model": model, "input": list(batch), "encoding_format": "float"}
            try:
                rows = (await self.transport.post(Post("/embeddings", body, "data")))["data"]
            except Rejection as rejection:
                if len(batch) == 1 or rejection.status >= 500:
                    raise self._failure(rejection) from None
                self._most_to_embed = len(batch) // 2
                continue
            if not isinstance(rows, list) or len(rows) != len(batch):
                break
            vectors += [dig(row, "embedding") for row in rows]
        with suppress(TypeError, ValueError):
            found = np.array(vectors, dtype=np.float32)
            is_whole = found.ndim == 2 and len(found) == len(texts) and found.size
            if is_whole and np.isfinite(found).all():
                return found
        raise ModelUnavailable(f"{self.transport.address} gave no embeddings for '{model}'.")

    async def _adapt(self, model: str, rejection: Rejection, sent: ChatRequest) -> bool:
        """True if the complaint shows how to ask otherwise. Raises if it shows there is no way."""
        quirks, said = self.quirks[model], f"{rejection.parameter} {rejection}".lower()
        if rejection.status == 413 or _TOO_LONG.search(said):
            raise Declined("the prompt is too long for the model") from None
        if MODERATED.search(said):
            raise Declined("the server's content filter refused it") from None
        if UNKNOWN_MODEL.search(said):
            raise await self.transport.no_such_model(model, str(rejection)) from None
        if _CAP_TOO_LOW.search(said):
            if quirks.reasons and sent.body.get(quirks.cap, 0) > REASONING_ALLOWANCE:
                raise Declined("its reasoning left no room for a reply") from None
            quirks.reasons = True
            return quirks.cap in sent.body
        is_about_it = rejection.status < 500 or bool(ABOUT_THE_REQUEST.search(said))
        return is_about_it and quirks.learn_from(said, sent)

    async def _chat(self, model: str, body: dict[str, Any], retry: bool, purpose: str = "") -> Any:
        posted = Post("/chat/completions", {"model": model, **body}, "choices", purpose)
        return await self.transport.post(posted, retry)

    async def _check_it_works(self, model: str) -> None:
        quirks = self.quirks[model]
        cap = {} if quirks.cap in quirks.refused else {quirks.cap: 1}
        try:
            await self._chat(
                model, {"messages": [{"role": "user", "content": "Hello"}], **cap}, False
            )
        except Rejection as rejection:
            if not _CAP_TOO_LOW.search(str(rejection).lower()):
                raise self._failure(rejection) from None

    def _failure(self, rejection: Rejection) -> ModelUnavailable:
        if rejection.status >= 500:
            return ServerFailing(f"{self.transport.address} {rejection}")
        return ModelUnavailable(f"{self.transport.address} failed: {rejection}")
