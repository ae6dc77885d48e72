"""What is heard is weighed, a correction supersedes, and each change cites its words."""

import pytest

import sim
from sim.record import events, mind_events
from sim.record.mind_events import Believed
from tests.minds.scenes import (
    ANN,
    BO,
    CY,
    asked,
    claims,
    degrees,
    odds,
    only,
    opposes,
    prompts_of,
    scene,
    spoken,
    voice,
)
from tests.standin import Raw

RUMOUR, DENIAL = "The old bridge is down.", "The old bridge is not down."
READS = {"claim": claims(RUMOUR, DENIAL), "compare": opposes}


@pytest.mark.parametrize("chance", [0.9, 0.1])
def test_a_claim_is_believed_as_far_as_the_model_says_and_cites_the_line(tmp_path, chance):
    run = scene(tmp_path, {"Ann": [RUMOUR]}, credit=odds(chance), **READS)
    (belief,) = (it.event for it in run.all(Believed, resident=BO))
    assert (belief.statement, belief.degree) == (RUMOUR, chance)
    assert run.event(run.event(belief.memory).source.cites[0]).text == RUMOUR
    assert ("does not believe that" in prompts_of(run, BO)[0]) == (chance < 0.5)
    assert not run.all(Believed, resident=ANN)  # saying a thing is not believing it


def test_even_odds_are_no_reason_to_voice_a_doubt(tmp_path):
    run = scene(tmp_path, {"Ann": [RUMOUR]}, credit=odds(0.4), **READS)
    assert degrees(run, BO)[RUMOUR] == [0.4]
    assert "does not believe that" not in prompts_of(run, BO)[0]


def test_a_view_is_shared_or_not_and_is_never_called_untrue(tmp_path):
    run = scene(tmp_path, {"Ann": [RUMOUR]}, sort="view", has_a_point=odds(0.1), **READS)
    assert degrees(run, BO)[RUMOUR] == [0.1] and not asked(run, "credit")
    assert "(Bo disagrees with that.)" in prompts_of(run, BO)[0]
    assert "does not believe that" not in prompts_of(run, BO)[0]


@pytest.mark.parametrize(
    ("sort", "told"), [("view", "does not agree"), ("fact", "does not believe it")]
)
def test_the_transcript_tells_disagreement_from_disbelief(tmp_path, sort, told):
    run = scene(tmp_path, {"Ann": [RUMOUR]}, sort=sort, has_a_point="no", credit="no", **READS)
    assert f'{BO} {told}: "{RUMOUR}"' in [it.text for it in sim.open_run(run.path).transcript()]


@pytest.mark.parametrize("sides", ["allies", "opponents", "unclear"])
def test_a_view_is_weighed_by_whether_it_is_on_ones_own_side(tmp_path, sides):
    own = "The old bridge is an eyesore."
    how = READS | {"sort": "view", "allies": sides, "persuade": "no", "has_a_point": "no"}
    run = scene(tmp_path, {"Ann": [RUMOUR]}, bo={"memories": [own]}, **how)
    assert degrees(run, BO) == {own: [1], RUMOUR: [sides == "allies"]}
    assert any(own in it.last for it in asked(run, "persuade")) == (sides == "opponents")


@pytest.mark.parametrize(
    ("credulity", "news", "is_shown"),
    [("yes", "startling", True), ("yes", "ordinary", False), ("no", "startling", False)],
)
def test_traits_weigh_on_startling_news_only_and_if_they_are_about_believing(
    tmp_path, credulity, news, is_shown
):
    how = READS | {"credulity": credulity, "startling": news}
    run = scene(tmp_path, {"Ann": [RUMOUR]}, bo={"traits": "flinty"}, **how)
    assert ("flinty" in asked(run, "credit")[0].last) == is_shown


@pytest.mark.parametrize(("chance", "left"), [(0.6, 1), (0.9, 0)])
def test_only_a_clear_denial_counts_against_a_belief(tmp_path, chance, left):
    compare = Raw("opposite", odds={"opposite": chance, "else": 1 - chance})
    run = scene(
        tmp_path, {"Ann": [RUMOUR]}, bo={"memories": [DENIAL]}, **READS | {"compare": compare}
    )
    assert degrees(run, BO)[DENIAL][-1] == left


@pytest.mark.parametrize("sort", ["stance", "errand"])
def test_someones_side_or_errand_is_neither_weighed_nor_called_untrue(tmp_path, sort):
    run = scene(tmp_path, {"Ann": [RUMOUR]}, sort=sort, credit=odds(0.1), **READS)
    assert asked(run, "sort") and not degrees(run, BO)
    assert "does not believe that" not in prompts_of(run, BO)[0]


@pytest.mark.parametrize(
    ("saw", "since", "weighs"),
    [("own", "untrue", True), ("other", "untrue", False), ("own", "changed", False)],
)
def test_ones_own_eyes_count_against_hearsay_unless_things_have_changed(
    tmp_path, saw, since, weighs
):
    how = READS | {"eyewitness": saw, "overtaken": since}
    run = scene(tmp_path, {"Ann": [RUMOUR]}, bo={"memories": [DENIAL]}, **how)
    assert (f'knows at first hand: "{DENIAL}"' in asked(run, "credit")[0].last) == weighs


@pytest.mark.parametrize(("since", "is_blamed"), [("untrue", True), ("changed", False)])
def test_a_teller_is_not_blamed_for_news_that_was_overtaken(tmp_path, since, is_blamed):
    how = READS | {"believes": DENIAL, "overtaken": since}
    run = scene(tmp_path, {"Ann": [RUMOUR]}, keys={"events": [voice(BO, DENIAL, "9:08")]}, **how)
    assert degrees(run, BO)[RUMOUR] == [1, 0]
    assert any("turned out to be wrong" in it.last for it in asked(run, "liking")) == is_blamed


@pytest.mark.parametrize("claim", [RUMOUR, "none"])
def test_news_that_has_just_been_heard_is_answered_before_ones_own(tmp_path, claim):
    bo, how = {"memories": ["My goat has won a prize."]}, {"request": "no", "claim": claim}
    run = scene(tmp_path, {"Ann": [RUMOUR]}, bo=bo, level="news", **how)
    prompt = prompts_of(run, BO)[0]
    assert "this news" in prompt and ("reaction to what Ann said" in prompt) == (claim == RUMOUR)


def test_a_request_is_answered_before_any_news_is_told(tmp_path):
    bo = {"memories": ["My goat has won a prize."]}
    run = scene(
        tmp_path,
        {"Ann": ["Lend me your cart.", "Thank you."]},
        bo=bo,
        level="news",
        stay=only("Ann"),
    )
    first, *later = prompts_of(run, BO)
    assert "decided to say yes" in first and "this news" not in first
    assert any("this news" in it for it in later)


def test_the_teller_and_what_is_known_are_in_the_weighing(tmp_path):
    bo = {"memories": [DENIAL], "relationships": {ANN: "a liar"}, "traits": "stubborn"}
    scene_ = scene(tmp_path, {"Ann": [RUMOUR]}, bo=bo, trust="unreliable", credit="no", **READS)
    (weighing,) = asked(scene_, "credit")
    assert all(it in weighing.last for it in (DENIAL, "distrusts Ann", "a liar", "stubborn"))
    assert f"disagrees with that, and holds: {DENIAL}" in prompts_of(scene_, BO)[0]
    assert degrees(scene_, BO)[DENIAL] == [1, 1]


@pytest.mark.parametrize("is_corrected", [True, False])
def test_what_was_corrected_stays_on_record_and_out_of_later_talk(tmp_path, is_corrected):
    later = {"duration": "20m", "events": [voice(BO, "I must tell Cy of the old bridge.", "9:10")]}
    later["events"] += [{"at": "9:00", "resident": CY, "apart": True}]
    later["events"] += [{"at": "9:10", "resident": CY, "apart": False}]
    answers = READS | {"credit": odds(0.9 if is_corrected else 0.1), "heed": "yes"}
    run = scene(
        tmp_path, {"Ann": [DENIAL]}, bo={"memories": [RUMOUR]}, cy={}, keys=later, **answers
    )
    assert degrees(run, BO)[RUMOUR] == [1, 0.1 if is_corrected else 0.9]
    to_cy = run.prompt(spoken(run, resident=BO, listener=CY)[0].grounds)
    assert (RUMOUR in to_cy) != is_corrected
    assert (f"changed my mind: {DENIAL}" in to_cy) == is_corrected


def test_a_correction_is_weighed_against_whoever_gave_the_rumour(tmp_path):
    keys = {"events": [{"at": "9:08", "broadcast": DENIAL, "from": "the radio"}]}
    run = scene(tmp_path, {"Ann": [RUMOUR]}, keys=keys, **READS)
    assert any(
        f'had only Ann\'s word for this: "{RUMOUR}"' in it.last for it in asked(run, "credit")
    )


@pytest.mark.parametrize(("saw", "corrects"), [("other", True), ("own", False)])
def test_an_announcement_corrects_hearsay_but_not_ones_own_eyes(tmp_path, saw, corrects):
    keys = {"events": [{"at": "9:01", "broadcast": DENIAL, "from": "the radio", "to": [BO]}]}
    run = scene(tmp_path, bo={"memories": [RUMOUR]}, keys=keys, eyewitness=saw, **READS)
    (weighing,) = asked(run, "credit")
    assert ("accept this correction" in weighing.last) == corrects


@pytest.mark.parametrize(("sort", "is_blamed"), [("fact", True), ("view", False)])
def test_to_give_up_a_view_is_not_to_find_its_holder_out(tmp_path, sort, is_blamed):
    how = READS | {"believes": DENIAL, "sort": sort}
    run = scene(tmp_path, {"Ann": [RUMOUR]}, keys={"events": [voice(BO, DENIAL, "9:08")]}, **how)
    assert degrees(run, BO)[RUMOUR] == [1, 0]
    assert any("turned out to be wrong" in it.last for it in asked(run, "liking")) == is_blamed


def test_an_inner_voice_takes_a_rumour_back(tmp_path):
    keys = {"events": [voice(BO, DENIAL, "9:05")]}
    run = scene(tmp_path, bo={"memories": [RUMOUR]}, keys=keys, believes=DENIAL, **READS)
    assert degrees(run, BO) == {RUMOUR: [1, 0], DENIAL: [1]}


def test_what_an_inner_voice_has_yet_to_ask_is_no_belief(tmp_path):
    keys = {"events": [voice(BO, f"I must find out if this is so: {RUMOUR}")]}
    run = scene(tmp_path, keys=keys, believes="none", **READS)
    assert asked(run, "conviction") and not degrees(run, BO)


@pytest.mark.parametrize(("compatible", "left"), [(0.9, 1), (0.4, 1), (0.1, 0)])
def test_a_belief_is_not_given_up_for_news_that_can_be_true_with_it(tmp_path, compatible, left):
    held = "I cannot get over the old bridge."
    how = READS | {"compare": "opposite", "compatible": odds(compatible)}
    run = scene(tmp_path, {"Ann": [RUMOUR]}, bo={"memories": [held]}, **how)
    assert degrees(run, BO)[held][-1] == left
    assert f'{held} ("I" is {BO}.)' in asked(run, "compare")[0].last


def test_a_secret_that_is_contradicted_is_not_given_as_a_view(tmp_path):
    run = scene(tmp_path, {"Ann": [DENIAL]}, bo={"secrets": [RUMOUR]}, credit="no", **READS)
    assert RUMOUR in asked(run, "credit")[0].last
    assert prompts_of(run, BO) and not any(RUMOUR in it for it in prompts_of(run, BO))


def test_a_change_of_mind_made_in_confidence_is_kept_from_a_third(tmp_path):
    keys = {"duration": "3h", "events": [{"at": "9:00", "resident": CY, "apart": True}]}
    keys["events"] += [{"at": "9:30", "resident": CY, "apart": False}]
    answers = READS | {"start_talk": only("Ann", "Bo"), "level": "news"}
    answers["secret"] = lambda it: "yes" if any("Tell no one" in x for x in it.quoted) else "no"
    lines = {"Ann": [f"{DENIAL} Tell no one."]}
    run = scene(tmp_path, lines, bo={"memories": [RUMOUR]}, cy={}, keys=keys, **answers)
    to_cy = [run.prompt(it.grounds) for it in spoken(run, resident=BO) if CY in it.audience]
    assert run.all(mind_events.Remembered, resident=BO, kind="belief")
    assert to_cy and not any("not down" in it for it in to_cy)


def test_with_no_usable_weighing_nothing_is_believed_and_that_is_counted(tmp_path):
    run = scene(tmp_path, {"Ann": [RUMOUR]}, credit=Raw("Perhaps"), **READS)
    assert run.all(mind_events.FellBack, purpose="credit") and not run.all(Believed)


@pytest.mark.parametrize("is_a_message", [True, False])
def test_an_announcement_is_listened_to_and_not_repaired(tmp_path, is_a_message):
    radio = {"at": "9:05", "object": "Tea Room/parlour/counter", "state": f"saying: {DENIAL}"}
    answers = READS | {"announces": "yes" if is_a_message else "no", "problem": "yes"}
    run = scene(tmp_path, bo={"memories": [RUMOUR]}, keys={"events": [radio]}, **answers)
    choices = {it.event.choice for it in run.all(mind_events.Decided, about=radio["object"])}
    assert choices == {"listen" if is_a_message else "deal with it"}
    assert not is_a_message or degrees(run, BO)[RUMOUR] == [1, 0]


@pytest.mark.parametrize("was_there", [True, False])
def test_an_announcement_is_no_news_to_those_who_heard_it_too(tmp_path, was_there):
    radio = {"at": "9:01", "object": "Tea Room/parlour/counter", "state": f"saying: {DENIAL}"}
    keys = {"events": [radio, voice(ANN, "I must greet Bo.", "9:12")], "duration": "20m"}
    how = READS | {"announces": "yes", "heed": "yes", "withhold": "no", "level": "news"}
    run = scene(tmp_path, bo={} if was_there else {"starts_at": "Long Meadow"}, keys=keys, **how)
    assert any("this news" in it for it in prompts_of(run, ANN)) != was_there


@pytest.mark.parametrize("pliancy", ["open", "firm"])
def test_an_open_mind_is_named_as_one_in_whatever_words_it_was_given(tmp_path, pliancy):
    bo = {"memories": [DENIAL], "traits": "supple"}
    run = scene(tmp_path, {"Ann": [RUMOUR]}, bo=bo, sort="view", pliancy=pliancy, **READS)
    assert ("easily persuaded" in asked(run, "persuade")[0].last) == (pliancy == "open")


@pytest.mark.parametrize("kind", ["secrets", "memories"])
def test_ones_own_secret_is_not_given_up_at_even_odds(tmp_path, kind):
    run = scene(tmp_path, {"Ann": [DENIAL]}, bo={kind: [RUMOUR]}, credit=odds(0.6), **READS)
    assert (degrees(run, BO)[RUMOUR][-1] > 0.5) == (kind == "secrets")


def test_each_notice_is_read_once_by_those_who_pass_it(tmp_path):
    notices = [RUMOUR, "All are welcome to a dance at Long Meadow today at 11am."]
    keys = {"objects": {"Tea Room/parlour/counter": {"notices": notices}}, "duration": "40m"}
    run = scene(tmp_path, keys=keys, **READS)
    read = [(it.event.resident, it.event.text) for it in run.all(events.Perused)]
    assert sorted(read) == sorted((name, text) for name in (ANN, BO) for text in notices)
    assert degrees(run, BO) == {RUMOUR: [1]}
    assert run.all(mind_events.Appointment, resident=BO, place="Long Meadow", accepted=True)


def test_with_beliefs_off_nothing_is_weighed(tmp_path):
    keys = {"mind": {"beliefs": "off"}}
    run = scene(tmp_path, {"Ann": [RUMOUR]}, bo={"memories": [DENIAL]}, keys=keys, **READS)
    assert spoken(run) and not (run.all(Believed) or asked(run, "claim") or asked(run, "credit"))


@pytest.mark.parametrize("knows", [True, False])
def test_what_one_knows_at_first_hand_is_not_doubted_whoever_says_it(tmp_path, knows):
    deed = "I pulled the old bridge down."
    how = {"claim": claims(RUMOUR), "compare": "opposite", "credit": "no"}
    run = scene(
        tmp_path,
        {"Ann": [RUMOUR]},
        bo={"secrets": [deed]},
        bears_out=odds(0.8 if knows else 0.2),
        **how,
    )
    assert degrees(run, BO)[RUMOUR] == [0.8 if knows else 0]
    assert min(degrees(run, BO)[deed]) == 1


@pytest.mark.parametrize(("sort", "left"), [("view", 1), ("stance", 1), ("fact", 0)])
def test_a_fact_denies_only_a_fact(tmp_path, sort, left):
    held = "The old bridge is worth keeping."
    how = {"claim": claims(RUMOUR), "compare": "opposite"}
    run = scene(
        tmp_path,
        {"Ann": [RUMOUR]},
        bo={"memories": [held]},
        sort=lambda it: sort if it.last == held else "fact",
        **how,
    )
    assert degrees(run, BO)[held][-1] == left


@pytest.mark.parametrize(
    ("earlier", "response", "is_his"),
    [(RUMOUR, "denies", False), (RUMOUR, "confirms", True), (f"{RUMOUR} Is it?", "denies", True)],
)
def test_a_reply_is_not_credited_with_the_claim_before_it_unless_it_answers_or_confirms(
    tmp_path, earlier, response, is_his
):
    def from_either_line(request):
        return RUMOUR if RUMOUR in request.last else "none"

    lines = {"Ann": [earlier], "Bo": ["Goodness me."]}
    run = scene(tmp_path, lines, claim=from_either_line, request="no", response=response)
    assert RUMOUR in degrees(run, BO)
    assert (RUMOUR in degrees(run, ANN)) == is_his


@pytest.mark.parametrize(
    ("read_as", "response", "is_weighed"),
    [
        (RUMOUR, "reacts", False),
        (DENIAL, "reacts", False),
        (RUMOUR, "confirms", True),
        (DENIAL, "denies", True),
        ("The old bridge is to be built again.", "reacts", True),
    ],
)
def test_a_mere_reaction_neither_bears_news_out_nor_denies_it(
    tmp_path, read_as, response, is_weighed
):
    def claim(request):
        return read_as if 'Bo to Ann: "What?' in request.last else "none"

    lines = {"Ann": [RUMOUR], "Bo": [f"What? Dear me. {read_as[:-1]}, you say."]}
    run = scene(tmp_path, lines, claim=claim, compare=opposes, response=response, request="no")
    assert asked(run, "response") and (read_as in degrees(run, ANN)) == is_weighed


def test_an_instruction_is_no_belief(tmp_path):
    bo = {"instructions": "Never speak of the well.", "memories": [RUMOUR]}
    run = scene(tmp_path, bo=bo, secret="yes", **READS)
    assert list(degrees(run, BO)) == [RUMOUR]


def test_opposite_views_are_not_both_held_though_a_story_could_have_both(tmp_path):
    how = READS | {"sort": "view", "compatible": "yes", "persuade": odds(0.9)}
    run = scene(tmp_path, {"Ann": [RUMOUR]}, bo={"memories": [DENIAL]}, **how)
    assert degrees(run, BO) == {DENIAL: [1, 0.182], RUMOUR: [0.818]}


def test_news_with_even_odds_of_being_an_errand_is_weighed(tmp_path):
    sort = Raw("errand", odds={"errand": 0.55, "fact": 0.45})
    assert degrees(scene(tmp_path, {"Ann": [RUMOUR]}, sort=sort, **READS), BO) == {RUMOUR: [1]}


def test_a_view_is_not_taken_for_ones_own_if_one_would_not_agree_with_it(tmp_path):
    how = READS | {"sort": "view", "compare": "same", "concurs": "no", "persuade": "no"}
    run = scene(tmp_path, {"Ann": [RUMOUR]}, bo={"memories": [DENIAL]}, **how)
    assert degrees(run, BO) == {DENIAL: [1, 1], RUMOUR: [0]}


def test_no_claim_is_the_same_as_both_a_belief_and_what_went_against_it(tmp_path):
    sound = "The old bridge is sound."
    how = {"claim": claims(RUMOUR, sound), "credit": "no", "stay": "yes"}
    how["compare"] = lambda it: "same" if sound in it.last else opposes(it)
    run = scene(tmp_path, {"Ann": [RUMOUR, sound]}, bo={"memories": [DENIAL]}, **how)
    assert degrees(run, BO) == {DENIAL: [1, 1, 1], RUMOUR: [0, 0]}


def test_a_view_is_not_given_up_for_one_that_its_holder_would_agree_with(tmp_path):
    how = READS | {"sort": "view", "concurs": "yes"}
    run = scene(tmp_path, {"Ann": [RUMOUR]}, bo={"memories": [DENIAL]}, **how)
    assert degrees(run, BO) == {DENIAL: [1, 1]}


@pytest.mark.parametrize(("persuaded", "choice"), [(0.1, "refuse"), (None, "agree")])
def test_politeness_wins_no_support_for_a_view_that_was_just_rejected(tmp_path, persuaded, choice):
    how = READS | {"sort": "view", "consent": Raw("refuse", odds={"accept": 0.35, "refuse": 0.65})}
    bo = {"memories": [DENIAL]} if persuaded else {}
    run = scene(tmp_path, {"Ann": [RUMOUR]}, bo=bo, persuade=odds(persuaded or 1), **how)
    (decided,) = run.all(mind_events.Decided, resident=BO, choice=choice)
    assert decided.event.odds["accept"] == (0.35 if persuaded else 0.683)


def test_even_odds_are_no_reason_to_give_up_a_view(tmp_path):
    how = READS | {"sort": "view", "persuade": odds(0.6)}
    run = scene(tmp_path, {"Ann": [RUMOUR]}, bo={"memories": [DENIAL]}, **how)
    assert degrees(run, BO)[DENIAL][-1] > 0.5 > degrees(run, BO)[RUMOUR][-1]
