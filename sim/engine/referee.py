"""Check intents against the rules and turn them into events. Nothing else changes the world."""

from collections import Counter
from collections.abc import Callable

from sim.engine.meetings import Meetings
from sim.engine.senses import Senses
from sim.engine.talks import Talks
from sim.record import events, playback
from sim.world import actions
from sim.world.clock import MINUTE
from sim.world.crowd import Crowd
from sim.world.paths import shortest_path, spot_for, spot_near
from sim.world.perception import (
    IDLE,
    Barred,
    Began,
    Excerpt,
    HeardBroadcast,
    InnerVoice,
    Ruling,
    carries,
)
from sim.world.rules import Barrier, barrier_at_door, barrier_to
from sim.world.state import Body
from sim.world.town import Tile, distance, place_name

ARMS_LENGTH = 2.5  # tiles
_MOVES = (events.Appeared, events.Departed, events.SetOut, events.Rerouted, events.TurnedAway)


class Referee:
    """An intent that the world has overtaken is dropped; the mind sees that, and thinks again."""

    def __init__(
        self,
        crowd: Crowd,
        senses: Senses,
        record: Callable[[events.Event], events.Entry],
        max_lines: int,
    ) -> None:
        self._crowd = crowd
        self._town = crowd.town
        self._state = crowd.state
        self._senses = senses
        self._record = record
        # Who must be woken, as their conversation or goal began or ended.
        self.interrupted: set[str] = set()
        self._talks = Talks(crowd, senses, self.emit, self.interrupted)
        self._meetings = Meetings(
            crowd, senses, self._talks, self.emit, self.interrupted, max_lines
        )

    def place(self, name: str, where: str | Tile) -> None:
        tile = spot_for(self._town, where, self._taken()) if isinstance(where, str) else where
        address = where if isinstance(where, str) else self._town.address_at(tile)
        self.emit(events.Appeared(resident=name, tile=tile, address=address))
        self._senses.stir(tile)

    def admit_visitor(self, name: str, tile: Tile) -> None:
        """On that tile, or at the door if they may not be there."""
        newcomer = Body(name=name, tile=(-1, -1), event=0, since=self._state.tick)
        room = self._town.room_at.get(tile)
        if room and barrier_to(self._town, self._state, newcomer, room):
            tile = self._town.place_of(room.address).doorstep
        tile = self._free_spot(tile)
        address = self._town.address_at(tile)
        self.emit(events.Appeared(resident=name, tile=tile, address=address, visitor=True))
        self._senses.stir(tile)

    def walk_visitor(self, body: Body, tile: Tile) -> None:
        self._talks.leave(body)
        path = shortest_path(self._town, body.tile, self._free_spot(tile, body))
        self.emit(events.SetOut(resident=body.name, activity="", target="", path=path))

    def dismiss_visitor(self, body: Body) -> None:
        self._talks.leave(body)
        self.emit(events.Departed(resident=body.name))
        self._senses.stir(body.tile)

    def begin_tick(self) -> None:
        for body in self._state.advance():
            self._senses.stir(self._crowd.stepped(body))
            self._senses.stir(body.tile)
        for body in self._state.bodies.values():
            if body.target and not (body.arrived or body.path or body.conversation):
                self._arrive(body)
        self._talks.end_the_silent()

    def apply(self, intent: actions.Intent | actions.Rule) -> None:
        match intent:
            case actions.Do():
                self._set_out(self._state.bodies[intent.resident], intent)
            case actions.Bid() if (
                talk := self._state.conversations.get(intent.conversation)
            ) and talk.meeting:
                self._meetings.bid(talk.meeting, intent)
            case actions.Announce():
                self._meetings.announce(intent)
            case actions.CallOff():
                self._meetings.call_off(intent)
            case actions.Vote():
                self._meetings.vote(intent)
            case actions.Dictate():
                self._talks.dictate(intent)
            case actions.Broadcast():
                self._broadcast(intent)
            case actions.Approach() | actions.Say() | actions.Bid() | actions.Leave():
                self._talks.apply(intent)
            case actions.SetState():
                self._set_state(intent)
            case actions.KeepApart():
                self.emit(events.KeptApart(resident=intent.resident, apart=intent.apart))
                self._talks.leave(self._state.bodies[intent.resident])
            case actions.Whisper():
                number = self.emit(events.Whispered(resident=intent.resident, text=intent.text))
                self._senses.tell(intent.resident, InnerVoice(number, intent.text))
            case actions.Rule() if intent.resident in self._state.requests:
                number = self.emit(events.Ruled(**intent.model_dump()))
                self._senses.tell(intent.resident, Ruling(number, intent.approved, intent.feedback))

    def end_tick(self) -> None:
        """Show out those who may not stay, and stop those whose next step is not allowed."""
        self._talks.give_open_turns()
        self._meetings.end_tick()
        if self._state.tick % MINUTE == 0:
            for body in self._state.bodies.values():
                self._show_out_if_unwelcome(body)
        entering: Counter[str] = Counter()
        for body in self._state.bodies.values():
            room = self._town.room_at.get(body.path[0]) if body.path else None
            if room and room is not self._town.room_at.get(body.tile):
                barrier = barrier_to(self._town, self._state, body, room, entering[room.address])
                if barrier:
                    inside = self._town.address_at(body.tile) or barrier == "full"
                    address = room.address if inside else place_name(room.address)
                    self._turn_away(body, address, barrier)
                else:
                    entering[room.address] += 1

    def _broadcast(self, intent: actions.Broadcast) -> None:
        """A treatment must reach whom it is meant for, so only one to a place spares sleepers."""
        hearers = [it for it in self._senses.observers if it in intent.names or not intent.names]
        if intent.place:
            rooms = self._town.places[intent.place].rooms
            there = {body.name for room in rooms for body in self._crowd.awake_in(room)}
            hearers = [it for it in hearers if it in there]
        source, text = intent.source, intent.message
        heard_by = tuple(it for it in hearers if it != source)
        sent = events.Broadcasted(source=source, text=text, heard_by=heard_by, place=intent.place)
        heard = HeardBroadcast(self.emit(sent), Excerpt(title=source, words=text))
        for name in (*heard_by, *[source] * (source in self._senses.observers)):
            self._senses.tell(name, heard)

    def _set_out(self, body: Body, intent: actions.Do) -> None:
        if body.conversation or not self._town.has(intent.target):
            return
        self._release_object(body, unless=intent.target)
        stays = body.arrived and body.target == intent.target and not body.path
        path = () if stays else self._path_to(body, intent.target)
        self.emit(events.SetOut(**intent.model_dump(), path=path))
        if not path:
            self._arrive(body)

    def _arrive(self, body: Body) -> None:
        name, activity, target = body.name, body.activity, body.target
        number = self.emit(events.Arrived(resident=name, activity=activity, target=target))
        self._senses.tell(name, Began(number, activity, target))
        self._senses.stir(body.tile)
        state = self._state.objects.get(target)
        if target in self._town.things and not (state and (state.unusual or state.user)):
            words = f"in use by {name}"
            self.emit(events.ObjectChanged(object=target, state=words, resident=name, by_use=True))

    def _release_object(self, body: Body, unless: str = "") -> None:
        state = self._state.objects.get(body.target)
        if state and state.user == body.name and body.target != unless:
            self.emit(events.ObjectChanged(object=body.target, state=IDLE, resident=body.name))

    def _set_state(self, intent: actions.SetState) -> None:
        thing = self._town.things.get(intent.object)
        current = self._state.objects.get(intent.object)
        if thing is None or intent.was not in (None, current.words if current else IDLE):
            return
        if intent.resident:
            tile = self._state.bodies[intent.resident].tile
            same_room = self._town.room_at.get(tile) is self._town.room_of(thing.address)
            nearest = min(distance(tile, it) for it in (thing.tile, *thing.more, *thing.spots))
            if not same_room or nearest > ARMS_LENGTH:
                return
        noticeable = carries(intent.state) if intent.noticeable is None else intent.noticeable
        self.emit(
            events.ObjectChanged(
                object=thing.address,
                state=intent.state,
                resident=intent.resident,
                noticeable=noticeable,
            )
        )
        self._senses.stir(thing.tile)

    def _show_out_if_unwelcome(self, body: Body) -> None:
        if not (here := self._town.address_at(body.tile)):
            return
        place = self._town.place_of(here)
        leaving = body.path and place_name(self._town.address_at(body.path[-1])) != place.name
        barrier = barrier_at_door(self._town, self._state, body, place, self._state.tick)
        if barrier and not leaving:
            way_out = shortest_path(self._town, body.tile, place.doorstep)
            self._turn_away(body, place.name, barrier, way_out)

    def _turn_away(
        self, body: Body, address: str, barrier: Barrier, path: tuple[Tile, ...] = ()
    ) -> None:
        self._talks.leave(body)
        self._release_object(body)
        event = events.TurnedAway(resident=body.name, address=address, barrier=barrier, path=path)
        self._senses.tell(body.name, Barred(self.emit(event), address, barrier))

    def _path_to(self, body: Body, address: str) -> tuple[Tile, ...]:
        spot = spot_for(self._town, address, self._taken(body))
        return shortest_path(self._town, body.tile, spot)

    def _free_spot(self, tile: Tile, body: Body | None = None) -> Tile:
        return spot_near(self._town, tile, self._taken(body)) if self._taken(body)(tile) else tile

    def _taken(self, but: Body | None = None) -> Callable[[Tile], bool]:
        return lambda tile: self._crowd.is_taken(tile, but)

    def emit(self, event: events.WorldEvent) -> int:
        entry = self._record(event)
        playback.apply(self._state, entry)
        if isinstance(event, _MOVES):
            self._crowd.note(event.resident)
        elif isinstance(event, events.ObjectChanged | events.Used):
            self._senses.changed(event.object)
        return entry.id
