import pytest

from sim.record.reader import RunReader
from sim.study.audit.claims import statements_in
from sim.study.history import History
from sim.study.wording import admits_ignorance, closeness
from sim.text import split_sentences
from tests.towns import at


@pytest.fixture
def name_index(gossip_run):
    with RunReader(gossip_run) as run:
        return History(run).name_index


@pytest.mark.parametrize(
    ("said", "claims"),
    [
        ("Hello Bo! How are you? Bye, Bo. See you later!", []),
        ("I hope it stays dry. I'd love a cup of tea. Let's go. That's great news!", []),
        ("What do you make of the harvest, and how can we store it?", []),
        ("I don't know anything about a dance.", []),
        ("Hello bo. Goodnight! Miss Bo, it's been a pleasure to chat.", []),
        ("I think it's crucial to recycle. It's really unfair. You can't fix everything.", []),
        ("You can't come to the Tea Room.", ["Bo Birch can't come to the Tea Room."]),
        ("Bye, miss Bo, it's been a joy.", []),
        ("Cy was great in the play.", ["Cy was great in the play."]),
        ("Sorry Bo, the mill is shut.", ["The mill is shut."]),
        ("I've heard rumors that the mill is shut.", ["The mill is shut."]),
        ("Bo, my goat is ill.", ["Ann Ash's goat is ill."]),
        ("You owe me a ladder, Bo.", ["Bo Birch owe Ann Ash a ladder."]),
        ("The kettle broke, but it is mended now.", ["The kettle broke", "It is mended now."]),
        ("I'm baking at 5 p.m. today, would you like some?", ["Ann Ash is baking at 5 p.m. today"]),
        ("Did you hear that the mill burned down?", ["The mill burned down."]),
        ("I think the dance is at noon.", ["The dance is at noon."]),
        ("Cy is ill. He has a cough.", ["Cy is ill.", "Cy Birch has a cough."]),
        ("I don't know when, but Cy burned the mill.", ["Cy burned the mill."]),
        ("Cy stole the goat, I don't know why.", ["Cy stole the goat"]),
        (
            "I have to tell you that Cy stole it. That is where Cy hid.",
            ["Cy stole it.", "That is where Cy hid."],
        ),
        ("Thanks to Cy, it rained.", ["Thanks to Cy, it rained."]),
        ("It rained, thanks to Zog.", ["It rained, thanks to Zog."]),
        ("Boris, the baker, is ill.", ["Boris, the baker, is ill."]),
        ("The dance is at 5pm, not 7pm.", ["The dance is at 5pm."]),
        ("You're invited to a dance at noon.", ["There is a dance at noon."]),
        ("There is a dance at noon, you should come.", ["There is a dance at noon."]),
        ("There is a dance at noon, it'll be a blast!", ["There is a dance at noon!"]),
        ("I’m 40.", ["Ann Ash is 40."]),
    ],
)
def test_speech_is_split_into_statements(name_index, said, claims):
    assert [it.content for it in statements_in(said, "Ann Ash", "Bo Birch", name_index)] == claims


@pytest.mark.parametrize(
    ("said", "teller", "content"),
    [
        ("Cy told me that he keeps bees.", "Cy Birch", "Cy Birch keeps bees."),
        ("I just heard from Cy that the mill is shut.", "Cy Birch", "The mill is shut."),
        ("You said the mill is shut.", "Bo Birch", "The mill is shut."),
        ("You have mentioned a dance.", "Bo Birch", "A dance."),
        ("Zed said the mill is shut.", None, "Zed said the mill is shut."),
    ],
)
def test_hearsay_is_parted_from_its_teller(name_index, said, teller, content):
    (statement,) = statements_in(said, "Ann Ash", "Bo Birch", name_index)
    assert (statement.teller, statement.content) == (teller, content)


@pytest.mark.parametrize(
    ("text", "details"),
    [
        (
            "Ánn met Bo at the meadow at half past five.",
            ["Ann Ash", "Bo Birch", "Long Meadow", "5:30pm"],
        ),
        ("Birch House has forty-two steps.", ["Birch House", "42"]),
        ("The ash fell on a birch.", []),
        ("It runs 5-7pm tomorrow.", ["5pm", "7pm", "Tuesday 4 March 2025"]),
    ],
)
def test_particulars(name_index, text, details):
    assert [it.label for it in name_index.read(text, at("9:00")).details] == details


def test_titles_and_hours_do_not_end_a_sentence():
    text = "Dr. Ash came at 5 p.m. today. It cost 2.50! Really?"
    assert split_sentences(text) == ["Dr. Ash came at 5 p.m. today.", "It cost 2.50!", "Really?"]


@pytest.mark.parametrize(
    ("text", "admits"),
    [
        ("I don’t know.", True),
        ("No, I haven't heard about that.", True),
        ("I have no idea.", True),
        ("I'm sorry, but I don't remember.", True),
        ("I know Bo well.", False),
        ("Yes, it is at five, but I don't know who is coming.", False),
        ("I didn't know until she told me.", False),
        ("It is at five. I don't know why.", False),
    ],
)
def test_admitting_ignorance(text, admits):
    assert admits_ignorance(text) == admits


def test_closeness_counts_the_order_of_words():
    source = "The fox chased the hound."
    assert closeness("A fox chases a hound", source) == 1
    assert 0 < closeness("The hound chased the fox.", source) < 0.5
    assert closeness("Rain fell.", source) == 0
