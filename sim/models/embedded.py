"""llama.cpp's server inside this process, on loopback, behind a random key."""

import os
import secrets
from pathlib import Path

# Threads that spin while they wait starve each other beside any other work. A very short spin
# does not, and saves waking them. Both are read as the library loads.
if os.environ.setdefault("OMP_WAIT_POLICY", "passive").lower() == "passive":
    os.environ.setdefault("GOMP_SPINCOUNT", "200")

import xllamacpp

from sim.errors import ModelUnavailable

CONTEXT_TOKENS = 2560  # for each call in flight
PROMPT_CACHE_MB = 2048
MAX_THREADS = 8  # generation is bound by memory, and slows again past this
ERRORS_ONLY = 1


class EmbeddedServer:
    def __init__(self, model_file: Path, slots: int, template: str = "") -> None:
        self.key = secrets.token_urlsafe(24)
        params = xllamacpp.CommonParams()
        params.model.path = str(model_file)
        params.chat_template = template  # if empty, the file's own
        params.hostnames = ["127.0.0.1"]
        params.port = 0
        params.api_keys = [self.key]
        params.ui = False
        params.endpoint_slots = False
        params.verbosity = ERRORS_ONLY
        params.n_parallel = slots
        params.n_ctx = CONTEXT_TOKENS * slots
        params.cache_ram_mib = PROMPT_CACHE_MB
        params.cpuparams.n_threads = params.cpuparams_batch.n_threads = _threads()
        if all(it["name"] == "CPU" for it in xllamacpp.get_device_info()):
            # On a processor it is slower, for the few new tokens that most calls have.
            params.flash_attn_type = xllamacpp.llama_flash_attn_type.LLAMA_FLASH_ATTN_TYPE_DISABLED
        try:
            self._server = xllamacpp.Server(params)
        except RuntimeError:
            raise ModelUnavailable(
                f"{model_file} could not be loaded. It may be damaged, or too large for memory."
            ) from None
        self.base_url = f"{self._server.listening_address}/v1"

    def close(self) -> None:
        del self._server  # its destructor is the only way to stop it


def _threads() -> int:
    usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
    cores = len(usable) if usable else os.cpu_count() or 1
    # Beyond four, half are usually hyper-threads or efficiency cores, which hold the rest back.
    return min(MAX_THREADS, max(min(cores, 4), cores // 2))
