"""Put questions to the residents of a run: one resident in turn, or a list to many."""

import logging
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Self, Unpack

from sim.api.arguments import Asking, FilePath, Moment, as_list, tick_at
from sim.api.model_thread import ModelThread
from sim.api.models import Using, choice_of
from sim.api.results import Answer, answer_of
from sim.errors import ModelUnavailable
from sim.models.connect import Models
from sim.progress import steps
from sim.record.notes import Ablation
from sim.record.reader import RunReader
from sim.study.asking import ablations, checked_question, find_resident, refuse_extra, visitor_name
from sim.study.context import StudyContext, notebook_if_writable
from sim.study.interview import Interviewee, Testimony
from sim.study.outputs import check_is_no_input, check_output, our_table, writing
from sim.study.questions import Questions, load_survey
from sim.study.survey import COLUMNS, Survey, answer_row, setting_of, write_table

FAILURES_IN_A_ROW = 5

log = logging.getLogger("townsfolk")


class Interviewer:
    def __init__(self, path: Path, resident: str, **asking: Unpack[Asking]) -> None:
        with ExitStack() as stack:
            run = stack.enter_context(RunReader(path))
            refuse_extra(run, name := find_resident(run, resident))
            self._thread, study, setting = stack.enter_context(_studying(run, **asking))
            self._interviewee = Interviewee(study, name, *setting)
            self.history, self.resident, self.tick = study.history, name, setting[0]
            self._open = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: Any) -> None:
        self._open.__exit__(*error)

    def ask(self, question: str) -> Answer:
        return answer_of(self.testimony_to(question).interview, self.history.calendar)

    def testimony_to(self, question: str) -> Testimony:
        question = checked_question(question)
        return self._thread.finish(lambda _: self._interviewee.ask(question))


async def ask_off_record(
    path: Path, resident: str, question: str, tick: int, models: Models
) -> Testimony:
    """For a window, which has its models already."""
    with RunReader(path) as run:
        return await Interviewee(StudyContext(run, models), resident, tick).ask(question)


def survey(
    path: Path,
    questions: Questions,
    output: FilePath | None,
    residents: str | Sequence[str],
    **asking: Unpack[Asking],
) -> list[dict[str, Any]]:
    items, rows = load_survey(questions), list[dict[str, Any]]()
    table = Path(output) if output else None
    with RunReader(path) as run:
        check_table(output, run.sources, [path, Path(str(questions))])
        named = dict.fromkeys(find_resident(run, name) for name in as_list(residents))
        names = list(named) or [persona.name for persona in run.scenario.thinkers]
        for name in names or [run.scenario.residents[0].name]:
            refuse_extra(run, name)
        with (
            _studying(run, **asking) as (thread, study, (tick, visitor, without)),
            steps("Asking", len(names) * len(items)) as advance,
        ):
            calendar, asker = run.scenario.calendar, Survey(study, tick, visitor, without)
            setting = setting_of(run, tick, without)

            async def ask_all(_: Models) -> None:
                for name, item in ((name, item) for name in names for item in items):
                    question, said = await asker.ask(name, item)
                    rows.append(answer_row(calendar, name, item, question, said) | setting)
                    advance(1)
                    latest = rows[-FAILURES_IN_A_ROW:]
                    if sum(row["answer"] is None for row in latest) == FAILURES_IN_A_ROW:
                        raise ModelUnavailable(
                            f"{study.judge.model} keeps giving unusable replies."
                        )

            try:
                thread.finish(ask_all)
            except (KeyboardInterrupt, ModelUnavailable) as error:
                if study.notebook and any(row["answer"] for row in rows):
                    kept = f"The answers so far are kept in {path}."
                    error.add_note(f"{kept} The same survey goes on from there.")
                raise
    if unanswered := sum(row["answer"] is None for row in rows):
        log.warning("The model gave no usable answer to %d of %d.", unanswered, len(rows))
    if table:
        with writing(table):
            write_table(table, rows)
    return rows


def check_table(output: FilePath | None, sources: Collection[str], given: Collection[Path]) -> None:
    if output:
        check_output(Path(output), ".csv")
        check_is_no_input(Path(output), sources, given, our_table(COLUMNS))


@contextmanager
def _studying(
    run: RunReader,
    at: Moment | None = None,
    visitor: str = "",
    without: str | Sequence[str] = (),
    off_record: bool = False,
    **using: Unpack[Using],
) -> Iterator[tuple[ModelThread, StudyContext, tuple[int, str, list[Ablation]]]]:
    setting = (tick_at(run, at or None), visitor_name(visitor), ablations(as_list(without)))
    notebook = None if off_record else notebook_if_writable(run)
    with ModelThread(choice_of(**using)) as thread:
        yield thread, StudyContext(run, thread.models, notebook), setting
