"""A list of questions from a YAML file, put to several residents."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from sim.errors import BadInput
from sim.record import events
from sim.record.notes import Ablation, Interview
from sim.scenario.bundled import bundled_names, locate
from sim.scenario.document import Document, Location
from sim.study import spreadsheet
from sim.study.asking import MAX_QUESTION
from sim.study.audit.findings import evidence_figures
from sim.study.context import StudyContext
from sim.study.history import History
from sim.study.interview import Interviewee, NoAnswer
from sim.text import fold, suggest
from sim.world.clock import Calendar

MAX_QUESTIONS = 500
ACQUAINTANCE = "{acquaintance}"
COLUMNS = (
    *("resident", "category", "question", "answer", "knows", "withdrawn", "fallback"),
    *("time", "without", "memories", "check"),
)
_SHAPE = "Write each question on a line that starts with '- ', under a 'category:' if you wish."


@dataclass(frozen=True)
class Item:
    category: str
    question: str


def load_survey(source: str | PathLike[str] | Sequence[str] | Mapping[str, Any]) -> list[Item]:
    document, path = Document(all_text=True), Path("questions")
    if not isinstance(source, str | PathLike):
        written = document.take(source, str(path))
    elif found := locate(name := fspath(source), "surveys", beside=Path()):
        written = document.read(path := found)
    else:
        hint = suggest(name, bundled_names("surveys"))
        raise BadInput(f"{name}: no such file, and no bundled survey of that name. {hint}")
    if not isinstance(written, list | dict):
        raise BadInput(f"{path}: this is not a list of questions. {_SHAPE}")
    items = list(_items(written, "", (), document))
    document.raise_mistakes()
    if not 0 < len(items) <= MAX_QUESTIONS:
        raise BadInput(f"{path}: a survey has 1 to {MAX_QUESTIONS} questions, not {len(items):,}.")
    return items


def _items(written: Any, category: str, at: Location, document: Document) -> Iterator[Item]:
    if isinstance(written, str):
        if len(written) > MAX_QUESTION:
            document.complain(
                at, f"A question has at most {MAX_QUESTION:,} characters. Shorten it."
            )
        yield from [Item(category, written)] if written else []
    elif isinstance(written, list):
        for index, item in enumerate(written):
            yield from _items(item, category, (*at, index), document)
    elif isinstance(written, dict):
        keys = {fold(key): value for key, value in written.items()}
        in_list = bool(at) and isinstance(at[-1], int)
        if in_list and keys.keys() & {"question", "questions"}:
            for key in keys.keys() - {"question", "questions", "category"}:
                hint = suggest(key, ("question", "category"))
                document.complain((*at, key), f"'{key}' is not a key here. {hint}")
            asked = keys.get("question") or keys.get("questions")
            yield from _items(asked, str(keys.get("category") or category), at, document)
        elif in_list and not any(isinstance(value, list) for value in written.values()):
            (before, after), *others = written.items() or [("", None)]
            if others or not isinstance(after, str):
                document.complain(
                    at,
                    f"This is not a question. Put it in quotes if it holds ':' or '{{'. {_SHAPE}",
                )
            else:  # YAML reads `- Be honest: why?` as a mapping
                yield from _items(f"{before}: {after}", category, at, document)
        else:
            for key, value in written.items():
                named = category if fold(key) == "questions" else key
                yield from _items(value, named, (*at, key), document)


class Survey:
    def __init__(
        self, study: StudyContext, tick: int, visitor: str, without: Collection[Ablation]
    ) -> None:
        self._study, self._tick, self._visitor = study, tick, visitor
        self._without = tuple(sorted(set(without)))
        self._interviewee: tuple[str, Interviewee] | None = None
        same = (tick, visitor, self._without, study.judge.model, ())
        self._answered = {
            (it.resident, it.question): it
            for it in study.run.interviews().values()
            if (it.tick, it.visitor, it.without, it.model, it.earlier) == same
        }

    async def ask(self, resident: str, question: str) -> tuple[str, Interview | None]:
        """The question as it was put, and the answer, or None if the model gave none.

        Each stands alone, and one that the run already holds is not asked again.
        """
        if ACQUAINTANCE in question:
            question = question.replace(
                ACQUAINTANCE, _acquaintance(self._study.history, resident, self._tick)
            )
        if kept := self._answered.get((resident, question)):
            return question, kept
        if self._interviewee is None or self._interviewee[0] != resident:
            self._interviewee = (
                resident,
                Interviewee(self._study, resident, self._tick, self._visitor, self._without),
            )
        self._interviewee[1].start_over()
        try:
            return question, (await self._interviewee[1].ask(question)).interview
        except NoAnswer:
            return question, None


def _acquaintance(history: History, resident: str, tick: int) -> str:
    met = (it.event for it in history.life(resident) if it.tick <= tick)
    talks = Counter(
        name for it in met if isinstance(it, events.Met) for name in (it.resident, it.other)
    )
    others = [name for name in history.personas if name != resident]
    return max(others, key=lambda name: talks[name], default="a neighbour")


def answer_figures(calendar: Calendar, said: Interview | None) -> dict[str, Any]:
    if said is None:
        unanswered = {"answer": None, "knows": None, "withdrawn": "", "fallback": False}
        return unanswered | {"memories": [], "check": ""}
    memories = {"memories": [evidence_figures(calendar, it) for it in said.evidence]}
    return said.model_dump(include={"answer", "knows", "withdrawn", "fallback", "check"}) | memories


def write_table(path: Path, rows: Sequence[dict[str, Any]]) -> None:
    with path.open("w", encoding=spreadsheet.ENCODING, newline="") as file:
        spreadsheet.write_csv(file, COLUMNS, map(_flattened, rows))


def _flattened(row: dict[str, Any]) -> dict[str, Any]:
    memories = (f"{it['time']} {it['source']['how']}: {it['text']}" for it in row["memories"])
    return row | {"memories": " | ".join(memories), "without": ",".join(row["without"])}
