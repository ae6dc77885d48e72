"""Read from some words what was arranged: what, where and when. No one's wishes come into it."""

from collections.abc import Sequence
from dataclasses import dataclass

from sim.memory.stream import Memory
from sim.minds.core.context import Context
from sim.minds.core.passage import passage_of
from sim.minds.core.when import DAY_FORM, TIME_FORM, UNCLEAR, day_of, time_of
from sim.minds.protocol import Thought
from sim.models.shapes import Choice, Fields, Shape, Text
from sim.record.events import Appointment
from sim.world.actions import Grounds
from sim.world.clock import DAY, midnight

MOST_PLACES = 20  # to choose from


@dataclass(frozen=True)
class Occasion:
    """What is not settled is empty, or None."""

    what: str
    place: str
    day: int | None  # its midnight
    time: int | None

    @classmethod
    def of(cls, held: Appointment) -> "Occasion":
        if held.start is None:
            return cls(held.what, held.place, held.day, held.time)
        return cls(held.what, held.place, midnight(held.start), held.start % DAY)

    @property
    def start(self) -> int | None:
        return None if self.day is None or self.time is None else self.day + self.time

    def in_words(self, me: Context) -> str:
        return me.calendar.occasion(self.what, self.place, self.day, self.time, me.now)


def find_occasion(
    me: Context, heard: Sequence[Memory], besides: Sequence[Occasion] = ()
) -> Thought[tuple[Occasion | None, Grounds]]:
    known = [it.what for it in besides]
    planned = yield from me.read("planned", after=passage_of(me, heard), besides=known)
    if not planned.yes:
        return None, planned.grounds
    return (yield from read_occasion(me, heard, besides=known))


def read_occasion(
    me: Context, heard: Sequence[Memory], besides: Sequence[str] = (), was: Occasion | None = None
) -> Thought[tuple[Occasion | None, Grounds]]:
    """Of one that `was` otherwise, whatever the words do not change stays as it was."""
    homes = _homes(me, heard)
    places = _places(me, heard, homes)
    fields: dict[str, Shape[str]] = {"event": Text(60), "day": DAY_FORM, "time": TIME_FORM}
    fields["place"] = Choice([*places, UNCLEAR])
    said, grounds = yield from me.ask(
        "occasion",
        Fields(fields),
        takes=0,
        after=passage_of(me, heard),
        max_tokens=80,
        temperature=0,
        places=[{"name": it, "home_of": homes.get(it, "")} for it in places],
        besides=besides,
        was=was.what if was else "",
    )
    if said is None:
        return None, grounds
    day = day_of(said["day"], heard[0].created, me.calendar)
    day = was.day if was and said["day"] == UNCLEAR else day
    day, time = time_of(said["time"], day, heard[-1].created)
    place = "" if said["place"] == UNCLEAR else said["place"]
    if was is None:
        return Occasion(said["event"], place, day, time), grounds
    return Occasion(was.what, place or was.place, day, was.time if time is None else time), grounds


def goes_ahead(
    me: Context, heard: Sequence[Memory], occasion: Occasion, is_open: bool
) -> Thought[bool]:
    """A private one needs everyone's consent, and an open one only its host's."""
    verdict = yield from me.read(
        "agreed", after=passage_of(me, heard), occasion=occasion.what, is_open=is_open
    )
    return verdict.yes


def _homes(me: Context, heard: Sequence[Memory]) -> dict[str, str]:
    """What "my place" or "at Ann's" may mean."""
    roll = me.briefing.roll
    speakers = [it.said.speaker if it.said else me.name for it in heard]
    named = roll.named_in(" ".join(it.words for it in heard))
    people = [it for it in dict.fromkeys((*speakers, *named)) if it in roll.homes]
    return {
        home: " and ".join(me.called(it) for it in people if roll.homes[it] == home)
        for home in (roll.homes[it] for it in people)
    }


def _places(me: Context, heard: Sequence[Memory], homes: dict[str, str]) -> list[str]:
    town = me.briefing.town
    named = town.place_names.found_in(" ".join(it.words for it in heard))
    known = [it.name for it in me.state.atlas.destinations() if not it.private]
    chosen = list(dict.fromkeys((*named, *homes, *known)))[:MOST_PLACES]
    return sorted(chosen, key=lambda it: (it in homes, it))
