"""What one resident knows of the town, which may be partial or out of date."""

from sim.record.mind_events import Learned
from sim.scenario.schema import Persona
from sim.world.town import Place, Thing, Town, place_name


class Atlas:
    def __init__(self, town: Town, persona: Persona) -> None:
        self._town = town
        self._name = persona.name
        self._home = place_name(persona.home)
        public = [place.name for place in town.places.values() if not place.private]
        familiar = [
            self._home,
            *persona.keys,
            *(public if persona.knows is None else persona.knows),
        ]
        self._known = set(familiar)
        self._known.update(room.address for name in familiar for room in town.places[name].rooms)
        self.last_seen: dict[str, Learned] = {}  # object states, as they were when last in view

    def learn(self, event: Learned) -> None:
        self._known.add(event.address)
        if event.state is not None:
            self.last_seen[event.address] = event

    def knows(self, address: str) -> bool:
        return address in self._known

    def destinations(self) -> list[Place]:
        """The known places that the resident may go to uninvited, other than a private home."""
        return [
            place
            for name, place in self._town.places.items()
            if name in self._known
            and (not place.private or (self._name in place.keyholders and name != self._home))
        ]

    def things_at(self, address: str) -> list[Thing]:
        """The known objects in a place that the resident may use, those in their own room first."""
        rooms = [
            room
            for room in self._town.place_of(address).rooms
            if room.address in self._known and (not room.owners or self._name in room.owners)
        ]
        rooms.sort(key=lambda room: not room.owners)
        return [thing for room in rooms for thing in room.things]

    def unusual_state(self, address: str) -> str | None:
        seen = self.last_seen.get(address)
        return seen.state if seen and seen.unusual else None
