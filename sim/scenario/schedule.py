"""A routine resident's schedule, in the ways people write one."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from sim.scenario.fields import Section, Sentence, TimeOfDay
from sim.world.clock import clock_time

_CLOCK = r"\d{1,2}(?:[:.]\d\d){0,2}(?:\s*[ap]\.?m\b\.?)?|noon|midnight"
# An end time is caught with the start, to be refused and not taken for the activity.
_LINE = re.compile(rf"((?:{_CLOCK})(?:\s*(?:[-–—]|to)\s*(?:{_CLOCK}))?)[\s:,–—-]+(\D.*)", re.I)


class Stint(Section):
    """From a time of day until the next stint."""

    at: TimeOfDay
    activity: Sentence
    place: str = ""  # if left out, the loader takes it from the end of the activity

    @classmethod
    def expand(cls, written: Any) -> Any:
        if isinstance(written, str):
            if not (line := _LINE.fullmatch(written)):
                raise ValueError(
                    f"'{written}' is not a line of a schedule. "
                    "Write it like 12:30 eating lunch at Cafe."
                )
            return {"at": line[1], "activity": line[2]}
        if isinstance(written, dict) and len(written) == 1 and "at" not in written:
            ((time, what),) = written.items()
            return {"at": time} | (what if isinstance(what, dict) else {"activity": what})
        return written


def _as_lines(written: Any) -> Any:
    if isinstance(written, str):
        # A comma divides only before a time, since an activity may hold one.
        lines = re.split(r"[;|\n]|,(?=\s*\d{1,2}(?:[:.]\d\d|\s*[aApP]\.?[mM]\b))", written)
        return [line.strip() for line in lines if line.strip()]
    if isinstance(written, dict):
        return [{time: what} for time, what in written.items()]
    return written


def _one_thing_at_a_time(stints: tuple[Stint, ...]) -> tuple[Stint, ...]:
    times = [stint.at for stint in stints]
    for time in times:
        if times.count(time) > 1:
            raise ValueError(f"The schedule has two lines for {clock_time(time)}. Remove one.")
    return stints


Schedule = Annotated[
    tuple[Stint, ...],
    Field(max_length=48),
    BeforeValidator(_as_lines),
    AfterValidator(_one_thing_at_a_time),
]
