"""The generative mind's loop: perceive, act on the plan, and start whatever thoughts are due."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence

from sim.memory.stream import Memory
from sim.minds.core.commitments import note_commitments
from sim.minds.core.context import Context
from sim.minds.core.converse import Talker
from sim.minds.core.perceive import perceive, remember_background
from sim.minds.core.secrets import vet_given, vet_talk
from sim.minds.generative.act import accept_barrier, act, is_fixing
from sim.minds.generative.company import is_moment_for, someone_to_talk_to
from sim.minds.generative.errands import heed, seek, someone_to_seek
from sim.minds.generative.plan import day_plan_is_due, plan_day, replan, sleep_on
from sim.minds.generative.rate import adopt_ratings, rate, rating_is_due
from sim.minds.generative.react import react_to_object, react_to_people
from sim.minds.generative.refine import next_to_refine, refine
from sim.minds.generative.reflect import reflect, reflection_is_due
from sim.minds.protocol import Briefing, Journal, Thought, WakeAt
from sim.world.clock import MINUTE
from sim.world.perception import Barred, Percept, SawObject
from sim.world.view import View

OUT_OF_EARSHOT = MINUTE  # after so long with no line, what was being overheard is over


class GenerativeMind:
    def __init__(self, briefing: Briefing, view: View, journal: Journal) -> None:
        self._me = me = Context(briefing, view, journal)
        self._talker = Talker(me)
        self._background: list[Memory] = []  # not yet read for commitments
        self._talks: dict[int, None] = {}  # of which stock has not been taken
        self._voices: deque[Memory] = deque()
        self._sights: deque[Memory] = deque()  # of objects in an unusual state
        self._reasons_to_replan: deque[Memory] = deque()
        self._busy: set[Callable[[], Thought[None] | None]] = set()
        if not briefing.past:
            self._background = remember_background(me)
            if me.persona.starts_in_bed(me.now):
                sleep_on(me)

    def wake(self, percepts: Sequence[Percept]) -> Iterator[Thought[None]]:
        for percept in percepts:
            self._take_in(percept)
        adopt_ratings(self._me)
        ends = (self._me.state.talks[it][-1].created + OUT_OF_EARSHOT for it in self._talks)
        yield act(self._me, *ends)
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
            self._sights.appendleft(memory)
        elif memory and memory.said:
            self._talks[memory.said.conversation] = None
        elif memory and memory.kind == "inner voice":
            self._voices.append(memory)

    def _attend(self) -> Thought[None] | None:
        me, talk = self._me, self._me.view.talk
        if self._background or me.state.unvetted:
            return self._read_what_was_given()
        if self._sights and not is_fixing(me):  # one emergency at a time
            return react_to_object(me, self._sights.popleft())
        if (over := next(filter(self._is_over, self._talks), None)) is not None:
            return self._take_stock(over)
        if self._voices and not (me.view.body.asleep or self._is_night() or is_fixing(me)):
            return self._heed(self._voices.popleft())
        if talk:
            return self._talker.next_thought(talk)
        if people := someone_to_talk_to(me):
            is_moment = is_moment_for(me, people)
            return react_to_people(me, self._talker, people) if is_moment else _wait_a_tick()
        return seek(me, name) if (name := someone_to_seek(me)) else None

    def _plan(self) -> Thought[None] | None:
        me = self._me
        if self._background or me.state.unvetted:  # a plan must hold no secret or appointment
            return None
        if day_plan_is_due(me):
            return plan_day(me)
        if self._reasons_to_replan:
            return replan(me, self._reasons_to_replan.popleft())
        block = next_to_refine(me)
        return refine(me, block) if block else None

    def _digest(self) -> Thought[None] | None:
        if rating_is_due(self._me):
            return rate(self._me)
        return reflect(self._me) if reflection_is_due(self._me) else None

    def _read_what_was_given(self) -> Thought[None]:
        yield from vet_given(self._me)
        while self._background:
            yield from note_commitments(self._me, self._background[:1])
            del self._background[0]

    def _is_night(self) -> bool:
        block = self._me.state.agenda.block_at(self._me.now)
        return block is not None and block.kind == "sleep"

    def _is_over(self, conversation: int) -> bool:
        me, last = self._me, self._me.state.talks[conversation][-1]
        if (talk := me.view.talk) and talk.id == conversation:
            return False
        took_part = last.said is not None and me.name in last.said.members
        return took_part or me.now - last.created >= OUT_OF_EARSHOT

    def _take_stock(self, conversation: int) -> Thought[None]:
        me, lines = self._me, list(self._me.state.talks[conversation])
        del self._talks[conversation]
        if scene := self._talker.scenes.pop(conversation, None):
            scene.catch_up(lines)
        yield from vet_talk(me, lines, self._talker.told_in(scene) if scene else ())
        yield from note_commitments(me, lines, scene)

    def _heed(self, voice: Memory) -> Thought[None]:
        changed = yield from note_commitments(self._me, [voice])
        if (yield from heed(self._me, voice, may_replan=not changed)):
            self._reasons_to_replan.append(voice)

    def _then_free(
        self, faculty: Callable[[], Thought[None] | None], thought: Thought[None]
    ) -> Thought[None]:
        began = self._me.now
        yield from thought
        self._busy.remove(faculty)
        if self._me.now == began:  # if it needed no model, the engine will not wake us for it
            yield WakeAt(began + 1)


def _wait_a_tick() -> Thought[None]:
    yield from ()
