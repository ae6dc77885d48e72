"""The mind of a resident with goals: it works on one at a time, and answers when spoken to."""

from collections.abc import Iterable, Iterator, Sequence

from sim.minds.core.context import Context
from sim.minds.core.converse import Talker
from sim.minds.core.meetings import Attendee
from sim.minds.core.perceive import perceive, remember_background
from sim.minds.goals.actor import Actor
from sim.minds.goals.harness import Harness
from sim.minds.goals.strategies import STRATEGIES
from sim.minds.goals.toolbox import TOOLS, as_tool
from sim.minds.protocol import Briefing, Journal, Thought, WakeAt
from sim.world.perception import Began, Percept
from sim.world.view import View


class GoalMind:
    def __init__(self, briefing: Briefing, view: View, journal: Journal) -> None:
        self._me = me = Context(briefing, view, journal)
        self._actor = Actor(me)
        self._talker = Talker(me)
        self._attendee = Attendee(me, self._talker)
        self._tools = TOOLS | {it.spec.name: as_tool(it) for it in briefing.own_tools}
        self._work: Thought[None] | None = None
        self._thinking = self._replying = False
        if not briefing.past:
            remember_background(me)

    def wake(self, percepts: Sequence[Percept]) -> Iterator[Thought[None]]:
        me = self._me
        for percept in percepts:
            # A tool's result says more of one's own doings.
            self._actor.notice(
                percept, None if isinstance(percept, Began) else perceive(me, percept)
            )
        talk = me.view.talk
        thought = None if self._replying else self._attendee.next_thought()
        if talk and not (thought or self._replying or self._actor.leads_talk):
            thought = self._talker.next_thought(talk)
        if thought:
            yield self._reply(thought)
        if not self._thinking and (self._work or me.view.goal):
            yield self._go_on()

    def close(self) -> Iterable[Thought[None]]:
        return ()

    def _reply(self, thought: Thought[None]) -> Thought[None]:
        self._replying = True
        yield from thought
        self._replying = False

    def _go_on(self) -> Thought[None]:
        """The work on a goal is one long thought, which is put down whenever it has to wait."""
        strategy = STRATEGIES[self._me.persona.mind]
        self._work = self._work or Harness(self._actor, self._tools).pursue(strategy)
        self._thinking, answer = True, None
        try:
            while not isinstance(request := self._work.send(answer), WakeAt):
                answer = yield request
        except StopIteration:
            self._work, request = None, WakeAt(self._me.now + 1)
        self._thinking = False
        yield request
