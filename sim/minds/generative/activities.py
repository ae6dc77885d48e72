"""Activities in words: how to ask for one, and how to make it fit "Ann is ... at the Mill"."""

import re
from collections.abc import Iterable

from sim.minds.core.context import Context
from sim.minds.generative.places import without_place
from sim.models.shapes import Text

_EATING = re.compile(
    r"(?:^busy with|\b(?:eat|hav|tak|enjoy|grabb)ing) (?:\w+ ){0,2}(breakfast|lunch|dinner|supper)"
)


def activity_shape(me: Context, places: Iterable[str] = ()) -> Text:
    """An -ing phrase in lower case but for a real place at its end, so no name is made up."""
    if not me.speaks_english:
        return Text()
    # With no bound, a small model that begins on the wrong word runs on, looking for its "ing".
    words = r'[a-z]{1,14}ing( [^A-Z",.\\\n]*)?'
    names = "|".join(re.sub(r"[][(){}.*+?|^$]", r"\\\g<0>", place) for place in places)
    return Text(pattern=f"^{words}({names})?$" if names else f"^{words}$")


def as_activity(me: Context, said: str, place: str) -> str:
    doing = without_place(said, place)
    return (
        f"busy with {doing}"
        if me.speaks_english and not doing.split()[0].endswith("ing")
        else doing
    )


def meal_in(activity: str) -> str | None:
    """The meal that an activity is the eating of. Cooking or serving one is work."""
    match = _EATING.search(activity)
    return match and match[1].replace("supper", "dinner")
