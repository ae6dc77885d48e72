"""The errands that a thought or a want starts: finding someone, to say something to them."""

from sim.memory.stream import Memory
from sim.minds.core.context import Context, Verdict
from sim.minds.core.passage import passage_of
from sim.minds.core.retrieve import retrieve
from sim.minds.generative.act import in_a_hurry
from sim.minds.generative.react import detour
from sim.minds.protocol import Thought
from sim.models.shapes import Choice, Fields
from sim.record.mind_events import Decided, Decision
from sim.world.clock import MINUTE, spoken_time
from sim.world.town import place_name

SEARCH_TAKES = 3 * MINUTE  # in each place
MOST_PLACES = 3  # after these, the errand keeps until the two next meet


def seek_those_named(me: Context, thought: Memory) -> Thought[bool]:
    """True if it calls for a word with any of them."""
    briefing, is_errand = me.briefing, False
    named = briefing.roster.named_in(thought.text)
    for name in (it for it in named if it != me.name and it not in briefing.extras):
        verdict = yield from me.read("heed", after=passage_of(me, [thought]), other=me.called(name))
        _note(me, "seek" if verdict.yes else "carry on", name, thought, verdict)
        is_errand |= verdict.yes
    return is_errand


def heed(me: Context, voice: Memory) -> Thought[bool]:
    """True if the rest of the day is to be planned afresh."""
    verdict = yield from me.read("heed", after=passage_of(me, [voice]), other="")
    _note(me, "replan" if verdict.yes else "carry on", "inner voice", voice, verdict)
    return verdict.yes


def someone_to_seek(me: Context) -> str | None:
    if not me.state.errands:
        return None
    block = me.state.agenda.block_at(me.now)
    if (block and block.kind != "planned") or in_a_hurry(me):
        return None
    at_hand = {*me.view.company(), *(name for knot in me.view.knots() for name in knot)}
    roster = me.briefing.roster
    for name, errand in me.state.errands.items():
        if roster.is_known_to_be_in_bed(me.name, name, me.now):
            continue
        is_away = name in roster.homes and name not in at_hand  # a visitor has no home
        if is_away and len(errand.looked_in) < MOST_PLACES and _places(me, name):
            return name
    return None


def seek(me: Context, name: str) -> Thought[None]:
    roster, places, activity = (
        me.briefing.roster,
        _places(me, name),
        f"looking for {me.called(name)}",
    )
    if name in me.view.others_here():  # in another room, or busy
        here = place_name(me.view.here)
        yield from detour(me, activity, here, SEARCH_TAKES, seeking=name)
        return
    recalled = yield from retrieve(
        me, name, count=2, only=lambda it: not it.people, least_similarity=0.3
    )
    seen = [it for it in [me.state.last_seen.get(name)] if it]
    said, grounds = yield from me.ask(
        "seek",
        Fields({"place": Choice(places)}),
        takes=1,
        temperature=0,
        recalled=recalled,
        shown=seen,
        memories=[me.dated(it.memory) for it in recalled]
        + [f"({spoken_time(it.created)}) {me.dated(it)}" for it in seen],
        other=me.called(name),
        their_home=roster.homes[name],
        haunts=roster.haunts(name),
        places=places,
    )
    if name in me.state.errands:
        place = said["place"] if said else places[0]
        yield from detour(me, activity, place, SEARCH_TAKES, grounds, seeking=name)


def _places(me: Context, name: str) -> list[str]:
    """Their home, and wherever else they could be, that has not been tried."""
    roster, town = me.briefing.roster, me.briefing.town
    theirs = (roster.homes[name], *roster.haunts(name))
    known = (it.name for it in me.state.atlas.destinations() if not it.private)
    tried = {*me.state.errands[name].looked_in}
    tried |= set() if name in me.view.others_here() else {place_name(me.view.here)}
    return [
        it
        for it in dict.fromkeys((*theirs, *known))
        if it not in tried
        and (town.places[it].is_open(me.now) or name in town.places[it].keyholders)
    ]


def _note(me: Context, choice: Decision, about: str, voice: Memory, verdict: Verdict) -> None:
    me.note(
        Decided(
            resident=me.name,
            choice=choice,
            about=about,
            memory=voice.id,
            odds=verdict.odds,
            grounds=verdict.grounds,
        )
    )
