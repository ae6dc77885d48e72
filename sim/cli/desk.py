"""What the commands that put questions to a model about a run have in common."""

import asyncio
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager

from sim.models.choice import ModelChoice
from sim.models.connect import connect
from sim.record.notebook import Notebook
from sim.record.reader import RunReader
from sim.study.desk import Desk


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
