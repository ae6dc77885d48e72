"""Audit a whole run, keeping each verdict as it comes."""

from contextlib import aclosing
from itertools import product

from sim.progress import steps
from sim.study.audit.auditor import Auditor, still_to_audit, utterances
from sim.study.context import StudyContext
from sim.study.questions import Item
from sim.study.survey import Survey


async def ask_tracked_questions(study: StudyContext) -> None:
    history = study.history
    questions = [it.question for it in history.scenario.track.values() if it.question]
    survey = Survey(study, history.last_tick, visitor="", without=())
    # A second judge audits the same answers as the first, and does not ask for its own.
    kept = (it for it in study.run.interviews().values() if not it.without)
    answered = {(it.resident, it.question) for it in kept if it.tick == history.last_tick}
    unasked = [it for it in product(history.personas, questions) if it not in answered]
    with steps("Asking the tracked questions", len(unasked)) as advance:
        for name, question in unasked:
            await survey.ask(name, Item(question=question))
            advance(1)


async def audit_the_rest(study: StudyContext, afresh: bool) -> None:
    assert study.notebook
    judge = study.judge.model
    done = [] if afresh else study.run.verdicts(judge)
    waiting = still_to_audit(utterances(study.history, study.run.interviews()), done)
    unsaved = []
    with steps("Auditing", len(waiting)) as advance:
        async with aclosing(Auditor(study).audit_all(waiting, done)) as verdicts:
            async for said in verdicts:
                unsaved.append(said)
                # The old verdicts go only once the judge has shown that it can give new ones.
                if afresh and any(claim.support is not None for claim in said.claims):
                    study.notebook.discard_verdicts(judge)
                    afresh = False
                while unsaved and not afresh:
                    study.notebook.keep_verdicts(judge, unsaved.pop(0))
                advance(1)
    for said in unsaved:
        if said.settled:
            study.notebook.keep_verdicts(judge, said)
    study.notebook.show_verdicts_of(judge)
