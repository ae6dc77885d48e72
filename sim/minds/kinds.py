"""Which mind each resident gets."""

from sim.minds.generative.mind import GenerativeMind
from sim.minds.protocol import Briefing, Journal, Mind
from sim.world.view import View


def mind_for(briefing: Briefing, view: View, journal: Journal) -> Mind:
    return GenerativeMind(briefing, view, journal)
