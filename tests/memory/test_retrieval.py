import numpy as np
import pytest

from sim.memory.retrieval import rank
from sim.memory.stream import MemoryStream
from sim.record.events import Entry, Rated, Recalled, Remembered, Source
from sim.scenario.settings import RetrievalSettings
from sim.world.actions import Grounds
from sim.world.clock import HOUR

DEFAULT = RetrievalSettings()
PAPER = RetrievalSettings.model_validate("paper")


def stream(*hours_and_importance):
    memories = MemoryStream()
    for number, (hour, importance) in enumerate(hours_and_importance, start=1):
        made = Remembered(resident="A", kind="background", text="x", source=Source(how="given"))
        rated = Rated(resident="A", importance={number: importance}, grounds=Grounds())
        memories.apply(Entry(number, hour * HOUR, made))
        memories.apply(Entry(0, hour * HOUR, rated))
    return memories


def order(memories, similarities, weights):
    ranked = rank(list(memories), np.array(similarities), 100 * HOUR, weights, 9)
    return [found.memory.id for found in ranked]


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
    ranked = rank(list(stream((0, 1), (50, 1), (100, 1))), np.zeros(3), 100 * HOUR, PAPER, 3)
    expected = (0.995**50 - 0.995**100) / (1 - 0.995**100)
    assert [found.score.recency for found in ranked] == [1, round(expected, 3), 0]
