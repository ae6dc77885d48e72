"""What a speaker has on their mind that this listener has not heard from them."""

from dataclasses import dataclass
from typing import Literal

from sim.memory.stream import Memory
from sim.minds.generative.appointments import describe, time_named, upcoming
from sim.minds.generative.rate import NOTABLE
from sim.minds.generative.retrieve import LASTING, retrieve
from sim.minds.generative.thinker import Thinker
from sim.minds.protocol import Thought
from sim.record.calls import Score
from sim.text import mentions, swap_words
from sim.world.clock import DAY

OLD_NEWS = 5  # once so many are known to have heard of an event, only its host goes on telling
TRIES = 2  # a small model sometimes leaves out the time
_SECOND_PERSON = {"I am": "you are", "I'm": "you are", "I was": "you were", "I": "you"}
_SECOND_PERSON |= {"me": "you", "my": "your", "My": "your", "myself": "yourself"}


@dataclass(frozen=True)
class Topic:
    kind: Literal["intention", "event", "incident", "fact", "hearsay"]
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
        if concerns and tried < TRIES and listener not in aware and not is_old_news:
            teller = "" if it.proposer == me.name else me.called(it.proposer)
            # Only today's own words: an older "tomorrow" would mislead.
            fresh = source.kind != "speech" and source.created // DAY == me.now // DAY
            background = _as_you(source.text) if fresh else ""
            return Topic("event", source, describe(me, it), teller, background)
    return None


def idle_topic(me: Thinker, listener: str) -> Thought[Topic | None]:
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
            return (memory.importance or 0) > NOTABLE
        if memory.source.how == "told":
            return (memory.importance or 0) > NOTABLE and "?" not in memory.words
        seen = me.state.atlas.last_seen.get(memory.address)
        outdated = seen and not seen.unusual and " was " not in memory.text
        return memory.kind == "observation" and not memory.people and not outdated

    found = yield from retrieve(me, "Surprising news, trouble or a worry", count=1, only=fresh)
    if not found:
        return None
    memory, score = found[0].memory, found[0].score
    if memory.kind == "speech":
        teller = me.called(memory.people[0])
        return Topic("hearsay", memory, _as_said_of(memory.words, teller), teller, score=score)
    if memory.kind == "observation":
        return Topic("incident", memory, _as_you(memory.text), score=score)
    return Topic("fact", memory, _as_you(memory.text), score=score)


def _as_you(text: str) -> str:
    """Given a sentence that could be spoken as it stands, a small model only recites it."""
    return swap_words(text, _SECOND_PERSON)


def _as_said_of(text: str, name: str) -> str:
    """Given a quotation in the first person, a small model tells it as its own story."""
    endings = {"I am": " is", "I'm": " is", "I've": " has", "I have": " has", "I'll": " will"}
    endings |= {"I'd": " would", "I": "", "me": "", "my": "'s", "My": "'s"}
    return swap_words(text, {word: name + ending for word, ending in endings.items()})
