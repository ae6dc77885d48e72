"""Whatever a command can do, a program can, with the same result."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import sim
from tests.commands import on as flags_for, townsfolk
from tests.runs import MORNING, sql
from tests.standin import StandIn
from tests.sweeps import experiment


def printed(*arguments):
    done = townsfolk(".", *arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def plain(figures):
    return json.loads(json.dumps(figures))


def test_reading_a_run(own_run, on):
    run = sim.open_run(own_run)
    assert plain(spread := run.trace("dance")) == printed("trace", own_run, "dance")
    assert spread["know_at_end"]
    assert run.verify() == printed("verify", own_run) and run.verify()["verified"]
    assert plain(run.report("a.html")) == printed("report", own_run) and Path("a.html").read_text()
    assert run.export("out", tables="memories") == printed(
        "export", run.path, "-o", "out", "--table", "memories"
    )
    sql(own_run, "UPDATE events SET data = replace(data, 'goat', 'gnu')")
    assert "gnu" in str(run.verify()["difference"]["recorded"])


def test_a_survey_of_listed_questions(own_run, on, server):
    Path("asked.yaml").write_text("- How is your goat?\n- Who is Cy?")
    run = sim.open_run(own_run)
    rows = run.survey(["How is your goat?", "Who is Cy?"], "a.csv", residents="Ann", **on)
    asked = len(server.requests)
    assert plain(rows) == printed("survey", own_run, "asked.yaml", "-r", "Ann", *flags_for(server))
    assert len(server.requests) == asked and len(Path("a.csv").read_text().splitlines()) == 3


def test_an_interviewer_is_remembered(own_run, on, server):
    with sim.open_run(own_run).interviewer("Ann", **on) as ann:
        ann.ask("Has your goat any kids?")
        assert ann.ask("How many?").resident == "Ann Ash"
    assert any("any kids" in it.last and "How many?" in it.last for it in server.requests)


def test_a_fork_takes_its_events_as_a_list(morning, on):
    news = [{"resident": "Cy Birch", "inner_voice": "The well is dry."}]
    with sim.fork(morning, "11:05", events=news, **on) as town:
        branch = town.finish()
    assert branch.path.name == "morning-fork.run" and branch.verify()["verified"]
    assert "The well is dry." in [it["text"] for it in branch.table("memories")]
    assert branch.report(beside=morning)["parting"]["time"] == "2025-03-03T11:05"
    with pytest.raises(sim.BadInput, match=r"events\[0\]\['resident'\]: 'Zed'"):
        sim.fork(morning, "11:05", events=[news[0] | {"resident": "Zed"}], **on)


def test_ones_own_mind_forks_and_verifies(on):
    def idler(me, news):
        me.do("idling", at="Long Meadow")

    run = sim.run(MORNING, duration="10m", minds={"Cy": idler}, **on)
    branch = sim.fork(run, "9:05", minds={"Cy": idler}, **on).finish()
    assert branch.info()["digest"] == run.info()["digest"]
    assert branch.verify(minds={"Cy": idler})["verified"]
    with pytest.raises(sim.BadInput, match="written in Python"):
        branch.verify()


def test_a_sweep_that_stops_still_gives_its_figures(on, tmp_path):
    path = experiment(tmp_path, MORNING | {"duration": "5m", "events": []}, variants=None)
    with pytest.raises(sim.Stopped) as stopped:
        sim.run_sweep(path, max_tokens=2000, **on)
    assert stopped.value.figures["status"] == "stopped"
    figures = sim.run_sweep(path, **on)
    assert figures["status"] == "finished" and Path(figures["csv"]).is_file()


def test_writing_and_checking_a_scenario(on):
    path = sim.new_scenario("mine")
    assert plain(sim.check(path)) == printed("check", path, "--residents")
    drawn = sim.load_scenario(path, world=str(sim.write_map(path)[0]))
    assert set(drawn.places) == set(sim.load_scenario(path).places)


def test_doctor(on):
    with StandIn() as server:
        assert sim.doctor(model=sim.Model("m", server.url), embedder="words")["usable"] == 4


def test_a_picture(own_run, on):
    facts = sim.screenshot(sim.open_run(own_run), "a.png", at="9:05", size=(960, 540))
    assert (facts["time"], Image.open("a.png").size) == ("2025-03-03T09:05", (960, 540))
    with pytest.raises(sim.BadInput, match="size: '9x9'"):
        sim.screenshot(own_run, "a.png", size=(9, 9))


def test_the_quick_commands_load_nothing_slow(own_run):
    command = [sys.executable, "-X", "importtime", "-m", "sim", "info", own_run]
    loaded = {
        it.split()[-1]
        for it in subprocess.run(command, capture_output=True, text=True).stderr.splitlines()
    }
    assert "sim.study.info" in loaded and not loaded & {"openai", "numpy", "pygame", "jinja2"}
