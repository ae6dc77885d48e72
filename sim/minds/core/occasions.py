"""Read from some words what was arranged: what, where and when. No one's wishes come into it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from sim.memory.stream import Memory
from sim.minds.core.context import Context, Verdict
from sim.minds.core.passage import passage_of
from sim.minds.core.when import DAY_FORM, SOME_DAY, TIME_FORM, UNCLEAR, day_of, is_about, time_of
from sim.minds.protocol import Thought
from sim.models.shapes import Choice, Fields, Shape, Text
from sim.record.mind_events import Appointment
from sim.text import fold, mentions, words
from sim.world.actions import Grounds
from sim.world.clock import DAY
from sim.world.town import place_name

MOST_PLACES = 20  # to choose from
ARRANGED = 0.25  # the odds needed: a plain plan gets about even ones, and a wish next to none
NONE = "none"
NOON = DAY // 2


@dataclass(frozen=True)
class Occasion:
    """What is not settled is empty, or None."""

    what: str
    place: str
    day: int | None  # its midnight
    time: int | None
    is_open: bool
    is_off: bool

    @classmethod
    def of(cls, held: Appointment) -> "Occasion":
        return cls(held.what, held.place, *held.day_and_time, held.open_to_all, held.called_off)

    @property
    def start(self) -> int | None:
        return None if self.day is None or self.time is None else self.day + self.time

    def in_words(self, me: Context) -> str:
        return me.calendar.occasion(self.what, self.place, self.day, self.time, me.now)


def find_occasion(
    me: Context, heard: Sequence[Memory], besides: Sequence[Occasion] = ()
) -> Thought[tuple[Occasion | None, Grounds]]:
    passage = passage_of(me, heard)
    named, grounds = yield from me.ask(
        "planned",
        Fields({"event": Text(60), "when": Text(80)}),
        takes=0,
        after=passage,
        temperature=0,
        besides=[it.what for it in besides],
    )
    # Asked for the day of something that has none, a small model makes one up.
    if not named or not _is_quoted(named["when"], heard):
        return None, grounds
    what = named["event"]
    # What is to be done "at the meeting" is part of the meeting.
    if fold(what) == NONE or any(mentions(f"{what} {named['when']}", it.what) for it in besides):
        return None, grounds
    # Asked for an event, a small model finds one in a loan or a birth.
    if not (yield from me.read("outing", after=passage, event=what)).yes:
        return None, grounds
    said, grounds = yield from _ask(me, heard, event=what, when=named["when"])
    if not said or (said["day"], said["time"]) == (SOME_DAY, UNCLEAR):
        return None, grounds
    occasion = Occasion(what, *_where_and_when(me, said, heard), said["for"] == "group", False)
    alike = (it for it in besides if (it.place, it.day) == (occasion.place, occasion.day))
    if any(is_about(said["time"], it.time) for it in alike):
        return None, grounds
    if occasion.is_open:  # it is on whether or not anyone agrees to come
        asked: dict[str, Any] = {"after": passage, "event": what, "occasion": "", "was_off": False}
        is_off = (yield from me.read("called_off", **asked)).yes
        is_off = is_off and (yield from _is_off_for_all(me, heard, occasion))
    elif heard[0].said:
        is_off = (yield from me.read("agreed", after=passage, event=what, change="")).word == "no"
    else:  # or else it has yet to be put to the other
        arranged = yield from me.read("arranged", after=passage, event=what)
        return occasion if arranged.odds.get("yes", 1) >= ARRANGED else None, grounds
    return replace(occasion, is_off=is_off), grounds


def read_again(
    me: Context, heard: Sequence[Memory], was: Occasion
) -> Thought[tuple[Occasion, Grounds]]:
    """Whatever the words do not change stays as it was."""
    passage = passage_of(me, heard)
    turned = yield from read_for_a_turn(me, heard, was)
    if was.is_off != turned.yes:
        is_off = was.is_off or (yield from _is_off_for_all(me, heard, was))
        return replace(was, is_off=is_off), turned.grounds
    was = replace(was, is_off=False)
    said, grounds = yield from _ask(me, heard, was)
    place, day, time = _where_and_when(me, said, heard) if said else ("", was.day, None)
    if time is None or (said and is_about(said["time"], was.time)):
        time = was.time
    moved = replace(was, place=place or was.place, day=day, time=time)
    if moved == was:
        return was, grounds
    if moved.start is not None and moved.start < me.now < moved.start + NOON:
        moved = replace(moved, time=moved.start % NOON + NOON)  # no plan is moved into the past
    change = moved.in_words(me)
    agreed = yield from me.read("agreed", after=passage, event=was.what, change=change)
    return was if agreed.word == "no" else moved, grounds


def read_for_a_turn(me: Context, heard: Sequence[Memory], was: Occasion) -> Thought[Verdict]:
    """Whether the words call it off or, if it was off, put it on again."""
    asked: dict[str, Any] = {"event": was.what, "occasion": was.in_words(me), "was_off": was.is_off}
    return (yield from me.read("called_off", after=passage_of(me, heard), **asked))


def _is_quoted(quotation: str, heard: Sequence[Memory]) -> bool:
    text = fold(" ".join(it.words for it in heard))
    found = [word in text for word in words(quotation)]
    return 2 * sum(found) > len(found)


def _is_off_for_all(me: Context, heard: Sequence[Memory], occasion: Occasion) -> Thought[bool]:
    """A private one needs everyone's consent, but an open one can do without a guest."""
    if not occasion.is_open:
        return True
    return not (
        yield from me.read("still_held", after=passage_of(me, heard), event=occasion.what)
    ).yes


def _ask(
    me: Context, heard: Sequence[Memory], was: Occasion | None = None, **values: Any
) -> Thought[tuple[dict[str, str] | None, Grounds]]:
    homes = _homes(me, heard)
    places = _places(me, heard, homes)
    if was and was.place:  # offered every place, a small model moves a plan that no one moved
        said = set(words(" ".join(it.words for it in heard)))
        spoken_of = (it for it in places if it in homes or not said.isdisjoint(words(it)[-1:]))
        places = list(dict.fromkeys((was.place, *spoken_of)))
    fields: dict[str, Shape[str]] = {"day": DAY_FORM, "time": TIME_FORM}
    fields["place"] = Choice([*places, UNCLEAR])
    fields |= {} if was else {"for": Choice(("pair", "group"))}
    return (
        yield from me.ask(
            "occasion",
            Fields(fields),
            takes=0,
            after=passage_of(me, heard),
            has_words=False,  # told to write Spanish, a small model garbles the day
            max_tokens=100,
            temperature=0,
            places=[{"name": it, "home_of": homes.get(it, "")} for it in places],
            spoken_at=place_name(heard[0].address),
            was=was.in_words(me) if was else "",
            **values,
        )
    )


def _where_and_when(
    me: Context, said: dict[str, str], heard: Sequence[Memory]
) -> tuple[str, int | None, int | None]:
    day = day_of(said["day"], heard[0].created, me.calendar)
    place = "" if said["place"] == UNCLEAR else said["place"]
    return place, *time_of(said["time"], day, heard[-1].created)


def _homes(me: Context, heard: Sequence[Memory]) -> dict[str, str]:
    """What "my place" or "at Ann's" may mean."""
    roster = me.briefing.roster
    speakers = [it.said.speaker if it.said else me.name for it in heard]
    named = roster.named_in(" ".join(it.words for it in heard))
    people = [it for it in dict.fromkeys((*speakers, *named)) if it in roster.homes]
    return {
        home: " and ".join(me.called(it) for it in people if roster.homes[it] == home)
        for home in (roster.homes[it] for it in people)
    }


def _places(me: Context, heard: Sequence[Memory], homes: dict[str, str]) -> list[str]:
    town = me.briefing.town
    named = town.place_names.found_in(" ".join(it.words for it in heard))
    known = [it.name for it in me.state.atlas.destinations() if not it.private]
    chosen = list(dict.fromkeys((*named, *homes, *known)))[:MOST_PLACES]
    return sorted(chosen, key=lambda it: (it in homes, it))
