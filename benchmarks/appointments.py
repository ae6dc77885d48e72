"""How often the mind's reading of a talk gives exactly the day and time that were agreed.

The data are dialogues from the Schema-Guided Dialogue set (Rastogi et al., 2020), as JSON Lines
with `today`, `turns` and `agreed`. Each is played into a resident's memory, line by line, and the
resident then takes stock as after any conversation. With no booking, the right reading is none.
"""

import json
from datetime import datetime
from pathlib import Path

from harness import choice_of, finish, parser_for, share, show_case
from lone import Lone

from sim.minds.core.commitments import note_commitments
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
    await lone.think(note_commitments(lone.me, lines))
    held = (it for it in lone.me.state.appointments.values() if it.accepted and it.start)
    return next((lone.me.calendar.datetime_of(it.start) for it in held), None), lone.replies


async def measure(arguments):
    dialogues = [json.loads(it) for it in arguments.data.read_text(encoding="utf-8").splitlines()]
    right = {True: [], False: []}  # by whether anything was agreed
    async with connect(choice_of(arguments)) as models:
        for dialogue in dialogues[arguments.skip :][: arguments.count]:
            agreed = dialogue["agreed"] and datetime.fromisoformat(dialogue["agreed"])
            found, replies = await read(dialogue, models)
            right[bool(agreed)].append(found == agreed)
            show_case("ok" if found == agreed else "WRONG", dialogue["id"], agreed, found, *replies)
    return {
        "dialogues": len(right[True] + right[False]),
        "accuracy": share(right[True] + right[False]),
        "of those with a booking": share(right[True]),
        "of those with none": share(right[False]),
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
