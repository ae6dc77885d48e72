"""The local embedder for towns that do not speak English. It needs only the model's weights."""

from collections.abc import Sequence

import numpy as np
import tokenizers

from sim.models.choice import MULTILINGUAL
from sim.models.convert import read_tensors
from sim.models.embedders import Vectors
from sim.models.hub import fetch_file

REPO = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
LAYERS = HEADS = 12
MAX_TOKENS = 128


class MultilingualEmbedder:
    """A BERT encoder, with the mean of its tokens."""

    name = MULTILINGUAL

    def __init__(self) -> None:
        tokenizer = tokenizers.Tokenizer.from_file(fetch_file(REPO, "tokenizer.json"))
        tokenizer.padding = None
        tokenizer.truncation = tokenizers.Truncation(MAX_TOKENS)
        self._tokenizer = tokenizer.compile()
        self._weights = dict(read_tensors([fetch_file(REPO, "model.safetensors")]))

    async def embed(self, texts: Sequence[str]) -> Vectors:
        return np.array([self._embed_one(text) for text in texts], dtype=np.float32)

    def _embed_one(self, text: str) -> Vectors:
        ids = self._tokenizer.encode(text).ids
        words, positions, kinds = (
            self._weights[f"embeddings.{it}_embeddings.weight"]
            for it in ("word", "position", "token_type")
        )
        state = self._normed("embeddings", words[ids] + positions[: len(ids)] + kinds[0])
        for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
            attended = self._linear(f"{layer}.attention.output.dense", self._attend(layer, state))
            state = self._normed(f"{layer}.attention.output", state + attended)
            wide = _gelu(self._linear(f"{layer}.intermediate.dense", state))
            state = state + self._linear(f"{layer}.output.dense", wide)
            state = self._normed(f"{layer}.output", state)
        mean: Vectors = state.mean(axis=0)
        return mean

    def _attend(self, layer: str, state: Vectors) -> Vectors:
        query, key, value = (
            self._linear(f"{layer}.attention.self.{it}", state)
            .reshape(len(state), HEADS, -1)
            .swapaxes(0, 1)
            for it in ("query", "key", "value")
        )
        scores = query @ key.swapaxes(1, 2) / query.shape[-1] ** 0.5
        odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
        mixed: Vectors = odds / odds.sum(axis=-1, keepdims=True) @ value
        return mixed.swapaxes(0, 1).reshape(state.shape)

    def _linear(self, name: str, state: Vectors) -> Vectors:
        # A matrix product wakes threads, which then spin on the cores that the model needs.
        product: Vectors = np.vecdot(self._weights[f"{name}.weight"][:, None], state).T
        return np.ascontiguousarray(product) + self._weights[f"{name}.bias"]

    def _normed(self, part: str, state: Vectors) -> Vectors:
        scale, shift = (self._weights[f"{part}.LayerNorm.{it}"] for it in ("weight", "bias"))
        centred = state - state.mean(axis=-1, keepdims=True)
        normed: Vectors = centred / centred.std(axis=-1, keepdims=True) * scale + shift
        return normed


def _gelu(values: Vectors) -> Vectors:
    curved: Vectors = values / 2 * (1 + np.tanh(0.7978846 * (values + 0.044715 * values**3)))
    return curved
