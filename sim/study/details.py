"""The particulars of a sentence: who, where, when and how many. Code finds and compares them,
because a small model cannot tell 5pm from 7pm."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from typing import Literal

from sim.study.times import day_in, times_in, without_times
from sim.study.wording import COMMON_WORDS, stems, unaccented
from sim.text import fold, words
from sim.world.clock import DAY, HOUR, MINUTE, Calendar, midnight, spoken_time
from sim.world.town import Town

Kind = Literal["person", "place", "time", "part of day", "day", "number"]
Span = tuple[int, int]

SLACK = 30 * MINUTE  # how loosely people tell when something was going on

_PARTS_OF_DAY = {"morning": (4, 12), "afternoon": (12, 18), "evening": (17, 24)}
_PARTS_OF_DAY |= {"tonight": (17, 24)}
_NUMBERS = words(
    "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = words("twenty thirty forty fifty sixty seventy eighty ninety")
_VALUES = {word: 2 + n for n, word in enumerate(_NUMBERS)} | {"hundred": 100, "thousand": 1000}
_VALUES |= {word: 20 + 10 * n for n, word in enumerate(_TENS)}
_VALUES |= {"twice": 2, "second time": 2, "third time": 3, "fourth time": 4, "fifth time": 5}
_NUMBER = re.compile(
    rf"\b(?:({'|'.join(_TENS)})[- ](one|{'|'.join(_NUMBERS[:8])})|({'|'.join(_VALUES)})"
    r"|(?<!no )(?<!the )(?<!this )(?<!that )"
    r"(one)(?= (?!of the|of my fav|day|thing|more|who|time|another)[a-z]{2})"
    r"|(\d{1,9}(?:,\d{3}){0,3}))\b"
)
_TITLES = ("mr", "mrs", "ms", "miss", "dr", "old", "the")


@dataclass(frozen=True)
class Detail:
    kind: Kind
    label: str
    spans: tuple[Span, ...] = ()  # for a time: when it may be, in ticks since midnight
    lasting: bool = False  # a stretch of time, and not an hour that was named

    def fits(self, other: "Detail", slack: int = SLACK) -> bool:
        if self.spans and other.spans:
            slack = slack if self.lasting or other.lasting else 0
            pairs = product(self.spans, other.spans)
            return any(a <= d + slack and c <= b + slack for (a, b), (c, d) in pairs)
        return (self.kind, self.label) == (other.kind, other.label)

    def rivals(self, other: "Detail") -> bool:
        """Whether the two could stand in the same spot in a sentence."""
        return self.kind == other.kind or bool(self.spans and other.spans)

    @property
    def vague(self) -> bool:
        """People add "this evening" freely, so it needs no source, though it can be wrong."""
        return self.kind in ("part of day", "day")


@dataclass(frozen=True)
class Reading:
    details: tuple[Detail, ...]
    stems: frozenset[str]  # of what is left without them

    def has(self, detail: Detail, slack: int = SLACK) -> bool:
        return any(detail.fits(own, slack) for own in self.details)

    def labels(self, kind: Kind) -> list[str]:
        return [detail.label for detail in self.details if detail.kind == kind]

    def adding(self, *details: Detail) -> "Reading":
        return Reading(tuple(dict.fromkeys((*self.details, *details))), self.stems)


class NameIndex:
    """The people and places of a run, under every name that they go by."""

    def __init__(self, people: Iterable[str], town: Town, calendar: Calendar) -> None:
        self._calendar = calendar
        self._people = _short_names(list(people))
        self._places = {fold(unaccented(name)): name for name in town.places}
        last_words = {name: words(unaccented(name))[-1:] for name in town.places}
        sharing = Counter(word for found in last_words.values() for word in found)
        self._nicknames = {
            found[0]: name
            for name, found in last_words.items()
            if found and sharing[found[0]] == 1 and not town.places[name].private
        }
        self._place = re.compile(
            rf"(?<!\w)(?P<name>{_any_of(self._places)})(?!\w)"
            rf"|(?:\b(?:the|my|your|his|her|our|their|at|to)|(?<='s)) "
            rf"(?P<nickname>{_any_of(self._nicknames)})(?!\w)",
            re.IGNORECASE,
        )
        # A lone name counts only with its capital: "will" is not Will.
        self._person = re.compile(rf"(?<!\w)(?:{_any_of(self._people)})(?!\w)")

    def read(self, text: str, said_at: int) -> Reading:
        people, places, rest = self.take_names(text)
        details = [Detail("person", name) for name in people]
        details += [Detail("place", name) for name in places]
        details += map(_time, times_in(rest))
        if (day := day_in(fold(rest), said_at, self._calendar)) is not None:
            details.append(self.day(day))
        elif "yesterday" in words(rest):
            details.append(self.day(said_at - DAY))
        rest = without_times(rest)
        for word in words(rest):
            if hours := _PARTS_OF_DAY.get(word):
                span = (hours[0] * HOUR, hours[1] * HOUR)
                details.append(Detail("part of day", word, (span,)))
        details += [Detail("number", str(_value(match))) for match in _NUMBER.finditer(rest)]
        return Reading(tuple(dict.fromkeys(details)), stems(_NUMBER.sub(" ", rest)))

    def take_names(self, text: str) -> tuple[list[str], list[str], str]:
        """The people and the places that a text names, and the text with a * for each."""
        people, places = [], []

        def take_place(match: re.Match[str]) -> str:
            name, nickname = fold(match["name"] or ""), fold(match["nickname"] or "")
            places.append(self._places.get(name) or self._nicknames.get(nickname, name))
            return "*" if name else f"{match[0][: -len(match['nickname'])]}*"

        def take_person(match: re.Match[str]) -> str:
            people.append(self._people[match[0]])
            return "*"

        rest = self._person.sub(take_person, self._place.sub(take_place, unaccented(text)))
        return people, places, rest

    def day(self, tick: int) -> Detail:
        return Detail("day", self._calendar.long_date(midnight(tick)))


def during(start: int, end: int) -> Detail:
    """A stretch of time, which may pass midnight."""
    first, last = start % DAY, start % DAY + max(0, end - start - 1)
    spans = ((first, last), (first - DAY, last - DAY))
    return Detail("time", spoken_time(start), spans, lasting=True)


def _time(readings: list[int]) -> Detail:
    return Detail("time", spoken_time(readings[0]), tuple((it, it) for it in readings))


def _value(match: re.Match[str]) -> int:
    tens, units, word, one, digits = match.groups()
    if one:
        return 1
    if tens:
        return _VALUES[tens] + _VALUES.get(units, 1)
    return _VALUES[word] if word else int(digits.replace(",", ""))


def _short_names(people: list[str]) -> dict[str, str]:
    """Each name in full, and each part of one that fits a single person."""
    parts = {name: set(unaccented(name).split()) for name in people}
    sharing = Counter(part for own in parts.values() for part in own)
    short = {
        part: name
        for name, own in parts.items()
        for part in own
        if sharing[part] == 1 and fold(part).strip(".") not in (*_TITLES, *COMMON_WORDS)
    }
    return short | {unaccented(name): name for name in people}


def _any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
