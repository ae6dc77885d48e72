"""Activities in words: how to ask for one, and how to make it fit "Ann is ... at the Mill"."""

import re
from collections.abc import Iterable

from sim.minds.generative.mentions import without_place
from sim.models.shapes import Text


def activity_shape(places: Iterable[str] = ()) -> Text:
    """Lower case, but for a real place at the end, so that no name is made up or copied."""
    words = r'[^A-Z",.\\\n]+'
    names = "|".join(re.sub(r"[][(){}.*+?|^$]", r"\\\g<0>", place) for place in places)
    return Text(pattern=f"^{words}({names})?$" if names else f"^{words}$")


def as_activity(said: str, place: str) -> str:
    doing = without_place(said, place)
    return doing if doing.split()[0].endswith("ing") else f"busy with {doing}"
