"""`townsfolk interview`."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

import sim
from sim.cli.options import (
    AsJson,
    AskingFlags,
    RunPath,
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
    as_json: AsJson = False,
    *,
    flags: AskingFlags,
) -> None:
    """Ask a resident questions, and see the memories behind the answers."""
    from sim.study.asking import checked_question
    from sim.study.interview import NoAnswer

    questions = _typed_questions() if question is None else iter([checked_question(question)])
    answers = []
    with sim.Run(path).interviewer(name, **flags.asking()) as interviewer:
        history = interviewer.history
        if question is None:
            about = f"{interviewer.resident}, as of {history.moment(interviewer.tick)}"
            messages.print(one_line(f"{about}. Ctrl-D or 'quit' ends it."))
        for asked in questions:
            try:
                testimony = interviewer.testimony_to(asked)
            except NoAnswer as error:
                if question is not None:
                    raise
                complain(str(error))
                continue
            answers.append(_as_json(history, testimony))
            if not as_json:
                _print(history, testimony)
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
        rests_on = "It rests on who they are alone." if said.knows else "They do not know."
        results.print(f"  {rests_on}", style="dim")
    for caveat in said.caveats:
        print_wrapped("  ", caveat, style="yellow")
