import asyncio
import gc
import re
import subprocess
import sys
from datetime import datetime, time, timedelta
from pathlib import Path

import pytest

import sim
from tests.commands import townsfolk
from tests.runs import MORNING, difference
from tests.standin import StandIn, answering, bag_of_words, refusal
from tests.towns import village

DOCS = Path(__file__).parents[2] / "docs"


def test_a_program_gets_the_run_that_the_command_gets(on, unbroken):
    run = sim.run(MORNING, **on)
    assert (run.path.name, run.info()["digest"]) == ("town.run", unbroken.digest)
    assert sim.run(MORNING, duration="1m", **on).path.name == "town-2.run"


def test_stepping_closing_and_resuming_change_nothing(on, unbroken):
    with sim.start(MORNING, "a.run", **on) as town:
        assert town.now == datetime(2025, 3, 3, 9)
        lines = town.step() + town.step("20m")
        assert town.now == datetime(2025, 3, 3, 9, 20, 10)
    assert any(line.kind == "speech" for line in lines)
    with pytest.raises(sim.BadInput, match="has been closed"):
        town.step()
    with sim.resume("a.run", **on) as town:
        assert town.now == datetime(2025, 3, 3, 9, 20, 10)
        town.step("2 days")
        assert town.finished and town.step() == []
        with pytest.raises(sim.BadInput, match="has ended"):
            town.whisper("Ann", "Too late.")
    assert town.run.info()["digest"] == unbroken.digest
    assert sim.resume(town.run, **on).finished
    assert sim.resume(town.run, duration="6m", **on).finish().info()["simulated_hours"] == 2.35


def test_it_works_inside_a_running_loop(on):
    async def cell():
        run = sim.run(MORNING, duration="10m", **on)
        return run.interview("Bo", "What of your goat?", **on), run.audit(**on)

    answer, claims = asyncio.run(cell())
    assert answer.resident == "Bo Birch" and claims


def test_interventions_land_at_once_and_are_replayed(on):
    with sim.start(MORNING, duration="1h", **on) as town:
        whispered = town.whisper("cy", "The bees have swarmed.")
        assert (whispered[0].time, whispered[0].kind) == (town.now, "event")
        changed = town.set_state("tea room/parlour/counter", "sticky")
        assert "The counter at Tea Room is sticky." in [line.text for line in changed]
        said = [it for it in town.say("Bo", "The mill is sold.", visitor="Vera") if it.resident]
        talk = [it.resident for it in said if it.kind == "speech"]
        assert talk[talk.index("Vera") + 1 :].count("Bo Birch") == 1
        assert "Vera" not in town.residents()
        run = town.finish()
    remembered = {(it["resident"], it["text"]) for it in run.table("memories")}
    assert ("Bo Birch", 'Vera said to me: "The mill is sold."') in remembered
    assert ("Cy Birch", "The bees have swarmed.") in remembered
    assert difference(run.path) is None


@pytest.mark.parametrize(
    ("mistake", "expected"),
    [
        (lambda town: town.step("soon"), "span: 'soon' is not a length"),
        (lambda town: town.whisper("Birch", "Hm."), "Bo Birch or Cy Birch"),
        (lambda town: town.whisper("Ann", " "), "text: give 1 to 600"),
        (lambda town: town.set_state("Tea Room/scullery/ketle", "hot"), "scullery/kettle'"),
        (lambda town: town.say("Ann", "Hi.", visitor="Bo Peep"), "Bo Birch lives here"),
        (lambda town: town.say("Ann", "Hi."), "Ann Ash is asleep"),
        (lambda town: town.run.residents("8:00"), "at: '8:00' is outside"),
        (lambda town: town.run.table("utterance"), "Did you mean 'utterances'"),
    ],
)
def test_a_mistake_leaves_the_town_running(on, mistake, expected):
    with sim.start(village(start="2025-03-03 03:00", duration="5m"), **on) as town:
        with pytest.raises(sim.BadInput, match=expected):
            mistake(town)
        assert town.finish().info()["status"] == "finished"


def test_a_spent_budget_is_resumable(on, unbroken):
    with pytest.raises(sim.Stopped):
        sim.run(MORNING, "a.run", max_tokens=5000, **on)
    assert sim.resume("a.run", **on).finish().info()["digest"] == unbroken.digest


def test_a_wrong_model_leaves_no_file_in_the_way(on):
    with StandIn(lambda _: refusal("No.", 401)) as locked, pytest.raises(sim.ModelUnavailable):
        sim.run(MORNING, "a.run", model=sim.Model("stand-in", locked.url), embedder="words")
    assert not list(Path().iterdir())


def test_a_forgotten_town_lets_go_of_its_file(on, server):
    sim.start(MORNING, "a.run", **on).step("1m")
    gc.collect()
    sim.resume("a.run", **on).close()
    model = f"sim.Model('stand-in', {server.url!r})"
    program = f"import sim; town = sim.resume('a.run', model={model}); town.step('1m')"
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (0, b"")
    assert sim.open_run("a.run").info()["simulated_hours"] == 0.033


def test_a_mapping_may_hold_python_values():
    written = village({"wakes": time(6, 30), "home": Path("Ash House"), "age": 30})
    scenario = sim.load_scenario(
        written, start=datetime(2025, 1, 2, 8), duration=timedelta(hours=2)
    )
    assert (scenario.end, scenario.residents[0]) == (datetime(2025, 1, 2, 10), "Ann Ash")
    assert sim.load_scenario("first", duration="2h").end == datetime(2025, 6, 12, 21, 35)


def test_a_mistake_in_a_mapping_is_placed_by_its_keys():
    with pytest.raises(sim.BadInput, match=re.escape("scenario['residents'][1]['home']: 'Brich'")):
        sim.load_scenario(village(bo={"home": "Brich"}))
    with pytest.raises(sim.BadInput, match=r"changes\['sead'\]: .*'seed'"):
        sim.load_scenario("first", sead=3)


def test_ones_own_embedder(on):
    mine = sim.Embedder("mine", lambda texts: [bag_of_words(it) for it in texts])
    model = on["model"]
    run = sim.run(MORNING, "a.run", duration="10m", model=model, embedder=mine)
    assert run.info()["embedder"] == "python:mine"
    refused = townsfolk(".", "resume", "a.run", "--for", "1h", "--model", "local")
    assert refused.returncode == 2 and "sim.resume(path, embedder=" in refused.stderr
    sim.resume(run, duration="10m", model=model, embedder=mine).finish()
    assert difference(run.path) is None


@pytest.mark.parametrize("rows", [None, [], [[]], [1.0], [[float("nan")]], [["a"]], [[1], [2]]])
def test_an_embedder_that_gives_no_vectors(on, rows):
    with pytest.raises(sim.BadInput, match="one row of finite numbers"):
        sim.run(MORNING, model=on["model"], embedder=sim.Embedder("bad", lambda texts: rows))


def test_what_studies_give(own_run, on):
    run = sim.open_run(own_run)
    assert run.residents("9:05")["Cy Birch"].at == "Long Meadow"
    assert run.residents(datetime(2025, 3, 3, 9, 1, 10))["Ann Ash"].talking_to == "Bo Birch"
    assert run.report()["track"]["dance"]["knew_at_start"] == ["Ann Ash"]
    with StandIn() as steady:  # the usual server spoils some of its replies
        claims = run.audit(questions=False, **on | {"model": sim.Model("stand-in", steady.url)})
    bears = [it for it in claims if "bear" in it.text]
    assert [(it.resident, it.finding) for it in bears] == [
        ("Ann Ash", "invented"),
        ("Bo Birch", "repeated"),
    ]
    assert bears[1].repeats == bears[0].id
    with StandIn(answering("My goat has three kids.")) as honest:
        model = sim.Model("stand-in", honest.url)
        answer = run.interview("Ann", "Has your goat kids?", model=model, embedder="words")
    assert answer.knows and (answer.evidence[0].source, answer.evidence[0].text) == (
        "given",
        "My goat has three kids.",
    )


def test_everything_exported_is_documented():
    page = (DOCS / "python.md").read_text(encoding="utf-8")
    for name in sim.__all__:
        exported = getattr(sim, name)
        own = [*vars(exported), *exported.__annotations__] if isinstance(exported, type) else []
        for word in (name, *(it for it in own if not it.startswith("_"))):
            assert re.search(rf"\b{word}\b", page), f"{name}: {word}"


def test_the_examples_in_the_docs(on, server, capsys):
    page = (DOCS / "python.md").read_text(encoding="utf-8")
    program = "\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    assert program.count('sim.Model("local")') == 1
    exec(program.replace('sim.Model("local")', f"sim.Model('stand-in', {server.url!r})"), {})
    printed = capsys.readouterr().out
    assert 'Vera: "The lock gate is broken."' in printed and 'Ida Marsh: "' in printed
