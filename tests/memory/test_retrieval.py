import asyncio

import numpy as np
import pytest

from sim.memory.index import MemoryIndex, Query
from sim.memory.retrieval import rank
from sim.memory.stream import MemoryStream
from sim.models.embedders import LocalEmbedder, VectorCache
from sim.record.events import Entry
from sim.record.mind_events import Rated, Recalled, Remembered, Source
from sim.scenario.settings import RetrievalSettings
from sim.world.actions import Grounds
from sim.world.clock import HOUR, MINUTE
from sim.world.perception import Said
from tests.standin import WORDS

DEFAULT = RetrievalSettings()
PAPER = RetrievalSettings.model_validate("paper")


def remember(memories, hour, importance, text="x", people=(), talk=1):
    number, tick = len(memories.in_order) + 1, round(hour * HOUR)
    made = Remembered(resident="A", kind="background", text=text, source=Source(how="given"))
    if people:
        said = Said(speaker=people[0], listener=people[1], words=text, conversation=talk)
        heard = {"kind": "speech", "text": said.as_remembered_by("A"), "people": people}
        made = made.model_copy(update=heard | {"said": said})
    memories.apply(Entry(number, tick, made))
    rated = Rated(resident="A", importance={number: importance}, grounds=Grounds())
    memories.apply(Entry(0, tick, rated))


def stream(*memories):
    made = MemoryStream()
    for memory in memories:
        remember(made, *memory)
    return made


def search(memories, cosines, weights=DEFAULT, text="", count=9, **filters):
    index = MemoryIndex(memories)
    # Each differs from the query in a direction of its own.
    cosines = np.array(cosines)
    index.add(np.column_stack([cosines, np.diag(np.sqrt(1 - cosines**2))]))
    query = Query(text, np.eye(len(cosines) + 1, dtype=np.float32)[0], **filters)
    return index.search(query, weights, count)


def order(*arguments, **keys):
    return [found.memory.id for found in search(*arguments, **keys)]


@pytest.mark.parametrize("weights", [DEFAULT, PAPER])
def test_each_term_wins_when_the_others_are_equal(weights):
    assert order(stream((1, 3), (50, 3)), [0.5, 0.5], weights) == [2, 1]
    assert order(stream((1, 3), (1, 8)), [0.5, 0.5], weights) == [2, 1]
    assert order(stream((1, 3), (1, 3)), [0.2, 0.5], weights) == [2, 1]


def test_the_default_finds_an_old_answer_that_equal_weights_bury():
    memories = stream((1, 1), (99, 6))
    assert order(memories, [0.9, 0.1], DEFAULT) == [1, 2]
    assert order(memories, [0.9, 0.1], PAPER) == [2, 1]


def test_recency_counts_from_the_last_access():
    memories = stream((1, 3), (50, 3))
    memories.apply(Entry(3, 90 * HOUR, Recalled(resident="A", memories=(1,))))
    assert order(memories, [0.5, 0.5], DEFAULT) == [1, 2]
    assert (memories[1].created, memories[1].accessed) == (HOUR, 90 * HOUR)


def test_recency_decays_by_the_hour():
    ranked = rank(list(stream((0, 1), (50, 1), (100, 1))), np.zeros(3), PAPER)
    expected = (0.995**50 - 0.995**100) / (1 - 0.995**100)
    assert [found.score.recency for found in ranked] == [1, round(expected, 3), 0]


def test_a_rare_shared_word_counts_for_more_than_a_common_one():
    memories = stream(
        *((1, 3, it) for it in ("the cat", "the dog", "the hen", "a zither's string"))
    )
    assert order(memories, [0.5] * 4, text="Where are the zithers?")[0] == 4
    assert order(memories, [0.5] * 4, PAPER, text="Where are the zithers?")[0] == 1


def test_a_reply_is_found_by_way_of_its_question_but_only_in_the_same_talk():
    def rank_of_last(talk):
        lines = [(1, 3, "x"), (1, 3, "x", ("Bo", "A")), (1.01, 3, "x", ("A", "Bo"), talk)]
        return order(stream(*lines), [0.3, 0.9, 0.1], RetrievalSettings(recency=0)).index(3)

    assert (rank_of_last(talk=1), rank_of_last(talk=2)) == (1, 2)


def test_filters_reach_past_the_best_few():
    memories = stream(*((1, 3, str(number)) for number in range(300)))
    cosines = np.linspace(0.8, 0.1, 300)
    assert order(memories, cosines, only=lambda it: it.id % 100 == 0) == [100, 200, 300]
    assert order(memories, cosines, least_similarity=cosines[1] - 1e-4) == [1, 2]
    assert order(memories, cosines, kinds=["speech"]) == []
    assert MemoryIndex(MemoryStream()).search(Query("x", np.ones(2)), DEFAULT, 3) == []


def test_a_long_stream_gives_through_faiss_what_exact_scoring_gives():
    rng, memories = np.random.default_rng(0), MemoryStream()
    themes = rng.normal(size=(40, 96)) + 1  # off centre, as some embedders are
    quick, exact = MemoryIndex(memories, rough_from=0), MemoryIndex(memories)

    def vectors(count):
        rows = themes[rng.integers(40, size=count)] + rng.normal(size=(count, 96))
        return (rows / np.linalg.norm(rows, axis=1, keepdims=True)).astype(np.float32)

    def found(index, query):
        return [it.memory.id for it in index.search(query, DEFAULT, 10)]

    for _ in range(2):  # the second half is added after the rough index is made
        for _ in range(4000):
            hour, text = len(memories.in_order) * MINUTE / HOUR, " ".join(rng.choice(WORDS, 4))
            remember(memories, hour, int(rng.integers(1, 11)), text, ("Bo", "A"))
        quick.add(rows := vectors(4000))
        exact.add(rows)
        queries = [Query(" ".join(rng.choice(WORDS, 2)), vector) for vector in vectors(20)]
        assert sum(len({*found(quick, it)} & {*found(exact, it)}) for it in queries) >= 196
    rare = Query("apple", queries[0].vector, only=lambda it: it.id % 700 == 0)
    assert found(quick, rare) == found(exact, rare) != []


A_WEEK = [
    (day * 24 + hour, 1, text)
    for day in range(7)
    for hour, text in [
        (8, "I was eating breakfast at home."),
        (9, "I saw Ida Voss walking in the street."),
        (10, "I was selling bread at the Bakery."),
        (13, "I saw Tom Reed eating lunch at the Inn."),
        (19, "I was reading at home."),
    ]
]


@pytest.fixture(scope="module")
def vectors():
    return VectorCache(LocalEmbedder())


@pytest.mark.real_model
@pytest.mark.parametrize(
    ("query", "wins", "loses"),
    [
        # The newer, though the older is as near the query, or nearer.
        (
            "Where does Ida work?",
            (150, 4, "Ida now works at the Mill."),
            (5, 4, "Ida works at the Lido."),
        ),
        (
            "When is the choir practice?",
            (150, 6, "Choir practice has moved to Friday."),
            (20, 6, "Choir practice is on Monday."),
        ),
        ("Is the bridge open?", (155, 6, "The bridge is closed."), (30, 6, "The bridge is open.")),
        (
            "Where is my key?",
            (158, 2, "I put my key in the drawer."),
            (85, 2, "I put my key on the hook."),
        ),
        # The weightier, though the lighter is newer.
        (
            "the stove",
            (100, 10, "The stove at the Inn is on fire."),
            (158, 1, "The stove at the Inn is warm."),
        ),
        (
            "Tom Reed",
            (60, 8, "Tom Reed has lost his job."),
            (157, 1, "I saw Tom Reed standing at the Inn."),
        ),
        (
            "How is my sister?",
            (80, 10, "My sister is in hospital."),
            (150, 2, "My sister likes plums."),
        ),
        # The old answer, against what is new and weighty but beside the point.
        (
            "Who mends bicycles?",
            (1, 2, "Ida Voss repairs bicycles."),
            (165, 10, "The barn is on fire."),
        ),
    ],
)
def test_the_right_memory_wins_on_the_real_embedder(vectors, query, wins, loses):
    index = MemoryIndex(stream(*sorted([*A_WEEK, wins, loses])))
    rows = asyncio.run(vectors.of([query, *index.unembedded()]))
    index.add(rows[1:])
    assert index.search(Query(query, rows[0]), DEFAULT, 1)[0].memory.text == wins[2]


def test_on_the_same_matter_the_newer_goes_first_unless_the_older_is_weightier():
    def first(old_importance, weights):
        memories = stream((1, old_importance), (2, 3), (99, 3))
        return order(memories, [0.99, 0.8, 0], weights, count=1)

    assert first(3, DEFAULT) == [2]
    assert first(8, DEFAULT) == first(3, RetrievalSettings(newer_first=False)) == [1]
