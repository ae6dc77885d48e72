"""Words that are to be read for their meaning. Whoever heard the same shares each reading."""

from collections.abc import Sequence

from sim.memory.stream import Memory
from sim.minds.core.context import Context, Opening
from sim.models.completion import tokens_in

ROOM_FOR_THE_QUESTION = 300  # tokens


def passage_of(me: Context, memories: Sequence[Memory]) -> Opening:
    """The lines of one conversation, or a thought of the resident's own.

    It has no date: shown one, a small model does the calendar's arithmetic itself, and wrongly.
    """
    while True:
        lines = [
            {"who": me.called(it.said.speaker if it.said else me.name), "text": it.words}
            for it in memories
        ]
        messages = me.fill_in("passage", {"lines": lines, "spoken": bool(memories[0].said)})
        fits = tokens_in(messages) + ROOM_FOR_THE_QUESTION <= me.settings.max_prompt
        if fits or len(memories) == 1:
            return Opening(messages, tuple(it.id for it in memories), public=True)
        memories = memories[1:]
