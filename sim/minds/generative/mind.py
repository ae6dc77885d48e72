"""The generative mind's loop: perceive, act on the plan, and start whatever thoughts are due."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence

from sim.memory.stream import Memory
from sim.minds.generative.act import accept_barrier, act
from sim.minds.generative.appointments import time_named
from sim.minds.generative.converse import converse, is_my_turn
from sim.minds.generative.perceive import perceive, remember_background
from sim.minds.generative.plan import day_plan_is_due, plan_day, sleep_on
from sim.minds.generative.rate import adopt_ratings, rate, rating_is_due
from sim.minds.generative.react import can_react_to, react, react_to_person, someone_to_talk_to
from sim.minds.generative.refine import next_to_refine, refine
from sim.minds.generative.reflect import reflect, reflection_is_due
from sim.minds.generative.thinker import Thinker
from sim.minds.protocol import Briefing, Journal, Thought, WakeAt
from sim.world.perception import Barred, Percept, SawObject
from sim.world.view import View


class GenerativeMind:
    def __init__(self, briefing: Briefing, view: View, journal: Journal) -> None:
        self._me = me = Thinker(briefing, view, journal)
        self._to_react_to: deque[Memory] = deque()
        self._busy: set[Callable[[], Thought[None] | None]] = set()
        for entry in briefing.past:
            me.take_in(entry)
        if not briefing.past:
            self._to_react_to.extend(it for it in remember_background(me) if time_named(me, it))
            if me.persona.starts_in_bed(me.now):
                sleep_on(me)

    def wake(self, percepts: Sequence[Percept]) -> Iterator[Thought[None]]:
        for percept in percepts:
            self._take_in(percept)
        adopt_ratings(self._me)
        yield act(self._me)
        # Each faculty has at most one thought under way, and they run side by side.
        for faculty in (self._attend, self._plan, self._digest):
            if faculty not in self._busy and (thought := faculty()):
                self._busy.add(faculty)
                yield self._then_free(faculty, thought)

    def close(self) -> Iterator[Thought[None]]:
        self._me.briefing.ratings.underway.clear()  # those answers would come after the end
        if self._me.state.memories.unrated:
            yield rate(self._me)

    def _take_in(self, percept: Percept) -> None:
        memory = perceive(self._me, percept)
        if isinstance(percept, Barred):
            accept_barrier(self._me, percept)
        elif memory and isinstance(percept, SawObject) and percept.unusual:
            self._to_react_to.appendleft(memory)
        elif memory and (memory.kind == "inner voice" or time_named(self._me, memory)):
            self._to_react_to.append(memory)

    def _attend(self) -> Thought[None] | None:
        me = self._me
        if memory := next((it for it in self._to_react_to if can_react_to(me, it)), None):
            self._to_react_to.remove(memory)
            return react(me, memory)
        if talk := me.view.talk:
            return converse(me, talk) if is_my_turn(me, talk) else None
        name = someone_to_talk_to(me)
        return react_to_person(me, name) if name else None

    def _plan(self) -> Thought[None] | None:
        if day_plan_is_due(self._me):
            return plan_day(self._me)
        block = next_to_refine(self._me)
        return refine(self._me, block) if block else None

    def _digest(self) -> Thought[None] | None:
        if rating_is_due(self._me):
            return rate(self._me)
        return reflect(self._me) if reflection_is_due(self._me) else None

    def _then_free(
        self, faculty: Callable[[], Thought[None] | None], thought: Thought[None]
    ) -> Thought[None]:
        began = self._me.now
        yield from thought
        self._busy.remove(faculty)
        if self._me.now == began:  # it needed no model, so the engine will not wake us for it
            yield WakeAt(began + 1)
