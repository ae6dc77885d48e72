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
from sim.models.dialect import Dialect
from sim.models.gateway import Gateway
from sim.models.queue import UrgentFirst

WORDS = [
    a + b for a in ("ba", "co", "di", "fu", "gra", "lo", "mi") for b in ("ll", "sh", "nk", "rd")
]
AT_HOME = ("on waking", "early morning", "evening", "night", "small hours")
# About as the default model rates the talk in data/quarry.run.
LEVELS = (
    ["invitation"] * 9 + ["trouble"] * 3 + ["small talk", "everyday"] * 3 + ["personal fact"] * 2
)
# By a word of a one-word question. The others are answered yes.
CHANCE_OF_YES = {"secret": 0, "cancelled": 0, "hide": 0, "waiting": 0.5, "eager": 0.5}
OCCASION = re.compile(r"(?:at|on the) ([A-Z][\w ]+?) (today|tomorrow) at (\d[\d:]*[ap]m)")


def reply_to(prompt: str, schema: dict | None, seed: int) -> str:
    rng, reply = random.Random(seed), {}
    if not schema:
        question = prompt.splitlines()[-1]
        chance = next((it for word, it in CHANCE_OF_YES.items() if word in question), 1)
        return "yes" if rng.random() < chance else "no"
    heard = OCCASION.search(prompt)
    place, day, time = heard.groups() if heard else ("unclear", "some day", "unclear")
    read = {"event": "party", "when": time, "day": day, "time": time, "for": "group"}
    for key, shape in schema["properties"].items():
        if "\nPlan " in prompt:
            reply[key] = f"{rng.choice(WORDS)}ing at {_place(prompt, key, rng)}"
        elif key in read:
            reply[key] = read[key]
        elif key == "place" and place in shape["enum"]:
            reply[key] = place
        elif "everyday" in shape.get("enum", ()):
            reply[key] = "everyday" if key.startswith(("I saw", "I was")) else rng.choice(LEVELS)
        elif "enum" in shape:
            reply[key] = "yes" if key == "answer" else rng.choice(shape["enum"])
        elif " to " in key or key.endswith(" says"):
            news = OCCASION.search(prompt.rpartition("\n\n")[2])
            filler = " ".join(rng.sample(WORDS, 18))
            reply[key] = f"There is a party {news[0]}, {filler}." if news else f"{filler}."
        elif key.startswith(("question", "conclusion")):
            reply[key] = " ".join(rng.sample(WORDS, 12)) + "."
        else:
            reply[key] = f"{rng.choice(WORDS)}ing the {rng.choice(WORDS)}"
    return json.dumps(reply)


def _place(prompt: str, part: str, rng: random.Random) -> str:
    listed, _, about = prompt.partition("\n")
    places = listed.removeprefix("Places: ").split(", ")
    own = sorted((it for it in places[1:] if it in about), key=about.rfind) or places[-1:]
    if part in ("lunch", "dinner"):
        return rng.choice(places[1:] or places) if part == "lunch" or rng.random() < 0.5 else "home"
    return "home" if part in AT_HOME else own[0]


class InstantEndpoint:
    def __init__(self) -> None:
        self.dialects = defaultdict(Dialect)

    async def complete(self, model, messages, schema, *, seed, **options) -> Completion:
        text = reply_to(messages[-1].content, schema, seed)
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
