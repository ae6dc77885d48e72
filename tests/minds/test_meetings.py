"""Who comes to a meeting, who speaks and how each votes are the residents' own choices."""

import pytest

from sim.record import mind_events
from sim.record.meetings import Adjourned, Counted, NotHeld, Voted
from sim.record.reader import RunReader
from tests.meetings import (
    MEETING,
    QUESTION,
    favouring,
    meeting_town,
    townsfolk_who,
    whatever_is_first,
)
from tests.minds.scenes import ANN, BO, CY, asked, only, spoken
from tests.standin import Raw
from tests.towns import at, play, village


def meet(folder, meeting=(), keys=(), **how):
    answers = {
        key: how.pop(key) for key in list(how) if key not in ("concurrency", "jitter", "name")
    }
    written = meeting_town(dict(meeting)) | dict(keys)
    return play(folder, written, townsfolk_who(**answers), **how)


def ballots(run):
    return {it.event.resident: it.event.choice for it in run.all(Voted)}


def test_those_who_choose_to_come_debate_and_vote(tmp_path):
    run = meet(tmp_path, attend=only("Ann", "Bo"))
    assert [it.resident for it in spoken(run)] == [BO, ANN]  # the chair opens
    assert run.where(CY, at("9:21")).startswith("Birch House")
    assert ballots(run) == {ANN: "sell", BO: "keep"}
    assert run.all(Counted)[0].event.tally == {"sell": 1, "keep": 1}
    for entry in run.all(Voted):
        heard = [it.text for it in spoken(run) if it.resident != entry.event.resident]
        assert all(it in run.prompt(entry.event.grounds) for it in heard)
        assert entry.event.reason and entry.event.odds[entry.event.choice] == 1
    assert any("1 for “sell”" in it for it in run.memories(ANN))
    assert not any("1 for “sell”" in it for it in run.memories(CY))
    assert any(QUESTION in it for it in run.memories(CY))


def test_a_chair_calls_on_those_not_yet_heard_and_else_the_keenest_speak(tmp_path):
    def floor(request):
        yes = 0.9 if request.who == "Cy" else 1
        return Raw("yes", odds={"yes": yes, "no": 1.000001 - yes})

    how = {"floor": floor, "keys": {"mind": {"max_lines": 2}}}
    chaired = meet(tmp_path, **how)
    free = meet(tmp_path, {"chair": None}, name="b", **how)
    assert [it.resident for it in spoken(chaired)][:3] == [BO, ANN, CY]
    assert len(spoken(free)) == 5 and CY not in [it.resident for it in spoken(free)]
    assert CY in ballots(free)


def test_a_meeting_holds_more_than_a_knot(tmp_path):
    people = [
        {"name": f"{it} Oak", "wakes": "7:00", "sleeps": "22:00"} for it in ("Di", "Ed", "Flo")
    ]
    run = meet(tmp_path, keys={"residents": village()["residents"] + people})
    assert len({it.conversation for it in spoken(run)}) == 1
    assert len(ballots(run)) == len(spoken(run)) == 6
    assert any(it.startswith(f"{BO} said to the meeting") for it in run.memories(ANN))


def test_a_debate_that_would_go_on_is_closed_in_time_for_the_vote(tmp_path):
    run = meet(tmp_path, {"for": "3m"}, {"duration": "23m", "mind": {"max_lines": 40}}, floor="yes")
    assert run.all(Adjourned)[0].tick == at("9:22")
    assert len(ballots(run)) == 3 and run.all(Counted)


@pytest.mark.parametrize("coming", [(), ("Ann",)])
def test_with_fewer_than_two_there_is_no_debate(tmp_path, coming):
    run = meet(tmp_path, attend=only(*coming))
    assert not spoken(run)
    assert run.all(Counted)[0].event.tally == {"sell": len(coming), "keep": 0}


def test_one_that_is_only_announced_draws_people_and_is_not_held(tmp_path):
    run = meet(tmp_path, {"held": False})
    assert run.where(ANN, at("9:21")).startswith(MEETING["place"])
    assert run.all(NotHeld) and not (spoken(run) or ballots(run) or run.all(Counted))


def test_it_is_known_only_from_its_announcement(tmp_path):
    run = meet(tmp_path, {"announced": "9:05"})
    assert {it.tick for it in run.all(mind_events.Appointment)} == {at("9:05")}


def test_a_secret_sways_a_ballot_and_is_in_no_speech(tmp_path):
    secret = "The builder paid me to sell the meadow."
    residents = village({"secrets": [secret]})["residents"]
    run = meet(tmp_path, keys={"residents": residents})
    assert secret in run.prompt(run.all(Voted, resident=ANN)[0].event.grounds)
    assert not any(secret in it.prompt for it in asked(run, "address"))
    assert not any("By all means" in it for it in run.memories(ANN))  # her reason could hold it


def test_with_no_usable_reply_the_floor_passes_and_no_ballot_is_made_up(tmp_path):
    usual = townsfolk_who()

    def script(request):
        is_lost = request.purpose in ("address", "ballot") and request.who == "Bo"
        return Raw("Hm.") if is_lost else usual(request)

    run = play(tmp_path, meeting_town(), script)
    assert {it.resident for it in spoken(run)} == set(ballots(run)) == {ANN, CY}
    assert {"address", "ballot"} == {it.event.purpose for it in run.all(mind_events.FellBack)}


def test_a_liking_for_the_first_option_decides_nothing(tmp_path):
    run = meet(tmp_path, pick=whatever_is_first)
    assert all(it.event.odds == {"sell": 0.5, "keep": 0.5} for it in run.all(Voted))
    kept = meet(tmp_path, pick=favouring("keep"), name="b")
    assert set(ballots(kept).values()) == {"keep"}


def test_it_is_the_same_at_any_concurrency(tmp_path):
    def digest(**how):
        with RunReader(meet(tmp_path, **how).path) as run:
            return run.digest()

    assert digest(concurrency=1) == digest(concurrency=8, jitter=0.01, name="b")
