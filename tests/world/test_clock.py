from datetime import date

import pytest

from sim.world.clock import (
    DAY,
    HOUR,
    MINUTE,
    Calendar,
    parse_hours,
    parse_moment,
    parse_span,
    parse_time,
    spoken_time,
)


@pytest.mark.parametrize(
    ("text", "hours"),
    [("17:00", 17), ("5pm", 17), ("5:30 PM", 17.5), ("12am", 0), ("12 p.m.", 12), ("noon", 12)],
)
def test_times(text, hours):
    assert parse_time(text) == hours * HOUR


@pytest.mark.parametrize("text", ["5", "25:00", "13pm", "9:75", "soon"])
def test_unclear_times_are_refused(text):
    with pytest.raises(ValueError, match="17:00"):
        parse_time(text)


def test_every_minute_is_spoken_so_that_it_reads_back():
    assert all(parse_time(spoken_time(tick)) == tick for tick in range(0, DAY, MINUTE))


@pytest.mark.parametrize(("text", "hours"), [("13h", 13), ("2h30m", 2.5), ("2 days", 48)])
def test_spans(text, hours):
    assert parse_span(text) == hours * HOUR


@pytest.mark.parametrize("text", ["3", "-2h", "0m", "2 months", "h"])
def test_unclear_spans_are_refused(text):
    with pytest.raises(ValueError, match="length of time"):
        parse_span(text)


def test_hours_may_pass_midnight():
    hours = parse_hours("6pm - 2:00")
    assert [h for h in range(24) if hours.contains(h * HOUR)] == [0, 1, 18, 19, 20, 21, 22, 23]


@pytest.mark.parametrize(
    ("text", "hours"), [("10:00", 10), ("6:00", 30), ("day 3 1am", 49), ("2025-03-04 12:00", 36)]
)
def test_moments(text, hours):
    assert parse_moment(text, Calendar(date(2025, 3, 3)), start=7 * HOUR) == hours * HOUR


@pytest.mark.parametrize(
    "day", ["2025/02/14", "14.02.2025", "2/14/2025", "14 Feb 2025", "February 14, 2025"]
)
def test_dates_as_people_write_them(day):
    assert parse_moment(f"{day} 7am", Calendar(date(2025, 2, 13)), start=0) == 31 * HOUR


def test_a_date_that_reads_two_ways_is_refused():
    with pytest.raises(ValueError, match="day or month first"):
        parse_moment("3/4/2025 7am", Calendar(date(2025, 3, 3)), start=0)
