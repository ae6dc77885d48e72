"""The places where a resident might spend their time, and in which of them they are a visitor."""

from sim.minds.core.context import Context
from sim.minds.protocol import Thought
from sim.models.shapes import Choice, Fields
from sim.world.town import Place

HOME = "home"
NOWHERE = "none of these"


def destinations(me: Context) -> list[Place]:
    """Their own come first, as a small model favours the first."""
    haunts = me.briefing.roster.haunts(me.name)
    return sorted(me.state.atlas.destinations(), key=lambda it: [*haunts, it.name].index(it.name))


def is_a_visitor(me: Context, place: Place) -> Thought[bool]:
    """It is a building to which they have no key, and where they neither work nor study."""
    if place.outdoor or me.name in place.keyholders:
        return False
    names = [HOME, *(it.name for it in destinations(me))]
    shape = Fields({"works at": Choice([*names, NOWHERE])})
    said, _ = yield from me.ask(
        "workplace", shape, takes=0, temperature=0, shared=True, has_words=False, places=names
    )
    return said is not None and said["works at"] != place.name
