"""Long work counts its steps here. Nothing shows them, unless the command line sets `display`."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

Steps = AbstractContextManager[Callable[[float], None]]  # gives what to call with each part done

display: Callable[[str, float], Steps] | None = None


def steps(label: str, total: float) -> Steps:
    return display(label, total) if display else nullcontext(lambda done: None)
