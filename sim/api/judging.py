"""A run judges its own tracked facts as it ends, so that its report needs no model."""

from pathlib import Path

from sim.models.budget import Budget, Limits
from sim.models.connect import Models
from sim.record.calls import Attempt, Call
from sim.record.notebook import Notebook
from sim.record.reader import RunReader
from sim.record.writer import RunWriter
from sim.study.context import StudyContext
from sim.study.judge import Judge
from sim.study.tracing import trace_tracked


async def judge_tracked(path: Path, models: Models, limits: Limits) -> None:
    with RunReader(path) as run:
        if not run.unjudged():
            return
    with RunWriter(path) as writer, RunReader(path) as run:

        def bill(purpose: str, attempt: Attempt) -> None:
            """Among the run's own calls, so that every budget counts it. No thought used it."""
            call = Call(id=0, tick=run.last_tick, resident="", purpose=purpose)
            writer.save_attempt(call, attempt.model_copy(update={"set_aside": True}))

        study = StudyContext(run, models, Notebook(path))
        study.judge = Judge(models.gateway, bill, Budget(limits, run.usage()))
        await trace_tracked(study)


def inherit_verdicts(parent: RunReader, path: Path, tick: int) -> None:
    """A fork's past has been judged with its parent's."""
    last = parent.last_event(tick - 1)
    for tracked in parent.scenario.track.values():
        if whole := parent.whole_tracing(tracked.fact):
            shared = {
                key: {event: it for event, it in getattr(whole, key).items() if event <= last}
                for key in ("stances", "replies", "drifts", "excerpts")
            }
            Notebook(path).keep_tracing(
                whole.model_copy(update=shared | {"until": 0, "answers": {}})
            )
