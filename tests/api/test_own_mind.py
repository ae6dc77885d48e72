import asyncio
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import sim
from tests.commands import townsfolk
from tests.runs import MORNING
from tests.standin import Raw
from tests.towns import village


async def chatty(me, news):
    if me.my_turn:
        recalled = await me.recall("dance", 1)
        line = await me.ask("What is new?", recalled)
        me.say(line or "Hm.")
        me.remember("I talk a lot.", recalled)
    elif me.nearby:
        me.approach(me.nearby[0])


def test_its_lines_are_traced_to_its_calls_and_memories(on):
    run = sim.run(MORNING, duration="10m", minds={"ann": chatty}, **on)
    memories = {it["id"]: it for it in run.table("memories")}
    calls = {it["id"]: it for it in run.table("calls")}
    line = next(it for it in run.table("utterances") if it["speaker"] == "Ann Ash")
    assert calls[line["call"]]["purpose"] == "own" and line["text"] in calls[line["call"]]["reply"]
    recalled = memories[line["in_prompt"][-1]]
    assert "I host a dance" in recalled["text"] in calls[line["call"]]["prompt"]
    concluded = next(it for it in memories.values() if it["text"] == "I talk a lot.")
    assert (concluded["source"], concluded["cites"]) == ("inferred", [recalled["id"]])
    assert concluded["call"] is None
    for command in (["report"], ["replay", "--screenshot", "a.png"], ["replay", "--text"]):
        assert townsfolk(".", *command, run.path).returncode == 0


def test_words_from_code_are_not_passed_off_as_the_models(on, server):
    usual = server.script
    server.script = lambda it: Raw("No.") if "What is new?" in it.prompt else usual(it)
    run = sim.run(MORNING, duration="90s", minds={"Ann": chatty}, **on)
    said = [it for it in run.table("utterances") if it["speaker"] == "Ann Ash"]
    assert (said[0]["text"], said[0]["call"]) == ("Hm.", None)
    assert any("No usable 'own' reply for Ann" in it.text for it in run.transcript())


def test_it_resumes_only_with_its_minds(on):
    minds = {"Ann": chatty}
    whole = sim.run(MORNING, duration="20m", minds=minds, **on)
    with sim.start(MORNING, "a.run", duration="20m", minds=minds, **on) as town:
        town.step("7m")
    for command in (["resume"], ["verify"], ["fork", "--at", "9:05"]):
        refused = townsfolk(".", *command, "a.run")
        assert refused.returncode == 2 and "Ann Ash was written in Python" in refused.stderr
    with pytest.raises(sim.BadInput, match="Bo Birch had no mind of yours"):
        sim.resume("a.run", minds=minds | {"Bo": chatty}, **on)
    resumed = sim.resume("a.run", minds=minds, **on).finish()
    assert resumed.info()["digest"] == whole.info()["digest"]


def test_it_runs_on_news_and_alarms_and_the_rules_hold(on):
    woken = []

    def prowler(me, news):
        woken.append((f"{me.now:%H:%M}", [it.text for it in news]))
        if len(woken) == 1:
            me.do("snooping", at="birch house/east")
            me.wake_in("30m")

    extra = {"schedule": ["8:00 resting at home"]}
    run = sim.run(village({"memories": ["I am nosy."]}, extra, extra), minds={"Ann": prowler}, **on)
    assert woken[0] == ("09:00", ["I am nosy."])
    assert woken[-1] == ("09:30", [])
    assert ["I was kept out of Birch House: it is private."] in [news for _, news in woken]
    assert len(woken) < 6 and run.info()["calls"] == 0


@pytest.mark.parametrize(
    ("mistake", "expected"),
    [
        (lambda me: asyncio.sleep(0), "can await only me.ask"),
        (lambda me: me.do("baking", at="Tea Rom"), "Did you mean 'Tea Room'"),
        (lambda me: me.do(None, at="Tea Room"), "None where words are needed"),
        (lambda me: me.set_state("Tea Room", "hot"), "not an object"),
        (lambda me: me.wake_in("later"), "not a length of time"),
        (lambda me: me.remember("So.", [sim.Memory(1, me.now, "", "given", ())]), "own memories"),
    ],
)
def test_mistakes_in_a_mind(on, mistake, expected):
    with pytest.raises(sim.BadInput, match=expected):
        sim.run(MORNING, minds={"Ann": lambda me, news: mistake(me)}, **on)
    assert not list(Path().iterdir())


def test_an_error_in_a_mind_is_raised_and_the_run_is_kept(on):
    def fragile(me, news):
        me.wake_in("1m")
        return 1 / (me.now.minute - 5) and None

    with pytest.raises(ZeroDivisionError):
        sim.run(MORNING, "a.run", minds={"Ann": fragile}, **on)
    assert sim.open_run("a.run").table("positions")[-1]["time"].minute in (4, 5)


def asks_its_own_database():
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("SELECT * FROM goats")


@pytest.mark.parametrize(
    ("slip", "error"),
    [(lambda: json.loads("Sure!"), json.JSONDecodeError), (asks_its_own_database, sqlite3.Error)],
)
def test_a_minds_own_bad_data_is_not_blamed_on_the_run_file(on, slip, error):
    with pytest.raises(error):
        sim.run(MORNING, "a.run", minds={"Ann": lambda me, news: slip()}, **on)
