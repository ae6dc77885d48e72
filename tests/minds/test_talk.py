"""Who talks, of what and for how long follows from the model's answers, and from nothing else."""

import pytest

from sim.record import events, mind_events
from tests.minds.scenes import ANN, BO, CY, asked, odds, only, prompts_of, scene, spoken, voice
from tests.standin import Raw
from tests.towns import play, village, villagers

BRIDGE = "The bridge has collapsed."


def test_a_speaker_sees_the_whole_talk_and_only_their_own_mind(tmp_path):
    ann = {"memories": ["Bo Birch owes me a zither."], "instructions": "Whisper."}
    run = scene(tmp_path, {"Ann": ["One.", "Three.", "Five."], "Bo": ["Two.", "Four."]}, ann)
    assert [it.text for it in spoken(run)][:5] == ["One.", "Two.", "Three.", "Four.", "Five."]
    assert all(f'"{it}."' in prompts_of(run, ANN)[2] for it in ("One", "Two", "Three", "Four"))
    assert all("zither" in it and "Whisper." in it for it in prompts_of(run, ANN))
    assert not any("zither" in it or "Whisper." in it for it in prompts_of(run, BO))


def test_a_speakers_prompt_grows_only_at_its_end(tmp_path):
    prompts = prompts_of(scene(tmp_path, stay="yes"), ANN)
    assert len(prompts) == 6
    assert all(prompts[-1].startswith(it.rpartition("\n\n")[0]) for it in prompts)


@pytest.mark.parametrize(
    ("stay", "budget", "lines"), [("no", 12, 3), ("yes", 12, 12), ("yes", 7, 7)]
)
def test_a_talk_lasts_until_someone_leaves_or_its_budget_ends(tmp_path, stay, budget, lines):
    run = scene(tmp_path, keys={"mind": {"max_lines": budget}}, stay=stay)
    assert len(spoken(run)) == lines
    assert len(run.all(events.Parted)) == 1


def test_the_more_open_a_matter_the_longer_the_talk_and_none_goes_on_in_circles(tmp_path):
    def lines(is_open):
        (folder := tmp_path / str(is_open)).mkdir()
        return len(spoken(scene(folder, stay=odds(is_open))))

    assert 3 == lines(0.05) < lines(0.8) < lines(0.99) < 12


def test_no_one_talks_unless_they_decide_to(tmp_path):
    run = scene(tmp_path, start_talk=odds(0.02))
    assert not spoken(run)
    assert {it.event.odds["avoid"] for it in run.all(mind_events.Decided, choice="carry on")} == {
        0.98
    }


@pytest.mark.parametrize(
    ("accept", "recorded", "choice", "word"),
    [(0.9, 0.973, "agree", "yes"), (0.02, 0.075, "refuse", "no")],
)
def test_an_answer_is_decided_before_it_is_worded(tmp_path, accept, recorded, choice, word):
    consent = Raw("accept", odds={"accept": accept, "refuse": 1 - accept})
    run = scene(tmp_path, {"Ann": ["Will you lend me your goat?"]}, consent=consent)
    decided = run.all(mind_events.Decided, resident=BO, choice=choice)[0]
    assert decided.event.odds["accept"] == recorded
    assert f"say {word} to" in prompts_of(run, BO)[0]


@pytest.mark.parametrize(("withhold", "choice"), [("no", "tell"), ("yes", "not tell")])
def test_news_needs_no_time_and_is_told_only_by_choice(tmp_path, withhold, choice):
    run = scene(tmp_path, ann={"memories": [BRIDGE]}, level="emergency", withhold=withhold)
    (decided,) = run.all(mind_events.Decided, resident=ANN, choice=choice)
    assert run.event(decided.event.memory).text == BRIDGE
    assert (spoken(run)[0].topic == decided.event.memory) == (choice == "tell")


@pytest.mark.parametrize("is_news", ["yes", "no"])
def test_what_names_the_listener_is_told_only_if_it_would_be_news_to_them(tmp_path, is_news):
    run = scene(tmp_path, ann={"memories": ["Bo's barn fell."]}, level="news", is_news=is_news)
    assert bool(run.all(mind_events.Decided, resident=ANN, choice="tell")) == (is_news == "yes")


def test_news_is_not_told_twice_to_one_person(tmp_path):
    keys = {"duration": "3h", "mind": {"talk_again_after": "1h"}}
    run = scene(tmp_path, ann={"memories": [BRIDGE]}, keys=keys, level="news", start_talk="yes")
    told = [run.event(it.event.memory).text for it in run.all(mind_events.Decided, choice="tell")]
    assert len(run.all(events.Met)) > 1
    assert told.count(BRIDGE) == 1


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        ("The mill is shut today!", "Quite."),
        ("The mill is shut today. I am off to bed.", "Quite."),
        ("The mill is not shut today.", None),
    ],
)
def test_a_repeat_is_asked_again_but_a_denial_stands(tmp_path, reply, said):
    run = scene(tmp_path, {"Ann": ["The mill is shut today."], "Bo": [reply, "Quite."]})
    assert spoken(run)[1].text == (said or reply)


@pytest.mark.parametrize("believes", ["yes", "no"])
def test_a_line_is_not_parroted_but_a_doubter_may_quote_it(tmp_path, believes):
    line = "The old mill by the river is shut for the whole of May."
    lines = {"Ann": [line], "Bo": [reply := f"So you say, Ann: {line.lower()}", "Quite."]}
    run = scene(tmp_path, lines, claim=line, credit=believes)
    assert spoken(run)[1].text == ("Quite." if believes == "yes" else reply)


@pytest.mark.parametrize(
    ("reply", "said"), [("I must tell Bo of the mill.", "Quite."), ("The mill, Bo!", None)]
)
def test_a_thought_about_the_listener_is_not_read_out_to_them(tmp_path, reply, said):
    keys = {"events": [voice(ANN, "I must tell Bo of the mill.")]}
    how = {"heed": "yes", "start_talk": "no", "believes": "The mill is shut."}
    run = scene(tmp_path, {"Ann": [reply, "Quite."]}, keys=keys, **how)
    assert spoken(run)[0].text == (said or reply)


@pytest.mark.parametrize("is_there", [True, False])
def test_a_speaker_knows_who_else_is_in_the_room(tmp_path, is_there):
    run = scene(tmp_path, cy={} if is_there else None)
    assert ("Also in the room: Cy." in prompts_of(run, ANN)[0]) == is_there


def test_a_line_is_spoken_and_remembered_as_the_model_gave_it(tmp_path):
    line = "hello Cy. How was the dance? Say goodbye to Bo."
    run = scene(tmp_path, {"Ann": [line]})
    assert spoken(run)[0].text == line
    for name in (ANN, BO):
        said = run.all(mind_events.Remembered, resident=name, kind="speech")[0].event.said
        assert (said.speaker, said.listener, said.words) == (ANN, BO, line)


def test_a_speaker_with_no_usable_line_leaves_and_it_is_counted(tmp_path):
    usual = villagers(talks="yes")
    tea = {"starts_at": "Tea Room"}
    written = village(tea, tea, duration="5m")
    run = play(tmp_path, written, lambda it: Raw("Hm") if it.speaker else usual(it))
    assert run.all(mind_events.FellBack, purpose="converse") and run.all(events.Parted)
    assert not spoken(run)


def cy_joins(request):
    return only("Ann", *["Cy"] * ("are chatting" in request.last))(request)


@pytest.mark.parametrize("joins", [True, False])
def test_a_third_joins_by_choice_and_speaks(tmp_path, joins):
    run = scene(tmp_path, cy={}, stay="yes", start_talk=cy_joins if joins else only("Ann"))
    assert {it.resident for it in spoken(run)} == {ANN, BO, *[CY] * joins}
    assert len({it.conversation for it in spoken(run)}) == 1


def test_a_line_meant_for_one_stays_theirs_when_a_third_joins_meanwhile(tmp_path):
    first = spoken(scene(tmp_path, cy={}, start_talk=cy_joins, to="everyone"))[0]
    assert (first.listener, first.also_to, first.to_all) == (BO, (CY,), False)


def test_whoever_is_addressed_speaks_next(tmp_path):
    def to(request):
        return "Ann" if request.who == "Cy" else "Cy"

    run = scene(tmp_path, cy={}, stay="yes", start_talk=cy_joins, to=to)
    _, *lines = [it for it in spoken(run) if it.also_to and not it.to_all]  # Cy has just joined
    assert len(lines) > 5
    assert [it.resident for it in lines[1:]] == [it.listener for it in lines[:-1]]


def test_after_a_line_to_everyone_the_most_eager_speaks(tmp_path):
    def eager(request):
        return odds({"Ann": 0.2, "Bo": 0.6, "Cy": 0.9}[request.who])

    answers = {"stay": "yes", "start_talk": cy_joins, "to": "everyone", "speak_up": eager}
    speakers = [it.resident for it in spoken(scene(tmp_path, cy={}, **answers))]
    assert speakers[-4:] in ([BO, CY, BO, CY], [CY, BO, CY, BO])


def test_in_a_group_the_listener_is_chosen_before_the_words(tmp_path):
    run = scene(tmp_path, cy={}, stay="yes", start_talk=cy_joins)
    in_a_group = [it for it in run.server.requests if it.speaker and it.keys[1:]]
    assert {it.keys[0] for it in in_a_group} == {"to"}


def test_two_go_on_when_a_third_leaves(tmp_path):
    def to(request):
        return "Ann" if request.who == "Cy" else "Cy"

    answers = {"stay": only("Ann", "Bo"), "start_talk": cy_joins, "to": to}
    run = scene(tmp_path, cy={}, **answers)
    (left,) = run.all(events.Left, resident=CY)
    assert {it.event.resident for it in run.all(events.Spoke) if it.id > left.id} == {ANN, BO}


@pytest.mark.parametrize("withhold", ["no", "yes"])
def test_a_witness_steps_into_a_talk_that_they_overhear(tmp_path, withhold):
    lines = {"Ann": ["Who took the zither?"], "Bo": ["The zither is gone."]}
    witness = {"memories": ["A pedlar took the zither."]}
    run = scene(tmp_path, lines, cy=witness, level="news", withhold=withhold, stay="yes")
    assert bool(run.all(events.Joined, resident=CY)) == (withhold == "no")
    assert any("Who took the zither?" in it.last for it in asked(run, "withhold") if it.who == "Cy")


def test_a_crowd_forms_small_knots(tmp_path):
    guest = {"home": "Ash House", "wakes": "7:00", "sleeps": "22:00", "starts_at": "Tea Room"}
    guests = [guest | {"name": f"Guest{it} Oak"} for it in range(12)]
    written = village(duration="6m") | {"residents": guests}
    sizes = {}
    for line in spoken(play(tmp_path, written, villagers(talks="yes", stay="yes"))):
        sizes[line.conversation] = max(sizes.get(line.conversation, 0), 1 + len(line.audience))
    assert len(sizes) >= 3 and 3 <= max(sizes.values()) <= 4


def test_an_errand_finds_someone_at_home_and_ends_once_done(tmp_path):
    errand = voice(ANN, "I must ask Bo about the zither.", "9:10")
    script = villagers(heed="yes", place="Birch House")
    run = play(tmp_path, village(duration="2h", events=[errand]), script)
    first = spoken(run)[0]
    assert (first.resident, first.listener) == (ANN, BO)
    assert run.event(first.topic).text == errand["inner_voice"]
    assert len(run.all(events.Met)) == 1
    assert run.where(ANN, run.entries[-1].tick).startswith("Ash House")


def test_an_errand_looks_elsewhere_when_the_first_guess_is_wrong(tmp_path):
    def first_guess_wrong(request):
        places = request.schema["properties"]["place"]["enum"]
        return "Long Meadow" if "Long Meadow" in places else "Tea Room"

    errand = voice(ANN, "I must ask Bo about the zither.", "9:10")
    script = villagers({"Bo": "Tea Room"}, heed="yes", place=first_guess_wrong)
    run = play(tmp_path, village(bo={"starts_at": "Tea Room"}, events=[errand]), script)
    assert len(asked(run, "seek")) == 2
    assert spoken(run)[0].address == "Tea Room/parlour"


def test_an_errand_that_keeps_failing_is_dropped(tmp_path):
    usual, tea = (
        villagers({"Ann": "Tea Room", "Bo": "Tea Room"}, heed="yes"),
        {"starts_at": "Tea Room"},
    )
    errand = voice(ANN, "I must ask Bo about the zither.", "9:10")
    written = village(tea, tea, duration="3h", events=[errand])
    run = play(tmp_path, written, lambda it: Raw("Hm") if it.speaker else usual(it))
    assert 1 < len(run.all(events.Met)) <= 4


def test_a_town_speaks_its_own_language(tmp_path):
    run = scene(tmp_path, {"Ann": ["¿Bailamos a las 11am?"]}, keys={"language": "Spanish"})
    assert spoken(run)[0].text == "¿Bailamos a las 11am?"
    for purpose in ("converse", "plan", "refine"):
        assert asked(run, purpose) and all("in Spanish" in it.last for it in asked(run, purpose))
    for purpose in ("start_talk", "occasion"):
        assert asked(run, purpose) and not any("Spanish" in it.prompt for it in asked(run, purpose))


@pytest.mark.parametrize(("asked", "told"), [("How is your old goat?", True), ("Tea?", False)])
def test_a_slight_fact_is_told_when_it_is_to_the_point(tmp_path, asked, told):
    bo = {"memories": ["Your old goat, they call her, is lame."]}
    run = scene(tmp_path, {"Ann": [asked]}, bo=bo, request="no")
    assert bool(run.all(mind_events.Decided, resident=BO, choice="tell")) == told


def test_a_question_of_fact_is_neither_granted_nor_refused(tmp_path):
    run = scene(tmp_path, {"Ann": ["How is your goat?"]}, request="no", consent="refuse")
    assert spoken(run, resident=BO) and not asked(run, "consent")
