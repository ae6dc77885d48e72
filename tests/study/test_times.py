import pytest

from sim.study.times import times_in
from tests.towns import at


@pytest.mark.parametrize(
    ("text", "likeliest"),
    [
        ("Come at 5pm!", ["17:00"]),
        ("It starts at 5:30 P.M. sharp", ["17:30"]),
        ("See you at five.", ["17:00"]),
        ("Be there at 17:15", ["17:15"]),
        ("Half past six, at mine", ["18:30"]),
        ("Lunch at noon?", ["12:00"]),
        ("Open house 5-7pm today", ["17:00", "19:00"]),
        ("Sit at one of the tables", []),
        ("I sold 5 loaves for 3.50", []),
        ("I have 2 amazing ideas", []),
    ],
)
def test_times_in_speech(text, likeliest):
    assert [it[0] for it in times_in(text)] == [at(it) for it in likeliest]
