import hashlib

import pygame
import pytest

from sim.record import events, mind_events
from sim.record.reader import RunReader
from sim.views.cards import FINDINGS
from tests.commands import on, townsfolk
from tests.minds.scenes import claims, odds, opposes, scene
from tests.standin import Raw, StandIn
from tests.towns import at

ANN, BO = "Ann Ash", "Bo Birch"
IN_PANEL = (1100, 400)


def inspect(user, name, tick, tab):
    user.scrub_to(tick)
    user.press(pygame.K_ESCAPE)
    user.click("Residents")
    user.click(name, "panel")
    user.click(tab, "panel")


def read_all(user):
    """The panel's text, scrolling to the end."""
    pages = [user.panel]
    while len(pages) < 2 or pages[-1] != pages[-2]:
        user.wheel(IN_PANEL, -5)
        pages.append(user.panel)
    return " ".join(pages)


def test_a_click_on_a_resident_shows_who_they_are(user):
    user.click(user.figure(ANN).center)
    user.click("Who")
    assert "Ann Ash" in user.panel and "About Keeps bees." in user.panel
    user.press(pygame.K_ESCAPE)
    assert "Keeps bees" not in user.panel


def test_the_plan_has_the_appointment_once_it_is_made(user):
    inspect(user, BO, at("9:00"), "Plan")
    assert "dance" not in user.panel and "No plan yet" in user.panel
    inspect(user, BO, at("9:30"), "Plan")
    assert "Going" in user.panel
    assert "dance at Long Meadow today at 11am, proposed by Ann Ash" in user.panel
    assert "11:00–13:00 Long Meadow attending the dance" in user.panel


def test_the_current_step_is_marked(user):
    inspect(user, BO, at("9:40"), "Plan")

    def has_gold_edge(text):
        line = user.find(text, "panel")
        edge = user.pixels((line.x - 8, line.y, 3, line.height))
        return bool((edge == (242, 193, 78)).all(axis=2).any())

    assert has_gold_edge("09:30 ") and not has_gold_edge("10:00 ")


def test_memories_are_searched_as_of_the_moment(user):
    inspect(user, ANN, at("10:30"), "Memory")
    user.click("Search these memories")
    user.type("KETTLE")
    assert "Witnessed" in user.panel and "The kettle at Tea Room is burning." in user.panel
    assert "zither" not in user.panel
    user.press(pygame.K_ESCAPE)
    user.scrub_to(at("9:50"))
    assert "No memory has all of those words." in user.panel


def test_keys_typed_in_a_search_are_not_commands(user):
    inspect(user, ANN, at("10:30"), "Memory")
    user.click("Search these memories")
    user.type("the roof?")
    assert "play or pause" not in user.screen and "10:30 HELD WHILE YOU TYPE" in user.map


def test_a_reflection_stands_over_its_evidence(user, day):
    insight = day.all(mind_events.Remembered, resident=ANN, kind="reflection")[0]
    inspect(user, ANN, insight.tick, "Reflections")
    shown = read_all(user)
    cited = [day.event(number).text for number in insight.event.source.cites]
    assert cited and all(shown.index(text) > shown.index(insight.event.text) for text in cited)


def test_a_click_on_a_bubble_shows_the_prompt_and_the_reply(user):
    user.click("Come to the dance", "panel")
    user.click("Come to the dance", "map")
    shown = read_all(user)
    assert "Said to Bo Birch" in shown and "Keeps bees." in shown
    assert '{"Ann to Bo": "Come to the dance in Long Meadow at 11am!"}' in shown


def test_why_shows_the_recorded_scores(user, day):
    (plan,) = day.all(mind_events.Planned, resident=ANN, reason="day")
    deed = day.all(events.SetOut, resident=ANN, activity="pottering")[0]
    with RunReader(day.path) as run:
        scores = run.call(plan.event.grounds.call).scores
    inspect(user, ANN, deed.tick, "Why")
    shown = read_all(user)
    assert scores and "PROMPT: PLAN" in shown
    for it in scores:
        bars = (
            f"recency {it.recency:.2f} importance {it.importance:.2f} relevance {it.relevance:.2f}"
        )
        assert f"{day.event(it.memory).text} {bars}" in shown


def test_a_told_memory_leads_to_why_the_teller_said_it(user):
    inspect(user, BO, at("12:00"), "Memory")
    user.click("Search these memories")
    user.type("told 11am")
    user.click("Ann Ash said to me", "panel")
    assert user.panel.startswith("Ann Ash") and "Said to Bo Birch" in user.panel
    assert "09:01 PAUSED" in user.map


@pytest.mark.parametrize(("time", "knows"), [("9:50", False), ("10:30", True)])
def test_a_question_is_answered_as_of_the_moment(user, server, day, time, knows):
    before = hashlib.sha256(day.path.read_bytes()).digest()
    inspect(user, ANN, at(time), "Ask")
    user.type("Is the kettle burning?\n")
    user.wait_for("It is burning." if knows else "I don't know.", "panel")
    assert any("kettle at Tea Room is burning" in it.prompt for it in server.requests) == knows
    assert ("kettle at Tea Room is burning" in user.panel) == knows
    assert hashlib.sha256(day.path.read_bytes()).digest() == before


def test_a_question_that_fails_says_why(user, server):
    server.script = lambda request: Raw(status=404, body={"error": {"message": "no"}})
    inspect(user, ANN, at("9:30"), "Ask")
    user.type("Well?\n")
    user.wait_for("but will not run it: no", "panel")


@pytest.mark.parametrize("typed", ["\u200d", "\ufe0f", "\u00ad李", "x" * 700])
def test_any_typing_is_taken(user, typed):
    inspect(user, ANN, at("9:00"), "Memory")
    user.click("Search these memories")
    user.send(pygame.TEXTINPUT, text=typed)
    user.press(pygame.K_HOME)
    user.press(pygame.K_RIGHT)
    assert user.viewer.panel.field.text == typed[:600]


def test_the_audits_findings_are_on_the_feed_and_the_timeline(open_run, own_run):
    with StandIn() as judge:
        townsfolk(own_run.parent, "audit", own_run, "--no-questions", *on(judge))
    user = open_run(own_run)
    user.scrub_to(at("9:03"))
    assert "Invention: “A bear raided" in user.panel
    user.scrub_to(at("9:11"))
    assert "Repeats what was made up by Ann at 09:02" in user.panel
    timeline = user.viewer.timeline
    (bear,) = (it for it in user.watch.recording.feed if "A bear" in it.line.text)
    mark = (timeline.x_of(bear.entry.tick), timeline.track.y + 17)
    assert tuple(user.pixels((*mark, 1, 1))[0, 0]) == pygame.Color(FINDINGS["invented"])[:3]
    user.move(mark)
    assert "Invented: “A bear raided" in user.screen


def test_why_shows_the_decision_to_keep_a_secret_with_its_odds(open_run, tmp_path):
    lines = {"Ann": ["Did you break the zither?"], "Bo": ["Not I."]}
    user = open_run(scene(tmp_path, lines, bo={"secrets": ["I broke it."]}, reveal=odds(0.04)).path)
    user.scrub_to(at("9:05"))
    user.click("Not I.", "panel")
    user.click("Not I.", "map")
    shown = read_all(user)
    assert "to keep a secret from Ann Ash: I broke it." in shown and "tell it? yes 4%" in shown


def test_a_change_of_mind_and_of_heart_lead_to_the_words_behind_them(open_run, tmp_path):
    rumour, denial = "The old bridge is down.", "The old bridge is not down."
    reads = {"claim": claims(denial), "compare": opposes, "liking": "cold", "opinion": "Ann nags."}
    user = open_run(scene(tmp_path, {"Ann": [denial]}, bo={"memories": [rumour]}, **reads).path)
    inspect(user, BO, at("9:00"), "Beliefs")
    assert f"Believes given · 100% {rumour}" in user.panel
    for tab, shown in (
        ("Beliefs", f"No longer believes 0% {rumour} Against: 0%"),
        ("Relationships", "Ann nags. knows 0.25 dislikes 0.60"),
    ):
        inspect(user, BO, at("9:08"), tab)
        assert shown in user.panel
        user.click("Ann Ash said to me", "panel")
        assert user.panel.startswith("Ann Ash") and f"Said to Bo Birch 09:01 {denial}" in user.panel
