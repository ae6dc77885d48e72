"""The original's personas, as a scenario's residents."""

import re
from collections.abc import Collection
from functools import partial
from typing import Any

from sim.exchange.smallville.maze import plain_name
from sim.exchange.smallville.storage import Scratch
from sim.scenario.fields import LONGEST_PROSE, LONGEST_SENTENCE
from sim.text import find_name, in_pieces
from sim.world.clock import clock_time, parse_time
from sim.world.town import Tile, Town, distance, place_name

_TIME = r"(?: up| is| at| around| about| by| early| late)* (midnight|noon|\d\d?(?::\d\d)? ?[ap]m)"
_HOURS = {
    "wakes": re.compile(rf"(?:wakes|wakens|gets up|rises|out of bed){_TIME}"),
    "sleeps": re.compile(rf"(?:to bed|to sleep|bedtime|\bsleeps){_TIME}"),
}


def resident(
    name: str, scratch: Scratch, memories: list[str], knows: list[str], notes: list[str]
) -> dict[str, Any]:
    """All but where they live and start. If their hours are not plain, the model chooses."""
    about = " ".join(filter(None, (scratch.learned, scratch.daily_plan_req, scratch.lifestyle)))
    about, *left_over = in_pieces(about, LONGEST_PROSE) if about else [""]
    traits, *more = in_pieces(scratch.innate, LONGEST_PROSE) if scratch.innate else [""]
    texts = (scratch.currently, *left_over, *more, *memories)
    hours = {key: _time_in(scratch.lifestyle, it) for key, it in _HOURS.items()}
    if hours["wakes"] and hours["wakes"] == hours["sleeps"]:
        notes.append(f"{name} would wake and sleep at the same time, so the model chooses both.")
        hours = {}
    keys: dict[str, object] = {
        "name": name,
        "age": scratch.age,
        "traits": traits,
        "about": about,
        **hours,
    }
    keys["knows"] = knows
    keys["memories"] = [piece for text in texts for piece in in_pieces(text, LONGEST_SENTENCE)]
    return {key: value for key, value in keys.items() if value not in (None, "", [])}


def whereabouts(
    name: str, living_area: str, tile: Tile | None, town: Town, notes: list[str]
) -> dict[str, str]:
    """Their home and first tile or, if the map has no such thing, the nearest that it has."""
    if tile and tile not in town.walkable:
        blocked, tile = tile, min(sorted(town.walkable), key=partial(distance, tile))
        notes.append(
            f"{name} cannot stand on tile {_written(blocked)}, so starts on {_written(tile)}."
        )
    wanted = "/".join(map(plain_name, living_area.split(":")[1:3]))
    if not (home := find_name(wanted, [*town.rooms, *town.places])):
        near = tile or town.street or (0, 0)
        nearest = min(
            town.places.values(), key=lambda it: (not it.private, distance(it.doorstep, near))
        )
        home = find_name(place_name(wanted), town.places) or nearest.name
        lack = f"'{wanted}' is not on the map" if wanted else "is not given"
        notes.append(f"{name}'s home {lack}, so they live at {home}.")
    return {"home": home} | ({"starts_on": _written(tile)} if tile else {})


def _written(tile: Tile) -> str:
    return f"{tile[0]}, {tile[1]}"


def on_the_map(known: list[str], places: Collection[str]) -> tuple[list[str], list[str]]:
    """Those that are, as the map spells them, and those that are not."""
    found = {it: find_name(plain_name(it), places) for it in known}
    missing = [written for written, name in found.items() if name is None]
    return list(dict.fromkeys(filter(None, found.values()))), missing


def _time_in(lifestyle: str, pattern: re.Pattern[str]) -> str | None:
    match = pattern.search(lifestyle.lower())
    try:
        return clock_time(parse_time(match[1])) if match else None
    except ValueError:
        return None
