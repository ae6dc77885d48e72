from typing import Annotated, Literal

import pytest

import sim
from tests.commands import townsfolk
from tests.errands import FETCH, doing, errand, fetching, options

RAIN = {"task": "How much rain fell in Oslo?", "until": {"answer": "14"}, "steps": 4}


def filler(number):
    def tool(size: int) -> int:
        return size

    tool.__name__, tool.__doc__ = f"gadget_{number}", f"Polishes widget number {number}."
    return tool


@pytest.fixture
def rainfall():
    def rainfall(
        city: Annotated[str, "its English name"], days: int, unit: Literal["mm", "inch"] = "mm"
    ) -> int:
        """How much rain fell in a city."""
        rainfall.calls.append((city, days, unit))
        return {"Oslo": 7}[city] * days

    rainfall.calls = []
    return rainfall


def test_gorilla_finds_a_tool_among_many_and_it_is_never_called_twice(on, server, rainfall):
    arguments = {"city": ["Olso", "Oslo"], "days": "2", "unit": "MM", "answer": "14"}
    server.script = doing("rainfall", "rainfall", "finish", **arguments)
    tools = [*map(filler, range(200)), sim.Tool(rainfall, takes="5m")]
    with sim.start(errand(RAIN, mind="gorilla"), "a.run", tools=tools, **on) as town:
        town.step("11m")
    assert "rainfall" in options(server.requests[0]) and len(options(server.requests[0])) < 10
    assert "KeyError: 'Olso'" in server.requests[2].last
    assert "sim.resume(path, tools=" in townsfolk(".", "resume", "a.run").stderr
    with sim.resume("a.run", tools=tools, **on) as town:
        run = town.finish()
    assert rainfall.calls == [("Olso", 2, "mm"), ("Oslo", 2, "mm")]
    assert run.info()["goals"][0]["status"] == "achieved"
    assert townsfolk(".", "verify", "a.run").returncode == 0


def test_gorilla_may_call_none(on, server):
    server.script = doing("none of these")
    run = sim.run(errand(RAIN, mind="gorilla"), tools=[filler(1)], **on)
    assert run.info()["goals"][0]["status"] == "gave up"


def test_a_program_rules_on_calls(on, server):
    server.script, asked = fetching, []

    def approve(resident, call):
        asked.append((resident, call))
        return "Not today." if call.startswith("give") else True

    written = errand(FETCH | {"steps": 4}, tools={"others": "ask", "go": "allow"})
    lines = sim.run(written, approve=approve, **on).transcript()
    assert asked == [("Ann Ash", "take jam"), ("Ann Ash", "give jam to Bo Birch")]
    assert 'Ann Ash is refused approval: "Not today."' in [it.text for it in lines]
    with pytest.raises(sim.Stopped, match="needs approval to take jam"):
        sim.run(written, **on)


def untyped(city):
    """Has no annotation."""


def take(item: str):
    """Has a name that is taken."""


@pytest.mark.parametrize(
    ("tools", "told"),
    [
        ([untyped], "annotate 'city'"),
        ([lambda: 1], "with a docstring"),
        ([take], "Rename yours"),
        ([filler(1), filler(1)], "two are called"),
        ([filler(it) for it in range(21)], "mind: gorilla"),
    ],
)
def test_a_tool_that_cannot_be_used_is_refused_before_the_run(on, tmp_path, tools, told):
    with pytest.raises(sim.BadInput, match=told):
        sim.run(errand(RAIN), tools=tools, **on)
    assert not list(tmp_path.iterdir())
