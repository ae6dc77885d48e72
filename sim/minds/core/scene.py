"""What a resident has in mind in company: who they are, what they recall, and all that is said.

It only grows at its end, so a server reads each part once. No secret is in it, unless its keeper
has decided to tell those who can hear.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from sim.memory.retrieval import Retrieved
from sim.memory.stream import NOTABLE, SMALL_TALK, UNRATED, Memory
from sim.minds.core.attitudes import FELT
from sim.minds.core.beliefs import Stance
from sim.minds.core.context import Context, Opening
from sim.minds.core.news import adds_something, in_brief, is_news_to, is_private_from
from sim.minds.core.relationships import recognise, standing_with
from sim.minds.core.retrieve import LASTING, closeness, retrieve
from sim.minds.core.secrets import is_withheld
from sim.minds.core.wants import current_wants
from sim.minds.protocol import Thought
from sim.models.completion import tokens_in
from sim.record.mind_events import Appointment
from sim.scenario.settings import RetrievalSettings
from sim.world.clock import DAY, spoken_time
from sim.world.meeting import Meeting
from sim.world.town import place_name

RELEVANT = 0.25  # the cosine below which a memory is beside the point
TO_THE_POINT = 0.45  # and that from which even a slight one may be worth telling
NEWS_LASTS = 2 * DAY
MOST_COMMITMENTS = 4
MOST_REGARDED = 5  # at a meeting, or of the others in a room
ROOM_FOR_THE_QUESTION = 250  # tokens
ON_MY_MIND = "News, trouble, a worry, or something that I want"
BY_WEIGHT = RetrievalSettings(recency=0.5, importance=1, relevance=0.5, keywords=0, context=0)
Taken = Literal["doubts", "disagrees", "yields"]  # a claim


@dataclass(frozen=True)
class Beat:
    kind: Literal["line", "thinks", "recalls", "reveals", "hides", "joins", "leaves", "off"] | Taken
    who: str = ""
    memory: Memory | None = None
    text: str = ""  # in place of the memory's own


class Scene:
    def __init__(self, me: Context, others: Sequence[str], meeting: Meeting | None = None) -> None:
        self._me = me
        self.others = tuple(others)  # at its start
        self.began = me.now
        self.hearers: Collection[str] = self.others
        self.beats: list[Beat] = []
        self.recalled: dict[int, Retrieved] = {}  # all that has come to mind, secrets too
        self.weighed: set[int] = set()  # the news that they have thought of telling
        self.to_the_point: Memory | None = None  # what bears on the last thing heard
        self._notes: list[int] = []  # those that did so at the start
        self._present = self.others
        self._meeting = meeting
        self._commitments = [] if meeting else _commitments(me)
        self._wants = [it.memory for it in current_wants(me) if not it.event.hosting]
        self._regarded: list[str] = []
        self._setting = _setting(me, self.others, meeting)

    @classmethod
    def on_meeting(cls, me: Context, others: Sequence[str], talk: int = 0) -> Thought["Scene"]:
        """What one knows of these people, what is on one's mind, and what they have heard of it."""
        scene, half = cls(me, others), max(1, me.settings.recall // 2)

        def is_shared(memory: Memory) -> bool:
            said = memory.said
            return bool(said and said.conversation != talk and set(others) <= set(said.members))

        def is_news(memory: Memory) -> bool:
            is_fresh = memory.kind in LASTING or me.now - memory.created < NEWS_LASTS
            if memory.said:
                is_anothers = not {*others} & {*memory.said.members}
                return is_fresh and is_anothers and is_news_to(me, memory, others)
            return is_fresh and memory.worth_recalling and not is_private_from(me, memory, others)

        scene._regard(others)
        for other in others:
            yield from scene.recall(other, half, only=lambda it: not it.said)
        yield from scene.recall(ON_MY_MIND, me.settings.recall, -1, is_news, BY_WEIGHT)
        matters = " ".join(it.memory.words for it in scene.recalled.values()) or ON_MY_MIND
        yield from scene.recall(matters, half + 1, -1, is_shared)
        scene._notes = sorted(scene.recalled)
        return scene

    @classmethod
    def at(
        cls, me: Context, meeting: Meeting, others: Sequence[str], talk: int
    ) -> Thought["Scene"]:
        """What one holds and has heard on the question, and those whom one feels most about."""
        scene, ties = cls(me, others, meeting), me.state.relationships

        def is_from_before(memory: Memory) -> bool:
            is_own_line = memory.said and memory.said.conversation == talk
            return memory.worth_recalling and not (is_own_line or memory.is_summons)

        felt = {it: max(abs(ties[it].liking), abs(ties[it].trust)) for it in others}
        strongest = sorted(others, key=lambda it: -felt[it])[:MOST_REGARDED]
        scene._regard([it for it in strongest if felt[it] >= FELT])
        count = me.settings.recall
        yield from scene.recall(meeting.question, count, only=lambda it: it.kind in LASTING)
        yield from scene.recall(
            meeting.question, count, only=lambda it: it.kind not in LASTING and is_from_before(it)
        )
        scene._notes = sorted(scene.recalled)
        return scene

    @classmethod
    def around(cls, me: Context, heard: Sequence[Memory]) -> Thought["Scene"]:
        """For a thought of one's own, or for talk that was only overheard."""
        scene, speakers = cls(me, ()), [it.said.speaker for it in heard if it.said]
        named = me.briefing.roster.named_in(" ".join(it.words for it in heard))
        people = [it for it in dict.fromkeys((*speakers, *named)) if it != me.name]
        scene.beats = [Beat("line" if it.said else "thinks", memory=it) for it in heard]
        scene._regard(people)
        about = " ".join((*people, heard[0].words))
        yield from scene.recall(about, me.settings.recall, only=lambda it: it not in heard)
        scene._notes = sorted(scene.recalled)
        return scene

    def recall(
        self,
        query: str,
        count: int,
        least: float = RELEVANT,
        only: Callable[[Memory], bool] = lambda memory: True,
        weights: RetrievalSettings | None = None,
    ) -> Thought[list[Memory]]:
        found = yield from retrieve(
            self._me,
            query,
            count=count,
            only=lambda it: self.may_recall(it) and only(it),
            least_similarity=least,
            weights=weights,
            secrets_too=True,
        )
        self.recalled |= {it.memory.id: it for it in found if it.memory.id not in self.recalled}
        return [it.memory for it in found]

    def call_to_mind(self, cue: str, lines: Sequence[Memory]) -> Thought[list[Memory]]:
        count = max(1, self._me.settings.recall // 2)

        def is_apt(memory: Memory) -> bool:
            if memory in lines or (self._meeting and memory.is_summons):
                return False
            # What one said to somebody else would be said again, word for word.
            said = memory.said
            return memory.worth_recalling or not said or {*self._present} <= {*said.members}

        raised = yield from self.recall(cue, count, only=is_apt)
        fresh = [it for it in raised if not self._has(it) and self._may_show(it.id)]
        self.beats += [Beat("recalls", memory=it) for it in fresh]
        return raised

    def may_recall(self, memory: Memory) -> bool:
        """Not the everyday; nor plans, which the commitments give as they now stand."""
        is_sighting = memory.kind == "observation" and bool(memory.people)
        is_slight = memory.kind not in LASTING and (memory.importance or UNRATED) <= SMALL_TALK
        is_beside_it = memory.kind == "plan" or is_sighting or is_slight
        return not is_beside_it and adds_something(self._me, memory)

    def catch_up(self, lines: Sequence[Memory], present: Sequence[str] | None = None) -> None:
        """With the conversation's lines, and those who have come and gone."""
        known = {it.id for it in self.lines()}
        for line in (it for it in lines if it.id not in known):
            if line.said and self._me.name in line.said.members:
                self._note_present(line.said.members)
            self.beats.append(Beat("line", memory=line))
        if present is not None:
            self._note_present(present)

    def note_stance(self, stance: Stance) -> bool:
        """True if there is something to show for it. A view that is a secret gives nothing."""
        view = stance.contrary[0] if stance.contrary else None
        if view is None and stance.rejects:
            self.beats.append(Beat("disagrees" if stance.is_view else "doubts"))
        elif view and all(map(self._may_show, view.evidence())):
            held = self._me.state.memories[view.evidence()[0]]
            kind: Taken = "yields" if stance.believes else "disagrees"
            self.beats.append(Beat(kind, memory=held, text=view.statement))
            self.weighed.update(view.evidence())  # it comes out in the reply, and is no news
        else:
            return False
        return True

    def lines(self) -> list[Memory]:
        return [it.memory for it in self.beats if it.memory and it.kind == "line"]

    def shown(self) -> list[int]:
        """The memories in it, other than the lines."""
        asides = (it.memory.id for it in self.beats if it.memory and it.kind != "line")
        return [it for it in dict.fromkeys((*self._notes, *asides)) if self._may_show(it)]

    def find_the_point(self, heard: str, raised: Sequence[Memory]) -> Thought[None]:
        """Of what some words brought to mind, the nearest that may be new to those present."""
        fresh = [it for it in raised if self._is_new(it) and it.id not in self.weighed]
        near = (yield from closeness(heard, fresh)) if fresh else []
        apt = [
            it for it in zip(near, fresh, strict=True) if it[0] >= TO_THE_POINT or _notable(it[1])
        ]
        self.to_the_point = max(apt, key=lambda it: it[0])[1] if apt else None

    def news(self) -> list[Memory]:
        """What may be new to those present: what is to the point, and then the weightiest."""
        notes = (self.recalled[it].memory for it in self._notes)
        notable = (it for it in notes if _notable(it) and it is not self.to_the_point)
        weighty = sorted(notable, key=lambda it: -(it.importance or 0))
        return [it for it in (self.to_the_point, *weighty) if it and self._is_new(it)]

    def commitment_in(self, raised: Sequence[Memory]) -> Appointment | None:
        """The one that these memories are about, if it still stands."""
        for held in self._commitments:
            is_raised = any(it.id in (held.source, *held.read_from) for it in raised)
            if is_raised and held.accepted and self._may_show(held.source):
                return held
        return None

    def unspoken(self) -> list[Retrieved]:
        """The secrets that have come to mind. They may sway a choice, which no one hears."""
        return [it for it in self.recalled.values() if not self._may_show(it.memory.id)]

    def opening(self) -> Opening:
        me = self._me
        noted = dict.fromkeys((*self._notes, *self._wants))
        notes = [me.state.memories[it] for it in noted if self._may_show(it)]
        beats = [
            it
            for it in self.beats
            if it.kind == "line" or it.memory is None or self._may_show(it.memory.id)
        ]
        commitments = [it for it in self._commitments if self._may_show(it.source)]
        known = [*noted, me.state.identity] if me.state.identity else noted
        standings = [standing_with(me, it, self.hearers, known) for it in self._regarded]
        while True:
            values = self._setting | {
                "memories": [in_brief(me, it) for it in notes],
                "standings": [it for it in standings if it],
                "commitments": [diary_entry(me, it, self.began) for it in commitments],
                "beats": [self._shown(it) for it in beats],
            }
            messages = me.fill_in("scene", values)
            fits = tokens_in(messages) + ROOM_FOR_THE_QUESTION <= me.settings.max_prompt
            if fits or not (notes or beats[2:]):
                break
            notes, beats = (notes[1:], beats) if notes else (notes, beats[1:])
        shown = [it.id for it in notes] + [it.source for it in commitments]
        shown += [it.memory.id for it in beats if it.memory]
        scores = (self.recalled[it].score for it in dict.fromkeys(shown) if it in self.recalled)
        return Opening(messages, tuple(shown), tuple(scores))

    def _regard(self, people: Sequence[str]) -> None:
        recognise(self._me, people)
        self._regarded += [it for it in people if it not in self._regarded]

    def _is_new(self, memory: Memory) -> bool:
        is_told_freely = self._may_show(memory.id) and memory.id not in self._wants
        return is_told_freely and is_news_to(self._me, memory, self._present)

    def _has(self, memory: Memory) -> bool:
        return memory.id in self._notes or any(it.memory is memory for it in self.beats)

    def _may_show(self, memory: int) -> bool:
        return not is_withheld(self._me, memory, self.hearers)

    def _note_present(self, members: Sequence[str]) -> None:
        present = tuple(it for it in members if it != self._me.name)
        self.beats += [Beat("leaves", it) for it in self._present if it not in present]
        self.beats += [Beat("joins", it) for it in present if it not in self._present]
        self._present = present
        self._regard(() if self._meeting else present)

    def _shown(self, beat: Beat) -> dict[str, str]:
        me, memory = self._me, beat.memory
        shown = {"kind": beat.kind, "who": beat.who and me.called(beat.who), "to": "", "text": ""}
        if memory and memory.said and beat.kind == "line":
            said = memory.said
            to = me.called(said.listener) if said.also_to and not said.to_all else ""
            return shown | {"who": me.called(said.speaker), "to": to, "text": said.words}
        return shown | {"text": beat.text or (in_brief(me, memory) if memory else "")}


def _notable(memory: Memory) -> bool:
    return (memory.importance or 0) >= NOTABLE


def _commitments(me: Context) -> list[Appointment]:
    coming = (it for it in me.state.appointments.values() if not it.is_over(me.now))
    return sorted(coming, key=lambda it: (it.start is None, it.start))[:MOST_COMMITMENTS]


def diary_entry(me: Context, held: Appointment, now: int) -> dict[str, object]:
    return {
        "occasion": held.in_words(me.calendar, now),
        "going": held.accepted,
        "off": held.called_off,
        "under_way": held.start is not None and held.start <= now,
        "with": [] if held.open_to_all else [me.called(it) for it in held.people],
        "host": me.called(held.proposer) if held.open_to_all and held.proposer != me.name else "",
    }


def _setting(me: Context, others: Sequence[str], meeting: Meeting | None) -> dict[str, object]:
    """As it was at the start: a clock that moved on would spoil what the server has read."""
    body, here = me.view.body, me.view.here
    is_there = place_name(body.target) == place_name(here)
    in_the_room = me.view.in_the_room() if others and not meeting else ()
    nearby = [it for it in in_the_room if it not in others]
    return {
        "now": f"{me.calendar.weekday(me.now)}, {spoken_time(me.now)}",
        "here": me.where(here),
        "doing": body.activity if is_there else "",
        "bound_for": "" if is_there else place_name(body.target),
        "others": list(others),
        "nearby": [me.called(it) for it in nearby[:MOST_REGARDED]],
        "meeting": meeting and meeting.question,
        "chair": meeting and meeting.chair in (me.name, *others) and me.called(meeting.chair),
    }
