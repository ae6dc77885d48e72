"""`townsfolk interview`."""

from typing import Annotated

import typer

from sim.cli.options import (
    AsJson,
    At,
    BaseUrl,
    Concurrency,
    Embedder,
    Model,
    RunPath,
    moment_in_run,
)
from sim.cli.output import print_json, results
from sim.errors import BadInput
from sim.text import one_line


def interview(
    path: RunPath,
    name: Annotated[str, typer.Argument(help="A resident's name, or part of it.")],
    question: Annotated[str, typer.Argument(help="One question, in quotes.")],
    at: At = None,
    model: Model = "local",
    base_url: BaseUrl = None,
    concurrency: Concurrency = None,
    embedder: Embedder = "local",
    as_json: AsJson = False,
) -> None:
    """Ask a resident a question, and see the memories behind the answer."""
    import asyncio

    from sim.models.connect import ModelChoice, connect
    from sim.record.reader import RunReader
    from sim.study import interview as study
    from sim.world.clock import clock_time

    question = one_line(question)
    if not 0 < len(question) <= study.MAX_QUESTION:
        raise BadInput(f"The question must have 1 to {study.MAX_QUESTION:,} characters.")

    with RunReader(path) as run:
        resident = study.find_resident(run, name)
        tick = moment_in_run(run, at) if at else run.last_tick
        calendar = run.scenario.calendar

        async def ask() -> study.Testimony:
            async with connect(ModelChoice(model, base_url, concurrency, embedder)) as models:
                return await study.interview(run, resident, question, tick, models)

        testimony = asyncio.run(ask())

    if as_json:
        memories = [
            {
                "id": memory.id,
                "time": calendar.stamp(memory.created),
                "text": memory.text,
                "importance": memory.importance,
                "source": memory.source.model_dump(),
            }
            for memory in testimony.memories
        ]
        print_json(
            {
                "resident": resident,
                "question": question,
                "answer": testimony.answer,
                "memories": memories,
            }
        )
        return
    results.print(one_line(f'{resident}: "{testimony.answer}"'))
    results.print(
        "\nMemories in mind:" if testimony.memories else "\nNo memory bears on this.", style="dim"
    )
    for memory in testimony.memories:
        when = f"{calendar.weekday(memory.created)[:3]} {clock_time(memory.created)}"
        results.print(f"  {when}  {memory.source.how:9}  {one_line(memory.text)}", style="dim")
