"""Follow what was said in a run: whether it was true, and whom it reached."""

from pathlib import Path
from typing import Any, Unpack

from sim.api.models import Using, choice_of
from sim.errors import BadInput, ModelUnavailable
from sim.models.choice import LOCAL, ModelChoice
from sim.record.events import Claimed
from sim.record.notebook import Notebook
from sim.record.notes import Audited, Tracing
from sim.record.reader import RunReader
from sim.study.history import History
from sim.study.spread import Spread, spread_figures
from sim.text import find_name, one_line, words

LONGEST_TRACED = 600  # characters


def audit(
    path: Path, questions: bool, afresh: bool, **using: Unpack[Using]
) -> tuple[History, list[Audited], dict[str, Any]]:
    """With what `townsfolk audit --json` prints."""
    from sim.api.model_thread import ModelThread  # slow to load, and a kept trace needs none
    from sim.study.audit.auditor import utterances
    from sim.study.audit.findings import audit_figures
    from sim.study.audit.whole import ask_tracked_questions, audit_the_rest
    from sim.study.context import StudyContext
    from sim.study.tracing import trace_tracked

    with RunReader(path) as run:
        notebook = Notebook(path)
        with ModelThread(choice_of(**using)) as thread:
            study = StudyContext(run, thread.models, notebook)
            judge, history = study.judge.model, study.history
            try:
                if questions:
                    thread.finish(lambda _: ask_tracked_questions(study))
                thread.finish(lambda _: audit_the_rest(study, afresh))
                if questions:  # which also judges the answers
                    thread.finish(lambda _: trace_tracked(study))
            except (KeyboardInterrupt, ModelUnavailable) as error:
                thread.close()
                if any(said.claims for said in run.verdicts(judge)):
                    kept = f"The verdicts so far are kept in {path}."
                    error.add_note(f"{kept} An audit with the same model goes on from there.")
                raise
        audited, spoken = run.verdicts(judge), len(utterances(history, run.interviews()))
        figures = audit_figures(history.calendar, judge, audited, spoken)
        return history, audited, figures | {"false_claims": run.tally(Claimed, "true")[0]}


def trace(path: Path, text: str, **using: Unpack[Using]) -> tuple[History, Spread, dict[str, Any]]:
    """With what `townsfolk trace --json` prints. What the run holds a verdict on needs no model."""
    text = one_line(text)
    if len(text) > LONGEST_TRACED or not words(text):
        raise BadInput(
            f"Name what to trace, such as 'the party', in up to {LONGEST_TRACED} characters."
        )
    with RunReader(path) as run:
        if tracked := find_name(text, run.scenario.track):
            if tracked in run.scenario.opinions:
                raise BadInput(
                    f"'{tracked}' is an opinion. 'townsfolk report' shows what moved it."
                )
            text = run.scenario.track[tracked].fact
        choice, tracing = choice_of(**using), run.whole_tracing(text)
        is_named = choice.model != LOCAL or choice.base_url
        if not tracing or tracing.unjudged or (is_named and tracing.judge != choice.payee()[0]):
            tracing = _judged(run, text, choice)
        spread = Spread(history := History(run), tracing)
        figures = {"text": text, "judge": tracing.judge} | spread_figures(history, spread)
        return history, spread, figures


def _judged(run: RunReader, text: str, choice: ModelChoice) -> Tracing:
    from sim.api.model_thread import ModelThread
    from sim.study import tracing
    from sim.study.context import StudyContext, notebook_if_writable

    notebook = notebook_if_writable(run)
    with ModelThread(choice) as thread:
        study = StudyContext(run, thread.models, notebook)
        try:
            return thread.finish(lambda _: tracing.trace(study, text))
        except (KeyboardInterrupt, ModelUnavailable) as error:
            if notebook and run.tracings(text):
                error.add_note(
                    f"The verdicts so far are kept in {run.path}. The same trace goes on."
                )
            raise
