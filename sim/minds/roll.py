"""What everyone in a town knows of everyone: their names, and where they live."""

from collections import Counter
from collections.abc import Mapping

from sim.text import Names

TITLES = ("Mr", "Mrs", "Ms", "Dr", "Old", "The")


class Roll:
    def __init__(self, homes: Mapping[str, str]) -> None:
        self.homes = homes  # by name: what "my place" means when someone says it
        self.number = {name: number for number, name in enumerate(homes)}
        self._first_names = Counter(name.split()[0] for name in homes)
        self._in_full = {self.called(name): name for name in homes}
        self._as_called = Names(self._in_full)

    def called(self, name: str) -> str:
        """A first name, unless it is shared or is a title."""
        first = name.split()[0]
        is_title = first.endswith(".") or first in TITLES
        return name if self._first_names[first] > 1 or is_title else first

    def named_in(self, text: str) -> list[str]:
        return [self._in_full[name] for name in self._as_called.found_in(text)]
