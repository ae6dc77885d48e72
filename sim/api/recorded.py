"""A run on disk: read it, interview its residents and audit them."""

import os
from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from sim.api.background import finish
from sim.api.models import Embedder, Model, choice_of, connected
from sim.api.results import (
    Answer,
    Claim,
    Line,
    Resident,
    answer_of,
    claim_of,
    lines_of,
    residents_of,
)
from sim.errors import BadInput
from sim.models.choice import LOCAL
from sim.record.notebook import Notebook
from sim.record.reader import RunReader
from sim.record.shipped import find_run
from sim.study.asking import ablations, checked_question, visitor_name
from sim.study.audit.whole import ask_tracked_questions, audit_the_rest
from sim.study.desk import Desk, notebook_for_interviews
from sim.study.export.tables import TABLES, positions, table_name
from sim.study.info import summarise_run
from sim.study.interview import Interviewee, find_resident, refuse_extra
from sim.study.moments import moment_in_run, span_in_ticks
from sim.study.report.figures import report_figures
from sim.study.transcript import Narrator
from sim.world.clock import TICK_SECONDS

Moment = str | datetime


class Run:
    """It holds nothing open, so it needs no closing, and each call sees the file as it is then."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def __repr__(self) -> str:
        return f"<Run {str(self.path)!r}>"

    def info(self) -> dict[str, Any]:
        """What `townsfolk info --json` prints."""
        return self._read(summarise_run)

    def report(self) -> dict[str, Any]:
        """What `townsfolk report --json` prints."""
        return self._read(report_figures)

    def transcript(self) -> list[Line]:
        with RunReader(self.path) as run:
            calendar = run.scenario.calendar
            return lines_of(run.entries(), Narrator(calendar, run.scenario.extras), calendar)

    def residents(self, at: Moment | None = None) -> dict[str, Resident]:
        """Where everyone was at a moment: by default, the last."""
        with RunReader(self.path) as run:
            return residents_of(run.state_at(_tick_of(run, at)), run.town)

    def table(self, name: str, *, every: str = "1m") -> list[dict[str, Any]]:
        """The rows that `townsfolk export` writes. `every` is for positions."""
        table = (TABLES | {"positions": positions(span_in_ticks(every, "every"))})[table_name(name)]
        with RunReader(self.path) as run:
            run.hold_still()
            return list(table.rows(run))

    def interview(
        self,
        resident: str,
        question: str,
        *,
        at: Moment | None = None,
        visitor: str = "",
        without: str | Sequence[str] = (),
        off_record: bool = False,
        model: Model | str = LOCAL,
        embedder: Embedder | str = LOCAL,
    ) -> Answer:
        question, visitor = checked_question(question), visitor_name(visitor, "visitor")
        left_out = ablations([without] if isinstance(without, str) else without, "without")

        async def ask() -> Answer:
            with RunReader(self.path) as run:
                name, tick = find_resident(run, resident), _tick_of(run, at)
                refuse_extra(run, name)
                async with connected(choice_of(model, embedder), embedder) as models:
                    desk = Desk(run, models, notebook_for_interviews(run, off_record))
                    said = await Interviewee(desk, name, tick, visitor, left_out).ask(question)
                return answer_of(said.interview, run.scenario.calendar)

        return finish(ask())

    def audit(
        self,
        *,
        questions: bool = True,
        afresh: bool = False,
        model: Model | str = LOCAL,
        embedder: Embedder | str = LOCAL,
    ) -> list[Claim]:
        """Every claim with its verdict. The run keeps them, so none is paid for twice."""

        async def judge() -> list[Claim]:
            with RunReader(self.path) as run:
                notebook = Notebook(self.path)
                async with connected(choice_of(model, embedder), embedder) as models:
                    desk = Desk(run, models, notebook)
                    if questions:
                        await ask_tracked_questions(desk)
                    await audit_the_rest(desk, afresh)
                audited, calendar = run.verdicts(desk.judge.model), run.scenario.calendar
                return [claim_of(said, it, calendar) for said in audited for it in said.claims]

        return finish(judge())

    def _read(self, figures: Callable[[RunReader], dict[str, Any]]) -> dict[str, Any]:
        with RunReader(self.path) as run:
            run.hold_still()
            return figures(run)


def open_run(path: str | os.PathLike[str]) -> Run:
    with RunReader(find_run(Path(path))) as run:  # so that a wrong path is found here
        return Run(run.path.absolute())


def _tick_of(run: RunReader, at: Moment | None) -> int:
    if at is None:
        return run.last_tick
    if not isinstance(at, str | datetime):
        raise BadInput(f"at: give a datetime, or a time such as '14:30', and not {at!r}.")
    if isinstance(at, str):
        return moment_in_run(run, at, "at")
    on_the_minute = moment_in_run(run, f"{at:%Y-%m-%d %H:%M}", "at")
    return min(on_the_minute + at.second // TICK_SECONDS, run.last_tick)
