"""The tool that runs a model's code, and the library that the code can draw on."""

from functools import partial
from typing import Annotated

from sim.minds.goals import sandbox
from sim.minds.goals.harness import Harness
from sim.minds.goals.skills import Skill, as_file, library_of, needed_by
from sim.minds.goals.tool import Result, ToolCall
from sim.minds.goals.toolbox import tool
from sim.minds.protocol import Compute, Thought
from sim.record.mind_events import Mastered
from sim.record.tools import CODE
from sim.world.actions import Grounds

NOT_FROM_CODE = ("finish", "give_up")


def library(work: Harness) -> dict[str, Skill]:
    return library_of(work.me.persona.skills, *work.actor.logbook.skills.values())


def master(work: Harness, skill: Skill, grounds: Grounds) -> None:
    work.me.note(
        Mastered(resident=work.me.name, name=skill.name, source=skill.source, grounds=grounds)
    )


def note_unparsed(work: Harness, code: str, fault: SyntaxError, grounds: Grounds) -> str:
    """Gives the error, to show the model."""
    error = f"SyntaxError: {fault.msg}"
    work.jot("Code that does not parse", [code, error], grounds)
    return error


def callable_tools(work: Harness) -> list[str]:
    return [name for name, it in work.tools.items() if not (it.special or name in NOT_FROM_CODE)]


def try_code(work: Harness, code: str, grounds: Grounds) -> Thought[Result]:
    return (yield from work.act(ToolCall("run", {"code": code}, grounds=grounds)))


@tool("run {code}", lambda work: [], special=True)
def run(work: Harness, call: ToolCall, code: Annotated[str, CODE]) -> Thought[Result]:
    """Run Python in the sandbox. The result is the value of its last line."""
    yield from work.actor.wait(1)
    try:
        program = as_file(needed_by(code, library(work))) + code
    except SyntaxError as error:
        return Result(f"SyntaxError: {error.msg}", ok=False)
    tools, results = callable_tools(work), list[Result]()
    while True:
        _, paused = yield Compute(partial(_advance, program, tools, tuple(results)))
        pause = sandbox.Pause.model_validate_json(paused)
        if pause.tool not in tools:
            made = tuple(number for it in results for number in it.memories)
            return Result(pause.error or pause.value or "It ran to its end.", not pause.error, made)
        names = [it.name for it in work.tools[pause.tool].spec.parameters]
        names += [f"extra {number}" for number in range(len(pause.args))]
        arguments = dict(zip(names, pause.args, strict=False)) | pause.kwargs
        results.append(
            (yield from work.act(ToolCall(pause.tool, arguments, {}, call.grounds), True))
        )


def _advance(program: str, tools: list[str], results: tuple[Result, ...]) -> str:
    return sandbox.advance(program, tools, results).model_dump_json(exclude_defaults=True)
