"""ReAct: a thought, an action and an observation, over and over."""

from sim.minds.goals.harness import Harness
from sim.minds.protocol import Thought


def react(work: Harness) -> Thought[None]:
    while True:
        yield from work.step()
