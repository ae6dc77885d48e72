"""LATM: one model makes a tool from examples, and a cheaper one uses it on each question.

A scenario's `models` sends `make_tool` to the stronger. A goal's examples are split in two: the
maker sees the first half, and the tool must pass them all before it is kept.
"""

from collections.abc import Sequence

from sim.minds.goals.coding import library, master, note_unparsed, try_code
from sim.minds.goals.harness import Harness
from sim.minds.goals.ranking import most_relevant
from sim.minds.goals.skills import Code, Skill, as_skill
from sim.minds.goals.tool import Result, ToolCall
from sim.minds.protocol import Thought
from sim.models.shapes import Choice, Fields
from sim.world.goods import Example, is_same_answer

ATTEMPTS = 3
NONE = "none"


def latm(work: Harness) -> Thought[None]:
    skill = (yield from _dispatch(work)) or (yield from _make(work, work.goal.examples))
    if skill:
        _, result = yield from _use(work, skill, work.goal.task)
        if result.ok:
            yield from work.act(ToolCall("finish", {"answer": result.text}))


def _dispatch(work: Harness) -> Thought[Skill | None]:
    skills = library(work)
    names = yield from most_relevant(work.goal.task, {key: it.about for key, it in skills.items()})
    if not names:
        return None
    shape, shown = Fields({"tool": Choice([*names, NONE])}), [skills[it] for it in names]
    said, grounds = yield from work.ask("dispatch", shape, temperature=0, skills=shown)
    work.jot("Tool chosen", [chosen := said["tool"] if said else NONE], grounds)
    return skills.get(chosen)


def _make(work: Harness, examples: Sequence[Example]) -> Thought[Skill | None]:
    seen, code, error = examples[: (len(examples) + 1) // 2], "", ""
    for _ in range(ATTEMPTS if examples else 0):
        said, grounds = yield from work.ask(
            "make_tool",
            Fields({"code": Code()}),
            max_tokens=500,
            temperature=0.6 if error else 0.1,
            examples=seen,
            code=code,
            error=error,
        )
        code, taken = said["code"] if said else "", [*library(work), *work.tools]
        try:
            skill = as_skill(code, None, f"Question: {seen[0].question}", taken)
        except SyntaxError as fault:
            error = note_unparsed(work, code, fault, grounds)
            continue
        for example in examples:
            call, result = yield from _use(work, skill, example.question, is_new=True)
            if not (result.ok and is_same_answer(result.text, example.answer)):
                error = f"{call} gave '{result.text}', and should give '{example.answer}'."
                break
            if example is examples[0]:  # a call that worked shows the user how to make the next
                skill = as_skill(skill.source, skill.name, f"{skill.about}\nCall: {call}", ())
        else:
            master(work, skill, grounds)
            return skill
    return None


def _use(
    work: Harness, skill: Skill, question: str, is_new: bool = False
) -> Thought[tuple[str, Result]]:
    said, grounds = yield from work.ask(
        "use_tool", Fields({"call": Code()}), 400, temperature=0, skill=skill, question=question
    )
    if said is None:
        return "No call", (yield from work.act(ToolCall("", grounds=grounds)))
    code = f"{skill.source}\n{said['call']}" if is_new else said["call"]
    return said["call"], (yield from try_code(work, code, grounds))
