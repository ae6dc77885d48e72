"""A list of questions put to several residents, and the table of their answers."""

import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Any

from sim.record import events
from sim.record.notes import Ablation, Interview
from sim.record.reader import RunReader
from sim.study import spreadsheet
from sim.study.audit.findings import evidence_figures
from sim.study.context import StudyContext
from sim.study.history import History
from sim.study.interview import Interviewee, NoAnswer
from sim.study.questions import Item
from sim.world.clock import Calendar

ACQUAINTANCE = "{acquaintance}"
COLUMNS = (
    *("resident", "category", "question", "answer", "knows", "withdrawn", "fallback"),
    *("time", "without", "memories", "check", "words", "odds", "sway"),
)


class Survey:
    def __init__(
        self, study: StudyContext, tick: int, visitor: str, without: Collection[Ablation]
    ) -> None:
        self._study, self._tick, self._visitor = study, tick, visitor
        self._without = tuple(sorted(set(without)))
        self._interviewee: tuple[str, Interviewee] | None = None
        self._answered = _kept(study.run, tick, visitor, self._without, study.judge.model)

    async def ask(self, resident: str, item: Item) -> tuple[str, Interview | None]:
        """The question as it was put, and the answer, or None if the model gave none.

        Each stands alone, and one that the run already holds is not asked again.
        """
        question = _as_put(self._study.history, resident, item, self._tick)
        if kept := self._answered.get((resident, question, item.answers, item.labels)):
            return question, kept
        if self._interviewee is None or self._interviewee[0] != resident:
            self._interviewee = (
                resident,
                Interviewee(self._study, resident, self._tick, self._visitor, self._without),
            )
        asked = self._interviewee[1]
        asked.start_over()
        try:
            said = await (asked.choose(question, item) if item.answers else asked.ask(question))
        except NoAnswer:
            return question, None
        return question, said.interview


def fingerprint(items: Iterable[Item]) -> str:
    return f"{zlib.crc32(repr([(it.question, it.form) for it in items]).encode()):08x}"


def answers_at_the_end(run: RunReader, items: Sequence[Item]) -> list[list[dict[str, Any]]]:
    """For each item, the rows that the run holds of its own model's answers."""
    history, tick = History(run), run.last_tick
    kept, setting = _kept(run, tick, "", (), run.meta("model")), setting_of(run, tick, ())

    def row(name: str, item: Item) -> dict[str, Any]:
        question = _as_put(history, name, item, tick)
        said = kept.get((name, question, item.answers, item.labels))
        return answer_row(history.calendar, name, item, question, said) | setting

    return [[row(name, item) for name in history.personas] for item in items]


def _kept(run: RunReader, *setting: object) -> dict[tuple[object, ...], Interview]:
    return {
        (it.resident, it.question, it.options, it.labels): it
        for it in run.interviews().values()
        if (it.tick, it.visitor, it.without, it.model) == setting and not it.earlier
    }


def _as_put(history: History, resident: str, item: Item, tick: int) -> str:
    if ACQUAINTANCE not in item.question:
        return item.question
    return item.question.replace(ACQUAINTANCE, _acquaintance(history, resident, tick))


def _acquaintance(history: History, resident: str, tick: int) -> str:
    met = (it.event for it in history.life(resident) if it.tick <= tick)
    talks = Counter(
        name for it in met if isinstance(it, events.Met) for name in (it.resident, it.other)
    )
    others = [name for name in history.personas if name != resident]
    return max(others, key=lambda name: talks[name], default="a neighbour")


def setting_of(run: RunReader, tick: int, without: Collection[Ablation]) -> dict[str, Any]:
    return {"time": run.scenario.calendar.stamp(tick), "without": sorted(set(without))}


def answer_row(
    calendar: Calendar, resident: str, item: Item, question: str, said: Interview | None
) -> dict[str, Any]:
    row = {"resident": resident, "category": item.category, "question": question}
    number = {"answer": int(said.answer)} if said and item.scale else {}
    return row | answer_figures(calendar, said) | number


def answer_figures(calendar: Calendar, said: Interview | None) -> dict[str, Any]:
    if said is None:
        unanswered = {"answer": None, "knows": None, "withdrawn": "", "fallback": False}
        return unanswered | {"memories": [], "check": "", "words": "", "odds": None, "sway": None}
    memories = {"memories": [evidence_figures(calendar, it) for it in said.evidence]}
    plain = said.model_dump(include={"answer", "knows", "withdrawn", "fallback", "check", "sway"})
    return plain | memories | {"words": said.words, "odds": said.odds or None}


def write_table(path: Path, rows: Sequence[dict[str, Any]]) -> None:
    with path.open("w", encoding=spreadsheet.ENCODING, newline="") as file:
        spreadsheet.write_csv(file, COLUMNS, map(flattened, rows))


def flattened(row: dict[str, Any]) -> dict[str, Any]:
    memories = (f"{it['time']} {it['source']['how']}: {it['text']}" for it in row["memories"])
    return row | {"memories": " | ".join(memories), "without": ",".join(row["without"])}
