"""The Python API, which `sim` exports. Its names, arguments and fields hold in every release."""

from sim.api.live import LiveTown
from sim.api.models import Embedder, Model
from sim.api.recorded import Run, open_run
from sim.api.results import Answer, Claim, Line, Resident
from sim.api.running import resume, run, start
from sim.api.scenarios import Scenario, load_scenario
from sim.api.tools import Tool
from sim.minds.own.me import Me, Memory

__all__ = [
    "Answer",
    "Claim",
    "Embedder",
    "Line",
    "LiveTown",
    "Me",
    "Memory",
    "Model",
    "Resident",
    "Run",
    "Scenario",
    "Tool",
    "load_scenario",
    "open_run",
    "resume",
    "run",
    "start",
]
