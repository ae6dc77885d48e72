"""What is left of a scenario with mistakes, so that the rest can be checked in the same pass."""

from typing import Any

from pydantic import ValidationError

from sim.scenario.document import Location
from sim.scenario.draft import Draft
from sim.text import fold, key_name

LOST = "\0"  # stands in for a value that had a mistake. No file can hold it.
# What is in doubt, besides single places by their names.
CLOCK, NAMES, PLACES = f"{LOST}clock", f"{LOST}names", f"{LOST}places"


def salvage(written: dict[str, Any], error: ValidationError) -> tuple[Draft, set[str]] | None:
    """The scenario without its faulty parts, and which of them others may rightly refer to."""
    left, doubts = dict(written), set[str]()
    for mistake in error.errors():
        if not (mistake["type"] == "too_short" and mistake["input"]):
            _take_out(left, mistake["loc"], doubts)
    try:
        return Draft.model_validate(left), doubts
    except ValidationError:
        return None


def _take_out(left: dict[str, Any], at: Location, doubts: set[str]) -> None:
    match at:
        case ("world", "places", str(place), *_) if isinstance(
            places := _keyed(left["world"])["places"], dict
        ):
            repeated = {"count", "names"}.intersection(_keyed(places.get(place)))
            doubts.add(PLACES if repeated else fold(place))
            places = {name: it for name, it in places.items() if name != place} | {LOST: None}
            left["world"] = _keyed(left["world"]) | {"places": places}
        case ("world", str(key)) if key != "places":
            left["world"] = _keyed(left["world"], without=key)
        case ("world", *_):
            doubts.add(PLACES)
            left["world"] = {"places": {LOST: None}}
        case ("residents", int(index), *rest):
            kept = _keyed(left["residents"][index], without=str(rest[0])) if rest else {}
            doubts.update(() if kept.get("name") else [NAMES])
            left["residents"][index] = {"name": f"{LOST}{index}", "home": LOST} | kept
        case ("residents",):
            doubts.add(NAMES)
            left["residents"] = [{"name": LOST, "home": LOST}]
        case ("population", *_):
            doubts.update([NAMES, PLACES])
            left.pop("population", None)
        case ("events", int(index), *_):
            keys = _keyed(left["events"][index])
            texts = {key: it for key, it in keys.items() if isinstance(it, str)}
            whom, what = ("object", "state") if "object" in texts else ("resident", "inner_voice")
            event = {"at": texts.get("at", LOST), whom: texts.get(whom, LOST), what: LOST}
            left["events"][index] = event
        case ("track" | "prompts" | "models" as section, str(name), *_):
            left[section] = {key: it for key, it in left[section].items() if key != name}
        case ("name" | "start" as key, *_):
            doubts.update([CLOCK] if key == "start" else ())
            left[key] = "2000-01-01 0:00"
        case (str(key), *_):
            left.pop(key, None)
            doubts.update(() if "duration" in left else [CLOCK])  # it may be what was misspelt


def _keyed(section: Any, without: str = "") -> dict[str, Any]:
    pairs = section.items() if isinstance(section, dict) else ()
    return {key_name(key): it for key, it in pairs if it and key_name(key) != key_name(without)}
