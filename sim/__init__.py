"""Townsfolk: a town of language-model residents. docs/python.md describes what is exported here.

Everything else in the package is internal.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sim.api.authoring import import_town as import_town, new_scenario as new_scenario
    from sim.api.doctor import doctor as doctor
    from sim.api.live import LiveTown as LiveTown
    from sim.api.models import Embedder as Embedder, Model as Model
    from sim.api.outputs import write_replay as write_replay
    from sim.api.recorded import Run as Run, open_run as open_run
    from sim.api.results import Answer as Answer, Claim as Claim, Line as Line, Resident as Resident
    from sim.api.running import fork as fork, resume as resume, run as run, start as start
    from sim.api.scenarios import (
        Scenario as Scenario,
        check as check,
        load_scenario as load_scenario,
        write_map as write_map,
    )
    from sim.api.sweeps import run_sweep as run_sweep
    from sim.api.tools import Tool as Tool
    from sim.errors import (
        BadInput as BadInput,
        ModelUnavailable as ModelUnavailable,
        Stopped as Stopped,
        TownsfolkError as TownsfolkError,
    )
    from sim.minds.custom.me import Me as Me
    from sim.minds.custom.memory import Memory as Memory
    from sim.viewer.launch import screenshot as screenshot, video as video, watch as watch
else:  # each on first use, as the command line must start quickly
    _EXPORTED = {
        "api.authoring": ("import_town", "new_scenario"),
        "api.doctor": ("doctor",),
        "api.live": ("LiveTown",),
        "api.models": ("Embedder", "Model"),
        "api.outputs": ("write_replay",),
        "api.recorded": ("Run", "open_run"),
        "api.results": ("Answer", "Claim", "Line", "Resident"),
        "api.running": ("fork", "resume", "run", "start"),
        "api.scenarios": ("Scenario", "check", "load_scenario", "write_map"),
        "api.sweeps": ("run_sweep",),
        "api.tools": ("Tool",),
        "errors": ("BadInput", "ModelUnavailable", "Stopped", "TownsfolkError"),
        "minds.custom.me": ("Me",),
        "minds.custom.memory": ("Memory",),
        "viewer.launch": ("screenshot", "video", "watch"),
    }
    _MODULE_OF = {name: module for module, names in _EXPORTED.items() for name in names}
    __all__ = sorted(_MODULE_OF)

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'sim' has no attribute '{name}'")
        return getattr(import_module(f"sim.{_MODULE_OF[name]}"), name)

    def __dir__() -> list[str]:
        return __all__


os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # standard output is for results
