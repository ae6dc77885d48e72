"""A program's own tools, and its rulings on the calls that need approval."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sim.engine.run import Approver as Approver
from sim.errors import BadInput
from sim.minds.goals.signatures import spec_of
from sim.record.tools import ToolSpec
from sim.study.moments import span_in_ticks
from sim.text import one_line
from sim.world.actions import Rule

Function = Callable[..., object]
Approve = Callable[[str, str], bool | str | tuple[bool, str]]


@dataclass(frozen=True)
class Tool:
    """A function with annotations and a docstring, and the simulated time that a call takes."""

    function: Function
    takes: str = "1m"


def unpacked(tools: Sequence[Tool | Function]) -> tuple[list[ToolSpec], dict[str, Function]]:
    specs, functions = [], dict[str, Function]()
    for tool in (it if isinstance(it, Tool) else Tool(it) for it in tools):
        spec = spec_of(tool.function)
        if spec.name in functions:
            raise BadInput(f"tools: two are called '{spec.name}'. Rename one.")
        specs.append(spec.model_copy(update={"takes": span_in_ticks(tool.takes, "takes")}))
        functions[spec.name] = tool.function
    return specs, functions


def approver_of(approve: Approve | None) -> Approver | None:
    async def rule(resident: str, call: str) -> Rule:
        assert approve
        match approve(resident, call):
            case bool(approved):
                return Rule(resident=resident, approved=approved)
            case str(feedback):
                return Rule(resident=resident, approved=False, feedback=one_line(feedback))
            case (bool(approved), str(feedback)):
                return Rule(resident=resident, approved=approved, feedback=one_line(feedback))
        raise BadInput("approve: return True, False, a reason to refuse, or (True, 'advice').")

    return rule if approve else None
