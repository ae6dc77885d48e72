"""Which models to use. Only the user chooses a server or a download; a file can only name."""

import logging
import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sim.errors import BadInput
from sim.record.calls import Bill
from sim.record.reader import RunReader
from sim.scenario.schema import ENGLISH, Scenario

LOCAL = "local"
LOCAL_REPO = "HuggingFaceTB/SmolLM3-3B"
MULTILINGUAL = "local, multilingual"  # what a run calls the local embedder for other languages
OWN_EMBEDDER = "python:"  # begins the name of one that a program supplied

log = logging.getLogger("townsfolk")


@dataclass(frozen=True)
class ModelChoice:
    model: str = LOCAL
    base_url: str | Sequence[str] | None = field(default=None, hash=False)  # one, or several
    concurrency: int | None = None
    embedder: str = LOCAL
    timeout: float | None = None
    retry_for: float | None = None
    routes: Mapping[str, str] = field(default_factory=dict, hash=False)  # models, by purpose
    needed: bool = True  # a town of extras loads none
    multilingual: bool = False  # which local embedder
    embed: Callable[[list[str]], Any] | None = None  # a program's own embedder
    # By embedded model that another process has loaded: its address and key.
    lent: Mapping[str, tuple[str, str]] = field(default_factory=dict, hash=False, repr=False)

    @property
    def has_served_embedder(self) -> bool:
        return self.embedder != LOCAL and not self.embed

    @property
    def embedded(self) -> bool:
        return self.embeds(self.model)

    @property
    def urls(self) -> list[str]:
        """The servers that the user has named, by flag or else in the environment."""
        given = self.base_url or os.environ.get("OPENAI_BASE_URL", "")
        text = given if isinstance(given, str) else ",".join(given)
        # Not at every comma: a password may hold one.
        parts = (it.strip(", \t\r\n") for it in re.split(r",(?=\s*\w+://)", text))
        return list(dict.fromkeys(filter(None, parts)))

    def embeds(self, model: str) -> bool:
        # llama-server calls its model by its file's name.
        is_file = model.lower().endswith(".gguf") and not self.base_url
        return model == LOCAL or model.startswith("hf:") or is_file

    def name_of(self, model: str) -> str:
        """What a run calls it: with no folder of this machine."""
        if model == LOCAL or model.startswith("hf:"):
            return LOCAL_REPO if model == LOCAL else model.removeprefix("hf:")
        return os.path.basename(model) if self.embeds(model) else model  # noqa: PTH119

    def payee(self, purpose: str = "") -> tuple[str, bool]:
        """The model for a purpose, and whether it is embedded."""
        model = self.routes.get(purpose, self.model)
        return self.name_of(model), self.embeds(model)

    def payees(self, spent: Bill | None = None) -> list[tuple[str, bool]]:
        """Every model that a run will use or has used, the main one first."""
        coming = [self.payee(purpose) for purpose in ("", *self.routes)]
        return coming + [(model, embedded) for _, model, embedded in spent or ()]

    def with_model(self, model: str) -> "ModelChoice":
        """With the model that a file names, if it asks for nothing that the user has not."""
        if "://" in model and model != self.model:
            raise BadInput("Name a model here. Only --base-url can choose its server.")
        if not self.embeds(model):
            if self.embedded and not self.urls:
                raise BadInput(
                    f"'{model}' is on a server, and a file cannot choose one. "
                    f"Add --base-url URL or, for OpenAI, --model {model}."
                )
            return replace(self, model=model)
        if model != self.model and not _is_at_hand(model):
            raise BadInput(
                f"A file cannot fetch or open '{model}'. Name an hf: model, "
                "and fetch it first with 'townsfolk doctor --model hf:REPO'."
            )
        return replace(
            self, model=model, base_url=self.base_url if self.has_served_embedder else None
        )

    def routed(self, scenario: Scenario) -> "ModelChoice":
        """With a scenario's `models`, as far as they ask for nothing that the user has not."""
        routes = {}
        for purpose, model in scenario.models.items():
            if self.embeds(model) and not _is_at_hand(model):
                raise BadInput(
                    f"models: {purpose}: a scenario cannot fetch or open '{model}'. Name an hf: "
                    "model, and fetch it first with 'townsfolk doctor --model hf:REPO'."
                )
            if self.embeds(model) or not self.embedded:
                routes[purpose] = model
            else:
                log.warning("'%s' is not used for %s: --model names no server.", model, purpose)
        needed, multilingual = bool(scenario.thinkers), scenario.language != ENGLISH
        return replace(self, routes=routes, needed=needed, multilingual=multilingual)


def as_before(run: RunReader, given: ModelChoice) -> ModelChoice:
    """Fill in the model and the embedder, where they are left empty, with those of a run."""
    server_named = bool(given.urls)
    model, embedder = given.model, run.meta("embedder")
    embedder = LOCAL if embedder == MULTILINGUAL else embedder
    if not model:
        model = run.meta("model")
        if run.meta("served") == "server":
            at_hand, hint = server_named and not given.embeds(model), f"{model} [--base-url URL]"
        else:
            is_repo = "/" in model
            model = LOCAL if model == LOCAL_REPO else f"hf:{model}" if is_repo else model
            at_hand, hint = _is_at_hand(model), model
        if not at_hand:
            raise BadInput(
                f"{run.path} was made with '{run.meta('model')}', and a run does not say where "
                f"its model is. Add --model {hint}, or name another."
            )
    if embedder.startswith(OWN_EMBEDDER) and given.embedder != embedder:
        raise BadInput(
            f"{run.path} was made in Python with the embedder '{embedder.partition(':')[2]}'. "
            "Go on with it there: sim.resume(path, embedder=...)."
        )
    if given.embedder not in ("", embedder):
        raise BadInput(
            f"{run.path} holds the vectors of the embedder '{embedder}', and two kinds are "
            "never mixed. Leave out --embedder."
        )
    if embedder != LOCAL and given.embeds(model) and not (server_named or given.embedder):
        raise BadInput(f"{run.path} needs its embedder. Add --embedder {embedder} --base-url URL.")
    return replace(given, model=model, embedder=embedder)


def _is_at_hand(model: str) -> bool:
    if not model.startswith("hf:"):
        return model == LOCAL  # ours, so it may be fetched
    from sim.models.hub import is_fetched  # slow to load

    return is_fetched(*model.removeprefix("hf:").split(":", 1))
