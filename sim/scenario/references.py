"""Check what one part of a scenario says of another, and spell each reference as it is defined."""

import random
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from sim.scenario.directory import HOME, Directory, address_key, by_key, settled
from sim.scenario.document import Document, Location
from sim.scenario.events import MEETING_LASTS, ScriptedEvent, Tracked
from sim.scenario.salvage import CLOCK, LOST, NAMES, PLACES
from sim.scenario.schedule import Stint
from sim.scenario.schema import Persona, Scenario, Secret
from sim.scenario.timetable import slot_at, timetable
from sim.text import fold, suggest
from sim.world.clock import clock_time
from sim.world.town import Tile, Town, place_name

Copies = Mapping[str, Sequence[str]]  # the names that a repeated place goes by


def resolve_references(
    scenario: Scenario, document: Document, doubts: Collection[str], copies: Copies
) -> Scenario:
    """`doubts` are the parts that had mistakes of their own, so nothing is held against them."""
    resolver = Resolver(scenario, document, doubts, copies)
    return scenario.model_copy(
        update={
            "residents": tuple(
                resolver.resident(persona, ("residents", index))
                for index, persona in enumerate(scenario.residents)
            ),
            "events": tuple(
                resolver.event(event, ("events", index))
                for index, event in enumerate(scenario.events)
            ),
            "track": {
                name: resolver.tracked(tracked, ("track", name))
                for name, tracked in scenario.track.items()
            },
        }
    )


class Resolver:
    def __init__(
        self,
        scenario: Scenario,
        document: Document,
        doubts: Collection[str] = (),
        copies: Copies | None = None,
    ) -> None:
        self._doubts = doubts
        self._scenario = scenario
        self._document = document
        self._directory = Directory(scenario.world.places, copies or {})
        self._capacities = self._directory.capacities
        self._occupants: Counter[tuple[str, str]] = Counter()
        self._places = by_key(scenario.world.places)
        self._rooms = self._places | by_key(self._capacities)
        self._objects = by_key(self._directory.objects)
        self._names = by_key(persona.name for persona in scenario.residents)
        self._extras = scenario.extras
        self._lived_in = {address_key(place_name(it.home)) for it in scenario.residents}
        drawn = scenario.world.map
        self._map = (
            Town(rows=drawn.rows, places=drawn.places, street=drawn.street) if drawn else None
        )
        self._seen: set[str] = set()

    def resident(self, persona: Persona, at: Location) -> Persona:
        if fold(persona.name) in self._seen:
            self._document.complain(at, f"Two residents are called '{persona.name}'. Rename one.")
        self._seen.add(fold(persona.name))
        if persona.wakes is not None and persona.wakes == persona.sleeps:
            self._document.complain((*at, "sleeps"), "'wakes' and 'sleeps' must differ.")
        update: dict[str, object] = {
            "home": self._find(persona.home, self._rooms, "a place or room", (*at, "home")),
            "keys": self._find_places(persona.keys, (*at, "keys")),
        }
        update["secrets"] = tuple(
            self._secret(secret, (*at, "secrets", index, "from"))
            for index, secret in enumerate(persona.secrets)
        )
        update["relationships"] = self._relationships(persona, (*at, "relationships"))
        if persona.knows is not None:
            update["knows"] = self._find_places(persona.knows, (*at, "knows"))
        if persona.starts_at:
            where = (*at, "starts_at")
            update["starts_at"] = self._find(
                persona.starts_at, self._rooms, "a place or room", where
            )
        if persona.starts_on and (problem := self._problem_with(persona.starts_on)):
            self._document.complain((*at, "starts_on"), problem)
        home, start = str(update["home"]), str(update.get("starts_at") or update["home"])
        for key, address in (("home", home), ("starts_at", start)):
            self._occupants[key, address] += 1
            capacity = self._capacities.get(address)
            if capacity and self._occupants[key, address] > capacity:
                message = (
                    f"'{address}' has room for {capacity}. Raise its capacity, or move someone."
                )
                self._document.complain((*at, key), message)
                break
        persona = persona.model_copy(update=update)
        return self._extra(persona, at) if persona.mind == "routine" else persona

    def _secret(self, secret: Secret, at: Location) -> Secret:
        names = (self._find(name, self._names, "a resident", at) for name in secret.kept_from)
        return secret.model_copy(update={"kept_from": tuple(names)})

    def _relationships(self, persona: Persona, at: Location) -> dict[str, str]:
        found: dict[str, str] = {}
        for written, words in persona.relationships.items():
            other = self._find(written, self._names, "a resident", (*at, written))
            if other == persona.name or other in found:
                whom = "is named twice" if other in found else "is this resident"
                self._document.complain((*at, written), f"'{written}' {whom}. Remove it.")
            found[other] = words
        return found

    def _problem_with(self, tile: Tile) -> str | None:
        if self._map is None:
            return "'starts_on' names a tile, so it needs a map. Use 'starts_at', with a place."
        return None if tile in self._map.walkable else "No one can stand there. Name another tile."

    def _extra(self, persona: Persona, at: Location) -> Persona:
        stints = (
            self._stint(stint, persona, (*at, "schedule", index))
            for index, stint in enumerate(persona.schedule)
        )
        persona = persona.model_copy(update={"schedule": tuple(filter(None, stints))})
        return persona.model_copy(update={"starts_at": persona.starts_at or self._out_at(persona)})

    def _stint(self, stint: Stint, persona: Persona, at: Location) -> Stint | None:
        try:
            activity, places = self._directory.read(stint, [HOME])
        except ValueError as error:
            if LOST not in self._places and PLACES not in self._doubts:
                self._document.complain(at, str(error))
            return None
        place = random.Random(persona.name).choice(places) if places[1:] else places[0]
        return settled(stint.at, activity, persona.home if place == HOME else place)

    def _out_at(self, persona: Persona) -> str | None:
        """Where the schedule has an extra as the run starts, if that is sure to let them in."""
        now = self._scenario.first_tick
        slot = slot_at(timetable(persona), now)
        name = place_name(slot.place)
        place = self._scenario.world.places.get(name)
        if not (place and slot.elapsed(now)) or name == place_name(persona.home):
            return None
        shut = place.is_private(address_key(name) in self._lived_in) or (
            place.open and not place.open.contains(now)
        )
        return None if self._capacities.get(name) or (shut and name not in persona.keys) else name

    def event(self, event: ScriptedEvent, at: Location) -> ScriptedEvent:
        self._check_moment(event.at, (*at, "at"))
        if event.announced:
            self._check_moment(event.announced, (*at, "announced"))
        event = self.named_in(event, at)
        self.check_meeting(event, at)
        return event

    def named_in(self, event: ScriptedEvent, at: Location) -> ScriptedEvent:
        found: dict[str, object] = {}
        if event.object:
            found["object"] = self._find(event.object, self._objects, "an object", (*at, "object"))
        if event.place:
            found["place"] = self._find(event.place, self._places, "a place", (*at, "place"))
        for key, name in (("resident", event.resident), ("chair", event.chair)):
            found |= {key: self._thinker(name, (*at, key))} if name else {}
        if event.source:
            found["source"] = self._names.get(address_key(event.source), event.source)
        return event.model_copy(update=found | {"to": self._audience(event.to, (*at, "to"))})

    def check_meeting(self, event: ScriptedEvent, at: Location) -> None:
        start = self._tick(event.at, (*at, "at")) if event.meeting else None
        if start is None or CLOCK in self._doubts:
            return
        if event.announced and (self._tick(event.announced, (*at, "announced")) or 0) > start:
            self._document.complain((*at, "announced"), "Announce the meeting before it begins.")
        place = self._scenario.world.places.get(event.place or "")
        end = start + (event.lasts or MEETING_LASTS)
        if place and place.open and not all(map(place.open.contains, (start, end - 1))):
            problem = f"{event.place} is closed for some of the meeting. Move it, or change 'open'."
            self._document.complain((*at, "place"), problem)

    def _audience(self, written: Sequence[str], at: Location) -> tuple[str, ...]:
        whole = address_key(", ".join(written))  # a name may hold a comma
        if whole in ("everyone", "everybody", "all") and whole not in self._places:
            return ()
        if whole in self._places:
            return (self._places[whole],)
        if any(address_key(it) in self._places for it in written):
            self._document.complain(at, "A broadcast goes to one place, or to residents. Split it.")
            return ()
        known = self._names if written[1:] or self._doubts else self._places | self._names
        names = (self._find(it, known, "a resident or a place", at) for it in written)
        return tuple(dict.fromkeys(self._not_an_extra(it, at) for it in names))

    def _thinker(self, written: str, at: Location) -> str:
        return self._not_an_extra(self._find(written, self._names, "a resident", at), at)

    def _not_an_extra(self, name: str, at: Location) -> str:
        if name in self._extras:
            self._document.complain(
                at,
                f"{name} has a routine mind, which neither thinks nor talks. "
                "Name a generative resident.",
            )
        return name

    def tracked(self, tracked: Tracked, at: Location) -> Tracked:
        if not (gathering := tracked.gathering):
            return tracked
        at = (*at, "gathering")
        self._tick(gathering.start, (*at, "from"))
        self._tick(gathering.end, (*at, "to"))
        place = self._find(gathering.place, self._places, "a place", (*at, "place"))
        return tracked.model_copy(
            update={"gathering": gathering.model_copy(update={"place": place})}
        )

    def _check_moment(self, moment: str, at: Location) -> None:
        tick = self._tick(moment, at)
        first, last = self._scenario.first_tick, self._scenario.last_tick
        if tick is not None and CLOCK not in self._doubts and not first <= tick < last:
            end = f"{self._scenario.calendar.date_of(last)} {clock_time(last)}"
            self._document.complain(
                at,
                f"'{moment}' is outside the run, {self._scenario.start:%Y-%m-%d %H:%M} to {end}. "
                "Move the event, or lengthen 'duration'.",
            )

    def _tick(self, moment: str, at: Location) -> int | None:
        try:
            return None if moment == LOST else self._scenario.tick_of(moment)
        except ValueError as error:
            self._document.complain(at, str(error))
            return None

    def _find_places(self, names: tuple[str, ...], at: Location) -> tuple[str, ...]:
        return tuple(self._find(name, self._places, "a place", at) for name in names)

    def _find(self, written: str, known: dict[str, str], kind: str, at: Location) -> str:
        doubted = (
            {NAMES} if known is self._names else {PLACES, address_key(written).partition("/")[0]}
        )
        if (
            address_key(written) not in known
            and written != LOST
            and doubted.isdisjoint(self._doubts)
        ):
            hint = suggest(written, (it for it in known.values() if LOST not in it))
            self._document.complain(at, f"'{written}' is not {kind} in this town. {hint}")
        return known.get(address_key(written), written)
