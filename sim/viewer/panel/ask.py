"""Questions put to residents from the window, each as of the moment that was on screen."""

from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future
from dataclasses import dataclass
from functools import partial

from sim.api.interviews import ask_off_record
from sim.api.model_process import ModelProcess
from sim.api.model_thread import ModelThread
from sim.errors import TownsfolkError
from sim.study.interview import Testimony
from sim.viewer.watch import Watch
from sim.views.cards import GOLD, RED, Card, remark, section
from sim.views.mind import memory_card


@dataclass(frozen=True)
class Asked:
    resident: str
    question: str
    tick: int
    answer: Future[Testimony]


class Questions:
    def __init__(self, watch: Watch, model: ModelThread | ModelProcess) -> None:
        self._watch = watch
        self._model = model
        self._asked: list[Asked] = []

    def ask(self, resident: str, question: str) -> None:
        path, tick = self._watch.recording.run.path, self._watch.recording.state.tick
        job = partial(ask_off_record, path, resident, question, tick)
        self._asked.append(Asked(resident, question, tick, self._model.start(job)))

    def cards(self, resident: str) -> Iterator[Card]:
        asked = [it for it in reversed(self._asked) if it.resident == resident]
        if not asked:
            yield remark(
                "Ask a question below. They answer from what they remember at the moment on "
                "screen, and the run is not changed."
            )
        for it in asked:
            yield section(f"As of {self._watch.recording.time_of(it.tick)}")
            yield Card(it.question, "You")
            yield from self._answer(it)

    def _answer(self, asked: Asked) -> Iterator[Card]:
        if not asked.answer.done():
            first = "Thinking… If the model must be downloaded first, the terminal shows that."
            yield remark(first if asked is self._asked[0] else "Thinking…")
        elif isinstance(asked.answer.exception(), BrokenExecutor):
            yield Card("The model stopped, perhaps for lack of memory.", "No answer", colour=RED)
        elif isinstance(error := asked.answer.exception(), TownsfolkError):
            yield Card(str(error), "No answer", colour=RED)
        else:
            testimony = asked.answer.result()
            yield Card(testimony.interview.answer, asked.resident, colour=GOLD, current=True)
            yield from map(remark, testimony.interview.caveats)
            yield remark("It rests on:" if testimony.memories else "It rests on no memory.")
            yield from (memory_card(self._watch.recording, memory) for memory in testimony.memories)
