"""Survey a scenario that has not been run. Its first moment is played, in a file of our own."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Unpack

from sim.api.arguments import Asking, FilePath, as_list
from sim.api.interviews import check_table, survey
from sim.api.model_thread import ModelThread
from sim.api.models import Using, choice_of
from sim.cache import cache_folder
from sim.engine.run import RunOptions, advance_run, start_run
from sim.errors import BadArgument, BadInput
from sim.minds.panel import Panellist
from sim.minds.protocol import MINDS_VERSION, Briefing, Journal, Mind
from sim.models.connect import Models
from sim.scenario.schema import Scenario
from sim.study.asking import resident_called
from sim.study.outputs import writing
from sim.study.questions import Questions, load_survey
from sim.world.view import View


def survey_panel(
    scenario: Scenario,
    questions: Questions,
    output: FilePath | None,
    residents: str | Sequence[str],
    **asking: Unpack[Asking],
) -> list[dict[str, Any]]:
    """The file is kept until the survey is whole, so one that is stopped goes on."""
    if asking.get("at"):
        raise BadArgument("at", "a scenario has no moments yet. Run it, or leave that out.")
    load_survey(questions)
    check_table(output, scenario.sources, [Path(str(questions))])
    named = [resident_called(scenario, it, scenario.name) for it in as_list(residents)]
    if not (names := {it.name for it in scenario.thinkers if it.name in named or not named}):
        raise BadInput(f"{scenario.name}: extras have no memory. Ask residents who think.")
    using: Using = {"model": asking.get("model", ""), "embedder": asking.get("embedder", "")}
    choice = choice_of(**using)
    given = [
        scenario.model_dump_json(),
        sorted(names),
        choice.payee(),
        choice.embedder,
        MINDS_VERSION,
    ]
    digest = hashlib.sha256(json.dumps(given, default=str).encode()).hexdigest()
    path = cache_folder() / "panels" / f"{digest[:16]}.run"

    def make_mind(briefing: Briefing, view: View, journal: Journal) -> Mind:
        return Panellist(briefing, view, journal, briefing.persona.name in names)

    async def begin(models: Models) -> None:
        if not path.exists():
            await start_run(scenario, path, models)
        await advance_run(path, RunOptions(models, make_mind=make_mind), scenario.first_tick)

    with writing(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
    with ModelThread(choice) as thread:
        thread.finish(begin)
    rows = survey(path, questions, output, named, **asking)
    path.unlink()
    return rows
