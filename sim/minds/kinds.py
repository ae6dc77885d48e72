"""Which mind each resident gets."""

from sim.minds.generative.mind import GenerativeMind
from sim.minds.protocol import Briefing, Journal, Mind
from sim.minds.routine import RoutineMind
from sim.world.view import View


def mind_for(briefing: Briefing, view: View, journal: Journal) -> Mind:
    if briefing.persona.mind == "routine":
        return RoutineMind(briefing, view)
    return GenerativeMind(briefing, view, journal)
