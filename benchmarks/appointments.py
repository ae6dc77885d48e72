"""How often the mind's reading of a talk gives exactly the day and time that were agreed.

The data are dialogues from the Schema-Guided Dialogue set (Rastogi et al., 2020), as JSON Lines
with `today`, `turns` and `agreed`. Each is played into a resident's memory, line by line, and the
resident then reads it as after any conversation. With no booking, the right reading is none.

Some labels give a time that no one in the talk says, mostly a quarter of an hour off. They count
in `accuracy` all the same, and a second figure leaves them out.
"""

import json
from datetime import datetime
from pathlib import Path

from harness import choice_of, finish, parser_for, share, show_case
from lone import Lone

from sim.minds.core.occasions import find_occasion
from sim.models.connect import connect

NAMES = {"USER": "Sam", "SYSTEM": "Kim"}


async def read(dialogue, models):
    written = {
        "start": f"{dialogue['today']} 09:00",
        "world": {"places": {"Clinic": {}, "House": {}}},
        "residents": [{"name": name, "home": "House"} for name in NAMES.values()],
    }
    lone = Lone(written, models)
    lines = [lone.hear(NAMES[speaker], text) for speaker, text in dialogue["turns"]]
    occasion, _ = await lone.think(find_occasion(lone.me, lines))
    start = None if not occasion or occasion.is_off else occasion.start
    return start and lone.me.calendar.datetime_of(start), lone.replies


def is_said(agreed, dialogue):
    spoken = f" {agreed.hour % 12 or 12}:{agreed:%M %p}".lower().replace(":00", "")
    return any(spoken in text.lower() for _, text in dialogue["turns"])


async def measure(arguments):
    dialogues = [json.loads(it) for it in arguments.data.read_text(encoding="utf-8").splitlines()]
    right = {True: [], False: []}  # by whether anything was agreed
    where_said = []
    async with connect(choice_of(arguments)) as models:
        for dialogue in dialogues[arguments.skip :][: arguments.count]:
            agreed = dialogue["agreed"] and datetime.fromisoformat(dialogue["agreed"])
            found, replies = await read(dialogue, models)
            right[bool(agreed)].append(found == agreed)
            where_said += [found == agreed] * (not agreed or is_said(agreed, dialogue))
            show_case("ok" if found == agreed else "WRONG", dialogue["id"], agreed, found, *replies)
    return {
        "dialogues": len(right[True] + right[False]),
        "accuracy": share(right[True] + right[False]),
        "of those with a booking": share(right[True]),
        "of those with none": share(right[False]),
        "labels that the talk does not say": len(right[True] + right[False]) - len(where_said),
        "accuracy without them": share(where_said),
    }


if __name__ == "__main__":
    parser = parser_for(__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path, help="appointments.jsonl, or its folder")
    parser.add_argument("--skip", type=int, default=0)
    parser.add_argument("--count", type=int)
    arguments = parser.parse_args()
    if arguments.data.is_dir():
        arguments.data /= "appointments.jsonl"
    finish(measure(arguments), arguments.json)
