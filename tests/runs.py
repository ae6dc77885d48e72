"""One lively morning on a stand-in whose replies depend on the request alone, and its tools."""

import asyncio
import json
import sqlite3
import zlib
from collections import Counter
from contextlib import closing

from sim.engine.run import RunOptions, advance_run, start_run
from sim.engine.verify import first_difference
from sim.models.choice import ModelChoice
from sim.models.connect import connect
from sim.record.reader import RunReader
from sim.scenario.load import load_scenario
from sim.study.info import summarise_run
from tests.standin import Raw
from tests.towns import reading_of, save, village

HOST = {"starts_at": "Tea Room", "memories": ["I host a dance at Long Meadow today at 11am."]}
MORNING = village(
    HOST,
    {"starts_at": "Tea Room", "memories": ["My goat has three kids."]},
    {"starts_at": "Tea Room", "secrets": ["I broke the harp."]},
    duration="2h15m",
    mind={"talk_again_after": "30m", "rest": "10m", "reflect_after": 40},
    events=[
        {"at": "9:40", "object": "Tea Room/scullery/kettle", "state": "smoking"},
        {"at": "10:30", "resident": "Bo Birch", "inner_voice": "The zither needs strings."},
    ],
    track={"zither": {"fact": "The zither needs strings."}},
)
MOVING = {"compare": "opposite", "liking": "warm", "wish": "yes"}  # enemies would stop talking


def lively(request):
    """One reply in twelve is unusable, so that there are retries and fallbacks."""
    luck = zlib.crc32(repr(request.fingerprint).encode())
    if request.keys != ["answer"] and luck % (3 if "rejected" in request.last else 12) == 0:
        return Raw("Hm.")
    if request.purpose == "plan":
        return dict.fromkeys(request.keys, "Tea Room: pottering")
    if request.purpose in ("start_talk", "attend", "stay"):
        return Raw("yes", odds={"yes": 0.7, "no": 0.3})
    if request.purpose == "reveal":
        return Raw("no", odds={"yes": 0.45, "no": 0.55})
    if request.purpose == "claim" and luck % 5 < 2:
        return {"claim": "The harp is " + ("sound.", "broken.")[luck % 2]}
    if request.purpose in MOVING and luck % 5 < 2:
        return MOVING[request.purpose]
    return reading_of(request)


def go_on(path, server, until=None, *, written=MORNING, choice=(), **how):
    """Start the run if it is not there, and carry it on."""

    async def main():
        settings = {"model": "stand-in", "embedder": "words", "retry_for": 0} | dict(choice)
        async with connect(ModelChoice(base_url=server.url, **settings)) as models:
            if not path.exists():
                await start_run(load_scenario(save(path.parent, written)), path, models)
            await advance_run(path, RunOptions(models, **how), until)

    asyncio.run(main())
    return info(path)


def info(path):
    with RunReader(path) as run:
        return summarise_run(run)


def difference(path):
    with RunReader(path) as run:
        return asyncio.run(first_difference(run))


def entries(path, *kinds, **bounds):
    with RunReader(path) as run:
        return list(run.entries(*kinds, **bounds))


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement, values).fetchall()


def own_calls(requests):
    """Without the checks on a model, which depend on timing, or the judging at a run's end."""
    others = ("check", "gist", "stance", "denial", "at_issue", "settles", "drift", "change")
    return [it for it in requests if it.purpose not in others]


def prompts(requests):
    return Counter(it.fingerprint[1] for it in own_calls(requests))


def paid_for(path):
    """The prompt of each reply on record, as a request's fingerprint has it."""
    with RunReader(path) as run:
        attempts = (it for call in range(run.last_call()) for it in run.attempts(call + 1))
        return [json.dumps([message.model_dump() for message in it.messages]) for it in attempts]
