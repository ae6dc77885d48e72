"""From a draft to a scenario of plain places and residents."""

import random
from functools import partial
from typing import Any, TypeVar

from sim.base import Data
from sim.scenario.build import area_problem
from sim.scenario.directory import Directory, address_key
from sim.scenario.document import MAX_CHARACTERS, Document, Location
from sim.scenario.draft import Draft, DraftPlace
from sim.scenario.fields import LONGEST_NAME
from sim.scenario.names import Namer
from sim.scenario.population import PopulationSampler, house_for
from sim.scenario.references import Copies
from sim.scenario.salvage import LOST
from sim.scenario.schema import MAX_PLACES, MAX_RESIDENTS, Persona, PlaceSpec, Scenario, WorldSpec
from sim.world.town import place_name

D = TypeVar("D", bound=Data)


def expand(draft: Draft, document: Document) -> tuple[Scenario, Copies]:
    """Whatever is past a limit is refused at once, before work is spent on it."""
    _refuse(document, ("population",), _crowd_problem(draft))
    places, copies = _repeat_places(draft, document)
    _refuse(document, ("world",), None if draft.world.map else area_problem(places))
    written = len(places)
    residents = _housed(draft, places, copies, document)
    if draft.world.map and not all(group.home for group in draft.population):
        problem = "No houses can be added to a map. Give each group a 'home' that is on it."
        _refuse(document, ("population",), problem)
    if draft.population:
        residents += _populate(draft, places, copies, document)
    if len(places) > written:
        at = ("population" if draft.population else "residents",)
        remedy = "Have larger households, or give some a 'home' to share."
        _refuse(document, at, _count_problem(len(places), remedy))
        _refuse(document, at, area_problem(places))
    world = _plain(WorldSpec, draft.world, places=places)
    return _plain(Scenario, draft, world=world, residents=residents), copies


def _repeat_places(draft: Draft, document: Document) -> tuple[dict[str, PlaceSpec], Copies]:
    written = draft.world.places
    total = sum(max(place.count or 1, len(place.names)) for place in written.values())
    _refuse(document, ("world", "places"), _count_problem(total, "Lower a 'count'."))
    places: dict[str, PlaceSpec] = {}
    copies, seen = {}, {address_key(name) for name in written}
    for kind, place in written.items():
        if names := _names_of_copies(kind, place):
            copies[kind] = names
        for name in names:
            at = ("world", "places", kind)
            if address_key(name) in seen and name != kind:
                document.complain(at, f"Two places are called '{name}'. Rename one.")
            if len(name) > LONGEST_NAME:
                document.complain(at, f"'{kind}' is too long to take a number. Shorten it.")
            seen.add(address_key(name))
        places |= dict.fromkeys(names or [kind], _plain(PlaceSpec, place))
    return places, copies


def _names_of_copies(kind: str, place: DraftPlace) -> list[str]:
    numbers = range(len(place.names) + 1, (place.count or 0) + 1)
    return [*place.names, *(f"{kind} {number}" for number in numbers)]


def _housed(
    draft: Draft, places: dict[str, PlaceSpec], copies: Copies, document: Document
) -> tuple[Persona, ...]:
    """Adds to `places` a house for each resident who has no home."""
    namer, residents = Namer((), [*places, *copies]), list(draft.residents)
    for index, persona in ((index, it) for index, it in enumerate(residents) if not it.home):
        home, rng = LOST, random.Random(persona.name)
        if draft.world.map:
            problem = "No houses can be added to a map. Give them a 'home' that is on it."
            document.complain(("residents", index), problem)
        else:
            home = namer.house(persona.name.split()[-1][: LONGEST_NAME // 2], rng)
            places[home] = house_for(1, rng)
        residents[index] = persona.model_copy(update={"home": home})
    return tuple(residents)


def _populate(
    draft: Draft, places: dict[str, PlaceSpec], copies: Copies, document: Document
) -> tuple[Persona, ...]:
    """Adds their houses to `places`."""

    def complain(group: Location, at: Location, message: str) -> None:
        if LOST not in places:  # or else it may name the place that had a mistake
            document.complain((*group, *at), message)

    directory = Directory(places, copies)
    namer = Namer((persona.name for persona in draft.residents), [*places, *copies])
    homes = [it.home for it in draft.residents if it.home]
    homes += [it.home for it in draft.population if it.home]
    lived_in = {place_name(address) for home in homes for address in directory.find(home)}
    kinds = (copies.get(kind, [kind]) for kind in draft.world.places)
    public = [[it for it in kind if not places[it].is_private(it in lived_in)] for kind in kinds]
    public = [kind for kind in public if kind]
    people: list[Persona] = []
    # Those who talk come first, and so have first choice of names.
    for index, group in sorted(enumerate(draft.population), key=lambda it: it[1].mind == "routine"):
        at, rng = ("population", index), random.Random(f"{group.seed} {index}")
        settlers = PopulationSampler(group, rng, directory, public, partial(complain, at))
        for persona in settlers.settle(namer):
            document.lines["residents", len(draft.residents) + len(people)] = document.lines[at]
            people.append(persona)
        places |= settlers.houses
    return tuple(people)


def _crowd_problem(draft: Draft) -> str | None:
    groups = draft.population
    if (total := len(draft.residents) + sum(it.count for it in groups)) > MAX_RESIDENTS:
        return (
            f"That makes {total:,} residents, and the limit is {MAX_RESIDENTS:,}. Lower a 'count'."
        )
    if sum(it.count * sum(map(len, it.memories)) for it in groups) > MAX_CHARACTERS:
        return (
            f"With a copy for each resident, the memories pass {MAX_CHARACTERS:,} characters. "
            "Share fewer of them."
        )
    return None


def _count_problem(places: int, remedy: str) -> str | None:
    problem = f"That makes {places:,} places, and the limit is {MAX_PLACES:,}. {remedy}"
    return problem if places > MAX_PLACES else None


def _refuse(document: Document, at: Location, problem: str | None) -> None:
    if problem:
        document.complain(at, problem)
        document.raise_mistakes()


def _plain(kind: type[D], drafted: D, **changes: Any) -> D:
    """Without the keys that only a draft has."""
    values = {name: getattr(drafted, name) for name in kind.model_fields}
    return kind.model_construct(**values | changes)
