"""Run a model's code in pydantic-monty, where it can reach nothing but the tools named here.

Code is run afresh from its start for each tool call, and given the earlier calls' results. So no
interpreter is ever kept or stored, and the time limit covers the whole of a skill.
"""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from pydantic import JsonValue, ValidationError

from sim.base import Data
from sim.minds.goals.tool import LONGEST_TEXT, Result
from sim.text import one_line

SECONDS = 2
MEMORY = 32_000_000  # bytes
CALLS = 60
DEPTH = 100
NO_CLOCK: Any = {"datetime": datetime(2000, 1, 1), "sleep": "zero", "random_start": {"seed": 0}}


class Pause(Data):
    """Where the code has got to: a call to a tool, or its end."""

    tool: str = ""
    args: tuple[JsonValue, ...] = ()
    kwargs: dict[str, JsonValue] = {}
    value: str = ""
    error: str = ""


def advance(code: str, tools: Collection[str], results: Sequence[Result]) -> Pause:
    import pydantic_monty as monty  # an extra

    limits = monty.ResourceLimits(
        max_feed_duration_secs=SECONDS,
        max_memory=MEMORY,
        max_recursion_depth=DEPTH,
        max_suspensions=10 * CALLS,
    )
    waiting = list(results)
    try:
        with (
            monty.Monty(max_processes=1, request_timeout=10 * SECONDS) as pool,
            pool.checkout(limits=limits, os_policy=NO_CLOCK) as session,
        ):
            now = session.feed_start(code, print_callback=monty.CollectString(100_000))
            while not isinstance(now, monty.MontyComplete):
                # With no mount, handler or lookup given, whatever else it asks for is refused.
                if (
                    not isinstance(now, monty.FunctionSnapshot)
                    or now.is_os_function
                    or now.function_name not in tools
                ):
                    now = now.resume_auto()
                elif not waiting:
                    return _call(now.function_name, now.args, now.kwargs, len(results))
                elif (result := waiting.pop(0)).ok:
                    now = now.resume({"return_value": result.text})
                else:
                    now = now.resume({"exception": RuntimeError(result.text)})
            return Pause(value=_as_text(now.output))
    except monty.MontyError as error:
        return Pause(error=_plainly(str(error)))


def _call(tool: str, args: tuple[Any, ...], kwargs: dict[str, Any], made: int) -> Pause:
    if made >= CALLS:
        return Pause(error=f"It went past the limit of {CALLS} calls to tools.")
    try:
        pause = Pause(tool=tool, args=args, kwargs=kwargs)
        if len(pause.model_dump_json()) <= 5 * LONGEST_TEXT:
            return pause
    except (ValidationError, ValueError):
        pass
    return Pause(error=f"{tool} takes only short text, numbers and lists.")


def _as_text(value: object) -> str:
    try:
        parts = value if isinstance(value, list | tuple) else [] if value is None else [value]
        return one_line(" ".join(map(str, parts))[:LONGEST_TEXT])
    except (ValueError, RecursionError):
        return "something too large to show"


def _plainly(error: str) -> str:
    """The same fault is worded the same on any machine, as it goes into prompts and the digest."""
    if error.startswith("TimeoutError"):
        return f"It ran past the limit of {SECONDS} seconds."
    if error.startswith("MemoryError"):
        return f"It needed more than the limit of {MEMORY // 10**6} MB."
    return one_line(error.removeprefix("RuntimeError: "))[:400]
