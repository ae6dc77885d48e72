"""What a question brings to mind: memories, beliefs, common knowledge and one's diary."""

from collections.abc import Collection, Sequence
from typing import Any

from sim.memory.retrieval import Retrieved
from sim.memory.stream import Memory
from sim.minds.core.context import Context
from sim.minds.core.credit import origin_of
from sim.minds.core.relationships import recognise, standing_with
from sim.minds.core.retrieve import cosines, retrieve
from sim.minds.core.scene import BY_WEIGHT, ON_MY_MIND, RELEVANT, diary_entry
from sim.minds.protocol import Thought
from sim.record.mind_events import Appointment, MemoryKind
from sim.world.clock import MINUTE, spoken_time
from sim.world.town import place_name

MOST_COMMITMENTS, MOST_BELIEFS = 4, 2
ASKED_ABOUT = 0.4  # the cosine of a question with an occasion's name, or with a belief
A_STAY = 15 * MINUTE  # less may be passing through, as it runs to the next arrival


def recall(
    me: Context,
    question: str,
    earlier: Sequence[tuple[str, str]],
    kinds: Collection[MemoryKind],
    is_of_fact: bool,
) -> Thought[list[Memory]]:
    """The most apt first. Talk of a thing would crowd out what one was given, and did oneself."""
    count, half = me.settings.recall, max(1, me.settings.recall // 2)
    how: dict[str, Any] = {"kinds": kinds, "least_similarity": RELEVANT, "secrets_too": True}
    searches = [
        retrieve(me, question, count=count, only=lambda it: not it.said, **how),
        retrieve(me, question, count=count, only=lambda it: bool(it.said), **how),
        retrieve(me, question, count=1, only=lambda it: it.people == (me.name,), **how),
        retrieve(me, question, count=half, only=lambda it: it.kind == "background", **how),
    ]
    if not is_of_fact:
        weighty: dict[str, Any] = {"kinds": kinds, "weights": BY_WEIGHT, "count": half + 1}
        searches.append(retrieve(me, ON_MY_MIND, only=lambda it: it.is_telling, **weighty))
    if earlier:
        searches.append(retrieve(me, " ".join((*earlier[-1], question)), count=half, **how))
    found: dict[str, Retrieved] = {}
    for search in searches:
        for it in (yield from search):
            found.setdefault(it.memory.text, it)
    memories = [it.memory for it in sorted(found.values(), key=lambda it: -it.similarity)]
    # The most apt thing that one saw brings back what one was doing at the time.
    seen = next((it.id for it in memories if it.kind == "observation"), 0)
    then = [it for it in _doings(me) if it.id <= seen][-1:]
    return memories + [it for it in then if it not in memories]


def beliefs_on(me: Context, question: str, kinds: Collection[MemoryKind]) -> Thought[list[str]]:
    """What they made of what they heard. A belief in a memory's own words comes to mind as that."""
    held = [
        it.statement
        for it in me.state.beliefs.all.values()
        if it.is_held and not it.is_view and me.state.secrets.keys().isdisjoint(it.evidence())
        if (origin := origin_of(me, it)).kind in kinds and origin.text != it.statement
    ]
    near = yield from cosines(question, held)
    nearest = sorted(zip(near, held, strict=True), reverse=True)[:MOST_BELIEFS]
    return [statement for cosine, statement in nearest if cosine >= ASKED_ABOUT]


def common_knowledge(
    me: Context, question: str, visitor: str, kinds: Collection[MemoryKind]
) -> list[str]:
    facts = [f"{me.called(me.name)} lives at {place_name(me.persona.home)}."]
    named = [it for it in me.briefing.roster.named_in(question) if it != me.name]
    if "observation" in kinds:
        recognise(me, named)
        facts += filter(None, (standing_with(me, it, [visitor]) for it in named))
    for name in me.briefing.town.place_names.found_in(question):
        if (hours := me.briefing.town.places[name].hours) and me.state.atlas.knows(name):
            facts.append(
                f"{name} is open from {spoken_time(hours.opens)} to {spoken_time(hours.closes)}."
            )
    return facts


def diary(me: Context, question: str, kinds: Collection[MemoryKind]) -> Thought[dict[str, Any]]:
    """The occasions that are asked about, or else those to come: a small model mixes them up."""
    every = me.state.appointments.values() if "plan" in kinds else ()
    held = [it for it in every if it.source not in me.state.secrets]
    near = yield from cosines(question, [it.what for it in held])
    asked_about = [it for it, cosine in zip(held, near, strict=True) if cosine >= ASKED_ABOUT]
    ahead, past = [], []
    for it in (asked_about or [it for it in held if not it.is_over(me.now)])[-MOST_COMMITMENTS:]:
        entry = diary_entry(me, it, me.now)
        if it.is_over(me.now):  # or old talk of "tomorrow" is taken for the present
            past.append(entry | {"went": _went(me, it) if "observation" in kinds else None})
        else:  # whoever is named here is credited with any news
            ahead.append(entry if asked_about else entry | {"host": ""})
    return {"commitments": ahead, "past": past}


def _went(me: Context, occasion: Appointment) -> bool | None:
    """By their own memory of where they were."""
    start, end, doings = occasion.start, occasion.end, _doings(me)
    if start is None or end is None or not occasion.place or not doings:
        return None
    stays = zip(doings, [*(it.created for it in doings[1:]), me.now], strict=True)
    there = sum(
        max(0, min(left, end) - max(it.created, start))
        for it, left in stays
        if place_name(it.address) == occasion.place
    )
    return there >= min(A_STAY, (end - start) / 2)


def _doings(me: Context) -> list[Memory]:
    return [it for it in me.state.memories if it.is_doing_of(me.name)]
