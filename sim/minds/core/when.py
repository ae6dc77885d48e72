"""The forms in which the model gives a day and a time, and the calendar's arithmetic on them.

Whatever the language of a town, these are the same.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Any

from sim.models.shapes import Unusable
from sim.world.clock import DAY, HOUR, MINUTE, MONTHS, WEEKDAYS, Calendar, midnight, parse_time

UNCLEAR, SOME_DAY = "unclear", "some day"
_WEEKDAY, _MONTH = "|".join(WEEKDAYS), "|".join(MONTHS)
_ORDINAL = "([0-9]{1,2})(st|nd|rd|th)?"
PARTS_OF_DAY = {  # when one turns up for a plan that is no more exact
    "morning": "9am",
    "noon": "12pm",
    "afternoon": "2pm",
    "after lunch": "2pm",
    "after work": "5:30pm",
    "evening": "7pm",
    "after dinner": "8pm",
    "after supper": "8pm",
    "tonight": "8pm",
    "night": "9pm",
}
SOON = 30 * MINUTE  # for "this afternoon", said in the afternoon
ROUGHLY = 2 * HOUR  # either side of a part of the day
LONGEST_PAST = 180  # days; a date further back is next year's


@dataclass(frozen=True)
class Form:
    pattern: str
    examples: str

    def schema(self) -> dict[str, Any]:
        return {"type": "string", "pattern": f"^({self.pattern})$"}

    def parse(self, value: object) -> str:
        text = str(value).strip().lower()
        if not re.fullmatch(self.pattern, text, re.IGNORECASE):
            raise Unusable(f'"{text[:40]}" should be like {self.examples}')
        return text


DAY_FORM = Form(
    f"today|tomorrow|yesterday|in [0-9]{{1,2}} days|(next )?({_WEEKDAY})( next week)?"
    f"|({_MONTH}) {_ORDINAL}|the {_ORDINAL}|[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}"
    f"|(next|last) (week|month|year)|{SOME_DAY}",
    f"today, in 3 days, Friday, next Friday, May 9, the 9th or {SOME_DAY}",
)
TIME_FORM = Form(
    f"(1[0-2]|[1-9])(:[0-5][0-9])? ?[ap]m|now|in [0-9]{{1,3}} minutes"
    f"|{'|'.join(PARTS_OF_DAY)}|{UNCLEAR}",
    f"7:30pm, now, in 20 minutes, {', '.join(PARTS_OF_DAY)} or {UNCLEAR}",
)


def day_of(form: str, said_at: int, calendar: Calendar) -> int | None:
    """Its midnight, or None if it is no one day."""
    ahead = _days_ahead(form.split(), calendar.date_of(said_at))
    return None if ahead is None else midnight(said_at) + ahead * DAY


def time_of(form: str, day: int | None, said_at: int) -> tuple[int | None, int | None]:
    """The midnight and the time of day. A time that is counted from now settles both."""
    match form.split():
        case ["now"]:
            moment = said_at
        case ["in", minutes, "minutes"]:
            moment = said_at + int(minutes) * MINUTE
        case _ if form in PARTS_OF_DAY:
            time = parse_time(PARTS_OF_DAY[form])
            has_begun = day == midnight(said_at) and day + time <= said_at
            return day, min(said_at % DAY + SOON, DAY - MINUTE) if has_begun else time
        case _:
            return day, None if form == UNCLEAR else parse_time(form)
    return midnight(moment), moment % DAY


def is_about(form: str, time: int | None) -> bool:
    """It is a part of the day that holds this time, as "this evening" holds 7:30pm."""
    if form not in PARTS_OF_DAY or time is None:
        return False
    return abs(parse_time(PARTS_OF_DAY[form]) - time) <= ROUGHLY


def _days_ahead(form: list[str], today: date) -> int | None:
    weekdays, months = [it.lower() for it in WEEKDAYS], [it.lower() for it in MONTHS]
    match form:
        case ["yesterday" | "today" | "tomorrow" as word]:
            return ("yesterday", "today", "tomorrow").index(word) - 1
        case ["last", _]:  # it is over, and the very day does not matter
            return -1
        case ["in", days, "days"]:
            return int(days)
        case [*_, weekday, "next", "week"] if weekday in weekdays:
            return weekdays.index(weekday) - today.weekday() + 7
        case ["next", weekday] if weekday in weekdays:
            return (weekdays.index(weekday) - today.weekday()) % 7 or 7
        case [weekday] if weekday in weekdays:
            return (weekdays.index(weekday) - today.weekday()) % 7
        case ["the", ordinal]:
            coming = (divmod(today.year * 12 + today.month - 1 + it, 12) for it in range(3))
            return _first(today, [(year, month + 1) for year, month in coming], ordinal, 0)
        case [month, ordinal] if month in months:
            either = [(today.year + it, months.index(month) + 1) for it in range(2)]
            return _first(today, either, ordinal, -LONGEST_PAST)
        case [written]:
            with suppress(ValueError):
                return (date.fromisoformat(written) - today).days
    return None


def _first(today: date, months: list[tuple[int, int]], ordinal: str, least: int) -> int | None:
    for year, month in months:
        with suppress(ValueError):  # the month has no such day
            ahead = (date(year, month, int(ordinal.rstrip("stndrh"))) - today).days
            if ahead >= least:
                return ahead
    return None
