"""Fetch models from Hugging Face once, with progress bars, and find them again offline."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import huggingface_hub
from huggingface_hub.errors import GatedRepoError, HfHubHTTPError
from rich.console import Console
from rich.progress import Progress

from sim.cache import cache_folder
from sim.errors import BadInput, ModelUnavailable
from sim.models.choice import LOCAL_REPO
from sim.models.convert import can_convert, convert
from sim.record.files import replacing
from sim.text import one_line

PREFERRED_QUANTIZATIONS = ("q4_0", "q4_k_m", "q8_0")
PUBLISHED_DEFAULT = ("ggml-org/SmolLM3-3B-GGUF", "SmolLM3-Q4_K_M.gguf")
_NOT_THE_MODEL = re.compile(r"mmproj|imatrix(?![-_.]?i?q\d)|(^|/)mtp-", re.IGNORECASE)
_SHARD = re.compile(r"-\d{5}-of-(\d{5})\.gguf$")


def fetch_file(repo: str, name: str) -> Path:
    with _plain_errors(repo):
        # Even with `local_files_only`, a download asks the hub about other things once a day.
        cached = huggingface_hub.try_to_load_from_cache(repo, name)
        return Path(
            cached if isinstance(cached, str) else huggingface_hub.hf_hub_download(repo, name)
        )


def fetch_model(repo: str, name: str) -> Path:
    """With its other parts, if it is split. llama.cpp finds them beside the first."""
    first, *_ = [fetch_file(repo, it) for it in _parts_of(name)]
    return first


def is_fetched(repo: str, file: str = "") -> bool:
    if not file:
        if (chosen := Path(f"{_stem(repo)}.chosen")).is_file():
            return is_fetched(repo, chosen.read_text(encoding="utf-8") or "?")
        return Path(f"{_stem(repo)}.gguf").is_file()
    try:
        cached = [huggingface_hub.try_to_load_from_cache(repo, it) for it in _parts_of(file)]
    except ValueError:  # not a repository's name
        return False
    return all(isinstance(it, str) for it in cached)


def fetch_default() -> Path:
    """The published file or, from a hub that refuses it, a conversion of the same weights."""
    if is_fetched(LOCAL_REPO):
        return fetch_gguf(LOCAL_REPO)
    with _plain_errors(PUBLISHED_DEFAULT[0]):
        if not is_fetched(*PUBLISHED_DEFAULT):
            try:
                # Asked apart, so that a download that breaks off does not start a larger one.
                address = huggingface_hub.hf_hub_url(*PUBLISHED_DEFAULT)
                huggingface_hub.get_hf_file_metadata(address)
            except HfHubHTTPError as refusal:
                if refusal.response.status_code in (401, 403, 404):
                    return fetch_gguf(LOCAL_REPO)
                raise
        return fetch_file(*PUBLISHED_DEFAULT)


def fetch_gguf(repo: str) -> Path:
    """A repository's own GGUF file or, if it has none, one converted from its weights."""
    stem = _stem(repo)
    converted, chosen = Path(f"{stem}.gguf"), Path(f"{stem}.chosen")
    if converted.is_file():
        return converted
    if is_fetched(repo):
        return fetch_model(repo, chosen.read_text(encoding="utf-8"))
    with _plain_errors(repo):
        files = [file.rfilename for file in huggingface_hub.model_info(repo).siblings or []]
        stem.parent.mkdir(parents=True, exist_ok=True)
        published = [it for it in files if it.endswith(".gguf") and not _NOT_THE_MODEL.search(it)]
        if published:
            name = min(published, key=_preference)
            chosen.write_text(name, encoding="utf-8")
            return fetch_model(repo, name)
        if not can_convert(repo):
            raise BadInput(
                f"{repo} has no GGUF file, and only the SmolLM models can be converted here. "
                "Name a repository that holds one."
            )
        _download_and_convert(repo, files, converted)
    return converted


def _parts_of(name: str) -> list[str]:
    if not (shard := _SHARD.search(name)):
        return [name]
    numbers = range(1, max(1, int(shard[1])) + 1)
    return [f"{name[: shard.start()]}-{it:05}-of-{shard[1]}.gguf" for it in numbers]


def _stem(repo: str) -> Path:
    return cache_folder() / re.sub(r"[^\w.-]", "--", repo)


def _download_and_convert(repo: str, files: list[str], target: Path) -> None:
    console = Console(stderr=True)
    console.print(f"Fetching {repo}. This happens once.", markup=False, highlight=False)
    config, tokenizer = fetch_file(repo, "config.json"), fetch_file(repo, "tokenizer.json")
    weights = [
        fetch_file(repo, name) for name in files if re.fullmatch(r"[^/]+\.safetensors", name)
    ]
    with replacing(target) as partial, Progress(console=console) as progress:
        bar = progress.add_task("Converting it for llama.cpp")

        def show(done: int, total: int) -> None:
            progress.update(bar, completed=done, total=total)

        convert(config, tokenizer, weights, partial, show)


def _preference(name: str) -> tuple[list[bool], str]:
    return [kind not in name.lower() for kind in PREFERRED_QUANTIZATIONS], name


@contextmanager
def _plain_errors(repo: str) -> Iterator[None]:
    try:
        yield
    except (BadInput, ModelUnavailable):
        raise
    except GatedRepoError:
        raise ModelUnavailable(
            f"{repo} is gated. Accept its terms on its page at Hugging Face, "
            "and put an access token of that account in HF_TOKEN."
        ) from None
    except Exception as error:  # the hub raises its own, its HTTP client's and the disk's errors
        reason = one_line(str(error))[:200]
        raise ModelUnavailable(
            f"Could not fetch {repo}. Check its name, the network and free disk space. ({reason})"
        ) from None
