"""The believability benchmark finds each blunder that is planted in a clean morning."""

import pytest

from sim.record import events, mind_events
from tests.commands import on
from tests.runs import entries, sql
from tests.standin import StandIn, answering
from tests.test_benchmarks import figures

ANN, BO, CY = "Ann Ash", "Bo Birch", "Cy Birch"
BLUNDERS = [
    "meals_taken_again",
    "near_repeats",
    "strangers_named",
    "talked_of_as_over",
    "lives_borrowed",
    "examples_remembered",
    "prompts_echoed",
    "trespasses",
]
ORDER = "Write the words that Ann speaks next, in one or two short sentences, making that clear."


def plant(path, kind, resident, field, texts):
    """Put other words in a resident's events of one kind, by their number among those."""
    own = [it.id for it in entries(path, kind) if it.event.resident == resident]
    for number, text in texts.items():
        change = f"UPDATE events SET data = json_set(data, '$.{field}', ?) WHERE id = ?"
        sql(path, change, text, own[number])


def test_a_morning_with_one_blunder(gossip_run):
    found = figures("believability", gossip_run)
    # Cy has never met Ann, or heard of her, and says that he saw her.
    assert {it: found[it] for it in BLUNDERS if found[it]} == {"strangers_named": 1}
    assert found["know_of_each_other"] == [0.667, 1]
    dance = found["track"]["dance"]
    assert (dance["know"], dance["at_second_hand"], found["declined"]) == (3, 1, 1)
    assert (dance["guests_agreed"], dance["of_them_attended"]) == (1, 1)


def test_planted_blunders(own_run):
    plant(own_run, events.Arrived, CY, "activity", {0: "eating lunch", -1: "having lunch"})
    plant(own_run, events.Spoke, CY, "text", {1: "Fine day for ducks.", 2: "A fine day for ducks!"})
    lines = {1: "How was the dance?", 2: "My goat has three kids."}
    plant(own_run, events.Spoke, BO, "text", lines)
    plant(own_run, mind_events.Remembered, ANN, "text", {-1: "I saw Ida truing wheels."})
    plant(
        own_run,
        events.Spoke,
        ANN,
        "text",
        {1: f"Right. {ORDER}"},
    )
    found = figures("believability", own_run)
    assert {it: found[it] for it in BLUNDERS} == dict.fromkeys(BLUNDERS, 1) | {"trespasses": 0}


def test_an_occasion_and_its_hour_are_nobodys_own(own_run):
    plant(own_run, events.Spoke, CY, "text", {1: "I'll be at the dance today at 10:30am."})
    plant(own_run, mind_events.Remembered, ANN, "text", {-1: "We are at the 7pm meeting."})
    found = figures("believability", own_run)
    assert (found["lives_borrowed"], found["examples_remembered"]) == (0, 0)


@pytest.mark.parametrize(
    ("change", "count"),
    [
        ("'$.places.\"Long Meadow\".private', 1", 2),  # Ann and Bo; Cy began there
        ("'$.places.\"Long Meadow\".rooms[0].capacity', 2", 1),
    ],
)
def test_a_trespass(own_run, change, count):
    sql(own_run, f"UPDATE meta SET value = json_set(value, {change}) WHERE key = 'town'")
    assert figures("believability", own_run)["trespasses"] == count


def test_an_acquaintance_that_is_made_up(own_run):
    with StandIn(answering("I don't know.")) as server:
        honest = figures("acquaintances", own_run, *on(server))
    assert (honest["asked"], honest["about_the_unknown"], honest["made_up"]) == (21, 15, 0)
    sql(own_run, "UPDATE interviews SET data = json_set(data, '$.knows', json('true'))")
    assert figures("believability", own_run)["acquaintances"]["made_up"] == 15
    sql(own_run, "UPDATE interviews SET data = json_set(data, '$.question', 'Do you know why?')")
    assert figures("believability", own_run)["acquaintances"]["asked"] == 0


def test_ablations_score_answers_against_the_record(gossip_run):
    with StandIn(answering("I live at Birch House.")) as server:
        found = figures("ablations", gossip_run, "--residents", 1, "--at", "10:00", *on(server))
    assert (found["full"]["asked"], found["full"]["right on self-knowledge"]) == (11, 1)
    assert "right on plans" not in found["no memory"]
