"""A resident at a town meeting: whether to ask for the floor, what to say, and how to vote."""

from sim.memory.stream import Memory
from sim.minds.core.choose import Leaning, lean
from sim.minds.core.coding import as_option
from sim.minds.core.context import Context
from sim.minds.core.converse import LINE_TAKES, MOST_SENTENCES, Talker, Turn
from sim.minds.core.echo import NoEcho
from sim.minds.core.opinion import bearing_on, in_own_words, in_private
from sim.minds.core.retrieve import LASTING
from sim.minds.core.scene import Scene
from sim.minds.protocol import Thought
from sim.models.shapes import Fields, sentences
from sim.record.mind_events import Decided, Decision
from sim.world.actions import Bid, Grounds, Say, Vote
from sim.world.meeting import Meeting
from sim.world.view import Ballot, Talk


class Attendee:
    def __init__(self, me: Context, talker: Talker) -> None:
        self._me = me
        self._talker = talker
        self._bid_on: int | None = None  # the last line
        self._passed_on: tuple[int, int] | None = None  # a debate, and how many lines it had
        self._voted_at: set[int] = set()

    def next_thought(self) -> Thought[None] | None:
        me, talk = self._me, self._me.view.talk
        for ballot in (it for it in me.view.ballots() if it.id not in self._voted_at):
            self._voted_at.add(ballot.id)
            return self._vote(ballot)
        if not (talk and talk.meeting):
            return None
        lines = me.state.talks.get(talk.id, ())
        if talk.open_turn and lines and self._bid_on != lines[-1].id:
            self._bid_on = lines[-1].id
            return self._bid(talk, talk.meeting)
        has_the_floor = talk.my_turn and self._passed_on != (talk.id, len(lines))
        return self._address(talk, talk.meeting) if has_the_floor else None

    def _bid(self, talk: Talk, meeting: Meeting) -> Thought[None]:
        me, lines = self._me, self._me.state.talks[talk.id]
        scene = yield from self._talker.scene_of(talk)
        eager = yield from me.decide(
            "floor", matter=lines[-1].id, after=scene.opening(), has_spoken=self._has_spoken(talk)
        )
        choice: Decision = "speak up" if eager.yes else "keep quiet"
        self._note(choice, meeting.question, eager.odds, eager.grounds)
        yield Bid(resident=me.name, conversation=talk.id, urge=eager.yes * eager.odds.get("yes", 0))

    def _address(self, talk: Talk, meeting: Meeting) -> Thought[None]:
        me, turn, favours = self._me, Turn(leaving=False), ""
        scene = yield from self._talker.scene_of(talk)
        lines = list(me.state.talks.get(talk.id, ()))
        yield from self._talker.prepare(turn, scene, talk, lines)
        # Left to the line itself, a small model agrees with whoever spoke last.
        if meeting.options and (leaning := (yield from self._lean(meeting))):
            favours = me.draw(leaning.odds, meeting.question)
            self._note("argue for", favours, leaning.odds, leaning.grounds)
        key, aims = f"{me.called(me.name)} says", [turn.news] if turn.news else []
        last = lines[-1].said if self._has_spoken(talk) else None
        reasons = [] if last else (yield from self._own_reason(scene, meeting))
        said, grounds = yield from me.ask(
            "address",
            Fields({key: sentences(MOST_SENTENCES + (not lines))}),
            takes=LINE_TAKES,
            after=scene.opening(),
            max_tokens=140,
            temperature=0.5,
            check=NoEcho(key, [it.words for it in lines], turn.takes_a_stand),
            shown=[*aims, *reasons],
            question=meeting.question,
            favours=favours,
            secret=me.dated(turn.news) if turn.news else "",
            opens=not lines,
            reason=me.dated(reasons[0]) if reasons else "",
            is_persuaded=reasons and reasons[0].kind == "belief",
            answering=last and last.speaker != me.name and me.called(last.speaker),
            key=key,
        )
        if not (now := me.view.talk) or now.id != talk.id:
            return
        if said is None:
            self._passed_on = (talk.id, len(me.state.talks.get(talk.id, ())))
            yield Bid(resident=me.name, conversation=talk.id, urge=0)
        elif not self._talker.would_be_overheard(scene, now, aims):
            yield Say(resident=me.name, conversation=talk.id, text=said[key], grounds=grounds)

    def _own_reason(self, scene: Scene, meeting: Meeting) -> Thought[list[Memory]]:
        """One at most. Without it, each speaker gives the reason of the one before."""
        state = self._me.state

        def is_own(memory: Memory) -> bool:
            is_set_aside = memory.id in state.secrets or state.beliefs.is_doubted(memory.id)
            return memory.kind in LASTING and not is_set_aside

        return scene.recall(meeting.question, 1, only=is_own)

    def _vote(self, ballot: Ballot) -> Thought[None]:
        """With no usable reply, there is no ballot."""
        me, meeting = self._me, ballot.meeting
        yield from self._talker.weigh_lines(me.state.talks.get(ballot.debate or 0, ()))
        question, options = meeting.question, meeting.options
        opening = in_private(me, question, (yield from bearing_on(me, question)), options)
        words, grounds = yield from in_own_words(me, "ballot", opening, temperature=0.5)
        if words and (meant := (yield from as_option(me, question, words, options))):
            yield Vote(
                resident=me.name,
                meeting=ballot.id,
                choice=meant.likeliest if meant.is_clear else me.draw(meant.odds, question),
                odds=meant.odds,
                reason=words,
                grounds=grounds,
            )

    def _lean(self, meeting: Meeting) -> Thought[Leaning | None]:
        me, question = self._me, meeting.question
        opening = in_private(me, question, (yield from bearing_on(me, question)), meeting.options)
        return (
            yield from lean(
                me, "side", meeting.options, lettered=True, after=opening, question=question
            )
        )

    def _has_spoken(self, talk: Talk) -> bool:
        return any(it.source.how != "told" for it in self._me.state.talks.get(talk.id, ()))

    def _note(self, choice: Decision, about: str, odds: dict[str, float], why: Grounds) -> None:
        me = self._me
        me.note(Decided(resident=me.name, choice=choice, about=about, odds=odds, grounds=why))
