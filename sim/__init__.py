"""Townsfolk: a town of language-model residents. docs/python.md describes what is exported here.

Everything else in the package is internal.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING

from sim.errors import BadInput, ModelUnavailable, Stopped, TownsfolkError

if TYPE_CHECKING:
    from sim.api import (
        Answer,
        Claim,
        Embedder,
        Line,
        LiveTown,
        Me,
        Memory,
        Model,
        Resident,
        Run,
        Scenario,
        Tool,
        load_scenario,
        open_run,
        resume,
        run,
        start,
    )

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # standard output is for results

__all__ = [
    "Answer",
    "BadInput",
    "Claim",
    "Embedder",
    "Line",
    "LiveTown",
    "Me",
    "Memory",
    "Model",
    "ModelUnavailable",
    "Resident",
    "Run",
    "Scenario",
    "Stopped",
    "Tool",
    "TownsfolkError",
    "load_scenario",
    "open_run",
    "resume",
    "run",
    "start",
]

if not TYPE_CHECKING:  # so that a type checker still sees a misspelt name

    def __getattr__(name: str) -> object:
        """On first use, as the command line has no use for these and must start quickly."""
        if name not in __all__:
            raise AttributeError(f"module 'sim' has no attribute '{name}'")
        return getattr(import_module("sim.api"), name)

    def __dir__() -> list[str]:
        return __all__
