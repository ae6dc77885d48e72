"""Run a user's `think` as a mind. Perceiving and remembering are done for it."""

from collections.abc import Callable, Coroutine, Iterable, Iterator, Mapping, Sequence
from inspect import iscoroutine
from typing import Any

from sim.errors import BadInput
from sim.minds.core.context import Context
from sim.minds.core.perceive import perceive, remember_background
from sim.minds.custom.me import Me, public
from sim.minds.custom.memory import Memory
from sim.minds.kinds import mind_for
from sim.minds.protocol import Ask, Briefing, Embed, Journal, Mind, MindFactory, Thought, WakeAt
from sim.world.actions import Intent
from sim.world.perception import Began, Heard, Percept
from sim.world.view import Talk, View

Think = Callable[[Me, list[Memory]], Coroutine[Any, Any, None] | None]


def with_own_minds(own: Mapping[str, Think]) -> MindFactory:
    def make(briefing: Briefing, view: View, journal: Journal) -> Mind:
        if think := own.get(briefing.persona.name):
            return CustomMind(think, Context(briefing, view, journal))
        return mind_for(briefing, view, journal)

    return make


class CustomMind:
    """One thought at a time: news that comes meanwhile waits for the next."""

    def __init__(self, think: Think, context: Context) -> None:
        self._think = think
        self._context = context
        self._requests: list[Intent | WakeAt] = []
        self._me = Me(context, self._requests)
        self._busy = False
        self._alarm: int | None = context.now
        self._talk: Talk | None = None  # as of the last thought
        self._news = [] if context.briefing.past else remember_background(context)

    def wake(self, percepts: Sequence[Percept]) -> Iterator[Thought[None]]:
        me = self._context
        for percept in percepts:
            # One's own doings are no news, or each thought would bring on another.
            own = isinstance(percept, Began) or (
                isinstance(percept, Heard) and percept.said.speaker == me.name
            )
            if (memory := perceive(me, percept)) and not own:
                self._news.append(memory)
        alarmed = self._alarm is not None and self._alarm <= me.now
        talk, was = me.view.talk, self._talk
        is_new = (talk and talk.id) != (was and was.id)
        has_turn = bool(talk and talk.my_turn and not (was and was.my_turn))
        if not self._busy:
            self._talk = talk
        if not self._busy and (self._news or alarmed or is_new or has_turn):
            self._busy = True
            self._alarm = None if alarmed else self._alarm
            yield self._thought()

    def close(self) -> Iterable[Thought[None]]:
        return ()

    def _thought(self) -> Thought[None]:
        news, self._news = [public(it, self._context.calendar) for it in self._news], []
        if iscoroutine(thinking := self._think(self._me, news)):
            yield from self._drive(thinking)
        yield from self._pass_on()
        self._busy = False

    def _drive(self, thinking: Coroutine[Any, Any, None]) -> Thought[None]:
        answer = None
        while True:
            try:
                request = thinking.send(answer)
            except StopIteration:
                return
            if not isinstance(request, Ask | Embed):
                raise BadInput(
                    f"{self._me.name}'s mind can await only me.ask and me.recall, as a run must "
                    "not depend on the wall clock. For a pause, use me.wake_in."
                )
            yield from self._pass_on()
            answer = yield request

    def _pass_on(self) -> Thought[None]:
        while self._requests:
            if isinstance(request := self._requests.pop(0), WakeAt):
                self._alarm = request.tick
            yield request
