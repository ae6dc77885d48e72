"""The referee's rules for conversation: who may begin, join and leave one, and whose turn it is."""

from collections.abc import Callable, Sequence

from sim.engine.senses import Senses
from sim.record import events
from sim.world import actions
from sim.world.clock import MINUTE
from sim.world.crowd import Crowd
from sim.world.paths import rejoined, shortest_path, spot_for, spot_near
from sim.world.state import Body
from sim.world.town import Tile, distance
from sim.world.view import can_approach, can_join

LONGEST_SILENCE = 3 * MINUTE


class Talks:
    def __init__(
        self,
        crowd: Crowd,
        senses: Senses,
        emit: Callable[[events.WorldEvent], int],
        interrupted: set[str],
    ) -> None:
        self._crowd, self._town, self._state = crowd, crowd.town, crowd.state
        self._senses = senses
        self._emit = emit
        self._interrupted = interrupted
        self._walks_left: dict[str, tuple[Tile, ...]] = {}  # of those who have stopped to talk
        self._bids: list[actions.Bid] = []

    def apply(self, intent: actions.Talking) -> None:
        body = self._state.bodies[intent.resident]
        match intent:
            case actions.Approach() if other := self._state.bodies.get(intent.other):
                self._approach(body, other)
            case actions.Say() if body.conversation == intent.conversation:
                self._say(body, intent)
            case actions.Bid():
                self._bids.append(intent)
            case actions.Leave():
                self.leave(body)

    def leave(self, body: Body) -> None:
        if (number := body.conversation) is None:
            return
        members = self._state.conversations[number].members
        if len(members) == 2:
            self.part(number)
            return
        self._emit(events.Left(resident=body.name, conversation=number))
        self._walk_on(body)
        self._interrupted.update(members)

    def end_the_silent(self) -> None:
        for number, talk in list(self._state.conversations.items()):
            if self._state.tick - talk.last_sound > LONGEST_SILENCE:
                self.part(number)

    def give_open_turns(self) -> None:
        """On the tick after a line to everyone, when all have heard it."""
        bids, self._bids = self._bids, []
        for number, talk in self._state.conversations.items():
            if talk.turn is None and talk.last_sound < self._state.tick and not talk.meeting:
                urges = {it.resident: it.urge for it in bids if it.conversation == number}
                name = max(talk.others_than(talk.last_speaker), key=lambda it: urges.get(it, 0))
                self._emit(events.TookTurn(resident=name, conversation=number))
                self._interrupted.add(name)

    def dictate(self, intent: actions.Dictate) -> None:
        """It opens a talk with whoever is nearest, and carries to everyone in the room."""
        body, crowd = self._state.bodies[intent.resident], self._crowd
        for other in crowd.around(body, crowd.in_sight_of(body.tile)):
            if not body.conversation and other.name in self._senses.observers:
                self._approach(body, other)
        if not body.conversation:
            self._emit(events.Unheard(resident=body.name, text=intent.line))
            return
        room = (it for it in crowd.awake_in(self._town.room_at.get(body.tile)) if not it.apart)
        others = [it.name for it in room if it.conversation != body.conversation]
        say = actions.Say(resident=body.name, conversation=body.conversation, text=intent.line)
        self._say(body, say, scripted=True, carries_to=others)

    def convene(self, meeting: int, bodies: Sequence[Body]) -> None:
        first, second, *rest = bodies
        self._stop(first)
        self._stop(second)
        address = self._town.address_at(first.tile)
        met = events.Met(resident=first.name, other=second.name, address=address, meeting=meeting)
        conversation = self._emit(met)
        for body in rest:
            self.draw_in(body, conversation)

    def draw_in(self, body: Body, conversation: int) -> None:
        self._stop(body)
        self._emit(events.Joined(resident=body.name, conversation=conversation))

    def _stop(self, body: Body) -> None:
        self.leave(body)
        self._reroute(body, ())
        self._interrupted.add(body.name)

    def _approach(self, body: Body, other: Body) -> None:
        if can_approach(self._town, body, other, self._crowd.sight):
            address = self._town.address_at(body.tile)
            self._emit(events.Met(resident=body.name, other=other.name, address=address))
            self._walks_left[other.name] = other.path
            self._reroute(other, ())
        elif other.conversation and can_join(
            self._town, self._state, body, other, self._crowd.sight
        ):
            self._emit(events.Joined(resident=body.name, conversation=other.conversation))
        else:
            return
        self._walks_left[body.name] = body.path
        stands = other.path[-1] if other.path else other.tile
        close = distance(body.tile, stands) < 2 and not self._taken(body)(body.tile)
        spot = body.tile if close else spot_near(self._town, stands, self._taken(body))
        self._reroute(body, shortest_path(self._town, body.tile, spot))
        self._interrupted.update((body.name, other.name))

    def _say(
        self,
        body: Body,
        intent: actions.Say,
        scripted: bool = False,
        carries_to: Sequence[str] = (),
    ) -> None:
        talk = self._state.conversations[intent.conversation]
        others = talk.others_than(body.name)
        listener = intent.to if intent.to in others else talk.partner_of(body.name)
        spoke = events.Spoke(
            resident=body.name,
            listener=listener,
            text=intent.text,
            conversation=intent.conversation,
            address=self._town.address_at(body.tile),
            also_to=tuple(it for it in others if it != listener),
            to_all=len(others) > 1 and intent.to != listener,
            overheard_by=tuple(dict.fromkeys((*self._crowd.bystanders(body), *carries_to))),
            topic=intent.topic,
            grounds=intent.grounds,
            scripted=scripted,
        )
        self._senses.carry(self._emit(spoke), spoke)
        if intent.last:
            self.leave(body)

    def part(self, conversation: int) -> None:
        members = self._state.conversations[conversation].members
        self._emit(events.Parted(conversation=conversation))
        for name in members:
            self._walk_on(self._state.bodies[name])
        self._interrupted.update(members)

    def _walk_on(self, body: Body) -> None:
        walk = self._walks_left.pop(body.name, ())
        if body.target:
            spot = spot_for(self._town, body.target, self._taken(body))
            self._reroute(body, rejoined(self._town, body.tile, walk, spot))

    def _reroute(self, body: Body, path: tuple[Tile, ...]) -> None:
        if path != body.path:
            self._emit(events.Rerouted(resident=body.name, path=path))

    def _taken(self, but: Body) -> Callable[[Tile], bool]:
        return lambda tile: self._crowd.is_taken(tile, but)
