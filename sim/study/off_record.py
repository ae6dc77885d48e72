"""A copy of a resident's mind as it was at some moment, to think with. The town is not changed."""

from dataclasses import replace
from typing import Any, TypeVar, get_args

from sim.minds.briefing import brief_residents
from sim.minds.catalogue import load_prompts
from sim.minds.core.context import Context
from sim.minds.protocol import Answer, Ask, Thought
from sim.record.events import Entry
from sim.record.mind_events import MindEvent, Recalled
from sim.study.context import StudyContext
from sim.world.crowd import Crowd
from sim.world.view import View

T = TypeVar("T")


class _Unmoved(Context):
    def note(self, event: MindEvent) -> int:
        """One question does not refresh memories for the next."""
        return 0 if isinstance(event, Recalled) else super().note(event)


def mind_of(study: StudyContext, name: str, tick: int) -> Context:
    run, scenario = study.run, study.run.scenario
    prompts = load_prompts(scenario.prompts)
    briefing = brief_residents(scenario, run.town, prompts, amendments=run.amendments)[name]
    past = tuple(run.entries(*get_args(MindEvent), resident=name, until=tick))
    crowd = Crowd(run.town, run.state_at(tick), scenario.world.sight, scenario.world.earshot)
    return _Unmoved(replace(briefing, past=past), View(crowd, name), lambda it: Entry(0, tick, it))


async def think(study: StudyContext, thought: Thought[T]) -> T:
    """What the engine does for a thought, with no clock."""
    value: object = None
    while True:
        try:
            request: Any = thought.send(value)
        except StopIteration as done:
            result: T = done.value
            return result
        if isinstance(request, Ask):
            value = Answer(0, await _answer_to(study, request))
        else:
            value = await study.vectors.of(request.texts)


async def _answer_to(study: StudyContext, ask: Ask[Any]) -> object:
    messages = ask.question.messages
    if (answer := study.shared_answers.get(messages)) is None:
        answer = await study.judge.put(ask.question, abs(study.history.scenario.seed) % 2**30)
    # Of two who asked at once, both go by the first answer.
    return study.shared_answers.setdefault(messages, answer) if ask.shared and answer else answer
