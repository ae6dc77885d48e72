"""Simulated time. Tick 0 is midnight on the first day, so `tick % DAY` is the time of day."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from sim.base import Data

TICK_SECONDS = 10
MINUTE = 60 // TICK_SECONDS
HOUR = 60 * MINUTE
DAY = 24 * HOUR
LONGEST_SPAN = 366 * DAY
# Spelled out because strftime follows the locale, and prompts must not.
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)

_MONTH_NUMBERS = {f"{it[:3].lower()}[a-z]*": number for number, it in enumerate(MONTHS, 1)}
_TIME = re.compile(r"(\d{1,2})(?:[:.](\d\d)(?::00)?)?\s*(?:([ap])\.?m\.?)?")
_SPAN_PART = re.compile(
    r"(\d+(?:\.\d+)?)\s*(d(?:ays?)?|h(?:(?:ou)?rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)"
)


@dataclass(frozen=True)
class Calendar:
    first_day: date

    def date_of(self, tick: int) -> date:
        return self.first_day + timedelta(days=tick // DAY)

    def tick_of(self, moment: datetime) -> int:
        days = (moment.date() - self.first_day).days
        return days * DAY + moment.hour * HOUR + moment.minute * MINUTE

    def datetime_of(self, tick: int) -> datetime:
        return datetime.combine(self.first_day, time()) + timedelta(seconds=tick * TICK_SECONDS)

    def stamp(self, tick: int) -> str:
        return f"{self.date_of(tick)}T{clock_time(tick)}"

    def weekday(self, tick: int) -> str:
        return WEEKDAYS[self.date_of(tick).weekday()]

    def long_date(self, tick: int) -> str:
        return long_date(self.date_of(tick))

    def relative_day(self, tick: int, now: int) -> str:
        near = {-1: "yesterday", 0: "today", 1: "tomorrow"}
        days, day = tick // DAY - now // DAY, self.date_of(tick)
        named = self.weekday(tick) if abs(days) < 7 else f"{day.day} {MONTHS[day.month - 1]}"
        return near.get(days, f"on {named}")

    def moment(self, tick: int, first: int, last: int) -> str:
        """With the weekday, in a run that passes midnight."""
        one_day = first // DAY == last // DAY
        return clock_time(tick) if one_day else f"{self.weekday(tick)[:3]} {clock_time(tick)}"

    def when(self, tick: int, now: int) -> str:
        return f"{self.relative_day(tick, now)} at {spoken_time(tick)}"

    def occasion(self, what: str, place: str, day: int | None, time: int | None, now: int) -> str:
        """`party at Town Hall today at 6pm`, saying what is not yet settled."""
        parts = [what, f"at {place}" if place not in what else ""]
        parts += ["" if day is None else self.relative_day(day, now)]
        parts += ["" if time is None else f"at {spoken_time(time)}"]
        settled = {"place": place or None, "day": day, "time": time}
        missing = " or ".join(name for name, it in settled.items() if it is None)
        return " ".join(filter(None, parts)) + (f" (no {missing} yet)" if missing else "")


class Hours(Data):
    """Daily opening hours, which may pass midnight."""

    opens: int
    closes: int

    def contains(self, tick: int) -> bool:
        return (tick - self.opens) % DAY < ((self.closes - self.opens) % DAY or DAY)

    def __str__(self) -> str:
        return f"{spoken_time(self.opens)}-{spoken_time(self.closes)}"


def midnight(tick: int) -> int:
    return tick - tick % DAY


def next_occurrence(time_of_day: int, not_before: int) -> int:
    return not_before + (time_of_day - not_before) % DAY


def long_date(day: date) -> str:
    return f"{WEEKDAYS[day.weekday()]} {day.day} {MONTHS[day.month - 1]} {day.year}"


def clock_time(tick: int) -> str:
    return f"{tick % DAY // HOUR:02}:{tick % HOUR // MINUTE:02}"


def spoken_time(tick: int) -> str:
    hour, minute = tick % DAY // HOUR, tick % HOUR // MINUTE
    minutes = f":{minute:02}" if minute else ""
    return f"{hour % 12 or 12}{minutes}{'am' if hour < 12 else 'pm'}"


def parse_time(text: str) -> int:
    """Ticks since midnight for `17:00`, `5pm`, `5:30 PM` or `noon`."""
    spelled = text.strip().lower()
    spelled = {"noon": "12:00", "midnight": "0:00", "24:00": "0:00"}.get(spelled, spelled)
    if (match := _TIME.fullmatch(spelled)) and (match[2] or match[3]):
        hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            hour = hour % 12 + (12 if half == "p" else 0) if half else hour
            return hour * HOUR + minute * MINUTE
    raise ValueError(f"'{text}' is not a time of day. Write it like 17:00 or 5pm.")


def parse_hours(text: str) -> Hours:
    if text.strip().lower() in ("always", "all day", "24h", "24/7"):
        return Hours(opens=0, closes=0)
    ends = re.split(r"[-–—]|\b(?:to|until)\b", text.lower())
    if len(ends) != 2:
        raise ValueError(f"'{text}' is not a range of hours. Write it like 9:00-17:00.")
    first, last = (end.strip() for end in ends)
    closes = parse_time(last)
    if re.fullmatch(r"([1-9]|1[0-2])([:.]\d\d)?", first) and re.search(r"[ap]\.?m", last):
        morning = parse_time(f"{first}am")
        if (closes - morning) % DAY > 12 * HOUR:  # "9-5pm" is plain, but "5:30-11pm" is not
            raise ValueError(f"'{text}' could start before or after noon. Add am or pm to both.")
        return Hours(opens=morning, closes=closes)
    return Hours(opens=parse_time(first), closes=closes)


def parse_span(text: str) -> int:
    """Ticks in `45m`, `2h30m` or `2 days`."""
    spelled = re.sub(r"(?<=\dh)(\d\d)$", r"\1m", text.lower().replace(" and ", " "))  # 2h30
    unit = {"d": DAY, "h": HOUR, "m": MINUTE, "s": 1 / TICK_SECONDS}
    parts = _SPAN_PART.findall(spelled) if len(spelled) < 60 else []
    ticks = round(sum(float(amount) * unit[name[0]] for amount, name in parts))
    if ticks <= 0 or _SPAN_PART.sub("", spelled).strip(" ,"):
        raise ValueError(f"'{text}' is not a length of time. Write it like 45m, 2h30m or 2 days.")
    if ticks > LONGEST_SPAN:
        raise ValueError(f"'{text}' is longer than the limit of {LONGEST_SPAN // DAY} days.")
    return ticks


def span_text(ticks: int) -> str:
    parts = ((ticks // DAY, "d"), (ticks % DAY // HOUR, "h"), (ticks % HOUR // MINUTE, "m"))
    return " ".join(f"{amount}{unit}" for amount, unit in parts if amount) or "0m"


def parse_datetime(text: str) -> datetime:
    spelled = text.strip().lower()[:100]
    for name, number in _MONTH_NUMBERS.items():
        spelled = re.sub(rf"^(\d\d?) {name},? (\d{{4}})", rf"\2-{number}-\1", spelled)
        spelled = re.sub(rf"^{name} (\d\d?),? (\d{{4}})", rf"\2-{number}-\1", spelled)
    if match := re.match(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})", spelled):
        month, day_of_month = sorted(map(int, match.groups()[:2]))
        if month != day_of_month <= 12:
            raise ValueError(f"'{text}' could be day or month first. Write year-month-day.")
        spelled = f"{match[3]}-{month}-{day_of_month}{spelled[match.end() :]}"
    if match := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)[ ,t]+(.+)", spelled):
        try:
            day = datetime(int(match[1]), int(match[2]), int(match[3]))
        except ValueError:
            raise ValueError(f"'{text}' is not in the calendar. Write year-month-day.") from None
        if not 1000 <= day.year <= 9000:
            raise ValueError(f"'{text}' is outside the years 1000 to 9000.")
        return day + timedelta(int(match[4] == "24:00"), parse_time(match[4]) * TICK_SECONDS)
    raise ValueError(f"'{text}' is not a date and time. Write it like 2025-02-14 07:00.")


def parse_moment(text: str, calendar: Calendar, start: int) -> int:
    """The tick of `2025-02-15 09:00`, `day 2 09:00`, or the first `09:00` from `start` on."""
    if match := re.fullmatch(r"day\s*(\d{1,4}),?\s+(.+)", text.strip(), re.IGNORECASE):
        return (int(match[1]) - 1 + (match[2] == "24:00")) * DAY + parse_time(match[2])
    if re.search(r"\d{4}\W", text):
        return calendar.tick_of(parse_datetime(text))
    return next_occurrence(parse_time(text), start)
