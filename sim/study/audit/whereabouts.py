"""Check a claim that someone was somewhere against the world's own record."""

from dataclasses import dataclass
from typing import Any

from sim.minds.core.when import TIME_FORM, UNCLEAR, time_of
from sim.models.shapes import Choice, Fields, Shape
from sim.study.context import StudyContext
from sim.study.history import Stay
from sim.world.clock import HOUR, MINUTE, clock_time, midnight
from sim.world.town import whereabouts

SLACK = 30 * MINUTE  # how loosely people tell when something was going on
VAGUE_SLACK = 4 * HOUR  # for a part of the day
NO_ONE = "no one"


@dataclass(frozen=True)
class Checked:
    agrees: bool
    reason: str
    is_timed: bool = False


async def check_whereabouts(
    study: StudyContext, claim: str, now: int, implied: str = ""
) -> Checked | None:
    """None unless it puts someone in one place today, at a time that the run covers.

    The `implied` place is for a claim that names none.
    """
    history = study.history
    people, places = history.roster.named_in(claim), history.town.place_names.found_in(claim)
    places = places or ([implied] if implied else [])
    if not people or len(places) != 1:
        return None
    # Asked who was there, a small model names whoever so much as speaks of the place.
    asked: dict[str, Any] = {"claim": claim, "place": places[0]}
    if await study.judge.word("presence", ("present", "other"), **asked) != "present":
        return None
    fields: dict[str, Shape[str]] = {"there today": Choice([*people, NO_ONE]), "time": TIME_FORM}
    said = await study.judge.fill("whereabouts", Fields(fields), **asked)
    if (name := said["there today"]) == NO_ONE:
        return None
    start, end = _window(said["time"], now)
    stays = history.stays.get(name, ())
    then = [it for it in stays if it.start <= end and start < it.end]
    if any(it.place == places[0] for it in then):
        return Checked(True, f"{name} was at {places[0]}", said["time"] != UNCLEAR)
    if said["time"] != "now" and any(
        it.place == places[0] and it.start < midnight(now) for it in stays
    ):
        return None  # people tell of earlier days without saying so
    if (start + SLACK < history.first_tick and said["time"] != UNCLEAR) or start > now:
        return None  # the record cannot speak for hours that it does not hold
    return Checked(False, f"{name} was not at {places[0]}{_instead(then, now)}")


def _window(form: str, now: int) -> tuple[int, int]:
    _, time = time_of(form, None, now)
    if time is None:
        return midnight(now), now
    slack = SLACK if form == "now" or form[0].isdigit() else VAGUE_SLACK
    return midnight(now) + time - slack, min(now, midnight(now) + time + slack)


def _instead(stays: list[Stay], now: int) -> str:
    longest = sorted(stays, key=lambda it: it.start - min(it.end, now))[:2]
    listed = (
        f"{whereabouts(it.place)} from {clock_time(it.start)} to {clock_time(min(it.end, now))}"
        for it in sorted(longest, key=lambda it: it.start)
    )
    return f", but {' and '.join(listed)}" if stays else ""
