"""What is passed on is what was claimed, once, and to those who have not heard it."""

import pytest

from tests.minds.scenes import ANN, BO, CY, asked, claims, only, prompts_of, scene, spoken, voice

NEWS = "The old bridge is down."
LINE = f"You will never guess. {NEWS}"
CY_COMES_LATER = [
    {"at": "9:00", "resident": CY, "apart": True},
    {"at": "9:30", "resident": CY, "apart": False},
]


def said_to_cy(folder, lines=(LINE,), events=(), mind=(), **answers):
    """The prompts of Bo's lines, after a talk with Ann that Cy did not hear."""
    keys = {"duration": "90m", "events": [*CY_COMES_LATER, *events], "mind": dict(mind)}
    usual = {"claim": claims(NEWS), "start_talk": only("Ann", "Bo")}
    usual["level"] = lambda words: "news" if "guess" in words else "small talk"
    run = scene(folder, {"Ann": list(lines)}, cy={}, keys=keys, **usual | answers)
    to_cy = [run.prompt(it.grounds) for it in spoken(run, resident=BO) if CY in it.audience]
    assert to_cy
    return to_cy


def test_a_line_is_passed_on_as_its_claim_with_its_teller(tmp_path):
    prompt = said_to_cy(tmp_path)[0]
    assert f'this news, heard from Ann: "{NEWS}"' in prompt and "never guess" not in prompt


def test_with_beliefs_off_the_words_themselves_are_passed_on(tmp_path):
    prompt = said_to_cy(tmp_path, mind={"beliefs": False})[0]
    assert "this news" in prompt and LINE in prompt


def test_a_doubted_story_is_passed_on_as_doubted(tmp_path):
    prompt = said_to_cy(tmp_path, credit="no")[0]
    assert f'"{NEWS}"' in prompt and "as a story that Bo doubts" in prompt


@pytest.mark.parametrize(
    "reading", [{"claim": "none"}, {"sort": "view"}, {"claim": "Bo Birch broke the old bridge."}]
)
def test_no_news_is_made_of_a_remark_anothers_view_or_a_story_about_oneself(tmp_path, reading):
    assert not any("this news" in it for it in said_to_cy(tmp_path, **reading))


def test_what_was_heard_twice_is_told_once(tmp_path):
    prompts = said_to_cy(tmp_path, [LINE, f"Have another guess. {NEWS}"])
    assert sum("this news" in it for it in prompts) == 1
    assert prompts[0].count(f"Ann says: {NEWS}") == 1


@pytest.mark.parametrize(("claim", "is_told"), [(NEWS, False), ("none", True)])
def test_no_one_is_told_what_they_have_just_said_in_other_words(tmp_path, claim, is_told):
    lines, bo = {"Ann": ["The old bridge has fallen."]}, {"memories": [NEWS]}
    run = scene(tmp_path, lines, bo=bo, level="news", claim=claim, request="no")
    assert any("this news" in it for it in prompts_of(run, BO)) == is_told


def test_an_inner_voice_is_told_as_what_it_takes_to_be_so(tmp_path):
    keys = {"events": [voice(ANN, thought := f"I must remember this. {NEWS}")]}
    run = scene(tmp_path, {"Ann": [thought, NEWS]}, keys=keys, level="news", believes=NEWS)
    assert any(f'this news: "{NEWS}"' in it.last for it in asked(run, "converse"))
    assert spoken(run)[0].text == NEWS  # and not the whole thought


@pytest.mark.parametrize(("size", "is_told"), [("pair", False), ("group", True)])
def test_an_arrangement_with_somebody_else_is_not_news(tmp_path, size, is_told):
    ann = {"memories": ["Cy and I dance in Long Meadow today at 11am."]}
    run = scene(tmp_path, ann=ann, level="invitation", **{"for": size})
    assert bool(asked(run, "withhold")) == is_told


def test_a_want_about_a_third_is_not_put_to_the_listener_as_if_it_were_about_them(tmp_path):
    run = scene(tmp_path, ann={"wants": ["Cy owns up to the theft."]})
    assert "That is about Cy, not Bo." in prompts_of(run, ANN)[0]


def told_of_the_dance(folder, time, events=(), **answers):
    """Ann's lines that were meant to bring it up, in a morning in which she talks twice or more."""
    ann = {"memories": [f"There is a dance at Tea Room today at {time}."]}
    keys = {"duration": "4h", "events": list(events), "mind": {"talk_again_after": "30m"}}
    run = scene(folder, ann=ann, keys=keys, level="invitation", hosts="yes", **answers)
    assert len({it.conversation for it in spoken(run, resident=ANN)}) > 1
    return [it for it in spoken(run, resident=ANN) if it.topic]


@pytest.mark.parametrize("pursue", ["yes", "no"])
def test_what_was_told_as_an_errand_is_not_told_again_as_news(tmp_path, pursue):
    assert len(told_of_the_dance(tmp_path, "5pm", pursue=pursue)) == 1


@pytest.mark.parametrize(("time", "tellings"), [("9:10am", 0), ("5pm", 1)])
def test_a_gathering_is_no_news_to_someone_who_is_at_it(tmp_path, time, tellings):
    bo_comes_later = [it | {"resident": BO} for it in CY_COMES_LATER]
    assert len(told_of_the_dance(tmp_path, time, bo_comes_later)) == tellings


@pytest.mark.parametrize(("aware", "is_told"), [("yes", False), ("no", True)])
def test_a_gathering_is_no_news_to_someone_who_has_just_spoken_of_it(tmp_path, aware, is_told):
    bo = {"memories": ["There is a dance at Tea Room today at 5pm."]}
    lines = {"Ann": ["Are you coming to the dance at Tea Room?"]}
    answers = {"level": "invitation", "request": "no", "start_talk": only("Ann"), "aware": aware}
    run = scene(tmp_path, lines, bo=bo, **answers)
    assert "Ann knows of the dance at Tea Room today at 5pm?" in asked(run, "aware")[0].last
    assert any("this news" in it for it in prompts_of(run, BO)) == is_told


def test_an_invitation_is_passed_on_without_what_was_said_before_it(tmp_path):
    invitation = "There is a dance at Tea Room today at 5pm. Bring a hat."
    lines = [f"You will never guess. {invitation}"]
    told = next(it for it in said_to_cy(tmp_path, lines, **{"for": "group"}) if "this news" in it)
    assert f'heard from Ann: "Ann Ash said to me: "{invitation}""' in told
