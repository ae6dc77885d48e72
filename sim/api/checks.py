"""Follow what was said in a run: whether it was true, and whom it reached."""

from pathlib import Path
from typing import Any, Unpack

from sim.api.models import Using, choice_of
from sim.errors import BadInput, ModelUnavailable
from sim.record.events import Claimed
from sim.record.notebook import Notebook
from sim.record.notes import Audited
from sim.record.reader import RunReader
from sim.study import spread
from sim.study.history import History
from sim.text import find_name, one_line

LONGEST_TRACED = 600  # characters


def audit(
    path: Path, questions: bool, afresh: bool, **using: Unpack[Using]
) -> tuple[History, list[Audited], dict[str, Any]]:
    """With what `townsfolk audit --json` prints."""
    from sim.api.model_thread import ModelThread  # these are slow to load, and a trace needs none
    from sim.study.audit.auditor import utterances
    from sim.study.audit.findings import audit_figures
    from sim.study.audit.whole import ask_tracked_questions, audit_the_rest
    from sim.study.context import StudyContext

    with RunReader(path) as run:
        notebook = Notebook(path)
        with ModelThread(choice_of(**using)) as thread:
            study = StudyContext(run, thread.models, notebook)
            judge, history = study.judge.model, study.history
            try:
                if questions:
                    thread.finish(lambda _: ask_tracked_questions(study))
                thread.finish(lambda _: audit_the_rest(study, afresh))
            except (KeyboardInterrupt, ModelUnavailable) as error:
                thread.close()
                if any(said.claims for said in run.verdicts(judge)):
                    kept = f"The verdicts so far are kept in {path}."
                    error.add_note(f"{kept} An audit with the same model goes on from there.")
                raise
        audited, spoken = run.verdicts(judge), len(utterances(history, run.interviews()))
        figures = audit_figures(history.calendar, judge, audited, spoken)
        return history, audited, figures | {"false_claims": run.tally(Claimed, "true")[0]}


def trace(path: Path, text: str) -> tuple[History, spread.Spread, dict[str, Any]]:
    """With what `townsfolk trace --json` prints."""
    text = one_line(text)
    with RunReader(path) as run:
        history = History(run)
        if tracked := find_name(text, run.scenario.track):
            text = run.scenario.track[tracked].fact
        reading = history.name_index.read(text[:LONGEST_TRACED], history.first_tick)
        is_telling = reading.stems or any(not it.vague for it in reading.details)
        if len(text) > LONGEST_TRACED or not is_telling:
            raise BadInput(
                f"Name what to trace, such as 'the party', in up to {LONGEST_TRACED} characters."
            )
        found = spread.trace(history, text)
        trees = [spread.as_tree(history, root) for root in found.roots]
        knowing = found.known_by(history.last_tick)
        return history, found, {"text": text, "know_at_end": knowing, "spread": trees}
