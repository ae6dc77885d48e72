"""Work out what each resident newly perceives, within distance, walls and attention."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from sim.record.events import NOTICES_READ, Entry, Perused, Spoke
from sim.record.mind_events import Learned
from sim.scenario.schema import WorldSpec
from sim.world.actions import Grounds
from sim.world.crowd import Crowd
from sim.world.perception import Heard, Percept, SawNotice, SawObject, SawPerson, SawPlace
from sim.world.sight import Sight
from sim.world.state import Body
from sim.world.town import Tile, place_name
from sim.world.view import outward_activity

CLOSE = 3  # tiles


class Senses:
    def __init__(self, crowd: Crowd, limits: WorldSpec, observers: Collection[str]) -> None:
        """Only `observers` look about them. The others are still told what happens to them."""
        self._crowd = crowd
        self._town = town = crowd.town
        self._state = crowd.state
        self._limits = limits
        self.observers = observers
        self._close_to = Sight(town, min(CLOSE, limits.sight)).from_tile
        self._doors = {place.doorstep: name for name, place in town.places.items()}
        self._doorsteps = set(self._doors)
        self._everyone_looks = False
        self._things: dict[Tile, str] = {}  # the objects that have a state, by tile
        self._thing_tiles: set[Tile] = set()
        self._noticeable: dict[str, set[str]] = defaultdict(set)  # by place
        for address in self._state.objects:
            self.changed(address)
        self._waiting: dict[str, list[Percept]] = defaultdict(list)
        self._stirred: set[Tile] = set()
        # By observer: what they have already been told of.
        self._people: dict[str, dict[str, tuple[str, str, bool]]] = defaultdict(dict)
        self._objects: dict[str, dict[str, int]] = defaultdict(dict)
        self._places: dict[str, set[str]] = defaultdict(set)
        self._notices: dict[tuple[str, str], int] = {}  # how many, by observer and board

    def take_up(self, past: Iterable[Entry]) -> None:
        """Carry on from a record: nothing is seen twice, and the last words spoken are heard."""
        for entry in past:
            match event := entry.event:
                case Learned(state=str()):
                    self._objects[event.resident][event.address] = event.event
                case Perused(notice=int(number)):
                    self._notices[event.resident, event.what] = number + 1
                case Spoke(grounds=Grounds(call=int())) if entry.tick == self._state.tick:
                    self.carry(entry.id, event)

    def carry(self, number: int, line: Spoke) -> None:
        said = line.said
        self.tell(line.resident, Heard(number, said, line.overheard_by, line.topic))
        for name in (*line.audience, *line.overheard_by):
            self.tell(name, Heard(number, said, line.overheard_by))

    def tell(self, name: str, percept: Percept) -> None:
        self._waiting[name].append(percept)

    def stir(self, tile: Tile) -> None:
        """Something changed here, so those who can see it should look again."""
        self._stirred.add(tile)

    def changed(self, address: str) -> None:
        tile = self._town.things[address].tile
        self._things[tile] = address
        self._thing_tiles.add(tile)
        if self._state.objects[address].noticeable:
            self._noticeable[place_name(address)].add(address)
            self._everyone_looks = True

    def collect(self) -> dict[str, list[Percept]]:
        stirred, self._stirred = self._stirred, set()
        everyone, self._everyone_looks = self._everyone_looks, False
        for body in self._state.bodies.values() if everyone else self._crowd.seeing_any(stirred):
            if body.name in self.observers:
                self._look(body)
        waiting, self._waiting = self._waiting, defaultdict(list)
        return waiting

    def _look(self, me: Body) -> None:
        in_sight = frozenset() if me.is_sleeping else self._crowd.in_sight_of(me.tile)
        here = self._town.address_at(me.tile)
        self._notice_places(me, here, in_sight)
        self._notice_objects(me, here, in_sight)
        self._notice_boards(me, in_sight)
        self._notice_people(me, here, in_sight)

    def _notice_places(self, me: Body, here: str, in_sight: frozenset[Tile]) -> None:
        noticed = self._places[me.name]
        for address in (*map(self._doors.get, sorted(self._doorsteps & in_sight)), here):
            if address and address not in noticed:
                noticed.add(address)
                self.tell(me.name, SawPlace(me.event, address))

    def _notice_objects(self, me: Body, here: str, in_sight: frozenset[Tile]) -> None:
        states, told = self._state.objects, self._objects[me.name]
        sensed = {self._things[tile] for tile in self._thing_tiles & in_sight}
        sensed.update(it for it in self._noticeable[place_name(here)] if states[it].noticeable)
        new = [address for address in sensed if told.get(address) != states[address].event]
        new.sort(key=lambda address: (not states[address].unusual, states[address].event))
        for address in new[: self._limits.attention]:
            state = states[address]
            told[address] = state.event
            self.tell(me.name, SawObject(state.event, address, state.words, state.unusual))
        if len(new) > self._limits.attention:
            self.stir(me.tile)  # the rest on the next tick

    def _notice_boards(self, me: Body, in_sight: frozenset[Tile]) -> None:
        town = self._town
        for board, notices in self._state.notices.items():
            if town.things[board].tile in in_sight and town.room_of(board) is town.room_at.get(
                me.tile
            ):
                first = max(self._notices.get((me.name, board), 0), len(notices) - NOTICES_READ)
                self._notices[me.name, board] = len(notices)
                for number in range(first, len(notices)):
                    self.tell(me.name, SawNotice(notices[number].event, board, number))

    def _notice_people(self, me: Body, here: str, in_sight: frozenset[Tile]) -> None:
        in_view = self._crowd.around(me, in_sight and self._close_to(me.tile))
        if len(in_view) < self._limits.attention:  # in a throng, there is no need to look further
            in_view = self._crowd.around(me, in_sight)
        before, now = self._people[me.name], {}
        for other in in_view[: self._limits.attention]:
            activity, address = outward_activity(other), self._town.address_at(other.tile)
            now[other.name] = (activity, address, address == here)
            if before.get(other.name) != now[other.name]:
                self.tell(me.name, SawPerson(other.event, other.name, activity, address))
        self._people[me.name] = now
