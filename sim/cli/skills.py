"""`townsfolk skills`."""

from pathlib import Path
from typing import Annotated

import typer

from sim.cli.options import AsJson, RunPath, check_output, writing
from sim.cli.output import messages, print_json, results
from sim.errors import BadInput
from sim.text import one_line


def skills(
    path: RunPath,
    resident: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="By default, everyone's.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE.py", help="For a resident's 'skills' key."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show the skills that residents have, or write them out for another run."""
    from sim.minds.goals.skills import as_file, library_of
    from sim.record.events import Mastered
    from sim.record.files import damaged
    from sim.record.reader import RunReader
    from sim.study.interview import find_resident

    with RunReader(path) as run:
        name = resident and find_resident(run, resident)
        brought = [it.skills for it in run.scenario.residents if name in (None, it.name)]
        learned = (it.event for it in run.entries(Mastered, resident=name))
        sources = [*brought, *(it.source for it in learned if isinstance(it, Mastered))]
    try:
        library = list(library_of(*sources).values())
    except SyntaxError:
        raise damaged(path) from None
    if output:
        check_output(output, ".py")
        if output.exists():
            raise BadInput(f"{output} exists, and is not replaced. Name another with -o.")
        with writing(output):
            output.write_text(as_file(library), encoding="utf-8")
    if as_json:
        print_json({"skills": [{"name": it.name, "source": it.source} for it in library]})
    elif not library:
        messages.print("No one has a skill in this run.")
    else:
        results.print(one_line(str(output)) if output else as_file(library).rstrip())
