"""Activities in words: how to ask for one, and how to make it fit "Ann is ... at the Mill"."""

import re
from collections.abc import Sequence

from sim.minds.core.context import Context
from sim.models.shapes import Text, literally
from sim.text import words

_EATING = re.compile(
    r"(?:^busy with|\b(?:eat|hav|tak|enjoy|grabb)ing) (?:\w+ ){0,2}(breakfast|lunch|dinner|supper)"
)


def activity_shape(me: Context, places: Sequence[str] = ()) -> Text:
    """An -ing phrase in lower case, so that no name is made up. It follows one of the `places`:
    a small model that chooses the place first then does what is done there."""
    # With no bound, a small model that begins on the wrong word runs on, looking for its "ing".
    doing = r'[a-z]{1,14}ing( [^A-Z",.\\\n]*)?' if me.speaks_english else r'[^",.\\\n]+'
    names = "|".join(map(literally, places))
    return Text(200, f"^({names}): {doing}$" if places else f"^{doing}$")


def as_activity(me: Context, said: str, place: str) -> str:
    """`Reading at the Library.` as `reading`: the place is held apart, as data."""
    names = "|".join(map(re.escape, (place, *words(place)[-1:], "home")))
    spot = rf"(?:^|,? )(?:at|in|on|inside|around) (?:the )?(?:{names})(?![\w'])"
    doing = re.sub(spot, "", said, flags=re.IGNORECASE).strip(" .") or said
    doing = doing[:1].lower() + doing[1:]
    is_no_verb = me.speaks_english and not doing.split()[0].endswith("ing")
    return f"busy with {doing}" if is_no_verb else doing


def meal_in(activity: str) -> str | None:
    """The meal that an activity is the eating of. Cooking or serving one is work."""
    match = _EATING.search(activity)
    return match and match[1].replace("supper", "dinner")
