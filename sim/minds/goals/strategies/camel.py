"""CAMEL: a specifier sharpens the task; then an instructor and an assistant take turns.

A reply in the other's role, or one that is only courtesy, is turned down. The assistant must name
an action, so it cannot merely promise one.
"""

import re

from sim.minds.goals.harness import Harness, Stop
from sim.minds.protocol import Thought
from sim.models.shapes import Fields, Unusable, sentences

LAPSES = 2  # in a row, by the instructor
_COURTESY = re.compile(
    r"(thank|you're welcome|you are welcome|good ?bye|well done|great job)", re.I
)
_AS_ASSISTANT = re.compile(r"(solution\b|next request|i('ll|'ve| will| have| am going)\b)", re.I)
_AS_INSTRUCTOR = re.compile(r"(instruction\b|please\b|you (should|must|need)\b)", re.I)


def camel(work: Harness) -> Thought[None]:
    said, grounds = yield from work.ask_in_situation("specify", Fields({"task": sentences(2)}))
    specified, lapses = said["task"] if said else work.goal.task, 0
    work.jot("Specified task", [specified], grounds)
    while lapses < LAPSES:
        said, grounds = yield from work.ask_in_situation(
            "instruct", Fields({"instruction": sentences(1)}), focus=specified, check=_instructs
        )
        lapses = 0 if said else lapses + 1
        if said:
            work.jot("Instruction", [said["instruction"]], grounds)
            yield from work.step(focus=said["instruction"], check=_assists)
    raise Stop("looping")


def _instructs(reply: dict[str, str]) -> None:
    if _AS_ASSISTANT.match(reply["instruction"]) or _COURTESY.match(reply["instruction"]):
        raise Unusable("you are the instructor; give one instruction, and nothing else")


def _assists(reply: dict[str, str]) -> None:
    if _AS_INSTRUCTOR.match(reply["thought"]) or _COURTESY.match(reply["thought"]):
        raise Unusable("you are the assistant; say how you carry out the instruction")
