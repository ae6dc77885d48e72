"""Audit a whole run, keeping each verdict as it comes."""

from collections.abc import Callable
from contextlib import AbstractContextManager, aclosing, nullcontext
from itertools import product

from sim.study.audit.auditor import Auditor, still_to_audit, utterances
from sim.study.desk import Desk
from sim.study.survey import Survey

# Given a label and a number of steps, it gives what to call after each.
Progress = Callable[[str, int], AbstractContextManager[Callable[[], None]]]


def _unseen(label: str, total: int) -> AbstractContextManager[Callable[[], None]]:
    return nullcontext(lambda: None)


async def ask_tracked_questions(desk: Desk, progress: Progress = _unseen) -> None:
    history = desk.history
    questions = [it.question for it in history.scenario.track.values() if it.question]
    survey = Survey(desk, history.last_tick, visitor="", without=())
    # A second judge audits the same answers as the first, and does not ask for its own.
    kept = (it for it in desk.run.interviews().values() if not it.without)
    answered = {(it.resident, it.question) for it in kept if it.tick == history.last_tick}
    unasked = [it for it in product(history.personas, questions) if it not in answered]
    with progress("Asking the tracked questions", len(unasked)) as advance:
        for name, question in unasked:
            await survey.ask(name, question)
            advance()


async def audit_the_rest(desk: Desk, afresh: bool, progress: Progress = _unseen) -> None:
    assert desk.notebook
    judge = desk.judge.model
    done = [] if afresh else desk.run.verdicts(judge)
    waiting = still_to_audit(utterances(desk.history, desk.run.interviews()), done)
    unsaved = []
    with progress("Auditing", len(waiting)) as advance:
        async with aclosing(Auditor(desk).audit_all(waiting, done)) as verdicts:
            async for said in verdicts:
                unsaved.append(said)
                # The old verdicts go only once the judge has shown that it can give new ones.
                if afresh and any(claim.support is not None for claim in said.claims):
                    desk.notebook.discard_verdicts(judge)
                    afresh = False
                while unsaved and not afresh:
                    desk.notebook.keep_verdicts(judge, unsaved.pop(0))
                advance()
    for said in unsaved:
        if said.settled:
            desk.notebook.keep_verdicts(judge, said)
    desk.notebook.show_verdicts_of(judge)
