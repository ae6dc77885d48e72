"""What a user's mind can know and do. This is part of the Python API."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, TypeVar

from sim.errors import BadInput
from sim.memory import stream
from sim.minds.core.context import Context
from sim.minds.core.retrieve import retrieve
from sim.minds.custom.memory import Memory
from sim.minds.protocol import Answer, Ask, Thought, WakeAt
from sim.models.gateway import Question
from sim.models.shapes import Choice, Fields, Shape, Text
from sim.record.mind_events import FellBack, Source
from sim.scenario.directory import address_key, by_key
from sim.text import one_line, suggest
from sim.world.actions import Approach, Do, Grounds, Intent, Leave, Say, SetState
from sim.world.clock import Calendar, parse_span

T = TypeVar("T")

LONGEST_REPLY = 600  # characters


def public(memory: stream.Memory, calendar: Calendar) -> Memory:
    made = calendar.datetime_of(memory.created)
    return Memory(memory.id, made, memory.text, memory.source.how, memory.source.cites)


class Me:
    """One resident. What they do takes effect at the end of the tick, if the world allows it."""

    def __init__(self, thinker: Context, requests: list[Intent | WakeAt]) -> None:
        self._me = thinker
        self._requests = requests
        self._replies: dict[str, Grounds] = {}
        town = thinker.briefing.town
        self._addresses = by_key([*town.places, *town.rooms, *town.things])
        self.name: str = thinker.name
        self.about: str = thinker.describe()
        self.home: str = thinker.persona.home

    @property
    def now(self) -> datetime:
        return self._me.calendar.datetime_of(self._me.now)

    @property
    def here(self) -> str:
        """The address of a room or an outdoor place; "" in the street."""
        return self._me.view.here

    @property
    def places(self) -> list[str]:
        """Those that they know of, and may go to uninvited."""
        return [place.name for place in self._me.state.atlas.destinations()]

    @property
    def nearby(self) -> list[str]:
        """Who is free to talk, nearest first."""
        return list(self._me.view.company())

    @property
    def talking_to(self) -> str | None:
        talk = self._me.view.talk
        return talk.partner if talk else None

    @property
    def my_turn(self) -> bool:
        """They have just been spoken to, or went up to someone and have yet to speak."""
        talk = self._me.view.talk
        return talk is not None and talk.my_turn

    def do(self, activity: str, at: str, *, asleep: bool = False) -> None:
        """Walk to a place, room or object, and stay at it. During talk, this is ignored."""
        activity, target, body = _words(activity), self._address(at), self._me.view.body
        if (body.activity, body.target, body.asleep) != (activity, target, asleep):
            intent = Do(resident=self.name, activity=activity, target=target, asleep=asleep)
            self._requests.append(intent)

    def approach(self, other: str) -> None:
        """Begin a conversation with someone who is `nearby`."""
        self._requests.append(Approach(resident=self.name, other=other))

    def say(self, text: str, *, last: bool = False) -> None:
        """Say a line to the one they are talking to, if any. The `last` ends the conversation."""
        if talk := self._me.view.talk:
            text = _words(text)
            grounds = self._replies.get(text, Grounds())  # only the model's own words cite it
            self._requests.append(
                Say(resident=self.name, conversation=talk.id, text=text, last=last, grounds=grounds)
            )

    def leave(self) -> None:
        """End the conversation without another word."""
        self._requests.append(Leave(resident=self.name))

    def set_state(self, address: str, state: str) -> None:
        """Change an object that is within reach."""
        if (thing := self._address(address)) not in self._me.briefing.town.things:
            raise BadInput(f"{self.name}'s mind: '{address}' is a place or room, not an object.")
        self._requests.append(SetState(object=thing, state=_words(state), resident=self.name))

    def remember(self, text: str, because: Sequence[Memory] = ()) -> Memory:
        """Keep a conclusion, with the memories that it was drawn from."""
        text, source = _words(text), Source(how="inferred", cites=self._own_ids(because))
        grounds = self._replies.get(text, Grounds())
        memory = self._me.remember("reflection", text, source, grounds=grounds)
        return public(memory, self._me.calendar)

    def wake_in(self, span: str) -> None:
        """Think again after this long, even with no news. It replaces the last such wish."""
        try:
            self._requests.append(WakeAt(self._me.now + parse_span(span)))
        except ValueError as error:
            raise BadInput(f"wake_in: {error}") from None

    async def recall(self, query: str, count: int = 4) -> list[Memory]:
        """The memories that best bear on this, by recency, importance and relevance."""
        found = await _Engine(retrieve(self._me, query, count=max(1, count), secrets_too=True))
        return [public(it.memory, self._me.calendar) for it in found]

    async def ask(
        self, question: str, memories: Sequence[Memory] = (), *, choices: Sequence[str] = ()
    ) -> str | None:
        """Put a question to the model, which is told who this is and shown these memories.

        It takes two ticks. None, counted as a fallback, means that no reply was usable.
        """
        return await _Engine(self._ask(question, self._own_ids(memories), choices))

    def _ask(
        self, question: str, shown: tuple[int, ...], choices: Sequence[str]
    ) -> Thought[str | None]:
        me = self._me
        wording: Shape[str] = Choice(list(choices)) if choices else Text(LONGEST_REPLY)
        remembered = [me.dated(me.state.memories[it]) for it in shown]
        values = {"question": question, "memories": remembered, "choices": list(choices)}
        asked = Question(
            me.in_own_language(me.fill_in("own", values)),
            Fields({"answer": wording}),
            150,
            0.3,
            purpose="own",
        )
        answer: Answer[dict[str, str]] = yield Ask("own", asked, takes=2)
        if answer.value is None:
            me.note(FellBack(resident=me.name, purpose="own", call=answer.call))
            return None
        reply, who = answer.value["answer"], [me.state.identity] if me.state.identity else []
        grounds = Grounds(call=answer.call, memories=(*who, *shown), retried=answer.retried)
        self._replies[reply] = grounds
        return reply

    def _address(self, written: str) -> str:
        if (found := self._addresses.get(address_key(written))) is None:
            hint = suggest(written, self._addresses.values())
            raise BadInput(f"{self.name}'s mind: '{written}' is nowhere in this town. {hint}")
        return found

    def _own_ids(self, memories: Sequence[Memory]) -> tuple[int, ...]:
        if any(it.id not in self._me.state.memories.rows for it in memories):
            raise BadInput(f"{self.name}'s mind can use only {self.name}'s own memories.")
        return tuple(dict.fromkeys(it.id for it in memories))


@dataclass(frozen=True)
class _Engine(Generic[T]):
    """Awaiting this hands a thought's requests to the engine, and not to an event loop."""

    thought: Thought[T]

    def __await__(self) -> Generator[Any, Any, T]:
        return self.thought


def _words(text: str) -> str:
    if not (isinstance(text, str) and one_line(text)):
        raise BadInput(f"A mind gave {text!r} where words are needed. Check what `ask` returned.")
    return one_line(text)
