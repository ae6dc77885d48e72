"""A scenario's `world`, when it has a `map`: the map gives the places, and the file adds rules."""

import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from sim.scenario.bundled import locate
from sim.scenario.document import Document, Location, read_text
from sim.scenario.schema import DrawnMap
from sim.text import find_name, key_name, suggest

MOST_NAMED = 5
RULES = ("open", "private", "capacity")

log = logging.getLogger("townsfolk")


@dataclass(frozen=True)
class ReadMap:
    path: Path
    drawn: DrawnMap
    places: dict[str, Any]  # as a scenario would write them

    def __deepcopy__(self, _: object) -> Self:
        return self  # it never changes, and a sweep copies what holds it for every variant


def is_a_map(name: str, folder: Path) -> bool:
    """Tiled long saved maps as .json or .xml, and a world of our own may be JSON too."""
    if name.lower().endswith((".json", ".xml")) and (path := locate(name, "worlds/towns", folder)):
        from sim.scenario.tiled.files import MAX_BYTES

        return "tilewidth" in read_text(path, MAX_BYTES)
    return name.lower().endswith((".tmj", ".tmx"))


def read_map(path: Path, document: Document) -> ReadMap:
    # Slow to load, and most towns have no map.
    from sim.scenario.tiled.convention import read_sketch
    from sim.scenario.tiled.places import PlaceFinder

    before = len(document.mistakes)
    sketch = read_sketch(path)
    document.files += [path, *sketch.images]
    finder = PlaceFinder(sketch, lambda text: document.complain_of_line(path, 0, text))
    if len(document.mistakes) > before:
        document.raise_mistakes()
    if finder.strays:
        named = (f"'{it.name}' {sketch.where(it.tiles[0])}" for it in finder.strays[:MOST_NAMED])
        more = ", ..." * (len(finder.strays) > MOST_NAMED)
        log.warning("%s: points in no place are left out: %s%s.", path, "; ".join(named), more)
    places = {}
    for place in finder.places.values():
        rooms = {
            room.drawn.name: _rules(room.drawn.properties, ["capacity"])
            | {"objects": [it.name for it in room.objects]}
            for room in place.rooms.values()
        }
        spec = _rules(place.drawn.properties, RULES)
        if place.drawn.says("outdoor"):
            spec |= rooms["main room"] | {"outdoor": True}
        else:
            spec |= rooms["main room"] if list(rooms) == ["main room"] else {"rooms": rooms}
        places[place.address] = spec
    return ReadMap(path, finder.as_map(), places)


def with_places_from(read: ReadMap, world: dict[str, Any], document: Document) -> dict[str, Any]:
    for name in read.places:
        at = ("world", "places", key_name(name))
        document.lines.setdefault(at, (Path(f"{read.path}: the place '{name}'"), 0))
    places = _amended(read.places, world.get("places"), ("world", "places"), document)
    return world | {"map": read.drawn, "places": places}


def _amended(drawn: dict[str, Any], written: Any, at: Location, document: Document) -> Any:
    """The places of a map, or the rooms of one, with the rules that the scenario gives."""
    amended = dict(drawn)
    if not isinstance(written or {}, dict):
        document.complain(at, "With a map, write only rules here, such as 'Cafe: {open: 8am-6pm}'.")
        return amended
    for wanted, keys in (written or {}).items():
        if (name := find_name(wanted, drawn)) is None:
            hint = suggest(wanted, drawn)
            document.complain((*at, wanted), f"'{wanted}' is not there on the map. {hint}")
            continue
        for key, value in (keys if isinstance(keys, dict) else {"objects": keys}).items():
            if (key := key_name(key)) == "rooms":
                rooms = drawn[name].get("rooms", {})
                value = _amended(rooms, value, (*at, wanted, key), document)
            elif key not in RULES and value is not None:
                document.complain(
                    (*at, wanted, key),
                    f"With a map, '{key}' cannot be set here. Only {', '.join(RULES)} can: "
                    "change the rest in Tiled.",
                )
                continue
            amended[name] = amended[name] | ({key: value} if value else {})
    return amended


def _rules(properties: dict[str, str], keys: Any) -> dict[str, Any]:
    return {key: properties[key] for key in keys if properties.get(key, "") not in ("", "0")}
