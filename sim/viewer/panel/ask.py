"""Questions put to residents from the window, each as of the moment that was on screen."""

from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sim.errors import TownsfolkError
from sim.models.connect import Models
from sim.record.reader import RunReader
from sim.study.desk import Desk
from sim.study.interview import Interviewee, Testimony
from sim.viewer.backstage import Backstage
from sim.viewer.panel.mind import memory_card
from sim.viewer.ui.canvas import GOLD, RED
from sim.viewer.ui.cards import Card, remark, section
from sim.viewer.watch import Watch


@dataclass(frozen=True)
class Asked:
    resident: str
    question: str
    tick: int
    answer: Future[Testimony]


class Questions:
    def __init__(self, watch: Watch, backstage: Backstage) -> None:
        self._watch = watch
        self._backstage = backstage
        self._asked: list[Asked] = []

    def ask(self, resident: str, question: str) -> None:
        path, tick = self._watch.recording.run.path, self._watch.recording.state.tick
        job = partial(_put_question, path, resident, question, tick)
        self._asked.append(Asked(resident, question, tick, self._backstage.start(job)))

    def cards(self, resident: str) -> Iterator[Card]:
        asked = [it for it in reversed(self._asked) if it.resident == resident]
        if not asked:
            yield remark(
                "Ask a question below. They answer from what they remember at the moment on "
                "screen, and the run is not changed."
            )
        for it in asked:
            yield section(f"As of {self._watch.time_of(it.tick)}")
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
            yield from (memory_card(self._watch, memory) for memory in testimony.memories)


async def _put_question(
    path: Path, name: str, question: str, tick: int, models: Models
) -> Testimony:
    with RunReader(path) as run:  # its own, as a connection belongs to one thread
        return await Interviewee(Desk(run, models), name, tick).ask(question)
