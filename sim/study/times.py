"""Find the clock times and days in a text, for the studies to compare."""

import re
from datetime import date

from sim.text import fold, words
from sim.world.clock import DAY, HOUR, MINUTE, MONTHS, WEEKDAYS, Calendar, midnight

_HOUR_WORDS = words("one two three four five six seven eight nine ten eleven twelve")
_FRACTIONS = {"half past": 30, "quarter past": 15, "quarter to": -15}
_CLOCK = re.compile(
    r"(?P<lead>\b(?:at|from|around|by) )?"
    rf"(?:(?:a )?(?P<fraction>{'|'.join(_FRACTIONS)}) )?"
    rf"(?<![\w:.$£€])(?P<hour>\d\d?|{'|'.join(_HOUR_WORDS)}|noon|midday|midnight)"
    r"(?:[:.](?P<minute>[0-5]\d))?"
    r"(?: ?(?P<half>[ap])\.?m\b\.?| (?P<oclock>o['’]clock))?(?![\w:])"
)
# What may follow a bare hour: "at five tonight" is a time, "at one of the tables" is not.
_AFTER_BARE_HOUR = re.compile(
    r"\s*($|[.,!?;-]|(to|until|today|tonight|tomorrow|this|on|in|at|for|sharp|and|then)\b)"
)
_LATE = re.compile(r"\b(tonight|evening|afternoon|night|dinner|supper)\b")
_GREETING = re.compile(r"\bgood (morning|afternoon|evening|night)\b|^(morning|evening)[,.!]")
_RANGE = re.compile(
    r"(?<![\d:])(\d\d?)(:\d\d)? ?(?:[-–]|to|until|till) ?(\d\d?)(?::\d\d)? ?([ap])\.?m\b"
)


def times_in(text: str) -> list[list[int]]:
    """Every clock time in a text, past or future, as the times of day that it may mean."""
    said = _RANGE.sub(_both_ends, _GREETING.sub("", fold(text)))
    return [readings for match in _CLOCK.finditer(said) if (readings := _readings(match, said))]


def without_times(text: str) -> str:
    said = _RANGE.sub(" ", fold(text))
    return _CLOCK.sub(lambda match: " " if _readings(match, said) else match[0], said)


def _both_ends(match: re.Match[str]) -> str:
    end = re.split(r"[-–]|to|until|till", match[0])[-1]
    return f"{_start_of_range(match)} to {end.strip()}"


def _start_of_range(match: re.Match[str]) -> str:
    """`5-7pm` starts at 5pm, and `11-2pm` at 11am."""
    same_half = int(match[1]) % 12 <= int(match[3]) % 12
    half = match[4] if same_half else {"a": "p", "p": "a"}[match[4]]
    return f"{match[1]}{match[2] or ''}{half}m"


def _readings(match: re.Match[str], said: str) -> list[int]:
    """The times of day that a match may mean, the likelier first."""
    if named := {"noon": 12 * HOUR, "midday": 12 * HOUR, "midnight": DAY}.get(match["hour"]):
        return [named]
    bare = match["lead"] and _AFTER_BARE_HOUR.match(said, match.end())
    colon = match["minute"] and (match["lead"] or ":" in match[0])
    if not (bare or colon or match["half"] or match["oclock"] or match["fraction"]):
        return []
    hour = int(match["hour"]) if match["hour"].isdigit() else _HOUR_WORDS.index(match["hour"]) + 1
    minutes = (int(match["minute"] or 0) + _FRACTIONS.get(match["fraction"], 0)) * MINUTE
    if hour > 23:
        return []
    early, late = hour % 12 * HOUR + minutes, (hour % 12 + 12) * HOUR + minutes
    if match["half"]:
        return [late if match["half"] == "p" else early]
    if hour >= 12 or match["hour"].startswith("0"):
        return [hour * HOUR + minutes]
    if "morning" in said:
        return [early]
    return [late] if hour < 8 or _LATE.search(said) else [early, late]


def day_in(said: str, said_at: int, calendar: Calendar) -> int | None:
    """The midnight that starts the day that a folded text names."""
    today = calendar.date_of(said_at)
    for number, month in enumerate(map(fold, MONTHS), start=1):
        day = r"(\d\d?)(?:st|nd|rd|th)?\b(?!:|\s?[ap]\.?m\b)"
        if match := re.search(rf"\b(?:{month} {day}|{day} (?:of )?{month}\b)", said):
            # "In January", said in November, is ahead; said in March, it is behind.
            into_next_year = today.month - number > 6
            try:
                named = date(today.year + into_next_year, number, int(match[1] or match[2]))
            except ValueError:
                continue
            return midnight(said_at) + (named - today).days * DAY
    offsets = {"today": 0, "tonight": 0, "this evening": 0, "tomorrow": 1, "day after tomorrow": 2}
    for number, weekday in enumerate(map(fold, WEEKDAYS)):
        offsets[weekday] = (number - today.weekday()) % 7
        offsets[f"next {weekday}"] = offsets[weekday] or 7
    # "Busy today, so come tomorrow at 5": the day nearest the time is the one meant.
    clock = next((m.start() for m in _CLOCK.finditer(said) if _readings(m, said)), 0)
    days = re.finditer(rf"(?<!last )\b({'|'.join(offsets)})\b", said)
    nearest = min(days, key=lambda match: abs(match.start() - clock), default=None)
    return midnight(said_at) + offsets[nearest[1]] * DAY if nearest else None
