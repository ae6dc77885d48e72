"""From the user's choice of model to a gateway and an embedder that are ready to use."""

import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from sim.errors import BadInput
from sim.models.embedders import Embedder, LocalEmbedder, ServerEmbedder
from sim.models.endpoint import Endpoint, is_loopback
from sim.models.gateway import Gateway

LOCAL = "local"
LOCAL_REPO = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
OPENAI_URL = "https://api.openai.com/v1"
EMBEDDED_CONCURRENCY = 1
SERVER_CONCURRENCY = 8
MAX_EMBEDDED_SLOTS = 4  # each costs memory; further calls wait in the server's queue


@dataclass(frozen=True)
class ModelChoice:
    model: str = LOCAL
    base_url: str | None = None
    concurrency: int | None = None
    embedder: str = LOCAL

    @property
    def embedded(self) -> bool:
        return self.model == LOCAL or self.model.startswith("hf:") or self._is_file

    @property
    def _is_file(self) -> bool:
        # llama-server calls its model by its file's name.
        return self.model.lower().endswith(".gguf") and not self.base_url


@dataclass(frozen=True)
class Models:
    gateway: Gateway
    embedder: Embedder
    embedded: bool = False  # so its calls cost nothing


@asynccontextmanager
async def connect(choice: ModelChoice) -> AsyncIterator[Models]:
    async with AsyncExitStack() as stack:
        server = None
        if not choice.embedded or choice.embedder != LOCAL:
            server = _user_endpoint(choice)
            stack.push_async_callback(server.close)
        elif choice.base_url:
            raise BadInput("--base-url needs --model NAME, the name of a model on that server.")
        if server and not choice.embedded:
            gateway = Gateway(server, choice.model, choice.concurrency or SERVER_CONCURRENCY)
        else:
            gateway = _start_embedded(choice, stack)
        if server and choice.embedder != LOCAL:
            yield Models(gateway, ServerEmbedder(server, choice.embedder), choice.embedded)
        else:
            yield Models(gateway, LocalEmbedder(), choice.embedded)


def _user_endpoint(choice: ModelChoice) -> Endpoint:
    url = choice.base_url or os.environ.get("OPENAI_BASE_URL") or OPENAI_URL
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise BadInput("The server's address should look like http://localhost:11434/v1.")
    key = os.environ.get("OPENAI_API_KEY", "").strip()
    if not key and not is_loopback(url):
        wanted = choice.embedder if choice.embedded else choice.model
        raise BadInput(
            f"'{wanted}' would come from {parts.hostname}, which needs OPENAI_API_KEY. "
            "Set it, give the --base-url of a server on this machine, or use 'local'."
        )
    return Endpoint(url, key or None)


def _start_embedded(choice: ModelChoice, stack: AsyncExitStack) -> Gateway:
    # Imported here because they are slow to load, and a run on a server needs neither.
    from sim.models.embedded import EmbeddedServer
    from sim.models.hub import fetch_file, fetch_gguf

    if choice.model == LOCAL or choice.model.startswith("hf:"):
        name = LOCAL_REPO if choice.model == LOCAL else choice.model.removeprefix("hf:")
        repo, _, file = name.partition(":")
        path = fetch_file(repo, file) if file else fetch_gguf(repo)
    else:
        path = Path(choice.model)
        name = path.name
        if not path.is_file():
            raise BadInput(f"{path}: no such model file. Check the path given to --model.")
    concurrency = choice.concurrency or EMBEDDED_CONCURRENCY
    server = EmbeddedServer(path, slots=min(concurrency, MAX_EMBEDDED_SLOTS))
    stack.callback(server.close)
    endpoint = Endpoint(server.base_url, server.key)
    stack.push_async_callback(endpoint.close)
    return Gateway(endpoint, name, concurrency)
