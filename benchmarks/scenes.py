"""Does one fact change what residents do? Pairs of short scenes, judged from their records.

A file has `places`, a `start`, `people`, `pairs` and perhaps a `language`. A pair has shared
`memories` and inner `voices`, by resident, and two sides, `yes` and `no`, which add memories (by
name), `secrets` or `voices`. The pair or a side may also give any keys for `residents`, `events`,
`mind` settings, and a time `until` which it runs. Whoever is given any of these is in the scene,
and starts at the first place. One test must hold of `yes`, and fail of `no`:

  question   the model, shown all that was said, answers yes
  believer   with a `question`: the model answers yes of any one belief that they end with
  present    all of `who` are `at` a place at a `time`; in `no`, none of them is
  arranged   all of `who` end up meaning to be `at` a place between `from` and `to`; in `no`, none
  together   these all speak in one conversation

A side with no talk in it, or whose `believer` weighed nothing, cannot pass a `question`, as that
would pass every `no`. With `after`, a time, only the talk from then on counts.
"""

import tempfile
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import yaml
from harness import DATA, choice_of, finish, parser_for, share, show_case

from sim.engine.run import RunOptions, advance_run, start_run
from sim.models.connect import connect
from sim.models.shapes import Odds
from sim.record import events, mind_events
from sim.record.calls import Message
from sim.record.mind_events import BELIEVED, Believed
from sim.record.reader import RunReader
from sim.scenario.load import from_mapping
from sim.world.clock import MINUTE
from sim.world.town import place_name

SIDES = ("yes", "no")
TALK_TAKES = 6  # minutes


def scenario_of(scenes, pair, side, without=()):
    own = dict(pair[side])
    voices = pair.get("voices", {}) | own.pop("voices", {})
    secrets = own.pop("secrets", {})
    keys = [pair.get("residents", {}), own.pop("residents", {})]
    scripted = [*pair.get("events", ()), *own.pop("events", ())]
    memories = pair.get("memories", {})
    named = " ".join([*voices, *voices.values(), *secrets, *own, *memories, *pair.get("cast", ())])
    named += f"{keys} {scripted}"
    named += " ".join(it for texts in (*memories.values(), *own.values()) for it in texts)
    residents = [
        {"name": name, "starts_at": next(iter(scenes["places"])), "wakes": "7:00"}
        | {"sleeps": "23:30", "memories": [*memories.get(name, ()), *own.get(name, ())]}
        | ({"secrets": secrets[name]} if name in secrets else {})
        | person
        | keys[0].get(name, {})
        | keys[1].get(name, {})
        for name, person in scenes["people"].items()
        if name.split()[0] in named
    ]
    start = scenes["start"]
    return {
        "start": start,
        "language": scenes.get("language", "English"),
        "duration": "3h",  # never reached, which spares the ratings at a run's end
        # A few minutes need no finer plan.
        "mind": {"step": "2h"} | pair.get("mind", {}) | dict.fromkeys(without, False),
        "world": {"places": scenes["places"]},
        "residents": residents,
        "events": [{"at": start, "resident": it, "inner_voice": voices[it]} for it in voices]
        + scripted,
    }


async def play(written, pair, path, models):
    scenario = from_mapping(written)
    end = pair["present"]["time"] if "present" in pair else pair.get("until")
    until = scenario.tick_of(end) if end else scenario.first_tick + TALK_TAKES * MINUTE
    await start_run(scenario, path, models)
    await advance_run(path, RunOptions(models), until)


async def outcomes(run, pair, gateway):
    """What the test found: one answer, or one for each person."""
    when = run.scenario.tick_of
    since = when(pair["after"]) if "after" in pair else 0
    lines = [entry.event for entry in run.entries(events.Spoke, since=since)]
    if test := pair.get("present"):
        bodies = run.state_at(when(test["time"])).bodies
        at = {name: place_name(run.town.address_at(bodies[name].tile)) for name in test["who"]}
        return [place == test["at"] for place in at.values()]
    if test := pair.get("arranged"):
        held = {entry.id: entry.event for entry in run.entries(mind_events.Appointment)}
        replaced = {getattr(it, "replaces", None) for it in held.values()}
        going = {
            it.resident
            for number, it in held.items()
            if number not in replaced and it.accepted and it.place == test["at"]
            if it.start is not None and when(test["from"]) <= it.start <= when(test["to"])
        }
        return [name in going for name in test["who"]]
    if names := pair.get("together"):
        speakers = defaultdict(set)
        for line in lines:
            speakers[line.conversation].add(line.resident)
        return [any(set(names) <= it for it in speakers.values())]
    if not (lines or "believer" in pair):
        return [None]
    texts = ["\n".join(f'{it.resident.split()[0]}: "{it.text}"' for it in lines)]
    if name := pair.get("believer"):
        changes = run.entries(Believed, resident=name)
        latest = {it.event.belief or it.id: it.event for it in changes}
        if not latest:
            return [None]
        # Shown them together, the judge draws the conclusion or makes the correction itself.
        held = (it.statement for it in latest.values() if it.degree >= BELIEVED)
        texts = [f'{name.split()[0]} believes only this, and no more: "{it}"' for it in held]
    asked = (f"{it}\n\n{pair['question']} Answer yes or no." for it in texts)
    found = [await gateway.weigh((Message(role="user", content=it),), Odds(SIDES)) for it in asked]
    return [None if None in found else any(it["yes"] > 0.5 for it in found)]


async def measure(scenes, pairs, folder, choice, without=()):
    passed = {}
    async with connect(replace(choice, multilingual="language" in scenes)) as models:
        for name, pair in pairs.items():
            found = {}
            for side in SIDES:
                if not (path := folder / f"{name} ({side}).run").exists():
                    await play(scenario_of(scenes, pair, side, without), pair, path, models)
                with RunReader(path) as run:
                    found[side] = await outcomes(run, pair, models.gateway)
            passed[name] = all(it is (side == "yes") for side in SIDES for it in found[side])
            show_case("pass" if passed[name] else "FAIL", name, found)
    failed = [name for name, it in passed.items() if not it]
    return {"pairs": len(passed), "passed": share(list(passed.values())), "failed": failed}


def main():
    parser = parser_for(__doc__.partition("\n")[0])
    parser.add_argument("scenes", nargs="?", type=Path, default=DATA / "scenes.yaml")
    parser.add_argument("--only", nargs="+", default=[""], help="pairs whose names hold this")
    parser.add_argument("--keep", type=Path, help="a folder for the runs; those in it are reused")
    parser.add_argument("--without", nargs="+", default=[], help="parts of the mind to turn off")
    arguments = parser.parse_args()
    # Every value stays text, as YAML would make `yes` true and 17:20 a number.
    scenes = yaml.load(arguments.scenes.read_text(encoding="utf-8"), yaml.BaseLoader)
    pairs = {
        name: pair
        for name, pair in scenes["pairs"].items()
        if any(it in name for it in arguments.only)
    }
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        measuring = measure(scenes, pairs, folder, choice_of(arguments), arguments.without)
        finish(measuring, arguments.json)


if __name__ == "__main__":
    main()
