"""What a mind does not ask the model, and that it still asks when it should."""

import copy

from sim.record import events, mind_events
from sim.world.clock import MINUTE
from tests.towns import VILLAGE, at, play, village, villagers

AT_TEA = {"starts_at": "Tea Room"}
ALL_DAY = dict.fromkeys(("Ann", "Bo", "Cy"), "Tea Room")


def asked(run, text):
    return [request.last for request in run.server.requests if text in request.prompt]


def crowded(count, **keys):
    written = copy.deepcopy(VILLAGE) | keys
    names = [f"Guest{number} Oak" for number in range(count)]
    usual = {"home": "Ash House", "wakes": "7:00", "sleeps": "22:00", **AT_TEA}
    written["residents"] = [{"name": name, **usual} for name in names]
    return written, villagers({name.split()[0]: "Tea Room" for name in names}, talks="yes")


def test_passers_by_and_ones_own_routine_are_rated_by_rule_and_marked_so(tmp_path):
    run = play(tmp_path, village(duration="2h"), villagers(ALL_DAY))
    by_rule, by_model = [], []
    for entry in run.all(mind_events.Rated):
        for memory, importance in entry.event.importance.items():
            text = run.event(memory).text
            (by_model if entry.event.grounds.call else by_rule).append(text)
            assert entry.event.grounds.call or importance == 1
    assert "I was pottering at Tea Room." in by_rule
    assert "I saw Bo Birch walking in the street." in by_rule
    assert any(text.startswith("I am Ann") for text in by_model)
    assert not any("pottering" in text for text in by_rule if text.startswith("I saw"))
    assert not any(text in prompt for text in by_rule for prompt in asked(run, "Label each"))


def test_the_same_work_is_thought_through_once_a_day_unless_things_have_changed(tmp_path):
    def refinements(name, **keys):
        written = village(AT_TEA, residents=copy.deepcopy(VILLAGE["residents"][:1]), **keys)
        run = play(tmp_path, written, villagers(ALL_DAY, problem="no"), name=name)
        at_work = (it for it in run.all(mind_events.Refined) if "Tea" in it.event.steps[0].target)
        return [entry.event.grounds.call for entry in at_work]

    calm = refinements("calm", duration="8h")
    assert len(calm) == 4 and len(set(calm)) == 1
    crack = {"at": "12:20", "object": "Tea Room/parlour/table", "state": "cracked"}
    assert len(set(refinements("cracked", duration="8h", events=[crack]))) == 2
    assert len(set(refinements("longer", duration="26h"))) > 1


def test_two_who_meet_pay_for_one_decision(tmp_path):
    run = play(tmp_path, village(AT_TEA, AT_TEA, duration="10m"), villagers(talks="yes"))
    assert len(run.all(events.Met)) == len(run.all(mind_events.Decided, choice="talk")) == 1


def test_small_talk_waits_for_the_end_of_a_step(tmp_path):
    written = village(AT_TEA, AT_TEA, AT_TEA, duration="6h", mind={"talk_again_after": "1h"})
    usual = villagers(ALL_DAY, "yes")

    def no_news(it):
        return dict.fromkeys(it.keys, "small talk") if it.purpose == "rate" else usual(it)

    starts = [it.tick for it in play(tmp_path, written, no_news).all(events.Met)]
    later = [tick for tick in starts if tick > at("10:00")]
    assert len(later) >= 3 and all(tick % (30 * MINUTE) == 1 for tick in later)


def test_in_a_crowd_news_reaches_all_but_no_one_hears_or_says_without_end(tmp_path):
    written, script = crowded(24, duration="8h", mind={"rest": "5m"})
    written["residents"][0]["memories"] = ["I host a dance at Long Meadow today at 9pm."]

    def passing_it_on(request):
        if request.purpose == "rate":
            return {key: "invitation" if "dance" in key else "everyday" for key in request.keys}
        if request.speaker and "today at 9pm" in request.last.rpartition("\n\n")[2]:
            return request.saying("There is a dance at Long Meadow today at 9pm.")
        return script(request)

    run = play(tmp_path, written, passing_it_on)
    lines = [entry.event for entry in run.all(events.Spoke)]
    assert len({it.event.resident for it in run.all(mind_events.Appointment)}) == 24
    assert max(len(line.overheard_by) for line in lines) == 6
    retold = [line for line in lines if "9pm" in line.text and line.resident != "Guest0 Oak"]
    assert 0 < len(retold) < 24 * 4
    assert len(run.all(events.Met)) < 24 * 6
