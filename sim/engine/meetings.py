"""The referee's rules for a meeting: who is in it, who has the floor, and the count."""

from collections import defaultdict
from collections.abc import Callable

from sim.engine.senses import Senses
from sim.engine.talks import Talks
from sim.record.events import TookTurn, WorldEvent
from sim.record.meetings import Adjourned, Announced, Counted, NotHeld, Voted
from sim.world.actions import Announce, Bid, CallOff, Vote
from sim.world.clock import MINUTE
from sim.world.crowd import Crowd
from sim.world.meeting import MeetingState
from sim.world.perception import Invited, Outcome
from sim.world.state import Body, Conversation

VOTING_TAKES = MINUTE


class Meetings:
    def __init__(
        self,
        crowd: Crowd,
        senses: Senses,
        talks: Talks,
        emit: Callable[[WorldEvent], int],
        interrupted: set[str],
        max_lines: int,
    ) -> None:
        self._crowd, self._state = crowd, crowd.state
        self._senses = senses
        self._talks = talks
        self._emit = emit
        self._interrupted = interrupted
        self._max_lines = max_lines
        self._urges: dict[tuple[int, int], dict[str, float]] = defaultdict(dict)  # by talk and line

    def announce(self, intent: Announce) -> None:
        number = self._emit(Announced(meeting=intent.meeting))
        for name in self._senses.observers:
            self._senses.tell(name, Invited(number, intent.meeting))

    def call_off(self, intent: CallOff) -> None:
        for number in [
            key for key, it in self._state.meetings.items() if it.meeting == intent.meeting
        ]:
            self._emit(NotHeld(meeting=number))

    def bid(self, meeting: int, intent: Bid) -> None:
        lines = len(self._state.meetings[meeting].speakers)
        self._urges[intent.conversation, lines][intent.resident] = intent.urge

    def vote(self, intent: Vote) -> None:
        held, name = self._state.meetings.get(intent.meeting), intent.resident
        may_vote = held and name in (held.voters or ()) and name not in held.ballots
        if held and may_vote and intent.choice in held.meeting.options:
            number = self._emit(Voted(**intent.model_dump()))
            text = f'On "{held.meeting.question}" I voted: {intent.choice}.'
            self._senses.tell(name, Outcome(number, text, own=False))

    def end_tick(self) -> None:
        tick = self._state.tick
        for number, held in list(self._state.meetings.items()):
            talk = self._state.conversations.get(held.conversation or 0)
            if held.voters is not None:
                if len(held.ballots) == len(held.voters) or tick >= held.meeting.end:
                    self._count(number, held)
            elif tick >= held.meeting.end - VOTING_TAKES or (held.conversation and not talk):
                self._adjourn(number, held)
            elif talk and held.conversation:
                for body in (it for it in self._present(held) if it.name not in held.came):
                    self._talks.draw_in(body, held.conversation)
                self._give_the_floor(number, held, talk)
            elif tick >= held.meeting.start and len(present := self._present(held)) > 1:
                present.sort(key=lambda it: it.name != held.meeting.chair)
                self._talks.convene(number, present)

    def _present(self, held: MeetingState) -> list[Body]:
        """Not those who are passing through."""
        room = self._crowd.town.room_of(held.meeting.place)
        return [
            it
            for it in self._crowd.awake_in(room)
            if it.name in self._senses.observers and not it.apart
            if not (it.path or self._is_at_another(it, held))
        ]

    def _is_at_another(self, body: Body, held: MeetingState) -> bool:
        talk = self._state.conversations.get(body.conversation or 0)
        return bool(talk and talk.meeting and body.conversation != held.conversation)

    def _give_the_floor(self, number: int, held: MeetingState, talk: Conversation) -> None:
        """To whoever most wants it. A chair first calls those who have not yet been heard."""
        assert held.conversation
        urges = self._urges[held.conversation, len(held.speakers)]
        if (talk.turn and urges.get(talk.turn) != 0) or talk.last_sound >= self._state.tick:
            return
        unbidden = float(not held.speakers)  # someone must open it
        eager = {it: urges.get(it, unbidden) for it in talk.others_than(talk.last_speaker)}
        eager = {name: urge for name, urge in eager.items() if urge}
        if not eager or len(held.speakers) >= self._max_lines + len(held.came):
            self._adjourn(number, held)
            return
        is_chaired = held.meeting.chair in talk.members
        name = max(eager, key=lambda it: (is_chaired and it not in held.speakers, eager[it]))
        self._emit(TookTurn(resident=name, conversation=held.conversation))
        self._interrupted.add(name)

    def _adjourn(self, number: int, held: MeetingState) -> None:
        present = tuple(it.name for it in self._present(held))
        if held.conversation in self._state.conversations:
            self._talks.part(held.conversation)
        self._emit(Adjourned(meeting=number, present=present))
        self._interrupted.update(present)

    def _count(self, number: int, held: MeetingState) -> None:
        cast = list(held.ballots.values())
        count = Counted(meeting=number, tally={it: cast.count(it) for it in held.meeting.options})
        text = f'The vote on "{held.meeting.question}" came out at {count.in_words}.'
        result = Outcome(self._emit(count), text, own=False)
        for name in held.voters or ():
            self._senses.tell(name, result)
