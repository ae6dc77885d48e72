"""What an object's name says about how it is used, and where in a room it stands."""

from sim.text import words

BEDS = {"bed", "bunk", "cot", "hammock", "futon"}
GARDEN_BEDS = {"flower", "herb", "rose", "vegetable", "raised"}
FREE_STANDING = {"table", "counter", "bar", "boat", "fountain", "well", "statue", "easel"}


def is_bed(kind: str) -> bool:
    return _noun(kind) in BEDS and not GARDEN_BEDS.intersection(words(kind))


def is_table(kind: str) -> bool:
    return _noun(kind) == "table"


def stands_free(kind: str) -> bool:
    """Out on the floor, where everything else goes against the back wall."""
    return _noun(kind) in FREE_STANDING


def _noun(kind: str) -> str:
    return next(reversed(words(kind)), "")
