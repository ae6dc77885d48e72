"""How far to go by a claim: on its teller's word, on its argument, or by what one knows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sim.memory.stream import Memory
from sim.minds.core.attitudes import Belief
from sim.minds.core.context import Context, Verdict
from sim.minds.core.relationships import standing_with
from sim.minds.core.statements import is_overtaken, sort_of
from sim.minds.protocol import Thought
from sim.record.mind_events import BELIEVED

KNOWN = 0.65  # the odds needed
STARTLING = 0.9  # any bad news gets better than even ones
OPEN = 0.95  # any pleasant trait gets better than even ones too
YIELDING = 0.5  # a small model gives even odds of dropping a view, or what one saw, at a word
MOST_TRIED = 3  # of the nearest beliefs, for one that is a view


@dataclass(frozen=True)
class Telling:
    claim: str
    memory: Memory
    teller: str  # a resident, a visitor, or the source of an announcement
    contrary: Sequence[Belief]  # what is held that it goes against
    near: Sequence[Belief]  # all that is held that may bear on it, the nearest first


def credit(me: Context, told: Telling) -> Thought[Verdict]:
    """Of a fact. The claim is shown, as "the rumour is false" is taken for the answer."""
    against = []
    for belief in told.contrary:
        said = origin_of(me, belief).said
        is_seen = yield from _knows_at_first_hand(me, belief)
        is_seen = is_seen and not (yield from is_overtaken(me, belief.statement, told.claim))
        source = me.called(said.speaker) if said else ""
        against.append({"statement": belief.statement, "seen": is_seen, "teller": source})
    knows = any(it["seen"] for it in against)
    # Asked whether they take its word, a small model prefers any rumour to the radio.
    corrects = bool(against) and not (knows or _is_a_person(me, told))
    is_a_test = not corrects if against else (yield from _tests_credulity(me, told.claim))
    asked = _asked(me, told, told.contrary)
    asked |= {"traits": me.persona.traits if is_a_test else ""}
    asked |= {"claim": told.claim, "contrary": against, "corrects": corrects}
    return (yield from me.read("credit", lean=YIELDING if knows else 1, **asked))


def persuade(me: Context, told: Telling) -> Thought[Verdict]:
    """Of a view. The words are shown, as they hold the argument."""
    contrary = told.contrary
    # Asked only whether they come round, the stubborn reject their own side's views too.
    if not contrary and (own := (yield from _own_view(me, told.near))):
        sides = yield from me.read(
            "allies",
            ("allies", "opponents", "unclear"),
            shown=[told.memory, origin_of(me, own)],
            held=own.statement,
            claim=told.claim,
        )
        if (allied := sides.odds.get("allies", 0)) > BELIEVED:
            return Verdict("yes", {"yes": allied}, sides.grounds)
        contrary = [own] if sides.word == "opponents" else []
    asked = _asked(me, told, contrary)
    if not contrary:
        return (yield from me.read("has_a_point", **asked))
    asked |= {"traits": me.persona.traits, "about": me.persona.about}
    asked |= {"contrary": [it.statement for it in contrary], "is_open": (yield from _is_open(me))}
    return (yield from me.read("persuade", lean=YIELDING, **asked))


def borne_out(me: Context, told: Telling) -> Thought[tuple[Belief, Verdict] | None]:
    """By what they know at first hand: a thief does not doubt that a thing is missing."""
    first_hand = (it for it in told.near if origin_of(me, it).source.how in ("given", "witnessed"))
    if (belief := next(first_hand, None)) is None:
        return None
    verdict = yield from me.read(
        "bears_out", shown=[origin_of(me, belief)], known=belief.statement, claim=told.claim
    )
    return (belief, verdict) if verdict.odds.get("yes", 0) >= KNOWN else None


def origin_of(me: Context, belief: Belief) -> Memory:
    return me.state.memories[belief.evidence()[0]]


def _tests_credulity(me: Context, claim: str) -> Thought[bool]:
    """Shown their traits with any news, a small model has the gruff or wary believe nothing."""
    traits = me.persona.traits
    if not (traits and (yield from me.read("credulity", shared=True, traits=traits)).yes):
        return False
    news = yield from me.read("startling", ("ordinary", "startling"), shared=True, claim=claim)
    return news.odds.get("startling", 0) >= STARTLING


def _is_open(me: Context) -> Thought[bool]:
    """To argument. A small model gives that its due only in the plainest words."""
    if not (traits := me.persona.traits):
        return False
    temper = yield from me.read("pliancy", ("open", "firm", "unsaid"), shared=True, traits=traits)
    return temper.odds.get("open", 0) >= OPEN


def _own_view(me: Context, near: Sequence[Belief]) -> Thought[Belief | None]:
    for belief in near[:MOST_TRIED]:
        if (yield from sort_of(me, belief.statement)) == "view":
            return belief
    return None


def _asked(me: Context, told: Telling, contrary: Sequence[Belief]) -> dict[str, Any]:
    return {
        "shown": [told.memory, *(origin_of(me, it) for it in contrary)],
        "words": told.memory.words,
        "teller": me.called(told.teller) if _is_a_person(me, told) else told.teller,
        "standing": standing_with(me, told.teller),
    }


def _is_a_person(me: Context, told: Telling) -> bool:
    return told.memory.said is not None or told.teller in me.briefing.roster.homes


def _knows_at_first_hand(me: Context, belief: Belief) -> Thought[bool]:
    known = origin_of(me, belief)
    if known.source.how != "given":
        return known.source.how == "witnessed"
    if known.id in me.state.secrets:  # no one else is placed to put them right
        return True
    how = yield from me.read("eyewitness", ("own", "other"), shared=True, text=known.text)
    return how.word == "own"
