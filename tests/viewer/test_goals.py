from sim.record import events
from tests.errands import ANN, FETCH, errand, fetching
from tests.towns import play


def test_the_inspector_shows_the_goal_its_notes_and_why_each_step_was_taken(tmp_path, open_run):
    run = play(tmp_path, errand(FETCH, mind="camel"), fetching)
    user = open_run(run.path)
    user.scrub_to(run.all(events.Moved)[0].tick + 1)
    user.watch.inspect(ANN)
    user.wait(0)
    for text in ("BY CAMEL", "Under way", "2 of 20 steps", "Specified task", "I took the jam"):
        assert text in user.panel
    user.click("take jam", "panel")
    assert user.watch.tab == "Why" and "Called" in user.panel
    user.watch.inspect_thing("Tea Room/parlour/counter")
    user.wait(0)
    assert "jam, scones x3, menu" in user.panel
