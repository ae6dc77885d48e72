"""Which mind each resident gets."""

from sim.minds.generative.mind import GenerativeMind
from sim.minds.goals.mind import GoalMind
from sim.minds.protocol import Briefing, Journal, Mind
from sim.minds.routine import RoutineMind
from sim.world.view import View


def mind_for(briefing: Briefing, view: View, journal: Journal) -> Mind:
    if briefing.persona.mind == "routine":
        return RoutineMind(briefing, view)
    if briefing.persona.pursues_goals:
        return GoalMind(briefing, view, journal)
    return GenerativeMind(briefing, view, journal)
