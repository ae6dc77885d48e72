"""A scenario's town at its first moment, with no model."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from sim.api.arguments import FilePath
from sim.record.shipped import find_run, is_a_scenario


@contextmanager
def run_or_preview(given: FilePath) -> Iterator[Path]:
    """The path of a run. For a scenario, one is made that lasts as long as the block."""
    if not is_a_scenario(path := find_run(Path(given))):
        yield path
        return
    with TemporaryDirectory(prefix="townsfolk-") as folder:
        preview = Path(folder, f"{path.stem}.run")
        with ThreadPoolExecutor(1) as thread:  # a notebook has an event loop running already
            thread.submit(asyncio.run, _begin(path, preview)).result()
        yield preview


async def _begin(source: Path, path: Path) -> None:
    from sim.api.scenarios import scenario_to_run  # these are slow to load
    from sim.engine.run import RunOptions, advance_run, describe
    from sim.minds.panel import Panellist
    from sim.models.choice import ModelChoice
    from sim.models.connect import connect
    from sim.record.writer import create_run
    from sim.scenario.build import build_town

    scenario, _ = scenario_to_run(source, has_own_tools=True)
    async with connect(ModelChoice(needed=False)) as models:
        create_run(path, describe(scenario, build_town(scenario), models))
        options = RunOptions(models, make_mind=partial(Panellist, is_asked=False))
        await advance_run(path, options, scenario.first_tick)
