"""A stand-in model and embedder that take no time, for measuring the engine alone.

The replies mean nothing, but they keep a town as busy as the default model does: residents go to
work and to lunch, stop for everyone they meet, pass invitations on, and reflect.
"""

import json
import random
import re
import zlib
from collections import defaultdict

import numpy as np

from sim.models.completion import Completion
from sim.models.connect import Models
from sim.models.gateway import Gateway
from sim.models.queue import UrgentFirst
from sim.models.quirks import Quirks

WORDS = [
    a + b for a in ("ba", "co", "di", "fu", "gra", "lo", "mi") for b in ("ll", "sh", "nk", "rd")
]
AT_HOME = ("on waking", "early morning", "evening", "night", "small hours")
# About as the default model rates the talk in data/quarry.run.
LEVELS = (
    ["invitation"] * 9 + ["trouble"] * 3 + ["small talk", "everyday"] * 3 + ["personal fact"] * 2
)
# By the purpose of a one-word question. The others are answered yes.
CHANCE_OF_YES = dict.fromkeys(("secret", "called_off", "withhold", "reveal", "betrays"), 0.0)
CHANCE_OF_YES |= {"stay": 0.5, "speak_up": 0.5, "liking": 0.1, "trust": 0.1, "compare": 0.1}
CHANCE_OF_YES |= {"wish": 0.1, "satisfied": 0.3, "announces": 0.0}
OWN_WORDS = {
    "consent": ("accept", "refuse"),
    "start_talk": ("approach", "avoid"),
    "stay": ("open", "settled"),
    "liking": ("warm", "neutral"),
    "trust": ("reliable", "neither"),
    "compare": ("same", "else"),
    "sort": ("fact", "view"),
    "continues": ("same", "own"),
    "overtaken": ("untrue", "changed"),
    "startling": ("ordinary", "startling"),
    "allies": ("allies", "opponents"),
    "pliancy": ("unsaid", "open"),
    "public": ("public", "private"),
    "eyewitness": ("own", "other"),
    "response": ("reacts", "confirms"),
}
OCCASION = re.compile(r"(?:at|on the) ([A-Z][\w ]+?) (today|tomorrow) at (\d[\d:]*[ap]m)")


def reply_to(purpose: str, prompt: str, schema: dict | None, seed: int) -> str:
    rng = random.Random(seed)
    if not schema:
        yes, no = OWN_WORDS.get(purpose, ("yes", "no"))
        return yes if rng.random() < CHANCE_OF_YES.get(purpose, 1) else no
    fields = schema["properties"].items()
    return json.dumps({key: _value(purpose, prompt, key, it, rng) for key, it in fields})


def _value(purpose: str, prompt: str, key: str, field: dict, rng: random.Random) -> str:
    options = field.get("enum")
    match purpose:
        case "plan":
            return f"{_place(prompt, key, field['pattern'], rng)}: {rng.choice(WORDS)}ing"
        case "planned" | "occasion":
            heard = OCCASION.search(prompt)
            place, day, time = heard.groups() if heard else ("unclear", "some day", "unclear")
            read = {"event": "party", "when": time, "day": day, "time": time, "for": "group"}
            return read.get(key) or (place if place in options else rng.choice(options))
        case "claim" | "conviction" if rng.random() < 0.7:
            return "none"
        case "rate":
            return "everyday" if key.startswith(("I saw", "I was")) else rng.choice(LEVELS)
        case _ if options:
            return rng.choice(options)
        case "converse":
            news, filler = OCCASION.search(prompt.rpartition("\n\n")[2]), rng.sample(WORDS, 18)
            return (f"There is a party {news[0]}, " if news else "") + " ".join(filler) + "."
        case "reflect" | "insight" | "summarise" | "impression" | "claim":
            return " ".join(rng.sample(WORDS, 12)) + "."
    return f"{rng.choice(WORDS)}ing the {rng.choice(WORDS)}"


def _place(prompt: str, part: str, pattern: str, rng: random.Random) -> str:
    """The schema's pattern starts with home, and the places that the resident knows."""
    places = pattern.partition("(")[2].partition(")")[0].split("|")[1:]
    if part in ("lunch", "dinner"):
        return rng.choice(places) if part == "lunch" or rng.random() < 0.5 else "home"
    about = prompt.partition("\n")[2]
    own = sorted((it for it in places if it in about), key=about.find) or places[-1:]
    return "home" if part in AT_HOME else own[0]


class InstantEndpoint:
    def __init__(self) -> None:
        self.quirks = defaultdict(Quirks)

    async def complete(self, model, messages, schema, *, seed, purpose, **options) -> Completion:
        text = reply_to(purpose, messages[-1].content, schema, seed)
        sent = sum(len(it.content) for it in messages)
        return Completion(text, prompt_tokens=sent // 4, completion_tokens=len(text) // 4)


class InstantEmbedder:
    """Hashed words, in as many dimensions as the default embedder has."""

    name = "stand-in"

    async def embed(self, texts) -> np.ndarray:
        rows = np.zeros((len(texts), 384), np.float32)
        for row, text in zip(rows, texts, strict=True):
            row[[zlib.crc32(word.encode()) % 384 for word in text.split()]] = 1
        return rows


def instant_models() -> Models:
    gateway = Gateway(InstantEndpoint(), "stand-in", UrgentFirst(8), embedded=False)
    return Models(gateway, InstantEmbedder())
