"""Put a question to a resident as they were at some moment. The run is not changed."""

from dataclasses import dataclass
from typing import Any, TypeVar

from sim.errors import BadInput, ModelUnavailable
from sim.memory.retrieval import Retrieved
from sim.memory.stream import Memory
from sim.minds.briefing import brief_residents
from sim.minds.generative import load_prompts
from sim.minds.generative.retrieve import retrieve
from sim.minds.generative.thinker import Thinker
from sim.minds.protocol import Answer, Ask, Compare, Thought
from sim.models.connect import Models
from sim.models.embedders import VectorCache
from sim.models.shapes import Fields, sentences
from sim.record.events import Entry
from sim.record.reader import RunReader
from sim.text import find_name, mentions, suggest
from sim.world.view import View

T = TypeVar("T")

MAX_QUESTION = 1000  # characters
RELEVANT = 0.25  # shown anything less similar, a small model makes an answer out of it


@dataclass(frozen=True)
class Testimony:
    resident: str
    answer: str
    memories: list[Memory]  # those the resident had in mind while answering


def find_resident(run: RunReader, wanted: str) -> str:
    """A full name, or a part of one that fits a single resident."""
    names = [persona.name for persona in run.scenario.residents]
    exact = find_name(wanted, names)
    fitting = [exact] if exact else [name for name in names if mentions(name, wanted)]
    if len(fitting) != 1:
        hint = f"It could be {' or '.join(fitting)}." if fitting else suggest(wanted, names)
        raise BadInput(f"{run.path}: no one resident is called '{wanted}'. {hint}")
    return fitting[0]


async def interview(
    run: RunReader, name: str, question: str, tick: int, models: Models
) -> Testimony:
    me = _resident_at(run, name, tick)
    # The vectors of two embedders are never mixed: with another, the memories are embedded anew.
    same_embedder = models.embedder.name == run.meta("embedder")
    vectors = VectorCache(models.embedder, run.vectors() if same_embedder else None)
    answer, recalled = await _think(_answer(me, question), models, vectors, run.scenario.seed)
    if answer is None:
        raise ModelUnavailable(
            f"{models.gateway.model} gave no usable answer. Reword the question."
        )
    return Testimony(name, answer, [found.memory for found in recalled])


def _resident_at(run: RunReader, name: str, tick: int) -> Thinker:
    scenario = run.scenario
    briefing = brief_residents(scenario, run.town, load_prompts(scenario.prompts))[name]
    view = View(run.town, run.state_at(tick), name, scenario.world.sight)
    me = Thinker(briefing, view, journal=lambda event: Entry(0, tick, event))  # written nowhere
    for entry in run.entries(resident=name, until=tick):
        me.state.apply(entry)
    return me


def _answer(me: Thinker, question: str) -> Thought[tuple[str | None, list[Retrieved]]]:
    recalled = yield from retrieve(me, question, least_similarity=RELEVANT)
    key = f"{me.called(me.name)} answers"
    said, _ = yield from me.ask(
        "interview",
        Fields({key: sentences(3)}),
        takes=0,
        max_tokens=160,
        recalled=recalled,
        question=question,
    )
    return said[key] if said else None, recalled


async def _think(thought: Thought[T], models: Models, vectors: VectorCache, seed: int) -> T:
    """Run one thought outside the town, where it takes no time."""
    value: Any = None
    while True:
        try:
            request = thought.send(value)
        except StopIteration as finished:
            result: T = finished.value
            return result
        if isinstance(request, Compare):
            value = await vectors.similarities(request.query, request.texts)
        else:
            assert isinstance(request, Ask)
            value = Answer(0, await models.gateway.ask(request.question, seed=abs(seed) % 2**30))
