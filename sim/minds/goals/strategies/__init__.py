"""Each agent design, as a function of the harness. A scenario names one as a resident's `mind`."""

from collections.abc import Callable

from sim.minds.goals.harness import Harness
from sim.minds.goals.strategies.autogpt import autogpt
from sim.minds.goals.strategies.babyagi import babyagi
from sim.minds.goals.strategies.camel import camel
from sim.minds.goals.strategies.gorilla import gorilla
from sim.minds.goals.strategies.latm import latm
from sim.minds.goals.strategies.react import react
from sim.minds.goals.strategies.researcher import researcher
from sim.minds.goals.strategies.voyager import voyager
from sim.minds.goals.toolbox import TOOLS
from sim.minds.protocol import Thought

__all__ = ["STRATEGIES", "TOOLS"]  # a strategy may add a tool, so this is where all are known

STRATEGIES: dict[str, Callable[[Harness], Thought[None]]] = {
    it.__name__: it for it in (react, autogpt, babyagi, camel, researcher, gorilla, voyager, latm)
}
