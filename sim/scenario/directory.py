"""Find the places that an author's words stand for: `Cafe` may be any of twelve."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from sim.scenario.schedule import Stint
from sim.scenario.schema import PlaceSpec
from sim.scenario.timetable import AT_LEISURE
from sim.text import fold, suggest
from sim.world.floorplan import object_names

HOME, WORK = "home", "work"
_BEFORE_A_PLACE = re.compile(r" (?:at|in|on|to) | ?@ ?", re.IGNORECASE)


class Directory:
    def __init__(
        self, places: Mapping[str, PlaceSpec], copies: Mapping[str, Sequence[str]]
    ) -> None:
        self.capacities, self.objects = _addresses(places)
        self._names = [*copies, *places]
        self._known = by_key([*places, *self.capacities, *self.objects])
        self._copies = {address_key(name): names for name, names in copies.items()}

    def find(self, written: str, own: Collection[str] = ()) -> list[str]:
        """Each address that fits, or each of the words in `own`. None of them if any is unknown."""
        if whole := self._find_one(written, own):
            return whole
        parts = [self._find_one(part, own) for part in re.split(r",? or |, ", written)]
        return [address for part in parts for address in part] if all(parts) else []

    def read(self, stint: Stint, own: Collection[str]) -> tuple[str, list[str]]:
        """What is done, which is "" if only a place is named, and where it may be done."""
        text = stint.activity.removesuffix(".")
        readings = [(text[: it.start()], text[it.end() :]) for it in _BEFORE_A_PLACE.finditer(text)]
        bare = ("", re.sub(r"(?i)^at ", "", text))
        for activity, where in [(text, stint.place)] if stint.place else [bare, *readings]:
            if found := self.find(where, own):
                return activity.strip(), found
        if not (stint.place or readings):
            raise ValueError(f"'{text}' does not say where. Write it like '{text} at home'.")
        raise ValueError(self.not_found(stint.place or readings[-1][1], own))

    def not_found(self, written: str, own: Collection[str] = ()) -> str:
        wrong = next((it for it in re.split(r",? or |, ", written) if not self.find(it, own)), "")
        names = self._known.values() if "/" in wrong else [*own, *self._names]
        return f"'{wrong}' is not a place in this town. {suggest(wrong, names)}"

    def _find_one(self, written: str, own: Collection[str]) -> list[str]:
        key = address_key(written)
        for spelled in (key, re.sub(r"^(the|an?) ", "", key)):
            if spelled in own:
                return [spelled]
            place, slash, inside = spelled.partition("/")
            keys = [f"{address_key(name)}{slash}{inside}" for name in self._copies.get(place, ())]
            if found := [self._known[it] for it in keys or [spelled] if it in self._known]:
                return found
        return []


def settled(at: int, activity: str, place: str) -> Stint:
    return Stint.model_construct(at=at, activity=activity or AT_LEISURE, place=place)


def address_key(address: str) -> str:
    return "/".join(fold(part) for part in address.replace("’", "'").split("/"))


def by_key(names: Iterable[str]) -> dict[str, str]:
    return {address_key(name): name for name in names}


def _addresses(places: Mapping[str, PlaceSpec]) -> tuple[dict[str, int | None], list[str]]:
    """Every room with its capacity, and every object."""
    rooms, objects = {}, []
    for place_name, place in places.items():
        for room_name, room in place.all_rooms.items():
            address = place_name if place.outdoor else f"{place_name}/{room_name}"
            rooms[address] = room.capacity
            if len(place.all_rooms) == 1:
                rooms[place_name] = room.capacity
            objects += [f"{address}/{name}" for name in object_names(room.objects)]
    return rooms, objects
