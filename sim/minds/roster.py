"""Who lives in a town, what they are called, and who knows whom from the start."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property

from sim.scenario.schema import Persona
from sim.text import Names, fold
from sim.world.town import Town, place_name

TITLES = ("Mr", "Mrs", "Ms", "Dr", "Old", "The")


class Roster:
    def __init__(self, personas: Sequence[Persona], town: Town) -> None:
        # By name: what "my place" means when someone says it.
        self.homes = {it.name: place_name(it.home) for it in personas}
        self.number = {name: number for number, name in enumerate(self.homes)}
        self._personas, self._town = personas, town
        self._first_names = Counter(name.split()[0] for name in self.homes)
        self._in_full = {self.called(name): name for name in self.homes}
        self._as_called = Names(self._in_full)

    def called(self, name: str) -> str:
        """A first name, unless it is shared or is a title."""
        first = name.split()[0]
        is_title = first.endswith(".") or first in TITLES
        return name if self._first_names[first] > 1 or is_title else first

    def named_in(self, text: str) -> list[str]:
        return [self._in_full[name] for name in self._as_called.found_in(text)]

    def haunts(self, name: str) -> list[str]:
        """Where someone has a key, and then where they are said to spend their days, as written."""
        persona = self._personas[self.number[name]]
        named = self._town.place_names.found_in(persona.about)
        named.sort(key=lambda it: fold(persona.about).find(fold(it)))
        return list(dict.fromkeys((*persona.keys, *named)))

    def is_known_to_be_in_bed(self, name: str, other: str, tick: int) -> bool:
        """Only a housemate knows the other's hours."""
        is_housemate = self.homes[name] == self.homes.get(other)
        return is_housemate and self._personas[self.number[other]].is_usually_in_bed(tick)

    def acquaintances(self, name: str) -> set[str]:
        return self._ties[name] - {name}

    def are_acquainted(self, name: str, other: str) -> bool:
        """Or are regulars of one place. A visitor is no one's acquaintance."""
        return other in self.number and (
            other in self._ties[name] or not {*self.haunts(name)}.isdisjoint(self.haunts(other))
        )

    @cached_property
    def _ties(self) -> dict[str, set[str]]:
        """One holds the keys to a place where the other lives or spends their days, or what the
        author wrote of one names the other."""
        ties: dict[str, set[str]] = defaultdict(set)
        for it in self._personas:
            haunts = (self.homes[it.name], *self.haunts(it.name))
            known = [name for place in haunts for name in self._town.places[place].keyholders]
            known += self.named_in(" ".join((it.about, *it.memories, *it.relationships)))
            ties[it.name].update(known)
            for name in known:
                ties[name].add(it.name)
        return ties
