"""What a speaker has on their mind that this listener has not heard from them."""

import re
from dataclasses import dataclass
from typing import Literal

from sim.memory.stream import Memory
from sim.minds.generative.appointments import describe, time_named, upcoming
from sim.minds.generative.rate import LEVELS, NOTABLE
from sim.minds.generative.retrieve import LASTING, retrieve
from sim.minds.generative.thinker import Thinker
from sim.minds.protocol import Thought
from sim.record.calls import Score
from sim.text import in_third_person, mentions, swap_words
from sim.world.clock import DAY, HOUR, MINUTE
from sim.world.town import place_name
from sim.world.view import STANDING, WALKING

OLD_NEWS = 5  # once so many are known to have heard of an event, only its host goes on telling
SOMEONE = "a neighbour"  # whose name is not known
GATHERING = 10 * MINUTE  # before an event, when those at its place need no invitation
TRIES = 2  # a small model sometimes leaves out the time
_COURTESY = re.compile(r"^[^.!]*\b(you|your|we|our)\b|bye\b|\bsee you\b|^(\S+ ){,5}\S+$", re.I)
_SECOND_PERSON = {"I am": "you are", "I'm": "you are", "I was": "you were", "I": "you"}
_SECOND_PERSON |= {"me": "you", "my": "your", "My": "your", "myself": "yourself"}


@dataclass(frozen=True)
class Topic:
    kind: Literal["intention", "event", "incident", "fact", "hearsay", "concern"]
    memory: Memory
    text: str
    teller: str = ""  # whom the speaker had it from
    background: str = ""
    score: Score | None = None  # if it was retrieved

    def for_prompt(self) -> dict[str, str]:
        return {key: getattr(self, key) for key in ("kind", "text", "teller", "background")}


def pressing_topic(me: Thinker, listener: str) -> Topic | None:
    """An errand from the inner voice, or an event to come."""
    state = me.state
    if listener in state.errands:
        voice = state.memories[state.errands[listener]]
        return Topic("intention", voice, _as_you(voice.text))
    for it in upcoming(me):
        source = state.memories[it.source]
        concerns = it.open_to_all or mentions(source.words, me.called(listener))
        tried, aware = state.brought_up[it.source, listener], me.talked_of[it.start]
        is_old_news = it.proposer != me.name and len(aware - {me.name}) >= OLD_NEWS
        has_come = it.start - me.now <= GATHERING and place_name(me.view.here) == it.place
        if (
            concerns
            and not has_come
            and tried < TRIES
            and listener not in aware
            and not is_old_news
        ):
            teller = "" if it.proposer == me.name else me.knows_as(it.proposer) or SOMEONE
            # Only today's own words: an older "tomorrow" would mislead.
            fresh = source.kind != "speech" and source.created // DAY == me.now // DAY
            background = _as_you(source.text) if fresh else ""
            return Topic("event", source, describe(me, it), teller, background)
    return None


def idle_topic(me: Thinker, listener: str, is_stranger: bool) -> Thought[Topic | None]:
    """Something that matters to the speaker, or that they saw or heard today."""

    def fresh(memory: Memory) -> bool:
        is_lasting = memory.kind in LASTING
        if not is_lasting and me.now - memory.created > DAY // 2:
            return False
        if me.state.brought_up[memory.id, listener] or listener in memory.people:
            return False
        if time_named(me, memory) or mentions(memory.text, me.called(listener)):
            return False
        if is_lasting:
            weight = memory.importance or 0
            is_private = weight >= LEVELS["trouble"] or me.briefing.roll.named_in(memory.text)
            return weight >= NOTABLE and not (is_stranger and is_private)
        if memory.source.how == "told":
            of_me = re.search(rf"\b{re.escape(me.called(me.name))}\b(?![,.!])", memory.words)
            return not of_me and _is_news(me, memory)
        seen = me.state.atlas.last_seen.get(memory.address)
        outdated = seen and not seen.unusual and " was " not in memory.text
        return memory.kind == "observation" and not memory.people and not outdated

    found = yield from retrieve(me, "Surprising news, trouble or a worry", count=1, only=fresh)
    if not found:
        return None
    memory, score = found[0].memory, found[0].score
    if memory.kind == "speech":
        teller = me.knows_as(memory.people[0]) or SOMEONE
        return Topic("hearsay", memory, in_third_person(memory.words, teller), teller, score=score)
    if memory.kind == "observation":
        return Topic("incident", memory, _as_you(memory.text), score=score)
    return Topic("fact", memory, _as_you(memory.text), score=score)


def concern_for(me: Thinker, listener: str) -> Thought[Topic | None]:
    """What to ask someone about: what is known of them, or they told, or were seen doing."""

    def apt(memory: Memory) -> bool:
        if me.state.brought_up[memory.id, listener] or time_named(me, memory):
            return False
        if memory.kind in LASTING:
            return mentions(memory.text, me.called(listener))
        if memory.people[:1] != (listener,) or me.now - memory.created > DAY // 2:
            return False
        seen_idle = any(f" {it} " in memory.text for it in (WALKING, STANDING))
        return _is_news(me, memory) if memory.kind == "speech" else not seen_idle

    if not (found := (yield from retrieve(me, listener, count=1, only=apt))):
        return None
    memory = found[0].memory
    text = _as_you(me.dated(memory))
    if memory.kind == "observation" and me.now - memory.created > HOUR:
        text = f"Hours ago, {text}"  # or the other is taken to be still at it
    return Topic("concern", memory, text, score=found[0].score)


def _is_news(me: Thinker, line: Memory) -> bool:
    """Not a question or a courtesy, nor about an occasion, which is passed on in its own way."""
    weight = line.importance or 0
    if weight < NOTABLE or "?" in line.words or _COURTESY.search(line.words):
        return False
    of_occasion = any(mentions(line.words, it.what) for it in me.state.appointments.values())
    return not of_occasion and (weight > NOTABLE or _was_volunteered(me, line))


def _was_volunteered(me: Thinker, line: Memory) -> bool:
    """A small model rates most answers and introductions as news."""
    earlier = (it for it in reversed(me.state.memories) if it.id < line.id and it.kind == "speech")
    before = next((it.words for it in earlier if it.people == line.people[::-1]), "")
    return "?" not in before and not mentions(line.words, me.called(line.people[0]))


def _as_you(text: str) -> str:
    """Given a sentence that could be spoken as it stands, a small model only recites it."""
    return swap_words(text, _SECOND_PERSON)
