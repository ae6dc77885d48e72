"""A run on disk, and all that can be asked of it. What is slow to load is imported when used."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from sim.api.arguments import Asking, FilePath, Moment, as_list, span_at, tick_at
from sim.api.models import Prices, Using
from sim.api.results import Answer, Claim, Line, Resident, claim_of, lines_of, residents_of
from sim.record.reader import RunReader
from sim.record.shipped import find_run
from sim.study.info import summarise_run
from sim.study.transcript import Narrator

if TYPE_CHECKING:
    from sim.api.interviews import Interviewer
    from sim.minds.custom.mind import Think
    from sim.study.questions import Questions


class Run:
    """It holds nothing open, so it needs no closing, and each call sees the file as it is then."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def __repr__(self) -> str:
        return f"<Run {str(self.path)!r}>"

    def _repr_html_(self) -> str | None:
        from sim.api.outputs import replay_in_a_frame

        return replay_in_a_frame(self.path)

    def __fspath__(self) -> str:
        return str(self.path)

    def info(self) -> dict[str, Any]:
        """What `townsfolk info --json` prints."""
        with RunReader(self.path) as run:
            run.hold_still()
            return summarise_run(run)

    def transcript(self, at: Moment | None = None, duration: str | None = None) -> list[Line]:
        with RunReader(self.path) as run:
            since, until = span_at(run, at, duration)
            narrator = Narrator(calendar := run.scenario.calendar, run.scenario.extras)
            return lines_of(run.entries(since=since, until=until), narrator, calendar)

    def residents(self, at: Moment | None = None) -> dict[str, Resident]:
        """Where everyone was at a moment: by default, the last."""
        with RunReader(self.path) as run:
            return residents_of(run.state_at(tick_at(run, at)), run.town)

    def interview(self, resident: str, question: str, **asking: Unpack[Asking]) -> Answer:
        from sim.study.asking import checked_question

        checked_question(question)
        with self.interviewer(resident, **asking) as interviewer:
            return interviewer.ask(question)

    def interviewer(self, resident: str, **asking: Unpack[Asking]) -> "Interviewer":
        """For several questions, each heard after the last. Use it in a `with` block."""
        from sim.api.interviews import Interviewer

        return Interviewer(self.path, resident, **asking)

    def survey(
        self,
        questions: "Questions" = "standard",
        output: FilePath | None = None,
        *,
        residents: str | Sequence[str] = (),
        **asking: Unpack[Asking],
    ) -> list[dict[str, Any]]:
        """What `townsfolk survey --json` prints."""
        from sim.api.interviews import survey

        return survey(self.path, questions, output, residents, **asking)

    def audit(
        self, *, questions: bool = True, afresh: bool = False, **using: Unpack[Using]
    ) -> list[Claim]:
        """Every claim with its verdict. The run keeps them, so none is paid for twice."""
        from sim.api.checks import audit

        history, audited, _ = audit(self.path, questions, afresh, **using)
        return [claim_of(said, it, history.calendar) for said in audited for it in said.claims]

    def trace(self, text: str, **using: Unpack[Using]) -> dict[str, Any]:
        """What `townsfolk trace --json` prints."""
        from sim.api.checks import trace

        return trace(self.path, text, **using)[2]

    def verify(self, minds: "Mapping[str, Think] | None" = None) -> dict[str, Any]:
        """What `townsfolk verify --json` prints."""
        from sim.api.verifying import verify

        return verify(self.path, minds)

    def report(
        self,
        output: FilePath | None = None,
        *,
        beside: FilePath | None = None,
        price: Prices | None = None,
        replay: FilePath | None = None,
    ) -> dict[str, Any]:
        """What `townsfolk report --json` prints. With an `output`, it also writes the page."""
        from sim.api.outputs import report

        return report(self.path, beside and find_run(Path(beside)), output, price, replay)

    def table(self, name: str, *, every: str = "1m") -> list[dict[str, Any]]:
        """The rows that `townsfolk export` writes. `every` is for positions."""
        from sim.api.outputs import tables_of

        (table,) = tables_of([name], every).values()
        with RunReader(self.path) as run:
            run.hold_still()
            return list(table.rows(run))

    def export(
        self,
        output: FilePath | None = None,
        *,
        format: str = "csv",
        tables: str | Sequence[str] = (),
        every: str = "1m",
    ) -> dict[str, Any]:
        """What `townsfolk export --json` prints."""
        from sim.api.outputs import export

        return export(self.path, output, format, as_list(tables), every)

    def skills(self, resident: str | None = None, output: FilePath | None = None) -> dict[str, str]:
        """The source of each skill, by name: of one resident, or of everyone."""
        from sim.api.outputs import skills

        return skills(self.path, resident, output)


def open_run(path: FilePath) -> Run:
    with RunReader(find_run(Path(path))) as run:  # so that a wrong path is found here
        return Run(run.path.absolute())
