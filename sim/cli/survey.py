"""`townsfolk survey`."""

from pathlib import Path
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
    check_output,
    listed,
    writing,
)
from sim.cli.output import messages, print_json, results, steps
from sim.errors import ModelUnavailable, Stopped
from sim.text import one_line

if TYPE_CHECKING:
    from sim.record.notes import Interview
    from sim.world.clock import Calendar

FAILURES_IN_A_ROW = 5


def survey(
    path: RunPath,
    questions: Annotated[
        str, typer.Argument(metavar="QUESTIONS", help="A YAML list, or the bundled 'standard'.")
    ] = "standard",
    residents: Annotated[
        list[str] | None,
        typer.Option(
            "--residents", "--resident", "-r", metavar="NAMES", help="Only these: Noor,Bisi."
        ),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="F.csv", help="Write the table here.")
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
    """Put a list of questions to all or some residents, and make a table of the answers."""
    from sim.cli.desk import open_desk
    from sim.models.choice import ModelChoice
    from sim.record.reader import RunReader
    from sim.study.asking import ablations, visitor_name
    from sim.study.desk import notebook_for_interviews
    from sim.study.interview import find_resident, refuse_extra
    from sim.study.moments import moment_in_run
    from sim.study.outputs import check_is_no_input, our_table
    from sim.study.survey import COLUMNS, Survey, load_survey, write_table

    items = load_survey(questions)
    left_out, visitor = ablations(listed(without)), visitor_name(visitor)
    if output:
        check_output(output, ".csv")
    rows: list[dict[str, Any]] = []
    choice = ModelChoice(model, base_url, concurrency, embedder)
    with RunReader(path) as run:
        if output:
            check_is_no_input(output, run, [Path(questions)], our_table(COLUMNS))
        named = dict.fromkeys(find_resident(run, name) for name in listed(residents))
        names = list(named) or [persona.name for persona in run.scenario.thinkers]
        for name in names or [run.scenario.residents[0].name]:
            refuse_extra(run, name)
        tick, calendar = moment_in_run(run, at) if at else run.last_tick, run.scenario.calendar
        notebook = notebook_for_interviews(run, off_record)
        setting = {"time": calendar.stamp(tick), "without": sorted(set(left_out))}
        try:
            with (
                open_desk(run, choice, notebook) as (desk, runner),
                steps("Asking", len(names) * len(items)) as advance,
            ):
                asking = Survey(desk, tick, visitor, left_out)
                for name, item in ((name, item) for name in names for item in items):
                    question, said = runner.run(asking.ask(name, item.question))
                    asked = {"resident": name, "category": item.category, "question": question}
                    rows.append(asked | _answer(calendar, said) | setting)
                    advance()
                    if (
                        sum(row["answer"] is None for row in rows[-FAILURES_IN_A_ROW:])
                        == FAILURES_IN_A_ROW
                    ):
                        raise ModelUnavailable(f"{desk.judge.model} keeps giving unusable replies.")
        except (KeyboardInterrupt, ModelUnavailable) as error:
            if not (notebook and any(row["answer"] for row in rows)):
                raise
            raise Stopped(
                f"{str(error) or 'Interrupted.'}\nThe answers so far are kept in {path}. "
                "The same command goes on from there."
            ) from None
    if unanswered := sum(row["answer"] is None for row in rows):
        messages.print(f"The model gave no usable answer to {unanswered} of {len(rows)}.")
    if output:
        with writing(output):
            write_table(output, rows)
    if as_json:
        print_json(rows)
    elif output:
        results.print(one_line(str(output)))
    else:
        _print_table(rows)


def _answer(calendar: "Calendar", said: "Interview | None") -> dict[str, Any]:
    from sim.study.audit.findings import evidence_figures

    if said is None:
        return {"answer": None, "knows": None, "withdrawn": "", "fallback": False, "memories": []}
    memories = [evidence_figures(calendar, it) for it in said.evidence]
    return said.model_dump(include={"answer", "knows", "withdrawn", "fallback"}) | {
        "memories": memories
    }


def _print_table(rows: list[dict[str, Any]]) -> None:
    from itertools import groupby

    from rich import box
    from rich.table import Table
    from rich.text import Text

    first = 0 if any(row["category"] for row in rows) else 1  # a plain list has no categories
    for resident, own in groupby(rows, lambda row: row["resident"]):
        table = Table(title=Text(resident, "bold"), title_justify="left", box=box.SIMPLE_HEAD)
        for heading in ("category", "question", "answer", "rests on")[first:]:
            table.add_column(heading, overflow="fold")
        for row in own:
            sources = dict.fromkeys(it["source"]["how"] for it in row["memories"])
            sources |= {"(fallback)": None} if row["fallback"] else {}
            answer = Text(row["answer"] or "(no usable reply)", "" if row["knows"] else "dim")
            cells = (
                Text(row["category"], "dim"),
                Text(row["question"]),
                answer,
                Text(", ".join(sources), "dim"),
            )
            table.add_row(*cells[first:])
        results.print(table, soft_wrap=False)
