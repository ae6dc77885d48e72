"""BabyAGI: do the first task, add what its result calls for, and choose which comes next.

The code holds the list. The model can add to it and reorder it, so it cannot lose a task.
"""

from dataclasses import dataclass
from typing import Literal

from sim.minds.core.retrieve import retrieve
from sim.minds.goals.harness import Harness
from sim.minds.protocol import Thought
from sim.models.shapes import Choice, Fields, Text
from sim.text import words
from sim.world.actions import Grounds

RESULTS_SHOWN = 5
TRIES = 2
NOTHING = "nothing"
SMALL_WORDS = {"a", "an", "the", "some", "to", "at", "from", "of"}
TASK = Text(120, r'^[a-z][^."\\\n]{2,70}$')


@dataclass
class Task:
    text: str
    state: Literal["to do", "done", "failed"] = "to do"
    tries: int = 0


def babyagi(work: Harness) -> Thought[None]:
    tasks: list[Task] = []
    shape = Fields(dict.fromkeys(("first", "second"), TASK))
    said, grounds = yield from work.ask_in_situation("tasks", shape)
    _add(work, tasks, list((said or {}).values()), grounds)
    while True:
        if not _waiting(tasks):  # the list is done, and yet the goal does not hold
            _add(work, tasks, [work.goal.task], Grounds())
        task = _waiting(tasks)[0]
        yield from _execute(work, task)
        texts = [it.text for it in _waiting(tasks)]
        said, grounds = yield from work.ask_in_situation(
            "follow_up", Fields({"new task": TASK}), waiting=texts
        )
        _add(work, tasks, list((said or {}).values()), grounds)
        yield from _prioritise(work, tasks)


def _execute(work: Harness, task: Task) -> Thought[None]:
    found = yield from retrieve(
        work.me,
        task.text,
        count=RESULTS_SHOWN,
        only=lambda it: it.id > work.id and it.worth_recalling,
    )
    results = sorted((it.memory for it in found), key=lambda it: it.id)
    call = yield from work.think("step", focus=task.text, firm=True, results=results)
    result = yield from work.act(call)
    task.tries += 1
    # An action that went well does not finish a task that was about something else.
    acted_on = set(_gist(" ".join(map(str, [call.tool, *call.arguments.values()]))))
    is_done = result.ok and not acted_on.isdisjoint(_gist(task.text)[1:] or _gist(task.text))
    task.state = "done" if is_done else "failed" if task.tries >= TRIES else "to do"


def _prioritise(work: Harness, tasks: list[Task]) -> Thought[None]:
    if len(texts := [it.text for it in _waiting(tasks)]) > 1:
        shape = Fields({"first": Choice(texts)})
        said, grounds = yield from work.ask_in_situation("prioritise", shape, waiting=texts)
        first = said["first"] if said else texts[0]
        tasks.sort(key=lambda it: (it.state == "to do", it.state == "to do" and it.text != first))
        _add(work, tasks, [], grounds)


def _add(work: Harness, tasks: list[Task], texts: list[str], grounds: Grounds) -> None:
    for text in texts:
        if _gist(text) not in [[NOTHING], *(_gist(it.text) for it in _waiting(tasks))]:
            tasks.append(Task(text.rstrip(".")))
    work.jot("Task list", [f"{it.state}: {it.text}" for it in tasks], grounds)


def _waiting(tasks: list[Task]) -> list[Task]:
    return [it for it in tasks if it.state == "to do"]


def _gist(text: str) -> list[str]:
    return [word for word in words(text) if word not in SMALL_WORDS]
