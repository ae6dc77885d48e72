"""Converse: a resident's turn in a conversation. What to say, hide and when to go is theirs."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from sim.memory.stream import Memory
from sim.minds.core.beliefs import Stance, weigh_line
from sim.minds.core.commitments import called_off_in
from sim.minds.core.context import Context, Verdict
from sim.minds.core.echo import NoEcho
from sim.minds.core.news import gist, just_spoken_of
from sim.minds.core.scene import Beat, Scene
from sim.minds.core.secrets import is_withheld, vet_given
from sim.minds.core.wants import want_for, weigh_raising
from sim.minds.protocol import Thought
from sim.models.shapes import Choice, Fields, Shape, sentences
from sim.record.mind_events import Appointment, Decided, Decision
from sim.text import is_a_question
from sim.world.actions import Bid, Grounds, Leave, Say
from sim.world.clock import MINUTE
from sim.world.view import Talk

LINE_TAKES = 2  # ticks
MOST_SENTENCES = 2  # and one more for an errand, or two for news
MOST_NEWS = 2  # thought of in one turn
EVERYONE = "everyone"
OBLIGING = 4  # a small model gives a good reason to accept even odds, and a bad one next to none
RETICENT = 0.5  # it gives one chance in three that harmless news is to be hidden
# It gives startling news even odds of being settled, and talk that goes in circles very few.
LINGERING, TIRING = 2, 0.4  # for the odds of staying: at the third line, and for each after it


@dataclass
class Turn:
    """What a speaker has decided, before finding the words."""

    leaving: bool
    answer: str = ""  # yes or no, to whatever was put to them
    asker: str = ""
    errand: Memory | None = None
    occasion: Appointment | None = None  # that the errand is about
    news: Memory | None = None  # or a secret
    reacts_to: str = ""  # whose claim was the last thing said; it would otherwise be read back
    takes_a_stand: bool = False  # on what was last said
    dodging: bool = False  # a secret has come up, and is to be kept


class Talker:
    """A resident's scenes: of each conversation, until stock has been taken of it."""

    def __init__(self, me: Context) -> None:
        self._me = me
        self._sized_up: Scene | None = None  # before going up to someone
        self._weighed: dict[int, tuple[int, tuple[str, ...]]] = {}  # by secret: talk and hearers
        self._bid_on: int | None = None  # the last line to everyone
        self._heard: dict[int, Stance | None] = {}  # by line
        self.scenes: dict[int, Scene] = {}

    def size_up(self, others: Sequence[str]) -> Thought[Scene]:
        self._sized_up = scene = yield from Scene.on_meeting(self._me, others)
        if lines := self._me.state.overheard(others, self._me.now):
            scene.catch_up(lines)
            cue = " ".join(it.words for it in lines[-2:])
            raised = yield from scene.call_to_mind(cue, lines)
            yield from scene.find_the_point(cue, raised)
        return scene

    def next_thought(self, talk: Talk) -> Thought[None] | None:
        if talk.meeting:
            return None
        lines = self._me.state.talks.get(talk.id, ())
        if talk.open_turn and lines and self._bid_on != lines[-1].id:
            self._bid_on = lines[-1].id
            return self._bid(talk)
        return self._converse(talk) if talk.my_turn else None

    def weigh_lines(self, lines: Sequence[Memory]) -> Thought[None]:
        """Those of others, each once."""
        for line in lines:
            if line.source.how == "told" and line.id not in self._heard:
                self._heard[line.id] = yield from weigh_line(self._me, line)

    def prepare(self, turn: Turn, scene: Scene, talk: Talk, lines: list[Memory]) -> Thought[None]:
        """Take in what has been said, and see what it brings to mind."""
        for line in (it for it in lines if it.source.how == "told" and it.id not in self._heard):
            if off := (yield from called_off_in(self._me, line)):
                scene.beats.append(Beat("off", text=off.in_words(self._me.calendar, self._me.now)))
        yield from self.weigh_lines(lines)
        if lines and (stance := self._heard.get(lines[-1].id)):
            turn.takes_a_stand = scene.note_stance(stance)
            if stance.is_new and lines[-1].said:
                turn.reacts_to = self._me.called(lines[-1].said.speaker)
        yield from self._call_to_mind(turn, scene, talk, lines)

    def would_be_overheard(self, scene: Scene, talk: Talk, aims: Sequence[Memory]) -> bool:
        """A secret, by someone who has come within earshot. The line is then thought of again."""
        hearers = (*talk.others, *self._me.view.bystanders())
        secrets = (*self.told_in(scene), *(it.id for it in aims))
        return any(is_withheld(self._me, it, hearers) for it in secrets)

    def _converse(self, talk: Talk) -> Thought[None]:
        me = self._me
        scene = yield from self.scene_of(talk)
        lines = list(me.state.talks.get(talk.id, ()))
        turn = Turn(leaving=len(lines) + 1 >= me.settings.max_lines)
        turn.errand = _errand_for(me, talk)
        yield from self.prepare(turn, scene, talk, lines)
        if not (turn.errand or turn.news or turn.dodging):
            yield from self._make_up_mind(turn, scene, talk, lines)
        aims = [it for it in (turn.news, turn.errand) if it]
        aims = [it for it in aims if not is_withheld(me, it.id, scene.hearers)]
        manner = "says" if talk.others[1:] else f"to {me.called(talk.partner)}"
        key = f"{me.called(me.name)} {manner}"
        fields: dict[str, Shape[str]] = {}
        if talk.others[1:]:  # first, or a small model loses track of who "you" is
            fields["to"] = Choice([*self._called(talk), EVERYONE])
        fields[key] = sentences(MOST_SENTENCES + bool(aims) + (turn.news in aims))
        thought = turn.errand.text if turn.errand else ""
        named = me.briefing.roster.named_in(thought)
        unspoken = thought if {*talk.others} & {*named} else ""
        if turn.news and turn.news.kind == "inner voice" and gist(me, turn.news) != turn.news.text:
            unspoken = unspoken or turn.news.text  # only a part of it is news
        is_want = turn.errand and turn.errand.id in me.state.wants
        said, grounds = yield from me.ask(
            "converse",
            Fields(fields),
            takes=LINE_TAKES,
            after=scene.opening(),
            max_tokens=140,
            temperature=0.5,
            check=NoEcho(key, [it.words for it in lines], turn.takes_a_stand, unspoken),
            others=self._called(talk),
            leaving=turn.leaving,
            answer=turn.answer,
            asker=turn.asker,
            occasion=turn.occasion and turn.occasion.in_words(me.calendar, me.now),
            is_theirs=turn.occasion and {*talk.others} <= {*turn.occasion.people},
            shown=aims,
            news=gist(me, turn.news) if turn.news and turn.news in aims else "",
            teller=turn.news and turn.news.said and me.called(turn.news.said.speaker),
            is_about_them=turn.news and _is_about(me, turn.news, talk.others),
            errand=turn.errand.text if turn.errand and turn.errand in aims else "",
            is_want=is_want and not (turn.occasion or unspoken),
            # A question for one of these would otherwise be put to anybody.
            absent=[me.called(it) for it in named if it not in (me.name, *talk.others)],
            doubts_news=turn.news and me.state.beliefs.is_doubted(turn.news.id),
            takes_a_stand=turn.takes_a_stand,
            reacts_to=turn.reacts_to,
            in_english=me.speaks_english,  # or else a small model may muddle the day
            key=key,
        )
        if not (now := me.view.talk) or now.id != talk.id:
            return
        if said is None:
            yield Leave(resident=me.name)
            return
        if self.would_be_overheard(scene, now, aims):
            return
        if turn.occasion and turn.errand in aims:
            self._note_invited(turn.occasion.source, talk)
        meant = said.get("to", me.called(talk.partner))  # even if a third has joined since
        to = next((it for it in talk.others if me.called(it) == meant), None)
        yield Say(
            resident=me.name,
            conversation=talk.id,
            text=said[key],
            to=to,
            topic=next((it.id for it in (turn.errand, turn.news) if it), None),
            last=turn.leaving and {*now.others} <= {*talk.others},  # not on a newcomer
            grounds=grounds,
        )

    def _note_invited(self, occasion: int, talk: Talk) -> None:
        """Whatever errand led a host to speak of it, these guests need no second invitation."""
        if (want := self._me.state.wants.get(occasion)) and talk.partner not in want.weighed:
            self._note("tell", talk, Verdict("yes", {}, Grounds()), memory=occasion)

    def _make_up_mind(
        self, turn: Turn, scene: Scene, talk: Talk, lines: list[Memory]
    ) -> Thought[None]:
        """One question at a time: left to the line itself, a small model ignores the notes."""
        me, last, stays = self._me, lines[-1].said if lines else None, None
        own = [it.said for it in lines if it.said and it.said.speaker == me.name]
        is_asked = False
        if last and me.name in last.members and last.speaker != me.name:
            theirs = [it for it in lines if it.said and it.said.speaker == last.speaker]
            is_first_word = not own or (len(theirs) == 1 and last.speaker not in scene.others)
            if is_asked := is_first_word or is_a_question(last.words):
                if last.to_all or last.listener == me.name:
                    yield from self._answer(turn, scene, talk, lines[-1], last.speaker)
            elif not turn.leaving:
                stays = yield from self._stays(scene, lines)
        if turn.answer:  # given news to tell as well, a small model leaves the answer out
            return
        if not own or (stays and not stays.yes) or (is_asked and scene.to_the_point):
            turn.news = yield from self._choose_news(scene, talk)
        if stays and not (stays.yes or turn.news) and (want := want_for(me, talk.partner)):
            yield from weigh_raising(me, want, talk.partner, scene.opening())
            turn.errand = _errand_for(me, talk)
            turn.occasion = scene.commitment_in([turn.errand] if turn.errand else [])
        if stays:
            turn.leaving = not (stays.yes or turn.news or turn.errand)
            self._note("leave" if turn.leaving else "stay", talk, stays)

    def _stays(self, scene: Scene, lines: list[Memory]) -> Thought[Verdict]:
        lean = LINGERING * TIRING ** min(len(lines) - 2, 10)
        return self._me.decide(
            "stay", ("open", "settled"), matter=lines[-1].id, lean=lean, after=scene.opening()
        )

    def _answer(
        self, turn: Turn, scene: Scene, talk: Talk, line: Memory, asker: str
    ) -> Thought[None]:
        """Only a request is granted or refused. A "no" to a question of fact would be a lie."""
        me = self._me
        if (yield from me.read("request", shown=[line], words=line.words)).yes:
            consent = yield from me.decide(
                "consent",
                ("accept", "refuse"),
                matter=talk.id,
                lean=1 if turn.takes_a_stand else OBLIGING,  # or they say yes to a view they reject
                after=scene.opening(),
            )
            turn.answer, turn.asker = consent.word or "", me.called(asker)
            choice: Decision = "agree" if turn.answer == "yes" else "refuse"
            self._note(choice, talk, consent, people=(asker,))

    def _choose_news(self, scene: Scene, talk: Talk) -> Thought[Memory | None]:
        for news in [it for it in scene.news() if it.id not in scene.weighed][:MOST_NEWS]:
            scene.weighed.add(news.id)
            tells = yield from would_tell(self._me, scene, news, talk.others)
            self._note("tell" if tells.yes else "not tell", talk, tells, memory=news.id)
            if tells.yes:
                return news
        return None

    def told_in(self, scene: Scene) -> list[int]:
        """The secrets whose words the speaker has been shown."""
        return [it for it in scene.shown() if it in self._me.state.secrets]

    def _bid(self, talk: Talk) -> Thought[None]:
        me = self._me
        scene = yield from self.scene_of(talk)
        eager = yield from me.read("speak_up", after=scene.opening())
        self._note("speak up" if eager.yes else "stay", talk, eager)
        yield Bid(resident=me.name, conversation=talk.id, urge=eager.odds.get("yes", 0))

    def scene_of(self, talk: Talk) -> Thought[Scene]:
        me = self._me
        if me.state.unvetted:
            yield from vet_given(me)
        if talk.id not in self.scenes:
            scene, self._sized_up = self._sized_up, None
            if talk.meeting:
                scene = yield from Scene.at(me, talk.meeting, talk.others, talk.id)
            elif not (
                scene and {*scene.others} == {*talk.others} and me.now - scene.began < MINUTE
            ):
                scene = yield from Scene.on_meeting(me, talk.others, talk.id)
            self.scenes[talk.id] = scene
        scene = self.scenes[talk.id]
        scene.hearers = (*talk.others, *me.view.bystanders())
        scene.catch_up(me.state.talks.get(talk.id, ()), talk.others)
        return scene

    def _call_to_mind(
        self, turn: Turn, scene: Scene, talk: Talk, lines: list[Memory]
    ) -> Thought[None]:
        """What an errand and the last line bring to mind, and whether to tell what is secret."""
        me, errands = self._me, [turn.errand] if turn.errand else []
        cues = [*errands, *takewhile(lambda it: it.source.how == "told", lines[:-3:-1])]
        raised: list[Memory] = []  # by others
        for cue in cues:
            found = yield from scene.call_to_mind(cue.words, lines)
            if cue is turn.errand:  # what it raises comes out with it, and is no further news
                scene.weighed.update(it.id for it in found)
                turn.occasion = scene.commitment_in(found)
            else:
                raised += found
        if lines and cues[len(errands) :]:
            yield from scene.find_the_point(lines[-1].words, raised)
        hearing = (talk.id, tuple(sorted(scene.hearers)))
        for secret in (*errands, *(it.memory for it in scene.unspoken())):
            is_due = secret in raised or self._weighed.get(secret.id) != hearing
            if is_due and is_withheld(me, secret.id, scene.hearers):
                self._weighed[secret.id] = hearing
                if (yield from self._weigh_telling(scene, talk, secret)):
                    scene.beats.append(Beat("reveals", memory=secret))
                    turn.news = turn.news if secret is turn.errand else secret
                else:
                    turn.dodging |= secret in raised
        if turn.dodging and Beat("hides") not in scene.beats:
            scene.beats.append(Beat("hides"))

    def _weigh_telling(self, scene: Scene, talk: Talk, secret: Memory) -> Thought[bool]:
        me = self._me
        kept_from = me.state.secrets.get(secret.id, ())
        tells = yield from me.decide(
            "reveal",
            matter=(secret.id, talk.id),
            after=scene.opening(),
            shown=[secret],
            secret=me.dated(secret),
            kept_from=[me.called(it) for it in kept_from],
            others=self._called(talk),
            bystanders=[me.called(it) for it in scene.hearers if it not in talk.others],
        )
        choice: Decision = "reveal" if tells.yes else "hide"
        self._note(choice, talk, tells, memory=secret.id, people=tuple(scene.hearers))
        return tells.yes

    def _called(self, talk: Talk) -> list[str]:
        return [self._me.called(it) for it in talk.others]

    def _note(self, choice: Decision, talk: Talk, verdict: Verdict, **details: Any) -> None:
        details = {"about": talk.partner, "people": talk.others, "odds": verdict.odds} | details
        self._me.note(
            Decided(resident=self._me.name, choice=choice, grounds=verdict.grounds, **details)
        )


def would_tell(me: Context, scene: Scene, news: Memory, others: Sequence[str]) -> Thought[Verdict]:
    """Asked the other way round, a small model tells trifles and holds back what matters."""
    if known := (yield from just_spoken_of(me, news, scene.lines(), others)):
        return Verdict("no", {"known": known.odds["yes"], "new": known.odds["no"]}, known.grounds)
    asked: dict[str, Any] = {"after": scene.opening(), "news": gist(me, news)}
    asked["others"] = [me.called(it) for it in others]
    if _is_about(me, news, others):  # it may be their own doing
        is_news = yield from me.read("is_news", **asked)
        if not is_news.yes:
            return is_news
    matter = (news.id, sorted(others))
    hides = yield from me.decide("withhold", matter=matter, lean=RETICENT, **asked)
    odds = {"tell": hides.odds["no"], "withhold": hides.odds["yes"]} if hides.odds else {}
    return Verdict("yes" if hides.word == "no" else "no", odds, hides.grounds)


def _errand_for(me: Context, talk: Talk) -> Memory | None:
    errands = (me.state.errands[it] for it in talk.others if it in me.state.errands)
    return next((me.state.memories[it.memory] for it in errands), None)


def _is_about(me: Context, news: Memory, people: Sequence[str]) -> bool:
    return {*people} <= {*me.briefing.roster.named_in(gist(me, news))}
