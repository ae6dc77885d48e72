"""Relationships: the model says how a happening strikes a resident, and the code adds it up."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from sim.memory.stream import Memory
from sim.minds.core.attitudes import FELT, WELL_KNOWN, feelings
from sim.minds.core.context import Context, Opening
from sim.minds.core.secrets import is_withheld
from sim.minds.protocol import Thought
from sim.minds.together import together
from sim.models.shapes import Fields, Text, literally
from sim.text import split_sentences

FEELINGS = {"liking": ("warm", "cold", "neutral"), "trust": ("reliable", "unreliable", "neither")}
WRITTEN_OF = 0.8  # the familiarity with someone whom the author names
GAINED = 0.25  # by a talk, of the familiarity that is still lacking
GAIN, LOSS = 0.35, 0.6  # the most that one happening moves a feeling: it is lost sooner than won
HEARSAY = 0.5  # of that, for what one is only told of someone
WRONGED = 0.5  # the odds that a plain insult gets
MOST_SHOWN = 12  # lines or memories
DECIMALS = 2


@dataclass(frozen=True)
class Happening:
    memory: Memory
    gist: str = ""  # in place of the memory's own words

    @property
    def text(self) -> str:
        return self.gist or self.memory.words


def standing_with(
    me: Context, other: str, hearers: Collection[str] = (), shown: Collection[int] = ()
) -> str:
    """For a prompt. Its sentence is left out if that could give a secret away to the `hearers`,
    is in the memories that are `shown`, or is a plan, which the diary gives as it now stands."""
    tie = me.state.relationships[other]
    if not (verbs := feelings(tie)):
        return ""
    standing = f"{me.called(me.name)} {' and '.join(verbs)} {me.called(other)}."
    is_private = any(is_withheld(me, it, hearers) for it in tie.sentence_from)
    is_shown = any(tie.sentence in me.state.memories[it].text for it in shown)
    is_a_plan = all(it in me.state.about_appointments for it in tie.sentence_from)
    is_left_out = is_private or is_shown or is_a_plan or not tie.sentence
    return standing if is_left_out else f"{standing} {tie.sentence}"


def by_liking(me: Context, people: Iterable[str]) -> list[str]:
    ties = me.state.relationships
    return sorted(people, key=lambda it: -ties[it].liking - ties[it].trust)


def read_given_ties(me: Context, given: Sequence[Memory]) -> Thought[None]:
    """From `relationships:`, and from whatever else the author wrote that names someone."""
    assert me.state.identity
    identity = me.state.memories[me.state.identity]
    written = [Happening(it) for it in given]
    written += [Happening(identity, it) for it in split_sentences(me.persona.about)]
    about: dict[str, list[Happening]] = {}
    for happening in written:
        for other in me.briefing.roster.named_in(happening.text):
            about.setdefault(other, []).append(happening)
    yield from together(
        feel(me, other, happenings[:MOST_SHOWN], is_given=True)
        for other, happenings in about.items()
        if other in me.persona.relationships or other not in me.briefing.extras
    )


def recognise(me: Context, others: Collection[str]) -> None:
    """Housemates, workmates and regulars of one place are no strangers."""
    for other in others if me.settings.relationships else ():
        tie = me.state.relationships[other]
        if not tie.familiarity and me.briefing.roster.are_acquainted(me.name, other):
            me.note(tie.model_copy(update={"familiarity": WELL_KNOWN}))


def feel_after_talk(me: Context, lines: Sequence[Memory]) -> Thought[None]:
    own = [it for it in lines if it.said and me.name in it.said.members][-MOST_SHOWN:]
    speakers = dict.fromkeys(it.said.speaker for it in own if it.said)
    yield from together(feel(me, it, _between(me, it, own), GAINED) for it in speakers)


def feel_about_those_named(me: Context, happening: Happening, teller: str = "") -> Thought[None]:
    """Not about the teller, who is judged by the whole talk."""
    yield from together(
        feel(me, other, [happening], weight=HEARSAY if teller else 1)
        for other in me.briefing.roster.named_in(happening.text)
        if other != teller and other not in me.briefing.extras
    )


def feel(
    me: Context,
    other: str,
    happenings: Sequence[Happening],
    acquaints: float = 0,
    is_given: bool = False,
    weight: float = 1,
) -> Thought[None]:
    if other == me.name or not me.settings.relationships:
        return
    because = tuple(dict.fromkeys(it.memory.id for it in happenings))
    shown = [
        {"who": _speaker(me, it), "text": it.text, "describes": it.memory.kind == "identity"}
        for it in happenings
    ]
    asked: dict[str, Any] = {"other": me.called(other), "is_given": is_given}
    values = {"happenings": shown, "is_a_talk": bool(acquaints)}
    asked["after"] = Opening(me.fill_in("regard", values), because)
    liking, trust = yield from together(
        me.read(feeling, options, **asked) for feeling, options in FEELINGS.items()
    )
    odds, was = liking.odds | trust.odds, me.state.relationships[other]
    warm, cold = odds.get("warm", 0), odds.get("cold", 0)
    reliable, unreliable = odds.get("reliable", 0), odds.get("unreliable", 0)
    if acquaints and cold >= FELT:
        wronged = yield from me.read("wronged", shared=True, happenings=shown)
        cold *= min(1, wronged.odds.get("yes", 0) / WRONGED)
    if acquaints:  # any talk reads as one or the other, so it counts as far as it was felt
        reliable, unreliable = reliable * warm, unreliable * cold
    if is_given:  # one's own wrong to someone gets even odds of being their fault
        reliable, unreliable = max(0, 2 * reliable - 1), max(0, 2 * unreliable - 1)
    familiarity = WRITTEN_OF if is_given else was.familiarity + acquaints * (1 - was.familiarity)
    tie = was.model_copy(
        update={
            "familiarity": round(familiarity, DECIMALS),
            "liking": _moved(was.liking, weight * warm, weight * cold, is_given),
            "trust": _moved(was.trust, weight * reliable, weight * unreliable, is_given),
            "because": because,
            "odds": odds,
        }
    )
    liked, trusted = abs(tie.liking - was.liking), abs(tie.trust - was.trust)
    changes: dict[str, object] = {"grounds": (liking if liked > trusted else trust).grounds}
    if max(liked, trusted) >= FELT or (other in me.persona.relationships and is_given):
        sentence = happenings[0].text
        if len(happenings) > 1 and not is_given:
            name = literally(asked["other"])
            shape = Fields({"opinion": Text(200, rf'^{name}( [^ ",.\\\n]+){{2,16}}\.$')})
            said, _ = yield from me.ask("impression", shape, takes=0, temperature=0, **asked)
            sentence = said["opinion"] if said else ""
        changes |= {"sentence": sentence, "sentence_from": because[:1] if is_given else because}
    if (tie.familiarity, tie.liking, tie.trust) != (was.familiarity, was.liking, was.trust):
        me.note(tie.model_copy(update=changes))


def _between(me: Context, other: str, lines: Sequence[Memory]) -> list[Happening]:
    """Shown the whole of a quarrel, a small model lays it at everyone's door."""
    return [
        Happening(it)
        for it in lines
        if it.said and other in (it.said.speaker, it.said.listener)
        if it.said.speaker in (other, me.name)
    ]


def _moved(value: float, up: float, down: float, is_given: bool) -> float:
    change = GAIN * up * min(1, 1 - value) - LOSS * down * min(1, 1 + value)
    return round(up - down if is_given else value + change, DECIMALS) + 0.0  # never -0.0


def _speaker(me: Context, happening: Happening) -> str:
    said = happening.memory.said
    return me.called(said.speaker) if said and not happening.gist else ""
