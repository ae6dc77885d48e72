"""Have the model rate how much each memory matters, several to a call."""

from collections import defaultdict
from collections.abc import Iterable

from sim.memory.stream import EVERYDAY, NOTABLE, SMALL_TALK, UNRATED, Memory
from sim.minds.core.context import Context
from sim.minds.protocol import Thought
from sim.models.shapes import Choice, Fields
from sim.record.mind_events import Rated
from sim.text import fold
from sim.world.actions import Grounds
from sim.world.clock import HOUR, MINUTE

# Named levels: asked for a number or for "how important", a small model rates everything alike.
LEVELS = {
    "everyday": EVERYDAY,
    "small talk": SMALL_TALK,
    "personal fact": 4,
    "opinion": NOTABLE,
    "news": NOTABLE,
    "invitation": NOTABLE,
    "trouble": 8,
    "emergency": 10,
}
BATCH = 10
MAX_CHARS = 4500  # in a batch, to keep its prompt under 2,000 tokens
KEY_WORDS = 5
AFTER_A_TALK = 10 * MINUTE
LONGEST_WAIT = 4 * HOUR


def rating_is_due(me: Context) -> bool:
    waiting = _waiting(me)
    return len(waiting) >= BATCH or any(me.now - it.created >= _wait_of(it) for it in waiting)


def _wait_of(memory: Memory) -> int:
    """What may be news is rated soon, as that decides what is on a resident's mind."""
    if memory.kind in ("background", "inner voice"):
        return 0
    return AFTER_A_TALK if memory.said else LONGEST_WAIT


def rate(me: Context) -> Thought[None]:
    batch = _waiting(me)[:BATCH]
    while batch[1:] and sum(len(memory.text) for memory in batch) > MAX_CHARS:
        batch.pop()
    if batch:
        yield from _ask(me, batch)
    adopt_ratings(me)


def adopt_ratings(me: Context) -> None:
    """Note the importance of those memories whose words have been rated, for anyone."""
    by_call: dict[Grounds, dict[int, int]] = defaultdict(dict)
    for memory in me.state.memories.unrated.values():
        if rating := me.briefing.ratings.known.get(memory.words):
            by_call[rating[1]][memory.id] = rating[0]
    for grounds, importance in by_call.items():
        me.note(Rated(resident=me.name, importance=importance, grounds=grounds))


def _waiting(me: Context) -> list[Memory]:
    ratings = me.briefing.ratings
    return [
        memory
        for memory in me.state.memories.unrated.values()
        if memory.words not in ratings.known and memory.words not in ratings.underway
    ]


def _ask(me: Context, batch: list[Memory]) -> Thought[None]:
    ratings = me.briefing.ratings
    keys = _keys(memory.words for memory in batch)
    items = (f'"{memory.words}"' if memory.kind == "speech" else memory.text for memory in batch)
    ratings.underway.update(keys)
    try:
        levels, grounds = yield from me.ask(
            "rate",
            Fields(dict.fromkeys(keys.values(), Choice(list(LEVELS)))),
            takes=4 * MINUTE if all(map(_wait_of, batch)) else 0,
            max_tokens=sum(len(key.encode()) + 12 for key in keys.values()),
            temperature=0,
            items=list(dict.fromkeys(items)),
            levels=list(LEVELS),
        )
    finally:
        ratings.underway.difference_update(keys)
    for text, key in keys.items():
        ratings.known[text] = (LEVELS[levels[key]] if levels else UNRATED, grounds)


def _keys(texts: Iterable[str]) -> dict[str, str]:
    """Each text's first words. With keys such as a, b, c, a small model loses its place."""
    keys: dict[str, str] = {}
    for text in dict.fromkeys(texts):
        opening = " ".join(text.replace('"', "").replace("\\", "").split()[:KEY_WORDS])[:60]
        key = opening.rstrip(".,!")
        taken = fold(key) in map(fold, keys.values())
        keys[text] = f"{key} ({len(keys) + 1})" if taken else key
    return keys
