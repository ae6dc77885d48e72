"""Have the model rate how much each memory matters, several to a call."""

from itertools import islice

from sim.memory.retrieval import UNRATED
from sim.minds.generative.thinker import Thinker
from sim.minds.protocol import Thought
from sim.models.shapes import Choice, Fields
from sim.record.events import Rated
from sim.world.clock import HOUR, MINUTE

# Named levels: asked for a number, a small model gives everything the same one.
LEVELS = {"routine": 1, "minor": 3, "notable": 6, "major": 10}
NOTABLE = LEVELS["notable"]
LABELS = "abcdefgh"
LONGEST_WAIT = 4 * HOUR


def rating_is_due(me: Thinker) -> bool:
    unrated = me.state.memories.unrated.values()
    return len(unrated) >= len(LABELS) or any(
        me.now - memory.created >= LONGEST_WAIT or memory.kind == "background" for memory in unrated
    )


def rate(me: Thinker) -> Thought[None]:
    batch = dict(zip(LABELS, islice(me.state.memories.unrated.values(), len(LABELS)), strict=False))
    levels, grounds = yield from me.ask(
        "rate",
        Fields(dict.fromkeys(batch, Choice(list(LEVELS)))),
        takes=2 * MINUTE,
        max_tokens=120,
        temperature=0,
        shown=list(batch.values()),
        items={label: memory.text for label, memory in batch.items()},
    )
    importance = {m.id: LEVELS[levels[label]] if levels else UNRATED for label, m in batch.items()}
    me.note(Rated(resident=me.name, importance=importance, grounds=grounds))


def rate_everything(me: Thinker) -> Thought[None]:
    while me.state.memories.unrated:
        yield from rate(me)
