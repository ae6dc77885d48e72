"""The mind of a resident who is only to be surveyed or seen. It takes in what it is given."""

from collections.abc import Iterable, Iterator, Sequence

from sim.minds.core.context import Context
from sim.minds.core.perceive import perceive, remember_background
from sim.minds.core.secrets import vet_given
from sim.minds.protocol import Briefing, Journal, Thought
from sim.world.perception import Percept, Seen
from sim.world.view import View


class Panellist:
    def __init__(self, briefing: Briefing, view: View, journal: Journal, is_asked: bool) -> None:
        self._me = Context(briefing, view, journal)
        self._is_asked = is_asked
        remember_background(self._me)

    def wake(self, percepts: Sequence[Percept]) -> Iterator[Thought[None]]:
        if self._is_asked:
            for percept in (it for it in percepts if not isinstance(it, Seen)):
                perceive(self._me, percept)
            yield vet_given(self._me)

    def close(self) -> Iterable[Thought[None]]:
        return ()
