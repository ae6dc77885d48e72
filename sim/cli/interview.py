"""`townsfolk interview`."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sim.cli.options import (
    AsJson,
    At,
    BaseUrl,
    Concurrency,
    Embedder,
    Model,
    OffRecord,
    RunPath,
    Visitor,
    Without,
    listed,
)
from sim.cli.output import complain, messages, print_json, print_wrapped, results
from sim.errors import BadInput
from sim.text import one_line

if TYPE_CHECKING:
    from sim.study.history import History
    from sim.study.interview import Testimony


def interview(
    path: RunPath,
    name: Annotated[str, typer.Argument(help="A resident's name, or part of it.")],
    question: Annotated[
        str | None, typer.Argument(help="One question, in quotes. Leave it out to converse.")
    ] = None,
    at: At = None,
    visitor: Visitor = "",
    without: Without = None,
    off_record: OffRecord = False,
    model: Model = "local",
    base_url: BaseUrl = None,
    concurrency: Concurrency = None,
    embedder: Embedder = "local",
    as_json: AsJson = False,
) -> None:
    """Ask a resident questions, and see the memories behind the answers."""
    from sim.cli.desk import open_desk
    from sim.models.choice import ModelChoice
    from sim.record.reader import RunReader
    from sim.study.asking import ablations, checked_question, visitor_name
    from sim.study.desk import notebook_for_interviews
    from sim.study.interview import Interviewee, NoAnswer, find_resident, refuse_extra
    from sim.study.moments import moment_in_run

    questions = _typed_questions() if question is None else iter([checked_question(question)])
    left_out, visitor = ablations(listed(without)), visitor_name(visitor)
    choice = ModelChoice(model, base_url, concurrency, embedder)
    answers = []
    with RunReader(path) as run:
        resident = find_resident(run, name)
        refuse_extra(run, resident)  # before a model is loaded
        tick = moment_in_run(run, at) if at else run.last_tick
        with open_desk(run, choice, notebook_for_interviews(run, off_record)) as (desk, runner):
            interviewee = Interviewee(desk, resident, tick, visitor, left_out)
            if question is None:
                moment = desk.history.moment(tick)
                messages.print(one_line(f"{resident}, as of {moment}. Ctrl-D or 'quit' ends it."))
            for asked in questions:
                try:
                    testimony = runner.run(interviewee.ask(asked))
                except NoAnswer as error:
                    if question is not None:
                        raise
                    complain(str(error))
                    continue
                answers.append(_as_json(desk.history, testimony))
                if not as_json:
                    _print(desk.history, testimony)
    if as_json:
        print_json(answers if question is None else answers[0])


def _typed_questions() -> Iterator[str]:
    from sim.study.asking import checked_question

    while True:
        if sys.stdin.isatty():
            messages.print("\n> ", end="", style="bold")
        try:
            line = sys.stdin.buffer.readline().decode(sys.stdin.encoding, errors="replace")
        except KeyboardInterrupt:
            line = ""
        if not line or (line := line.strip("\ufeff \t\r\n")).lower() in ("quit", "exit"):
            return
        try:
            if line:
                yield checked_question(line)
        except BadInput as error:
            complain(str(error))


def _as_json(history: "History", testimony: "Testimony") -> dict[str, Any]:
    from sim.study.audit.findings import evidence_figures

    said, calendar = testimony.interview, history.calendar
    memories = [
        evidence_figures(calendar, evidence) | {"importance": memory.importance}
        for evidence, memory in zip(said.evidence, testimony.memories, strict=True)
    ]
    shown = said.model_dump(exclude={"tick", "evidence", "earlier"})
    return shown | {"time": calendar.stamp(said.tick), "memories": memories}


def _print(history: "History", testimony: "Testimony") -> None:
    said = testimony.interview
    print_wrapped(f"{said.resident}: ", f'"{said.answer}"', lead_style="bold")
    for it in said.evidence:
        print_wrapped(f"  {history.moment(it.tick)}  {it.source.how:9}  ", it.text, style="dim")
    if not said.evidence:
        rests_on = "It rests on who they are alone." if said.knows else "No memory answers this."
        results.print(f"  {rests_on}", style="dim")
    for caveat in said.caveats:
        print_wrapped("  ", caveat, style="yellow")
