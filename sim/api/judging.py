"""A run studies what it tracks as it ends, within its budget, so its report needs no model."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from sim.models.budget import Budget, Limits
from sim.models.connect import Models
from sim.record.calls import Attempt, Call
from sim.record.notebook import Notebook
from sim.record.reader import RunReader
from sim.record.writer import RunWriter
from sim.study.context import StudyContext
from sim.study.judge import Judge
from sim.study.opinions import measure_opinions
from sim.study.questions import Item
from sim.study.survey import Survey, fingerprint
from sim.study.together import do_all
from sim.study.tracing import trace_tracked


async def judge_tracked(
    path: Path, models: Models, limits: Limits, survey: Sequence[Item] = ()
) -> None:
    with RunReader(path) as run:
        if not (run.unjudged() or survey):
            return
    with RunWriter(path) as writer, RunReader(path) as run:

        def bill(purpose: str, attempt: Attempt) -> None:
            """Among the run's own calls, so that every budget counts it. No thought used it."""
            call = Call(id=0, tick=run.last_tick, resident="", purpose=purpose)
            writer.save_attempt(call, attempt.model_copy(update={"set_aside": True}))

        async def put_the_survey_to(name: str) -> None:
            asker = Survey(study, run.last_tick, "", ())
            for item in survey:
                await asker.ask(name, item)

        study = StudyContext(run, models, notebook := Notebook(path))
        study.judge = Judge(models.gateway, bill, Budget(limits, run.usage()))
        if survey:  # first, as an answer to a tracked question is then judged
            await do_all(
                "Asking", (partial(put_the_survey_to, it) for it in study.history.personas)
            )
            notebook.note_surveyed(fingerprint(survey))
        await trace_tracked(study)
        await measure_opinions(study)


def inherit_verdicts(parent: RunReader, path: Path, tick: int) -> None:
    """A fork's past has been judged with its parent's."""
    last = parent.last_event(tick - 1)
    for tracked in parent.scenario.facts.values():
        if whole := parent.whole_tracing(tracked.fact):
            shared = {
                key: {event: it for event, it in getattr(whole, key).items() if event <= last}
                for key in ("stances", "replies", "drifts", "excerpts")
            }
            Notebook(path).keep_tracing(
                whole.model_copy(update=shared | {"until": 0, "answers": {}})
            )
    for tracked in parent.scenario.opinions.values():
        notebook = Notebook(path)
        for opinion in (it for it in parent.opinions(tracked.opinion).values() if it.tick < tick):
            notebook.keep_opinion(opinion)
