"""Converse: a resident's turn in a conversation. What to say, hide and when to go is theirs."""

from collections.abc import Sequence
from dataclasses import dataclass

from sim.memory.stream import Memory
from sim.minds.core.context import Context, Verdict
from sim.minds.core.scene import Beat, Scene
from sim.minds.core.secrets import is_withheld, vet_given
from sim.minds.protocol import Thought
from sim.models.shapes import Choice, Fields, Shape, Unusable, sentences
from sim.record.events import Decided, Decision
from sim.text import words
from sim.world.actions import Bid, Leave, Say
from sim.world.clock import MINUTE
from sim.world.view import Talk

LINE_TAKES = 2  # ticks
MOST_SENTENCES = 3
EVERYONE = "everyone"
SHORTEST_ECHO = 4  # words; "Good night" can well be said back


class Talker:
    """A resident's scenes: of each conversation, until stock has been taken of it."""

    def __init__(self, me: Context) -> None:
        self._me = me
        self._sized_up: Scene | None = None  # before going up to someone
        self._weighed: dict[int, tuple[int, tuple[str, ...]]] = {}  # by secret: talk and hearers
        self._bid_on: int | None = None  # the last line to everyone
        self.scenes: dict[int, Scene] = {}

    def size_up(self, others: Sequence[str]) -> Thought[Scene]:
        self._sized_up = yield from Scene.on_meeting(self._me, others)
        return self._sized_up

    def next_thought(self, talk: Talk) -> Thought[None] | None:
        lines = self._me.state.talks.get(talk.id, ())
        if talk.open_turn and lines and self._bid_on != lines[-1].id:
            self._bid_on = lines[-1].id
            return self._bid(talk)
        return self._converse(talk) if talk.my_turn else None

    def _converse(self, talk: Talk) -> Thought[None]:
        me = self._me
        scene = yield from self._scene_of(talk)
        lines = list(me.state.talks.get(talk.id, ()))
        errand = yield from self._call_to_mind(scene, talk, lines)
        leaving = len(lines) + 1 >= me.settings.max_lines
        has_spoken = any(it.said and it.said.speaker == me.name for it in lines)
        if has_spoken and not (leaving or errand):
            done = yield from me.decide(
                "leave", ("closed", "open"), matter=lines[-1].id, after=scene.opening()
            )
            leaving = done.word == "closed"
            self._note("leave" if leaving else "stay", talk, done)
        fields: dict[str, Shape[str]] = {}
        if talk.others[1:]:
            fields["to"] = Choice([*self._called(talk), EVERYONE])
        key = f"{me.called(me.name)} {'says' if fields else f'to {me.called(talk.partner)}'}"
        said, grounds = yield from me.ask(
            "converse",
            Fields(fields | {key: sentences(MOST_SENTENCES)}),
            takes=LINE_TAKES,
            after=scene.opening(),
            max_tokens=140,
            temperature=0.6,
            check=NoEcho(key, [it.words for it in lines]),
            others=self._called(talk),
            leaving=leaving,
            key=key,
        )
        if not (now := me.view.talk) or now.id != talk.id:
            return
        if said is None:
            yield Leave(resident=me.name)
            return
        hearers = (*now.others, *me.view.bystanders())
        if any(is_withheld(me, it, hearers) for it in self.told_in(scene)):
            return  # someone has come within earshot, so the line is thought of again
        to = next((it for it in talk.others if me.called(it) == said.get("to")), None)
        yield Say(
            resident=me.name,
            conversation=talk.id,
            text=said[key],
            to=to,
            topic=errand,
            last=leaving,
            grounds=grounds,
        )

    def told_in(self, scene: Scene) -> list[int]:
        """The secrets whose words the speaker has been shown."""
        return [it for it in scene.shown() if it in self._me.state.secrets]

    def _bid(self, talk: Talk) -> Thought[None]:
        me = self._me
        scene = yield from self._scene_of(talk)
        eager = yield from me.read("speak_up", after=scene.opening())
        self._note("speak up" if eager.yes else "stay", talk, eager)
        yield Bid(resident=me.name, conversation=talk.id, urge=eager.odds.get("yes", 0))

    def _scene_of(self, talk: Talk) -> Thought[Scene]:
        me = self._me
        if me.state.unvetted:
            yield from vet_given(me)
        if talk.id not in self.scenes:
            scene, self._sized_up = self._sized_up, None
            if not (scene and {*scene.others} == {*talk.others} and me.now - scene.began < MINUTE):
                scene = yield from Scene.on_meeting(me, talk.others, talk.id)
            self.scenes[talk.id] = scene
        scene = self.scenes[talk.id]
        scene.hearers = (*talk.others, *me.view.bystanders())
        scene.catch_up(me.state.talks.get(talk.id, ()), talk.others)
        return scene

    def _call_to_mind(self, scene: Scene, talk: Talk, lines: list[Memory]) -> Thought[int | None]:
        """What an errand and the last line bring to mind. Returns the errand's memory."""
        me, count = self._me, max(1, self._me.settings.recall // 2)
        errand = next((me.state.errands[it] for it in talk.others if it in me.state.errands), None)
        cues = [me.state.memories[errand.memory]] if errand else []
        if cues and not any(it.memory is cues[0] for it in scene.beats):
            scene.beats.append(Beat("intends", memory=cues[0]))
        cues += [it for it in lines[-1:] if it.source.how == "told"]
        raised: list[Memory] = []
        for cue in cues:
            raised += yield from scene.recall(cue.words, count, only=lambda it: it not in lines)
        for memory in raised:
            if not (scene.has(memory) or is_withheld(me, memory.id, scene.hearers)):
                scene.beats.append(Beat("recalls", memory=memory))
        hearing = (talk.id, tuple(sorted(scene.hearers)))
        for secret in (*cues[: bool(errand)], *(it.memory for it in scene.unspoken())):
            is_due = secret in raised or self._weighed.get(secret.id) != hearing
            if is_due and is_withheld(me, secret.id, scene.hearers):
                self._weighed[secret.id] = hearing
                yield from self._weigh_telling(scene, talk, secret, secret in raised)
        return errand.memory if errand else None

    def _weigh_telling(
        self, scene: Scene, talk: Talk, secret: Memory, raised: bool
    ) -> Thought[None]:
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
        me.note(
            Decided(
                resident=me.name,
                choice="reveal" if tells.yes else "hide",
                about=talk.partner,
                memory=secret.id,
                people=tuple(scene.hearers),
                odds=tells.odds,
                grounds=tells.grounds,
            )
        )
        if tells.yes:
            scene.beats.append(Beat("reveals", memory=secret))
        elif raised and Beat("hides") not in scene.beats:
            scene.beats.append(Beat("hides"))

    def _called(self, talk: Talk) -> list[str]:
        return [self._me.called(it) for it in talk.others]

    def _note(self, choice: Decision, talk: Talk, verdict: Verdict) -> None:
        self._me.note(
            Decided(
                resident=self._me.name,
                choice=choice,
                about=talk.partner,
                people=talk.others,
                odds=verdict.odds,
                grounds=verdict.grounds,
            )
        )


@dataclass(frozen=True)
class NoEcho:
    """Only the very same words are a repeat: with one "not" more, they are a denial."""

    key: str
    earlier: Sequence[str]

    def __call__(self, reply: dict[str, str]) -> None:
        said = words(reply[self.key])
        if len(said) >= SHORTEST_ECHO and any(said == words(it) for it in self.earlier):
            raise Unusable("it repeats an earlier line; say something new")
