"""From a scenario's list of places to a laid-out town, with its owners and keyholders."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from sim.scenario.schema import PlaceSpec, Scenario
from sim.world.access import with_access
from sim.world.floorplan import PlaceBrief, RoomBrief, rough_area
from sim.world.furniture import is_bed
from sim.world.layout import lay_out
from sim.world.town import Place, Room, Town, leaf, place_name

MAX_TILES = 250_000  # under places; the land between them makes a map two or three times as large


def build_town(scenario: Scenario) -> Town:
    briefs, drawn = _briefs(scenario), scenario.world.map
    if drawn is None:
        return lay_out(
            briefs, scenario.seed if scenario.world.seed is None else scenario.world.seed
        )
    places = {it.name: _with_rules(drawn.places[it.name], it) for it in briefs}
    return with_access(Town(rows=drawn.rows, places=places, street=drawn.street))


def _with_rules(place: Place, brief: PlaceBrief) -> Place:
    rules = {room.name: room for room in brief.rooms}
    rooms: list[Room] = []
    for room in place.rooms:
        own = brief.rooms[0] if place.outdoor else rules[leaf(room.address)]
        owners = own.owners if rooms else ()  # the first room is where guests go
        rooms.append(room.model_copy(update={"capacity": own.capacity, "owners": owners}))
    guards = {"hours": brief.hours, "private": brief.private, "keyholders": brief.keyholders}
    return place.model_copy(update={"rooms": tuple(rooms), **guards})


def area_problem(places: Mapping[str, PlaceSpec]) -> str | None:
    def area(place: PlaceSpec) -> int:
        rooms = tuple(RoomBrief(name, room.objects) for name, room in place.all_rooms.items())
        return rough_area(PlaceBrief("", rooms, place.outdoor))

    if (tiles := sum(map(area, places.values()))) <= MAX_TILES:
        return None
    return (
        f"The places would cover about {tiles:,} tiles, and the limit is {MAX_TILES:,}. "
        "Have fewer rooms or objects."
    )


def _briefs(scenario: Scenario) -> list[PlaceBrief]:
    dwellers: dict[str, list[str]] = defaultdict(list)  # by the address given as home
    keyholders: dict[str, list[str]] = defaultdict(list)
    for persona in scenario.residents:
        dwellers[persona.home].append(persona.name)
        for name in dict.fromkeys([place_name(persona.home), *persona.keys]):
            keyholders[name].append(persona.name)
    homes = {place_name(address) for address in dwellers}

    briefs = []
    for name, place in scenario.world.places.items():
        rooms = []
        for room_name, room in place.all_rooms.items():
            # An only room is also the way in, so it is as open as the place is.
            owners = dwellers.get(f"{name}/{room_name}", []) if len(place.rooms) > 1 else []
            rooms.append(RoomBrief(room_name, room.objects, room.capacity, tuple(owners)))
        private = place.is_private(name in homes)
        briefs.append(
            PlaceBrief(
                name, tuple(rooms), place.outdoor, place.open, private, tuple(keyholders[name])
            )
        )
    return briefs


def assign_beds(scenario: Scenario, town: Town) -> dict[str, str]:
    """Where each resident sleeps: the least crowded bed at home or, with none, home itself."""
    sleepers: Counter[str] = Counter()
    beds = {}
    for persona in scenario.residents:
        own = [
            thing.address
            for room in town.place_of(persona.home).rooms
            if persona.name in room.owners or not room.owners
            for thing in room.things
            if is_bed(thing.kind)
        ]
        in_own_room = [bed for bed in own if bed.startswith(f"{persona.home}/")]
        bed = min(in_own_room or own, key=lambda bed: sleepers[bed], default=persona.home)
        sleepers[bed] += 1
        beds[persona.name] = bed
    return beds
