"""Small scenarios, and ways to run them against the stand-in."""

import asyncio
import copy
import re
from dataclasses import dataclass
from pathlib import Path

import yaml

from sim.api.judging import judge_tracked
from sim.engine.run import RunOptions, advance_run, start_run
from sim.minds.kinds import mind_for
from sim.models.choice import ModelChoice
from sim.models.connect import connect
from sim.record import mind_events
from sim.record.reader import RunReader
from sim.scenario.load import load_scenario
from sim.world.clock import DAY, parse_time
from tests.standin import StandIn

TIME = r"\d[\d:]*[ap]m"
VILLAGE = {
    "name": "Test village",
    "start": "2025-03-03 09:00",  # a Monday
    "duration": "1h",
    "world": {
        "places": {
            "Tea Room": {
                "open": "8:00-18:00",
                "rooms": {
                    "parlour": ["table", "counter"],
                    "scullery": ["kettle"],
                    "closet": {"objects": ["toilet"], "capacity": 1},
                },
            },
            "Long Meadow": {"outdoor": True, "objects": ["bench"]},
            "Ash House": {"rooms": {"den": ["sofa"], "attic": ["bed"]}},
            "Birch House": {"rooms": {"east": ["bed"], "west": ["bed"]}},
        }
    },
    "residents": [
        {"name": "Ann Ash", "home": "Ash House", "wakes": "7:00", "sleeps": "22:00"},
        {"name": "Bo Birch", "home": "Birch House/east", "wakes": "7:00", "sleeps": "22:00"},
        {"name": "Cy Birch", "home": "Birch House/west", "wakes": "7:00", "sleeps": "22:00"},
    ],
}


def village(ann=(), bo=(), cy=(), **keys):
    """The test village, with keys changed for each resident and for the scenario."""
    written = copy.deepcopy(VILLAGE) | keys
    for resident, changes in zip(written["residents"], (ann, bo, cy), strict=False):
        resident.update(changes)
    return written


def save(folder, written):
    path = folder / "village.yaml"
    path.write_text(yaml.safe_dump(written, sort_keys=False, allow_unicode=True), encoding="utf-8")
    return path


def at(time, day=1):
    return (day - 1) * DAY + parse_time(time)


@dataclass
class Recorded:
    path: Path
    entries: list
    server: StandIn
    tiles: dict  # by tick: where everyone stood, as the engine had it

    def all(self, event_type, /, **fields):
        return [
            entry
            for entry in self.entries
            if isinstance(entry.event, event_type)
            and all(getattr(entry.event, name) == value for name, value in fields.items())
        ]

    def event(self, number):
        return self.entries[number - 1].event

    def memories(self, name):
        return [entry.event.text for entry in self.all(mind_events.Remembered, resident=name)]

    def where(self, name, tick):
        with RunReader(self.path) as run:
            return run.town.address_at(run.state_at(tick).bodies[name].tile)

    def prompt(self, grounds):
        with RunReader(self.path) as run:
            return "\n".join(message.content for message in run.attempts(grounds.call)[0].messages)


async def run_scenario(scenario, path, models, **how):
    await start_run(scenario, path, models)
    await advance_run(path, options := RunOptions(models, **how))
    await judge_tracked(path, models, options.limits)


def play(folder, written, script=None, *, concurrency=8, jitter=0, mind=mind_for, name="a"):
    """Run a scenario, given as a mapping or by name, over HTTP."""
    scenario = load_scenario(save(folder, written) if isinstance(written, dict) else written)
    path = folder / f"{name}.run"
    tiles = {}

    def watch(simulation, _):
        state = simulation.state
        tiles[state.tick] = {body.name: body.tile for body in state.bodies.values()}

    async def main(url):
        async with connect(ModelChoice("stand-in", url, concurrency, "bag-of-words")) as models:
            await run_scenario(scenario, path, models, on_tick=watch, make_mind=mind)

    with StandIn(script, jitter) as server:
        asyncio.run(main(server.url))
    with RunReader(path) as run:
        return Recorded(path, list(run.entries()), server, tiles)


def reading_of(request):
    """A literal reader of plans: the last clock time, a place by its name, and "tomorrow"."""
    timed = [it for it in request.quoted if re.search(TIME, it)][-1:]
    if request.purpose == "planned":
        return {"event": "dance", "when": re.findall(TIME, timed[0])[-1] if timed else "none"}
    if request.purpose != "occasion":
        return None
    line = timed[0] if timed else request.last.rpartition("It was to be")[2]
    places = request.schema["properties"]["place"]["enum"]
    read = {
        "day": "tomorrow" if "tomorrow" in line else "today",
        "time": [*re.findall(TIME, line)[-1:], "unclear"][0],
        "place": next((it for it in places if it in line), "unclear"),
        "for": "group",
    }
    return {key: read[key] for key in request.keys}


def villagers(places=(), talks="no", lines=(), **answers):
    """A script: each resident spends the day at one place, and gives fixed answers.

    `lines` are the first things said by each, by first name; no one leaves with some unsaid.
    `answers` are by reply key or, for one-word questions, by purpose. Each may be a function.
    """
    places, lines = dict(places), {key: list(said) for key, said in dict(lines).items()}

    def stays(request):
        return "yes" if any(lines.values()) or len(request.quoted) < 4 else "no"

    usual = {"answer": "yes", "start_talk": talks, "attend": "yes", "stay": stays, "heed": "no"}
    answers = usual | answers

    def script(request):
        if request.purpose == "plan":
            name = request.last.rpartition("\nPlan ")[2].partition("'s")[0]
            return dict.fromkeys(request.keys, f"{places.get(name, 'home')}: pottering")
        if not request.keys:
            word = answers.get(request.purpose) or reading_of(request)
            return word(request) if callable(word) else word
        fixed = {"mostly at the": "nothing"} | answers
        if fixed["mostly at the"] not in request.prompt:
            fixed["mostly at the"] = "nothing"
        if request.speaker and (lines.get(request.speaker) or "say" in fixed):
            own = lines.get(request.speaker)
            fixed |= request.saying(own.pop(0) if own else fixed["say"])
        chosen = {key: fixed[key] for key in request.keys if key in fixed}
        chosen = {key: it(request) if callable(it) else it for key, it in chosen.items()}
        return (reading_of(request) or {}) | chosen

    return script
