"""Questions put to residents from the window, each as of the moment that was on screen."""

from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import dataclass

from sim.errors import TownsfolkError
from sim.models.connect import Models
from sim.record.reader import RunReader
from sim.study.interview import Testimony, interview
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

    @property
    def pending(self) -> bool:
        return any(not it.answer.done() for it in self._asked)

    def ask(self, resident: str, question: str) -> None:
        path, tick = self._watch.recording.run.path, self._watch.recording.state.tick

        async def job(models: Models) -> Testimony:
            with RunReader(path) as run:  # its own, as a connection belongs to one thread
                return await interview(run, resident, question, tick, models)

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
            loading = "Loading the model. The first time it is downloaded: see the terminal."
            yield remark("Thinking…" if self._backstage.is_loaded else loading)
        elif isinstance(error := asked.answer.exception(), TownsfolkError):
            yield Card(str(error), "No answer", colour=RED)
        else:
            testimony = asked.answer.result()
            yield Card(testimony.answer, asked.resident, colour=GOLD, current=True)
            yield remark("Memories in mind:" if testimony.memories else "No memory bears on this.")
            yield from (memory_card(self._watch, memory) for memory in testimony.memories)
