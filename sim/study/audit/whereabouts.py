"""Check a claim that someone was somewhere against the world's own record."""

import re
from dataclasses import dataclass

from sim.study.details import SLACK, Reading
from sim.study.history import History, Stay
from sim.world.clock import DAY, HOUR, clock_time, midnight
from sim.world.town import whereabouts

EARLY = 7 * HOUR  # a run that starts by then has the whole morning
# Over text in which each name is a *.
_DOING = (
    r"(?: (?!planning|thinking|hoping|going|hosting|looking)\w+ing"
    r"(?: (?!about|of|to|for)[\w'-]+){0,2})?"
)
_AT = r" (?:at|in|inside) (?:the )?\*"
_PAST = re.compile(
    r"^\*(?: and \*)?(?: \w+ly| just| also)? (?:"
    rf"(?:(?:saw|met|spotted|noticed|ran into|(?:talked|spoke|chatted) (?:with|to)) \*"
    rf"|was|were){_DOING}"
    r"|(?:had|ate) (?:breakfast|lunch|dinner|supper)(?: with \*)?"
    rf"){_AT}"
    r"|^\*(?: and \*)? (?:went|came) to (?:the )?\*"
)
_PRESENT = re.compile(rf"^\*(?: and \*)? (?:is|are){_DOING}{_AT}(?=.*\bnow\b)")


@dataclass(frozen=True)
class Checked:
    agrees: bool
    reason: str


def check_whereabouts(history: History, content: str, reading: Reading, now: int) -> Checked | None:
    """None unless it plainly puts people in one place, at a time that the run covers."""
    people, places, shape = history.name_index.take_names(content)
    present = _PRESENT.match(shape)
    if len(places) != 1 or not (found := present or _PAST.match(shape)):
        return None
    if re.search(r"\b(last \w+|ago|once|used to|years?)\b", shape):
        return None
    place, named = places[0], people[: found[0].count("*") - 1]
    windows = [(now - SLACK, now)] if present else _windows(history, reading, now)
    if not windows or not named:
        return None
    if re.match(r"\*(?: \w+ly| just| also)? (saw|spotted|noticed)", shape):
        named = named[1:]  # one can see into a place from outside it
    for name in named:
        then = [
            stay
            for stay in history.stays.get(name, ())
            if any(stay.start <= end and start < stay.end for start, end in windows)
        ]
        if not any(stay.place == place for stay in then):
            # The record cannot speak for hours that were over before the run began.
            timed = reading.labels("time") or reading.labels("part of day")
            if timed and max(windows[0][0] + SLACK, EARLY) < history.first_tick:
                return None
            return Checked(False, f"{name} was not at {place}{_instead(then, now)}")
    return Checked(True, f"{' and '.join(named)} {'were' if named[1:] else 'was'} at {place}")


def _windows(history: History, reading: Reading, now: int) -> list[tuple[int, int]]:
    """The stretches of the run that a claim may be about."""
    days = range(midnight(history.first_tick), now + 1, DAY)
    said_days = [it for it in reading.details if it.kind == "day"]
    days_meant = [it for it in days if not said_days or history.name_index.day(it) in said_days]
    times = [it for it in reading.details if it.kind == "time"]
    times = times or [it for it in reading.details if it.kind == "part of day"]
    spans = [(a - SLACK, b + SLACK) for time in times for a, b in time.spans] or [(0, DAY)]
    windows = [(day + start, min(day + end, now)) for day in days_meant for start, end in spans]
    return [(start, end) for start, end in windows if start <= end]


def _instead(stays: list[Stay], now: int) -> str:
    longest = sorted(stays, key=lambda it: it.start - min(it.end, now))[:2]
    listed = (
        f"{whereabouts(it.place)} from {clock_time(it.start)} to {clock_time(min(it.end, now))}"
        for it in sorted(longest, key=lambda it: it.start)
    )
    return f", but {' and '.join(listed)}" if stays else ""
