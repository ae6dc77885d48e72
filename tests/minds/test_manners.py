"""What a watcher would laugh at does not happen, even when the model's reply has it."""

import pytest
from sim.minds.generative.lines import LineCheck, tidied

from sim.models.shapes import Unusable
from sim.record import events
from tests.towns import at, play, village, villagers

ANN, BO = "Ann Ash", "Bo Birch"
TEA = {"starts_at": "Tea Room"}
COLLEAGUE = TEA | {"keys": ["Tea Room"]}
AT_TEA = {"Ann": "Tea Room", "Bo": "Tea Room"}


def talk(tmp_path, ann=TEA, bo=TEA, lines=(), **keys):
    def ann_opens(request):
        return "yes" if request.last.startswith(ANN) else "no"

    run = play(tmp_path, village(ann, bo, **keys), villagers(AT_TEA, ann_opens, lines))
    return run, [entry.event for entry in run.all(events.Spoke)]


def test_strangers_introduce_themselves_before_they_use_a_name(tmp_path):
    lines = {"Ann": ["Hello Bo, I'm Ann."], "Bo": ["Hello Ann, my name is Bo."]}
    run, (first, second, third, *_) = talk(tmp_path, lines=lines)
    assert "Introduce yourself" in run.prompt(first.grounds)
    assert "Bo" not in run.prompt(first.grounds)
    assert (first.text, second.text) == ("Hello, I'm Ann.", "Hello Ann, my name is Bo.")
    assert "Introduce yourself" in run.prompt(second.grounds)
    assert "Bo" in run.prompt(third.grounds)


@pytest.mark.parametrize(
    ("ann", "bo"),
    [
        (COLLEAGUE, COLLEAGUE),
        (COLLEAGUE, TEA | {"about": "Lunches at the Tea Room."}),
        (TEA, TEA | {"memories": ["Ann Ash is my cousin."]}),
    ],
)
def test_acquaintances_need_no_introduction(tmp_path, ann, bo):
    run, said = talk(tmp_path, ann, bo, {"Ann": ["Hello Bo, how are you?"]})
    assert said[0].text == "Hello Bo, how are you?"
    assert not any("Introduce yourself" in run.prompt(it.grounds) for it in said)


def test_strangers_are_introduced_once(tmp_path):
    run, said = talk(tmp_path, duration="3h", mind={"talk_again_after": "1h"})
    introductions = [it for it in said if "Introduce yourself" in run.prompt(it.grounds)]
    assert len({it.conversation for it in said}) > 1
    assert {it.conversation for it in introductions} == {said[0].conversation}


def test_the_same_goodbye_is_not_said_twice(tmp_path):
    usual = villagers(AT_TEA, "yes")

    def script(request):
        return {"say": "Farewell, friend."} if "Say goodbye" in request.last else usual(request)

    written = village(COLLEAGUE, COLLEAGUE, duration="6h", mind={"talk_again_after": "1h"})
    run = play(tmp_path, written, script)
    parting = [it.event.resident for it in run.all(events.Spoke, text="Farewell, friend.")]
    assert len(run.all(events.Met)) > 2
    assert parting and len(parting) == len(set(parting))
    assert not run.all(events.FellBack)


def test_what_another_said_of_themselves_is_recalled_as_theirs(tmp_path):
    lines = {"Ann": ["I lost my zither."]}
    run, _ = talk(tmp_path, COLLEAGUE, COLLEAGUE, lines, duration="6h", mind={"reflect_after": 5})
    pondered = [it.last for it in run.server.requests if it.last.startswith("Bo remembers:\n")]
    assert any("I heard from Ann: Ann lost Ann's zither." in it for it in pondered)
    assert not any("I lost my zither" in it for it in pondered)


def test_lunch_is_eaten_once_and_at_lunch_time(tmp_path):
    def hungry(request):
        if "\nPlan " in request.last:
            meals = dict.fromkeys(("lunch", "afternoon", "evening"), "eating lunch at home")
            return dict.fromkeys(request.keys, "pottering at home") | meals
        return None

    (plan,) = play(tmp_path, village(), hungry).all(events.Planned, resident=ANN, reason="day")
    assert [it.start // 360 for it in plan.event.blocks if "lunch" in it.activity] == [12]


@pytest.mark.parametrize(
    "line", ["How was the dance?", "How was your evening at the dance?", "The dance was lovely."]
)
def test_an_occasion_to_come_is_not_spoken_of_as_over(line):
    LineCheck("Ann", [], to_come=[], introducing=False)({"say": line})
    with pytest.raises(Unusable, match="is not over yet"):
        LineCheck("Ann", [], to_come=["barn dance"], introducing=False)({"say": line})


@pytest.mark.parametrize(
    ("line", "spoken"),
    [("hello Cy, nice day.", "Hello, nice day."), ("Goodbye, Bo!", "Goodbye, Bo!")],
)
def test_nobody_is_greeted_by_a_wrong_name(line, spoken):
    assert tidied(line, BO, may_greet=True) == spoken


@pytest.mark.parametrize("conclusion", ["Ann is fond of Bo.", "I heard Bo sing of geese."])
def test_oneself_as_another_or_a_reported_line_is_no_insight(tmp_path, conclusion):
    written = village({"memories": ["Bo Birch is my cousin."]}, mind={"reflect_after": 1})
    run = play(tmp_path, written, villagers(conclusion=conclusion))
    assert any(it.keys == ["conclusion"] and "are Ann" in it.prompt for it in run.server.requests)
    assert not run.all(events.Remembered, resident=ANN, kind="reflection")


def test_a_line_is_written_as_a_sentence():
    line = "hello, bo, old friend. why so glum? i'd go at 6 p.m. if i could"
    assert (
        tidied(line, BO, may_greet=True)
        == "Hello, Bo, old friend. Why so glum? I'd go at 6 p.m. if I could."
    )


def rated_as(level, script):
    def rating(request):
        is_rating = request.prompt.startswith("Label each memory")
        return dict.fromkeys(request.keys, level) if is_rating else script(request)

    return rating


@pytest.mark.parametrize(
    ("level", "keys", "is_told"),
    [("trouble", [], False), ("trouble", ["Tea Room"], True), ("news", [], True)],
)
def test_a_stranger_is_told_news_but_no_troubles(tmp_path, level, keys, is_told):
    ann = {"memories": ["I am selling my zither."], "keys": keys}
    bo = {"wakes": "9:30", "keys": keys}  # by when Ann's memory has been rated
    lines = {"Ann": ["I'm Ann."], "Bo": ["My name is Bo."]}
    usual = villagers(AT_TEA, lambda it: "yes" if it.last.startswith(ANN) else "no", lines)
    run = play(tmp_path, village(ann, bo, duration="2h"), rated_as(level, usual))
    prompts = [run.prompt(it.event.grounds) for it in run.all(events.Spoke)]
    assert len(prompts) > 2
    assert any("selling your zither" in it for it in prompts) == is_told


def test_a_name_given_after_news_is_given_by_the_way(tmp_path):
    run, said = talk(
        tmp_path,
        TEA | {"memories": ["I am holding a dance at my place at 7pm."]},
        lines={"Ann": ["Come to a dance in Long Meadow at 7pm."]},
    )
    prompts = [run.prompt(it.grounds) for it in said]
    assert "that you will come" in prompts[1] and "Tea Room" not in prompts[1]
    assert "By the way, I'm Ann" in prompts[2]


@pytest.mark.parametrize(
    ("line", "spoken"),
    [
        ("Good morning, Bo. I must go.", "I must go."),
        ("Goodbye to Bo.", "Goodbye, Bo."),
        ("goodbye bo", "Goodbye Bo."),
    ],
)
def test_a_goodbye_is_no_greeting_and_no_stage_direction(line, spoken):
    assert tidied(line, BO, may_greet=False) == spoken


@pytest.mark.parametrize("line", ["Bo: 'I hate my work.'", "Your neighbour has mentioned a dance."])
def test_the_wording_of_a_prompt_is_not_spoken(line):
    with pytest.raises(Unusable, match="first person"):
        LineCheck("Ann", [], to_come=[], introducing=False)({"say": line})


@pytest.mark.parametrize(
    ("before", "line", "is_passed_on"),
    [
        ("Fine day.", "The old zither shop has been sold at last.", True),
        ("What is new?", "The old zither shop has been sold at last.", False),
        ("Fine day.", "They say that Ann has sold her old zither.", False),
        ("Fine day.", "I am so sorry about your old zither.", False),
    ],
)
def test_news_that_was_volunteered_is_passed_on(tmp_path, before, line, is_passed_on):
    usual = villagers(AT_TEA | {"Cy": "Tea Room"}, "yes", {"Ann": [before], "Bo": [line]})

    def script(request):
        if request.prompt.startswith("Label each memory"):
            return {key: "news" if line.startswith(key) else "everyday" for key in request.keys}
        is_opening = request.keys == ["talks"] and not request.last.startswith(ANN)
        return {"talks": "no"} if is_opening else usual(request)

    late = {"keys": ["Tea Room"], "wakes": "14:00"}  # by when the line has been rated
    run = play(tmp_path, village(COLLEAGUE, COLLEAGUE, late, duration="9h"), script)
    to_cy = [run.prompt(it.event.grounds) for it in run.all(events.Spoke, listener="Cy Birch")]
    assert to_cy and any("zither" in it for it in to_cy) == is_passed_on


@pytest.mark.parametrize(
    ("line", "spoken"),
    [
        ("The mill is shut. Give Bo the news.", "The mill is shut."),
        ("You have been chatting with Bo. Say goodbye to Bo.", ""),
        ("I'm at the Tea Room with Bo. The roof leaks.", "The roof leaks."),
        ("I'm Ann, a painter. I introduce myself.", "I'm Ann, a painter."),
        (
            "I'm at the Tea Room with Cy. Tell Cy the news.",
            "I'm at the Tea Room with Cy. Tell Cy the news.",
        ),
    ],
)
def test_the_prompt_is_not_read_out(line, spoken):
    assert tidied(line, BO, may_greet=True) == spoken


def test_ones_own_story_is_not_told_as_the_listeners():
    reply = {"say": "You will never sell the mill."}
    LineCheck("Ann", [], [], introducing=False)(reply)
    with pytest.raises(Unusable, match="first person"):
        LineCheck("Ann", [], [], introducing=False, narrating=True)(reply)


def test_an_answer_that_greets_oneself_is_mended_and_not_lost(tmp_path):
    lines = {"Ann": ["How is the goat?"], "Bo": ["Hello Bo, she is well."]}
    _, said = talk(tmp_path, COLLEAGUE, COLLEAGUE, lines)
    assert said[1].text == "Hello, she is well."


def test_an_occasion_under_way_is_not_spoken_of_as_over(tmp_path):
    host = COLLEAGUE | {"memories": ["I am holding a dance at the Tea Room at 9:30am."]}
    usual = villagers(AT_TEA, "yes")

    def script(request):
        opens = request.keys == ["say"] and "Say hello" in request.last
        return {"say": "How was the dance?"} if opens else usual(request)

    written = village(host, COLLEAGUE, duration="2h", mind={"talk_again_after": "20m"})
    run = play(tmp_path, written, script)
    assert any(it.tick > at("9:30") for it in run.all(events.FellBack, resident=ANN))
    assert not run.all(events.Spoke, resident=ANN, text="How was the dance?")
