"""What the commands that put questions to a model about a run have in common."""

import asyncio
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager

from sim.cli.output import messages
from sim.errors import BadInput
from sim.models.choice import ModelChoice
from sim.models.connect import connect
from sim.record.notebook import CannotKeep, Notebook
from sim.record.notes import Ablation
from sim.record.reader import RunReader
from sim.study.desk import Desk
from sim.study.interview import ABLATIONS, MAX_VISITOR
from sim.text import fold, one_line, suggest


@contextmanager
def open_desk(
    run: RunReader, choice: ModelChoice, notebook: Notebook | None
) -> Iterator[tuple[Desk, asyncio.Runner]]:
    """The loop runs only during `runner.run`, so between those Ctrl-C and input work as usual."""
    with asyncio.Runner() as runner:
        stack = AsyncExitStack()
        try:
            models = runner.run(stack.enter_async_context(connect(choice)))
            yield Desk(run, models, notebook), runner
        finally:
            runner.run(stack.aclose())


def notebook_for_interviews(run: RunReader, off_record: bool) -> Notebook | None:
    try:
        return None if off_record else Notebook(run.path)
    except CannotKeep:
        messages.print(one_line(f"{run.path} cannot be written, so the answers are not kept."))
        return None


def ablations(written: list[str] | None) -> list[Ablation]:
    known = {spelling: name for name in ABLATIONS for spelling in (name, name[:-1])}
    known["planning"] = "plans"
    parts = [fold(part) for part in listed(written)]
    if unknown := [part for part in parts if part not in known]:
        raise BadInput(
            f"--without: '{unknown[0]}' cannot be left out. {suggest(unknown[0], ABLATIONS)}"
        )
    return [known[part] for part in parts]


def listed(written: list[str] | None) -> list[str]:
    """An option that may be repeated, or hold a list with commas."""
    return [part.strip() for text in written or () for part in text.split(",") if part.strip()]


def visitor_name(written: str) -> str:
    if len(name := one_line(written)) > MAX_VISITOR:
        raise BadInput(f"--as: a visitor's name has at most {MAX_VISITOR} characters.")
    return name
