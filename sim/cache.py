"""Where Townsfolk keeps what it has fetched or copied."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    return Path(os.environ.get("TOWNSFOLK_CACHE") or user_cache_path("townsfolk"))
