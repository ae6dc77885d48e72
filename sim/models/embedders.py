"""Text to vectors, locally or from a server. Each distinct text is embedded once."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sim.errors import BadInput, ModelUnavailable
from sim.models.endpoint import Endpoint
from sim.record.format import VECTOR_TYPE

Vectors = NDArray[np.float32]

LOCAL_REPO = "Xenova/all-MiniLM-L6-v2"
LOCAL_MAX_TOKENS = 256


class Embedder(Protocol):
    name: str

    async def embed(self, texts: Sequence[str]) -> Vectors:
        """One row for each text."""
        ...


class LocalEmbedder:
    name = "local"

    def __init__(self) -> None:
        import onnxruntime
        import tokenizers

        from sim.models.hub import fetch_file

        tokenizer = tokenizers.Tokenizer.from_file(fetch_file(LOCAL_REPO, "tokenizer.json"))
        tokenizer.padding = None
        tokenizer.truncation = tokenizers.Truncation(LOCAL_MAX_TOKENS)
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the language model needs the cores
        self._session = onnxruntime.InferenceSession(
            str(fetch_file(LOCAL_REPO, "onnx/model.onnx")),
            options,
            providers=["CPUExecutionProvider"],
        )

    async def embed(self, texts: Sequence[str]) -> Vectors:
        # One at a time: padding in a batch would make a vector depend on its neighbours.
        return np.array([self._embed_one(text) for text in texts], dtype=np.float32)

    def _embed_one(self, text: str) -> Vectors:
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": ids * 0}
        mean: Vectors = self._session.run(None, inputs)[0][0].mean(axis=0)
        return mean


class ServerEmbedder:
    def __init__(self, endpoint: Endpoint, name: str) -> None:
        self.name = name
        self._endpoint = endpoint

    async def embed(self, texts: Sequence[str]) -> Vectors:
        return await self._endpoint.embed(self.name, texts)


class OwnEmbedder:
    """A function from a user's program."""

    def __init__(self, name: str, function: Callable[[list[str]], ArrayLike]) -> None:
        self.name = name
        self._function = function

    async def embed(self, texts: Sequence[str]) -> Vectors:
        given = self._function(list(texts))
        with suppress(TypeError, ValueError):
            rows = np.asarray(given, dtype=np.float32)
            if rows.ndim == 2 and len(rows) == len(texts) and rows.size and np.isfinite(rows).all():
                return rows
        raise BadInput(
            f"The embedder '{self.name}' must return one row of finite numbers for each text, "
            "all of one length."
        )


class VectorCache:
    def __init__(
        self,
        embedder: Embedder,
        known: Mapping[str, Vectors] | None = None,
        on_new: Callable[[Mapping[str, Vectors]], None] | None = None,
    ) -> None:
        self._embedder = embedder
        self._vectors = dict(known or {})
        self._on_new = on_new

    async def similarities(self, query: str, texts: Sequence[str]) -> Vectors:
        """The cosine of each text with the query."""
        if not texts:
            return np.zeros(0, dtype=np.float32)
        vectors = await self.of([query, *texts])
        cosines: Vectors = vectors[1:] @ vectors[0]
        return cosines

    async def of(self, texts: Sequence[str]) -> Vectors:
        """Each of length 1."""
        await self._ensure(texts)
        return np.array([self._vectors[text] for text in texts])

    async def _ensure(self, texts: Iterable[str]) -> None:
        missing = [text for text in dict.fromkeys(texts) if text not in self._vectors]
        if not missing:
            return
        rows = await self._embedder.embed(missing)
        if rows.shape[1:] != next(iter(self._vectors.values()), rows[0]).shape:
            raise ModelUnavailable(
                f"The embedder '{self._embedder.name}' now gives vectors of another size than "
                "this run holds. Use the server and model that the run was made with."
            )
        unit = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)
        # Rounded as the run file stores them, so that a reader scores exactly as the run did.
        fresh = dict(zip(missing, unit.astype(VECTOR_TYPE).astype(np.float32), strict=True))
        self._vectors |= fresh
        if self._on_new:
            self._on_new(fresh)
