"""How well a resident knows someone. No memory says "I know her", so a small model denies it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sim.record.events import Source
from sim.study.details import NameIndex
from sim.study.knowledge import Known
from sim.text import in_third_person

# The gazetteer has put a * for the name.
_QUESTION = re.compile(
    r"(do you know( of)?|have you (ever )?(met|heard of)) \*( at all| well)?\W*", re.IGNORECASE
)
DEGREES = ("I know {}.", "I know of {}.", "I know {} by sight.", "I have heard of {}.")
TALKED, GIVEN, SEEN, HEARD_OF = range(len(DEGREES))


def asked_about(question: str, name_index: NameIndex) -> str | None:
    """The person, if all that is asked is whether one knows them."""
    people, _, rest = name_index.take_names(question)
    return people[0] if people and _QUESTION.fullmatch(rest.strip()) else None


def acquaintance(resident: str, other: str, known: Sequence[Known]) -> list[Known]:
    """How well, and then the latest memory of each of the two closest kinds."""
    latest = {
        _degree(it): it
        for it in sorted(known, key=lambda it: it.memory.created)
        if other in it.reading.labels("person") and not it.own_words
    }
    grounds = [latest[degree] for degree in sorted(latest)[:2]]
    if not grounds:
        return []
    closest, text = grounds[0].memory, DEGREES[min(latest)].format(other)
    source = Source(how="inferred", cites=(closest.id,) if closest.id else ())
    memory = replace(closest, kind="reflection", text=text, source=source, said=None)
    return [Known(memory, in_third_person(text, resident), grounds[0].reading), *grounds]


def _degree(known: Known) -> int:
    if known.form == "meeting":
        return TALKED
    if known.memory.kind in ("identity", "background"):
        return GIVEN
    return SEEN if known.memory.kind == "observation" else HEARD_OF
