"""A broadcast and a scripted line reach whom they should, and are known by their source."""

import pytest

import sim
from sim.record import mind_events
from sim.record.meetings import Announced, Counted
from sim.record.mind_events import Believed
from sim.record.reader import RunReader
from sim.scenario.load import load_scenario
from tests.meetings import BROADCAST, MEETING, WARNING, meeting_town, townsfolk_who
from tests.minds.scenes import ANN, AT_TEA, BO, CY, TEA, asked, claims, odds, spoken
from tests.standin import StandIn
from tests.towns import play, save, village

HEARD = f'I heard from the radio: "{WARNING}"'


def treat(folder, *treatments, cy=(), **answers):
    written = village(TEA, TEA, dict(cy), duration="10m", events=list(treatments))
    written["track"] = {"flood": {"fact": WARNING}}
    return play(
        folder, written, townsfolk_who(AT_TEA | {"Cy": "Tea Room" if cy else "home"}, **answers)
    )


def on(server):
    return {"model": sim.Model("stand-in", base_url=server.url), "embedder": "bag-of-words"}


@pytest.mark.parametrize(
    ("to", "hearers"),
    [
        (None, [ANN, BO, CY]),
        ("Everyone", [ANN, BO, CY]),
        ("tea room", [ANN, BO]),
        ([ANN, CY], [ANN, CY]),
        (f"{BO}, {CY}", [BO, CY]),
    ],
)
def test_a_broadcast_reaches_whom_it_names(tmp_path, to, hearers):
    run = treat(tmp_path, BROADCAST | {"to": to})
    assert [it for it in (ANN, BO, CY) if HEARD in run.memories(it)] == hearers
    (root,) = sim.open_run(run.path).trace("flood")["spread"]
    assert (root["person"], root["how"]) == ("the radio", "broadcast")
    assert [(it["person"], it["how"]) for it in root["passed_to"]] == [
        (it, "told") for it in hearers
    ]


def test_it_is_weighed_by_its_source_who_does_not_hear_it_as_news(tmp_path):
    run = treat(tmp_path, BROADCAST | {"from": "cy birch"}, claim=claims(WARNING), credit=odds(0.2))
    assert {it.event.resident: it.event.degree for it in run.all(Believed)} == {ANN: 0.2, BO: 0.2}
    assert all("Cy tells" in it.last for it in asked(run, "credit"))
    assert f'I announced: "{WARNING}"' in run.memories(CY)


def test_a_scripted_line_is_heard_in_the_room_and_answered_and_is_not_audited(tmp_path):
    run = treat(tmp_path, {"at": "9:05", "resident": ANN, "say": WARNING}, cy=TEA)
    line, reply, *_ = spoken(run)
    assert (line.resident, line.text, line.scripted) == (ANN, WARNING, True)
    assert {line.listener, *line.overheard_by} == {BO, CY}
    assert reply.resident == line.listener and not reply.scripted
    assert sim.open_run(run.path).trace("flood")["spread"][0]["how"] == "scripted"
    with StandIn() as server:
        assert WARNING not in [it.text for it in sim.open_run(run.path).audit(**on(server))]


def test_one_that_no_one_can_hear_is_on_record(tmp_path):
    run = treat(tmp_path, {"at": "9:05", "resident": CY, "say": WARNING})
    assert not spoken(run)
    assert any("No one hears" in it.text for it in sim.open_run(run.path).transcript())


def test_both_work_from_python_and_are_re_executed(tmp_path):
    written = village(TEA, TEA, duration="10m")
    with (
        StandIn(townsfolk_who(AT_TEA)) as server,
        sim.start(written, tmp_path / "a.run", **on(server)) as town,
    ):
        (told,) = (
            it
            for it in town.broadcast(WARNING, source="the radio", to="Tea Room")
            if it.kind == "event"
        )
        assert told.text == f'From the radio, to {ANN}, {BO}: "{WARNING}"'
        assert any("(scripted)" in it.text for it in town.script("Ann", "Last orders!"))
        with pytest.raises(sim.BadInput, match="Zed"):
            town.broadcast(WARNING, to=["Zed"])
        run = town.finish()
    assert run.verify()["verified"]


def test_a_fork_adds_a_broadcast_or_a_meeting_and_drops_one_that_was_announced(tmp_path, caplog):
    parent = play(tmp_path, meeting_town(), townsfolk_who())
    with StandIn(townsfolk_who()) as server:
        warned = sim.fork(
            parent.path, "9:04", tmp_path / "w.run", events=[BROADCAST], **on(server)
        ).finish()
        other = MEETING | {"at": "9:25", "for": "5m", "meeting": "Should we dance?"}
        moved = sim.fork(
            parent.path, "9:04", tmp_path / "m.run", events=[other], drop_events=True, **on(server)
        ).finish()
    assert not caplog.records  # each past was re-executed as it was recorded
    assert parent.all(Counted)[0].event.tally == {"sell": 2, "keep": 1}
    assert warned.report()["votes"][0]["tally"] == {"sell": 0, "keep": 3}
    assert [it["question"] for it in moved.report()["votes"]] == ["Should we dance?"]
    with RunReader(moved.path) as run:
        assert [run.scenario.calendar.stamp(it.tick)[-5:] for it in run.entries(Announced)] == [
            "09:00",
            "09:04",
        ]
        assert not list(run.entries(mind_events.FellBack))


@pytest.mark.parametrize(
    ("event", "message"),
    [
        (BROADCAST | {"to": "Tea Rom"}, "Did you mean 'Tea Room'"),
        (BROADCAST | {"to": ["Tea Room", ANN]}, "one place, or to residents"),
        (BROADCAST | {"resident": ANN}, "has no 'resident'"),
        ({"at": "9:05", "say": "Hello."}, "needs 'resident'"),
        (MEETING | {"place": None}, "needs 'place'"),
        (MEETING | {"chair": "Bo Brich"}, "Did you mean 'Bo Birch'"),
        (MEETING | {"vote": ["sell", "Sell"]}, "each once"),
        (MEETING | {"announced": "9:30"}, "before it begins"),
        (MEETING | {"for": "10h"}, "closed for some of the meeting"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, event, message):
    with pytest.raises(sim.BadInput, match=rf"village.yaml:\d+: .*{message}"):
        load_scenario(save(tmp_path, village(events=[event])))


def test_events_as_people_type_them(tmp_path):
    path = save(tmp_path, village())
    typed = """events:
  - {at: 9:05, broadcast: Well, tests found no arsenic., from: the radio, to: Tea Room}
  - {at: 9:10, resident: Ann Ash, say: Last orders, please!}
  - {at: 9:30, meeting: Should we sell, or keep?, place: Tea Room, for: 20m, vote: [Yes, no]}
"""
    path.write_text(path.read_text() + typed)
    broadcast, line, meeting = load_scenario(path).events
    assert (broadcast.broadcast, line.say) == (
        "Well, tests found no arsenic.",
        "Last orders, please!",
    )
    assert (meeting.meeting, meeting.vote) == ("Should we sell, or keep?", ("Yes", "no"))
