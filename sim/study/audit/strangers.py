"""People and places that are named, but are neither in the town nor in what its author wrote."""

import re

from sim.record import events
from sim.study.history import History
from sim.study.judge import Judge
from sim.study.wording import COMMON_WORDS, unaccented
from sim.text import mentions, words
from sim.world.clock import MONTHS, WEEKDAYS

_CAPITALISED = re.compile(r"(?<![\w'])[A-Z][a-z]+(?:\.? [A-Z][a-z]+)*")
# A sentence's first word has its capital anyway, so it must also stand as a subject does.
_OPENS = re.compile(r"(?:^|[.!?:] |['\"“] ?)$")
_AS_SUBJECT = re.compile(
    r"'s\b|, (?:the|my|our|an?) | (?!\w+ (?:are|were|have)\b)"
    r"(?:[a-z]+(?:s|ed)|and|can|will|had|said|told|came|went|saw|took|gave|stole|won|left)\b"
)
# Places that a town might have, and that people name without a capital.
_COMMON_PLACE = re.compile(
    r"\b(?:the|our|my|a) (?:(?:new|old|local|village|town) )?("
    r"(?:fire|police|train|bus|railway) (?:department|station|brigade)|(?:town|city) hall"
    r"|community cent(?:er|re)|post office|coffee shop|grocery store|book ?(?:store|shop)"
    r"|airport|bakery|bank|beach|cafe|castle|chapel|church|cinema|clinic|factory|gallery|gym"
    r"|hospital|hotel|library|mall|museum|park|pharmacy|pub|restaurant|school|stadium"
    r"|supermarket|theat(?:er|re)|university|zoo)\b",
)


class Strangers:
    def __init__(self, history: History, judge: Judge) -> None:
        self._name_index = history.name_index
        self._judge = judge
        written = [*history.town.rooms, *history.town.things, *history.personas, *WEEKDAYS, *MONTHS]
        written += sorted(history.scenario.extras)
        written += [f"{it.about} {it.traits} {it.instructions}" for it in history.personas.values()]
        written += [text for it in history.personas.values() for text in it.memories]
        written += [it.text for _, it in history.all(events.Whispered)]
        written += [it.state for _, it in history.all(events.ObjectChanged) if not it.resident]
        self._written = unaccented("\n".join(written))
        self._words = {word.removesuffix("'s") for word in words(self._written)} | COMMON_WORDS
        self._first_names = [unaccented(name) for name in history.personas]
        self._is_name: dict[str, bool] = {}

    async def named_in(self, text: str) -> tuple[str, ...]:
        rest = self._name_index.take_names(text)[2]
        found = [
            match[1]
            for match in _COMMON_PLACE.finditer(rest)
            if not mentions(self._written, match[1])
        ]
        for match in _CAPITALISED.finditer(rest):
            name = re.sub(r"^(The|An?|My|Our|Miss|Mrs?|Ms|Dear)\b\.? ?", "", match[0])
            opens = " " not in match[0] and _OPENS.search(rest[: match.start()])
            if opens and not _AS_SUBJECT.match(rest, match.end()):
                continue
            if self._is_new(name) and await self._names_one(name, text):
                found.append(name)
        return tuple(dict.fromkeys(found))

    def _is_new(self, name: str) -> bool:
        shortened = any(it.startswith(name) for it in self._first_names)
        return not shortened and not self._words.issuperset(words(name))

    async def _names_one(self, name: str, text: str) -> bool:
        """A capital may also begin a sentence, or mark a language or a holiday."""
        if name not in self._is_name:
            self._is_name[name] = await self._judge.is_name(name, text)
        return self._is_name[name]
