"""Beliefs: read what some words put forward, and weigh it by who said it and what is known."""

from collections.abc import Sequence
from dataclasses import dataclass

from sim.memory.stream import Memory
from sim.minds.core.attitudes import Belief
from sim.minds.core.context import Context, Verdict
from sim.minds.core.credit import Telling, borne_out, credit, origin_of, persuade
from sim.minds.core.relationships import Happening, feel, feel_about_those_named
from sim.minds.core.retrieve import closeness
from sim.minds.core.statements import compare, is_overtaken, sort_of
from sim.minds.protocol import Embed, Thought
from sim.minds.together import together
from sim.models.shapes import Fields, Text
from sim.record.mind_events import BELIEVED, Believed, Source
from sim.text import is_a_question, split_sentences, words
from sim.world.actions import Grounds

NONE = "none"
SAME_MATTER = 0.45  # the cosine from which two statements are compared
MAY_BEAR_ON = 0.3
UNLIKELY = 0.25
FOUND_OUT = 0.9  # short of this, it is one word against another
MOST_COMPARED = 3
RESPONSES = ("denies", "confirms", "reacts")
REACTS = 0.8  # the odds needed, as "I heard that too" gets good ones


@dataclass(frozen=True)
class Stance:
    """What a resident made of a claim."""

    believes: bool
    is_new: bool  # they did not believe it already
    rejects: bool  # they give it poor odds
    is_view: bool
    contrary: Sequence[Belief]  # what they believed until then, that it goes against


def believe_what_was_given(me: Context, memories: Sequence[Memory]) -> None:
    for memory in memories if me.settings.beliefs else ():
        me.note(Believed(resident=me.name, statement=memory.text, degree=1, memory=memory.id))


def weigh_line(me: Context, line: Memory) -> Thought[Stance | None]:
    """Of someone else's. None if it puts nothing forward."""
    assert line.said
    said, lines = line.said, me.state.talks[line.said.conversation]
    # A word to everyone stands by itself.
    earlier = [it for it in lines if it.id < line.id and not said.to_all][-1:]
    source = f"{me.called(said.speaker)} to {me.called(said.listener)}"
    claim = yield from _claim_in(me, line, source, earlier)
    if claim and earlier and (yield from _is_taken_from(me, claim, earlier[0], line)):
        claim = yield from _claim_in(me, line, source)
    if claim and earlier and (yield from _is_a_mere_reaction(me, claim, earlier[0], line)):
        return None
    return (yield from weigh(me, claim, line, said.speaker)) if claim else None


def weigh_message(me: Context, memory: Memory, source: str) -> Thought[None]:
    """A notice, an announcement or a broadcast."""
    if claim := (yield from _claim_in(me, memory, source)):
        yield from weigh(me, claim, memory, source)


def weigh_thought(me: Context, voice: Memory) -> Thought[None]:
    """What an inner voice takes to be so. What it has yet to ask is no belief."""
    if not me.settings.beliefs:
        return
    shape = Fields({"to do": Text(60), "believes": Text(300)})
    said, _ = yield from me.ask(
        "conviction", shape, takes=0, max_tokens=100, temperature=0, shown=[voice], text=voice.words
    )
    if said and words(said["believes"]) != [NONE]:
        yield from weigh(me, said["believes"], voice)


def weigh(me: Context, claim: str, memory: Memory, teller: str = "") -> Thought[Stance | None]:
    """With no teller it is their own thought, or what they saw, and so is believed."""
    if not me.settings.beliefs:
        yield from feel_about_those_named(me, Happening(memory, claim), teller)
        return None
    sort = yield from sort_of(me, claim)
    # Weighed, a stance is taken for agreeing with its holder, and "I'll be in touch" for a lie.
    if teller and sort in ("stance", "errand"):
        return None
    same, opposite, near = yield from _related(me, claim, sort)
    if memory.kind == "reflection":  # a small model takes a conclusion for one of its premises
        same = [it for it in same if origin_of(me, it).kind == "reflection"]
        if sort == "view":  # and "the others are against it" for a change of heart
            opposite = [it for it in opposite if origin_of(me, it).kind == "reflection"]
    contrary = [it for it in opposite if it.is_held]
    was_held = any(it.is_held for it in same)
    degree, grounds = max((it.degree for it in same), default=0), Grounds()
    is_view = bool(teller) and sort == "view"
    if not teller:
        degree = 1
    elif contrary or not was_held:
        told = Telling(claim, memory, teller, contrary, near)
        taken = yield from (persuade if is_view else credit)(me, told)
        if not taken.odds:
            return None
        # To hear a thing again, from someone who is not to be trusted, is no reason to doubt it.
        degree, grounds = max(degree * (not contrary), taken.odds["yes"]), taken.grounds
        if degree < BELIEVED and not is_view and (proof := (yield from borne_out(me, told))):
            known, verdict = proof
            degree, grounds = verdict.odds["yes"], verdict.grounds
            opposite, contrary = (
                [it for it in each if it is not known] for each in (opposite, contrary)
            )
    noted = Believed(
        resident=me.name,
        statement=claim,
        degree=degree,
        memory=memory.id,
        is_view=is_view,
        grounds=grounds,
    )
    for belief in same:
        me.note(noted.model_copy(update={"belief": belief.id, "statement": belief.statement}))
    if not same:
        me.note(noted)
    for belief in opposite:
        left = min(belief.degree, round(1 - degree, 3))
        change = {"belief": belief.id, "statement": belief.statement, "degree": left}
        me.note(noted.model_copy(update=change | {"supports": False}))
    if believes := degree > BELIEVED:
        _remember_any_change(me, claim, memory, contrary)
    if believes and not was_held:
        yield from feel_about_those_named(me, Happening(memory, claim), teller)
    if degree >= FOUND_OUT:
        yield from _blame(me, claim, memory, contrary)
    return Stance(believes, not was_held, degree < UNLIKELY, is_view, contrary)


def is_stated_in(me: Context, claim: str, memory: Memory) -> Thought[bool]:
    return (yield from compare(me, memory.words, claim)) == "same"


def _is_taken_from(me: Context, claim: str, earlier: Memory, line: Memory) -> Thought[bool]:
    """A small model often gives the earlier line's claim. A yes or a no to it is not that."""
    to_earlier, to_own = yield from closeness(claim, [earlier, line])
    if to_earlier <= to_own or is_a_question(split_sentences(earlier.words)[-1]):
        return False
    if (yield from _response_to(me, earlier, line)).word == "confirms":
        return False
    return (yield from compare(me, earlier.words, claim)) != "opposite"


def _is_a_mere_reaction(me: Context, claim: str, earlier: Memory, line: Memory) -> Thought[bool]:
    """A small model reads "Oh no, is it?" as a second witness, or else as a denial."""
    (near,) = yield from closeness(claim, [earlier])
    if near < MAY_BEAR_ON:
        return False
    if (yield from _response_to(me, earlier, line)).odds.get("reacts", 0) < REACTS:
        return False
    return (yield from compare(me, earlier.words, claim)) != "else"


def _response_to(me: Context, earlier: Memory, line: Memory) -> Thought[Verdict]:
    return me.read("response", RESPONSES, shared=True, earlier=earlier.words, text=line.words)


def _claim_in(
    me: Context, memory: Memory, source: str, earlier: Sequence[Memory] = ()
) -> Thought[str | None]:
    if not me.settings.beliefs:
        return None
    before = ({"who": me.called(it.said.speaker), "text": it.words} for it in earlier if it.said)
    said, _ = yield from me.ask(
        "claim",
        Fields({"claim": Text(300)}),
        takes=0,
        max_tokens=80,
        temperature=0,
        shared=True,
        earlier=next(before, None),
        source=source,
        text=memory.words,
    )
    return said["claim"] if said and words(said["claim"]) != [NONE] else None


def _related(
    me: Context, claim: str, sort: str | None
) -> Thought[tuple[list[Belief], list[Belief], list[Belief]]]:
    """The beliefs that say the same, those that say the opposite, and those held that are near."""
    held = list(me.state.beliefs.all.values())
    vectors = yield Embed([claim, *(it.statement for it in held)])
    nearest = sorted(zip(vectors[1:] @ vectors[0], held, strict=True), key=lambda it: -it[0])
    compared = [it for cosine, it in nearest[:MOST_COMPARED] if cosine >= SAME_MATTER]
    relations = yield from together(_relation(me, it, claim, sort) for it in compared)
    same, opposite = (
        [it for it, relation in zip(compared, relations, strict=True) if relation == wanted]
        for wanted in ("same", "opposite")
    )
    # What once went against it still does, however it is worded now.
    same = [it for it in same if it.is_held or not any(_outweighs(one, it) for one in same)]
    opposite += [
        it for it in held if it not in (*same, *opposite) and any(map(it.is_at_odds_with, same))
    ]
    return same, opposite, [it for cosine, it in nearest if cosine >= MAY_BEAR_ON and it.is_held]


def _relation(me: Context, belief: Belief, claim: str, sort: str | None) -> Thought[str]:
    # A fact may tell for or against a view, but it is neither that view nor its denial.
    if (yield from sort_of(me, belief.statement)) != sort:
        return "else"
    is_own_words = origin_of(me, belief).text == belief.statement
    return (yield from compare(me, belief.statement, claim, is_own_words, sort == "view"))


def _outweighs(belief: Belief, other: Belief) -> bool:
    return belief.is_held and belief.is_at_odds_with(other)


def _remember_any_change(
    me: Context, claim: str, memory: Memory, given_up: Sequence[Belief]
) -> None:
    misleading = [me.state.memories[it] for belief in given_up for it in belief.evidence()]
    if misleading and memory.said:  # a reply's own words seldom stand by themselves
        source = Source(how="inferred", cites=(memory.id, *(it.id for it in misleading)))
        me.remember("belief", f"I have changed my mind: {claim}", source)


def _blame(me: Context, claim: str, memory: Memory, given_up: Sequence[Belief]) -> Thought[None]:
    """Whoever it was first heard from. Those who said it later misled no one."""
    misled_by: dict[str, Memory] = {}
    for belief in (it for it in given_up if not it.is_view):
        line = origin_of(me, belief)
        if line.said and not (yield from is_overtaken(me, belief.statement, claim)):
            misled_by[line.said.speaker] = line
    for teller, line in misled_by.items():
        found_out = Happening(memory, f"That turned out to be wrong. In fact: {claim}")
        yield from feel(me, teller, [Happening(line), found_out])
