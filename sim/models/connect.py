"""From the user's choice of model to gateways and an embedder that are ready to use."""

import os
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import urlsplit

from sim.errors import BadInput
from sim.models.choice import LOCAL_REPO, ModelChoice
from sim.models.embedders import Embedder, LocalEmbedder, OwnEmbedder, ServerEmbedder
from sim.models.endpoint import Endpoint
from sim.models.gateway import Gateway
from sim.models.prices import provider_at
from sim.models.queue import UrgentFirst
from sim.models.servers import Servers
from sim.models.transport import RetryPolicy, Transport, is_loopback

OPENAI_URL = "https://api.openai.com/v1"
EMBEDDED_CONCURRENCY = 1
SERVER_CONCURRENCY = 8  # for each server
MAX_EMBEDDED_SLOTS = 4  # each costs memory; further calls wait in the server's queue
WITH_THE_EMBEDDED = RetryPolicy(3600, retry_for=0, mention_after=3600)  # slow, but never lost


@dataclass(frozen=True)
class Models:
    gateway: Gateway
    embedder: Embedder
    routes: Mapping[str, Gateway] = field(default_factory=dict)
    providers: Mapping[str, str] = field(default_factory=dict)  # by model on a server

    def gateway_for(self, purpose: str) -> Gateway:
        return self.routes.get(purpose, self.gateway)


@asynccontextmanager
async def connect(choice: ModelChoice) -> AsyncIterator[Models]:
    own = OwnEmbedder(choice.embedder, choice.embed) if choice.embed else None
    if not choice.needed:
        nowhere = Endpoint(Servers([], retry_for=0))
        model, embedded = choice.payee()
        unused = Gateway(nowhere, model, UrgentFirst(0), embedded)
        yield Models(unused, own or ServerEmbedder(nowhere, choice.embedder))
        return
    async with AsyncExitStack() as stack:
        server = None
        if urls := servers_of(choice):
            server = Endpoint(_to_the_users_servers(urls, choice))
            stack.push_async_callback(server.transport.close)
        remote = UrgentFirst(choice.concurrency or SERVER_CONCURRENCY * len(urls))
        local = UrgentFirst(choice.concurrency or EMBEDDED_CONCURRENCY)
        gateways = {
            model: Gateway(server, model, remote, embedded=False)
            if server and not choice.embeds(model)
            else Gateway(_embed(model, choice, stack), choice.name_of(model), local, embedded=True)
            for model in dict.fromkeys([choice.model, *choice.routes.values()])
        }
        embedder: Embedder = own or (
            ServerEmbedder(server, choice.embedder)
            if server and choice.has_served_embedder
            else local_embedder(choice.multilingual)
        )
        routes = {purpose: gateways[model] for purpose, model in choice.routes.items()}
        yield Models(gateways[choice.model], embedder, routes, providers_of(choice))


def local_embedder(multilingual: bool) -> Embedder:
    if not multilingual:
        return LocalEmbedder()
    from sim.models.multilingual import MultilingualEmbedder  # slow to load

    return MultilingualEmbedder()


def servers_of(choice: ModelChoice) -> list[str]:
    """The checked address of each server that the choice needs."""
    if choice.embedded and not choice.has_served_embedder:
        if choice.base_url:
            raise BadInput("--base-url needs --model NAME, the name of a model on that server.")
        return []
    # An address that is given, but blank, must not lead to OpenAI.
    is_given = choice.base_url or os.environ.get("OPENAI_BASE_URL")
    urls = choice.urls or ["" if is_given else OPENAI_URL]
    if not all(map(_is_an_address, urls)):
        raise BadInput("The server's address should look like http://localhost:11434/v1.")
    return list(dict.fromkeys(map(_base_of, urls)))


def providers_of(choice: ModelChoice) -> dict[str, str]:
    if not (served := [model for model, embedded in choice.payees() if not embedded]):
        return {}
    found = {"" if is_loopback(url) else provider_at(url) for url in servers_of(choice)}
    return dict.fromkeys(served, found.pop() if len(found) == 1 else "")


def _base_of(url: str) -> str:
    address, mark, query = url.partition("?")
    return address.rstrip("/").removesuffix("/chat/completions") + mark + query


def key_for(choice: ModelChoice) -> str | None:
    urls, key = servers_of(choice), os.environ.get("OPENAI_API_KEY", "").strip()
    # The HTTP client's own error would quote it.
    if urls and not (key.isascii() and key.isprintable()):
        raise BadInput("OPENAI_API_KEY holds a character that no key has. Copy it again.")
    if not key and (far := [url for url in urls if not is_loopback(url)]):
        wanted = choice.embedder if choice.embedded else choice.model
        raise BadInput(
            f"'{wanted}' would come from {urlsplit(far[0]).hostname}, which needs OPENAI_API_KEY. "
            "Set it, give the --base-url of a server on this machine, or use 'local'."
        )
    return key or None


def _is_an_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        return False
    return bool(valid) and url.isprintable() and " " not in url


def _to_the_users_servers(urls: list[str], choice: ModelChoice) -> Transport | Servers:
    patience, key = RetryPolicy(choice.timeout or RetryPolicy.timeout), key_for(choice)
    if choice.retry_for is not None:
        patience = replace(patience, retry_for=choice.retry_for, limited_for=choice.retry_for)
    transports = [Transport(url, key, patience) for url in urls]
    return Servers(transports, patience.retry_for) if len(urls) > 1 else transports[0]


def fetch_models(choice: ModelChoice) -> None:
    """Those that are embedded. Whatever is wrong with the servers is found first."""
    if choice.needed:
        key_for(choice)
        for model in filter(choice.embeds, (choice.model, *choice.routes.values())):
            _file_of(model, choice)


def _file_of(model: str, choice: ModelChoice) -> Path:
    from sim.models.hub import fetch_default, fetch_gguf, fetch_model  # slow to load

    if choice.name_of(model) == LOCAL_REPO:
        return fetch_default()
    if model.startswith("hf:"):
        repo, _, file = choice.name_of(model).partition(":")
        return fetch_model(repo, file) if file else fetch_gguf(repo)
    if not Path(model).is_file():
        raise BadInput(f"{model}: no such model file. Check the path given to --model.")
    return Path(model)


@contextmanager
def loaded(model: str, choice: ModelChoice) -> Iterator[tuple[str, str]]:
    """The address and the key of an embedded model, for as long as it is in this process."""
    from sim.models.convert import SMOLLM3_TEMPLATE  # slow to load, and a server needs neither
    from sim.models.embedded import EmbeddedServer

    template = SMOLLM3_TEMPLATE if choice.name_of(model) == LOCAL_REPO else ""
    slots = min(choice.concurrency or EMBEDDED_CONCURRENCY, MAX_EMBEDDED_SLOTS)
    with closing(EmbeddedServer(_file_of(model, choice), slots, template)) as server:
        yield server.base_url, server.key


def _embed(model: str, choice: ModelChoice, stack: AsyncExitStack) -> Endpoint:
    address, key = choice.lent.get(model) or stack.enter_context(loaded(model, choice))
    transport = Transport(address, key, WITH_THE_EMBEDDED)
    stack.push_async_callback(transport.close)
    return Endpoint(transport)
