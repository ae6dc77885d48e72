"""Work out what each resident newly perceives, within distance, walls and attention."""

from collections import defaultdict
from collections.abc import Iterable

from sim.record.events import Entry, Learned, Spoke
from sim.scenario.schema import WorldSpec
from sim.world.actions import Grounds
from sim.world.perception import Heard, Percept, SawObject, SawPerson, SawPlace, within
from sim.world.state import Body, ObjectState, WorldState
from sim.world.town import Tile, Town, distance, place_name
from sim.world.view import outward_activity


class Senses:
    def __init__(self, town: Town, state: WorldState, limits: WorldSpec) -> None:
        self._town = town
        self._state = state
        self._limits = limits
        self._waiting: dict[str, list[Percept]] = defaultdict(list)
        self._stirred: set[Tile] = set()
        self._everyone_looks = False
        # By observer: what they have already been told of.
        self._people: dict[str, dict[str, tuple[str, str, bool]]] = defaultdict(dict)
        self._objects: dict[str, dict[str, int]] = defaultdict(dict)
        self._places: dict[str, set[str]] = defaultdict(set)

    def take_up(self, past: Iterable[Entry]) -> None:
        """Carry on from a record: nothing is seen twice, and the last words spoken are heard."""
        for entry in past:
            match event := entry.event:
                case Learned(state=str()):
                    self._objects[event.resident][event.address] = event.event
                case Spoke(grounds=Grounds(call=int())) if entry.tick == self._state.tick:
                    self.carry(entry.id, event)

    def carry(self, number: int, line: Spoke) -> None:
        said = (number, line.resident, line.listener, line.text)
        self.tell(line.resident, Heard(*said, line.topic))
        for name in (line.listener, *line.overheard_by):
            self.tell(name, Heard(*said))

    def tell(self, name: str, percept: Percept) -> None:
        self._waiting[name].append(percept)

    def stir(self, tile: Tile, loudly: bool = False) -> None:
        """Something changed here, so those nearby should look again."""
        self._stirred.add(tile)
        self._everyone_looks |= loudly

    def bystanders(self, speaker: Body) -> tuple[str, ...]:
        """Who overhears. Those asleep or in a conversation of their own do not."""
        return tuple(
            body.name
            for body in self._state.bodies.values()
            if not (body.conversation or body.is_sleeping or body.apart)
            and within(self._town, speaker.tile, body.tile, self._limits.earshot)
        )

    def collect(self) -> dict[str, list[Percept]]:
        stirred, self._stirred = self._stirred, set()
        everyone, self._everyone_looks = self._everyone_looks, False
        if stirred:
            for body in self._state.bodies.values():
                near = (distance(body.tile, tile) <= self._limits.sight + 1 for tile in stirred)
                if everyone or any(near):
                    self._look(body)
        waiting, self._waiting = self._waiting, defaultdict(list)
        return waiting

    def _look(self, me: Body) -> None:
        self._notice_places(me)
        objects = [
            (address, state)
            for address, state in self._state.objects.items()
            if self._objects[me.name].get(address) != state.event
            and self._senses(me, address, state)
        ]
        objects.sort(key=lambda item: not item[1].unusual)
        for address, state in objects[: self._limits.attention]:
            self._objects[me.name][address] = state.event
            self.tell(me.name, SawObject(state.event, address, state.words, state.unusual))
        if len(objects) > self._limits.attention:
            self.stir(me.tile)  # the rest on the next tick
        self._notice_people(me, () if me.is_sleeping else self._state.bodies.values())

    def _notice_places(self, me: Body) -> None:
        noticed = self._places[me.name]
        in_view = [
            name
            for name, place in self._town.places.items()
            if name not in noticed and self._sees(me, place.doorstep)
        ]
        for address in (*in_view, self._town.address_at(me.tile)):
            if address and address not in noticed:
                noticed.add(address)
                self.tell(me.name, SawPlace(me.event, address))

    def _notice_people(self, me: Body, bodies: Iterable[Body]) -> None:
        in_view = [other for other in bodies if other is not me and self._sees(me, other.tile)]
        in_view.sort(key=lambda other: distance(me.tile, other.tile))
        here = self._town.address_at(me.tile)
        before, now = self._people[me.name], {}
        for other in in_view[: self._limits.attention]:
            activity, address = outward_activity(other), self._town.address_at(other.tile)
            now[other.name] = (activity, address, address == here)
            if before.get(other.name) != now[other.name]:
                self.tell(me.name, SawPerson(other.event, other.name, activity, address))
        self._people[me.name] = now

    def _senses(self, me: Body, address: str, state: ObjectState) -> bool:
        if state.noticeable and place_name(self._town.address_at(me.tile)) == place_name(address):
            return True
        return self._sees(me, self._town.things[address].tile)

    def _sees(self, me: Body, tile: Tile) -> bool:
        return not me.is_sleeping and within(self._town, me.tile, tile, self._limits.sight)
