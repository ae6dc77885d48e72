"""A memory, as a user's program sees it. This is part of the Python API."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal


@dataclass(frozen=True)
class Memory:
    id: int
    time: datetime
    text: str
    source: Literal["given", "witnessed", "told", "inferred"]
    cites: tuple[int, ...]  # the ids of the events or memories that it came from

    def __str__(self) -> str:
        return self.text
