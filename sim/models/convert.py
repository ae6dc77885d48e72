"""Turn a SmolLM safetensors checkpoint into a GGUF file, without PyTorch."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Quantization = gguf.GGMLQuantizationType

# model_type in config.json -> llama.cpp's architecture and pre-tokenizer.
FAMILIES = {
    "llama": (gguf.MODEL_ARCH.LLAMA, "smollm"),
    "smollm3": (gguf.MODEL_ARCH.SMOLLM3, "smaug-bpe"),
}
# Plain ChatML. SmolLM3's own template adds today's date, which is not the town's.
CHATML = (
    "{% for message in messages %}<|im_start|>{{ message.role }}\n"
    "{% if message.role == 'assistant' %}OPENING{% endif %}{{ message.content }}<|im_end|>\n"
    "{% endfor %}{% if add_generation_prompt %}<|im_start|>assistant\nOPENING{% endif %}"
)
SMOLLM3_TEMPLATE = CHATML.replace("OPENING", "<think>\n\n</think>\n")  # so that it does not reason
SMALL_MODEL_WIDTH = 1024  # narrower models fall apart at four bits


def can_convert(repo: str) -> bool:
    # Other Llama-style models have their own tokenizers and chat formats.
    return repo.lower().startswith("huggingfacetb/smollm")


def convert(
    config_file: Path,
    tokenizer_file: Path,
    weight_files: list[Path],
    target: Path,
    on_progress: Callable[[int, int], None],
) -> None:
    config = json.loads(config_file.read_text(encoding="utf-8"))
    architecture, pre_tokenizer = FAMILIES[config["model_type"]]
    writer = gguf.GGUFWriter(target, gguf.MODEL_ARCH_NAMES[architecture])
    _write_shape(writer, config)
    _write_tokenizer(writer, tokenizer_file, config, pre_tokenizer)

    names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
    expected = 9 * config["num_hidden_layers"] + 2
    for done, (name, weights) in enumerate(read_tensors(weight_files), start=1):
        if name.endswith("q_proj.weight"):
            weights = _interleave_heads(weights, config["num_attention_heads"])
        elif name.endswith("k_proj.weight"):
            weights = _interleave_heads(weights, config["num_key_value_heads"])
        kind = _quantization(name, weights, config)
        gguf_name = names.get_name(name, try_suffixes=(".weight",))
        assert gguf_name, name
        writer.add_tensor(gguf_name, gguf.quantize(weights, kind), raw_dtype=kind)
        on_progress(done, expected)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _quantization(name: str, weights: Floats, config: dict[str, Any]) -> Quantization:
    if weights.ndim == 1:
        return Quantization.F32
    if "embed_tokens" in name or config["hidden_size"] < SMALL_MODEL_WIDTH:
        return Quantization.Q8_0
    return Quantization.Q4_0


def _write_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(float(config["rope_theta"]))
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_vocab_size(config["vocab_size"])


def _write_tokenizer(
    writer: gguf.GGUFWriter, file: Path, config: dict[str, Any], pre_tokenizer: str
) -> None:
    tokenizer = json.loads(file.read_text(encoding="utf-8"))
    tokens = [f"[PAD{number}]" for number in range(config["vocab_size"])]
    kinds = [gguf.TokenType.UNUSED] * len(tokens)
    for text, number in tokenizer["model"]["vocab"].items():
        tokens[number], kinds[number] = text, gguf.TokenType.NORMAL
    for added in tokenizer["added_tokens"]:
        tokens[added["id"]] = added["content"]
        kinds[added["id"]] = (
            gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        )
    merges = tokenizer["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(pre_tokenizer)
    writer.add_token_list(tokens)
    writer.add_token_types(kinds)
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    is_smollm3 = config["model_type"] == "smollm3"
    writer.add_chat_template(SMOLLM3_TEMPLATE if is_smollm3 else CHATML.replace("OPENING", ""))


def read_tensors(files: list[Path]) -> Iterator[tuple[str, Floats]]:
    """Those of 16 and 32 bits that hold weights."""
    for path in files:
        raw = np.memmap(path, dtype=np.uint8, mode="r")
        start = 8 + int.from_bytes(raw[:8].tobytes(), "little")
        header = json.loads(raw[8:start].tobytes())
        header.pop("__metadata__", None)
        for name, entry in header.items():
            first, last = entry["data_offsets"]
            data = np.asarray(raw[start + first : start + last])
            if entry["dtype"] == "BF16":  # NumPy has none; it is the top half of a float32
                data = (data.view(np.uint16).astype(np.uint32) << 16).view(np.uint8)
            if entry["dtype"] in ("BF16", "F32"):
                yield name, data.view(np.float32).reshape(entry["shape"])


def _interleave_heads(weights: Floats, heads: int) -> Floats:
    """llama.cpp rotates neighbouring pairs where Hugging Face rotates the two halves."""
    rows, columns = weights.shape
    halves = weights.reshape(heads, 2, rows // heads // 2, columns)
    return halves.swapaxes(1, 2).reshape(rows, columns)
