"""The generative mind's loop: perceive, act on the plan, and start whatever thoughts are due."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence

from sim.memory.stream import Memory
from sim.minds.core.beliefs import weigh
from sim.minds.core.commitments import consider_meeting
from sim.minds.core.context import Context
from sim.minds.core.converse import Talker
from sim.minds.core.meetings import Attendee
from sim.minds.core.perceive import perceive, remember_background
from sim.minds.core.secrets import vet_given
from sim.minds.generative.act import accept_barrier, act, is_fixing
from sim.minds.generative.company import is_moment_for, someone_to_talk_to
from sim.minds.generative.errands import seek, someone_to_seek
from sim.minds.generative.plan import day_plan_is_due, plan_day, replan, sleep_on
from sim.minds.generative.promises import meetings_due, note_who_came
from sim.minds.generative.pursue import pursue_a_want
from sim.minds.generative.rate import adopt_ratings, rate, rating_is_due
from sim.minds.generative.react import announcer_of, react_to_object, react_to_people
from sim.minds.generative.refine import next_to_refine, refine
from sim.minds.generative.reflect import reflect, reflection_is_due
from sim.minds.generative.take_stock import (
    take_stock_of_given,
    take_stock_of_message,
    take_stock_of_talk,
    take_stock_of_thought,
)
from sim.minds.protocol import Briefing, Journal, Thought, WakeAt
from sim.world.actions import Read
from sim.world.clock import MINUTE
from sim.world.meeting import Meeting
from sim.world.perception import Barred, HeardBroadcast, Invited, Percept, SawNotice, SawObject
from sim.world.view import View

OUT_OF_EARSHOT = MINUTE  # after so long with no line, what was being overheard is over


class GenerativeMind:
    def __init__(self, briefing: Briefing, view: View, journal: Journal) -> None:
        self._me = me = Context(briefing, view, journal)
        self._talker = Talker(me)
        self._attendee = Attendee(me, self._talker)
        self._background: list[Memory] = []  # not yet read for commitments
        self._talks: dict[int, None] = {}  # of which stock has not been taken
        self._voices: deque[Memory] = deque()
        self._sights: deque[Memory] = deque()  # of objects that are, or were, in an unusual state
        self._notices: deque[Memory] = deque()
        self._broadcasts: deque[Memory] = deque()
        self._invitations: deque[tuple[Meeting, Memory]] = deque()
        self._meetings_judged = set(meetings_due(me))
        state = me.state
        # Until what was given has been read. A run of an earlier release has none of these.
        self._is_settled = bool(state.beliefs.all or state.relationships.history or state.wants)
        self._reasons_to_replan: deque[Memory] = deque()
        self._busy: set[Callable[[], Thought[None] | None]] = set()
        if not briefing.past:
            self._background = remember_background(me)
            if me.persona.starts_in_bed(me.now):
                sleep_on(me)

    def wake(self, percepts: Sequence[Percept]) -> Iterator[Thought[None]]:
        for percept in percepts:
            self._take_in(percept)
        yield _read(self._me, [it for it in percepts if isinstance(it, SawNotice)])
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
        elif memory and isinstance(percept, SawObject):
            self._sights.appendleft(memory)
        elif memory and memory.read and isinstance(percept, HeardBroadcast):
            self._broadcasts.append(memory)
        elif memory and isinstance(percept, Invited):
            self._invitations.append((percept.meeting, memory))
        elif memory and memory.said:
            self._talks[memory.said.conversation] = None
        elif memory and memory.kind == "inner voice":
            self._voices.append(memory)
        elif memory and memory.read:
            self._notices.append(memory)

    def _attend(self) -> Thought[None] | None:
        me, talk = self._me, self._me.view.talk
        if not self._is_settled or me.state.unvetted:
            return self._read_what_was_given()
        if at_a_meeting := self._attendee.next_thought():
            return at_a_meeting
        if self._broadcasts and (message := self._broadcasts[0].read):
            return take_stock_of_message(me, self._broadcasts.popleft(), message.title)
        if self._invitations:
            return consider_meeting(me, *self._invitations.popleft())
        if self._sights and not is_fixing(me):  # one emergency at a time
            return self._notice(self._sights.popleft())
        if (over := next(filter(self._is_over, self._talks), None)) is not None:
            return self._take_stock(over)
        if self._voices and not (me.view.body.asleep or self._is_night() or is_fixing(me)):
            return self._heed(self._voices.popleft())
        if talk:
            return self._talker.next_thought(talk)
        if self._notices and (read := self._notices[0].read):
            return take_stock_of_message(me, self._notices.popleft(), f"The {read.title}")
        for number in (it for it in meetings_due(me) if it not in self._meetings_judged):
            self._meetings_judged.add(number)
            return note_who_came(me, me.state.appointments[number])
        if pursuit := pursue_a_want(me, self._talker):
            return pursuit
        if people := someone_to_talk_to(me):
            is_moment = is_moment_for(me, people)
            return react_to_people(me, self._talker, people) if is_moment else _wait_a_tick()
        return seek(me, name) if (name := someone_to_seek(me)) else None

    def _plan(self) -> Thought[None] | None:
        me = self._me
        if not self._is_settled or me.state.unvetted:  # a plan must hold no secret or appointment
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
        if not self._is_settled:
            yield from take_stock_of_given(self._me, self._background)
            self._is_settled = True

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
        del self._talks[conversation]
        return take_stock_of_talk(self._me, self._talker, list(self._me.state.talks[conversation]))

    def _notice(self, seen: Memory) -> Thought[None]:
        if source := (yield from announcer_of(self._me, seen)):
            yield from take_stock_of_message(self._me, seen, source)
        else:
            yield from react_to_object(self._me, seen)
            yield from weigh(self._me, seen.text, seen)

    def _heed(self, voice: Memory) -> Thought[None]:
        if (yield from take_stock_of_thought(self._me, voice)):
            self._reasons_to_replan.append(voice)

    def _then_free(
        self, faculty: Callable[[], Thought[None] | None], thought: Thought[None]
    ) -> Thought[None]:
        began = self._me.now
        yield from thought
        self._busy.remove(faculty)
        if self._me.now == began:  # if it needed no model, the engine will not wake us for it
            yield WakeAt(began + 1)


def _read(me: Context, notices: Sequence[SawNotice]) -> Thought[None]:
    for seen in notices:
        yield Read(resident=me.name, what=seen.board, notice=seen.number)


def _wait_a_tick() -> Thought[None]:
    yield from ()
