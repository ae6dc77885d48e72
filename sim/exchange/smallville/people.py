"""The original's personas, as a scenario's residents."""

import re
from collections.abc import Collection, Iterator
from textwrap import wrap
from typing import Any

from sim.exchange.smallville.maze import plain_name
from sim.exchange.smallville.storage import Scratch
from sim.scenario.fields import LONGEST_PROSE, LONGEST_SENTENCE
from sim.study.wording import split_sentences
from sim.text import find_name
from sim.world.clock import clock_time, parse_time
from sim.world.town import Tile

_TIME = r"[a-z ]*? (midnight|noon|\d\d?(?::\d\d)? ?[ap]m)"


def resident(
    name: str, scratch: Scratch, memories: list[str], knows: list[str], tile: Tile | None
) -> dict[str, Any]:
    about = " ".join(filter(None, (scratch.learned, scratch.daily_plan_req, scratch.lifestyle)))
    about, *left_over = _in_pieces(about, LONGEST_PROSE) if about else [""]
    texts = (scratch.currently, *left_over, *memories)
    keys = {
        "name": name,
        "age": scratch.age,
        "traits": scratch.innate,
        "about": about,
        "home": "/".join(map(plain_name, scratch.living_area.split(":")[1:3])),
        "starts_on": tile and f"{tile[0]}, {tile[1]}",
        "wakes": _time_after("wakes", scratch.lifestyle),
        "sleeps": _time_after("bed", scratch.lifestyle),
        "knows": knows,
        "memories": [piece for text in texts for piece in _in_pieces(text, LONGEST_SENTENCE)],
    }
    return {key: value for key, value in keys.items() if value not in (None, "", [])}


def on_the_map(known: list[str], places: Collection[str]) -> tuple[list[str], list[str]]:
    """Those that are, as the map spells them, and those that are not."""
    found = {it: find_name(plain_name(it), places) for it in known}
    missing = [written for written, name in found.items() if name is None]
    return list(dict.fromkeys(filter(None, found.values()))), missing


def _time_after(verb: str, lifestyle: str) -> str | None:
    """If there is none, the model chooses."""
    match = re.search(verb + _TIME, lifestyle.lower())
    try:
        return clock_time(parse_time(match[1])) if match else None
    except ValueError:
        return None


def _in_pieces(text: str, longest: int) -> Iterator[str]:
    """Whole sentences, as far as they fit."""
    piece = ""
    for part in (it for whole in split_sentences(text) for it in wrap(whole, longest)):
        if len(piece) + len(part) >= longest and piece:
            yield piece
            piece = ""
        piece = f"{piece} {part}".strip()
    if piece:
        yield piece
