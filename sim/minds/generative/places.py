"""Find the town's places, by name, in a planned activity."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from sim.text import Names, fold, words


def places_in(text: str, places: Iterable[str]) -> list[str]:
    """The places a text names, in full or by a last word such as "the cafe"."""
    in_full, in_short, meant = _names_of(tuple(places))
    if named := in_full.found_in(text):
        # The last first, as that is where a sentence says where; "Old Mill" before "Mill".
        return sorted(named, key=lambda it: (-fold(text).rfind(fold(it)) - len(it), -len(it)))
    return [meant[short] for short in in_short.found_in(text)]


@lru_cache(maxsize=100)
def _names_of(places: tuple[str, ...]) -> tuple[Names, Names, dict[str, str]]:
    short = {place: f"the {(words(place) or [place])[-1]}" for place in places}
    sharing = Counter(short.values())
    meant = {name: place for place, name in short.items() if sharing[name] == 1}
    return Names(places), Names(meant), meant


def without_place(activity: str, place: str) -> str:
    """`reading at the Library` as `reading`: the place is held apart, as data."""
    names = "|".join(map(re.escape, (place, *words(place)[-1:], "home")))
    spot = rf"(?:^|,? )(?:at|in|on|inside|around) (?:the )?(?:{names})(?![\w'])"
    trimmed = re.sub(spot, "", activity, flags=re.IGNORECASE).strip(" .")
    return trimmed[:1].lower() + trimmed[1:] if trimmed else activity
