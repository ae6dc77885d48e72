"""Rule on the calls that need approval: all alike, or one by one at the terminal."""

import asyncio
import os
import re
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager, suppress

from sim.api.tools import Approver
from sim.cli.output import messages
from sim.errors import Stopped
from sim.text import one_line
from sim.world.actions import Rule

LONGEST_FEEDBACK = 600
_REPLY = re.compile(r"(?:(?P<yes>y|yes|ok)|n|no)\b[ ,.:;!]*(?P<feedback>.*)", re.IGNORECASE)


def always(approved: bool) -> Approver:
    async def rule(resident: str, call: str) -> Rule:
        return Rule(resident=resident, approved=approved)

    return rule


def at_the_terminal(hush: Callable[[], AbstractContextManager[None]]) -> Approver:
    async def rule(resident: str, call: str) -> Rule:
        with hush():
            messages.print(one_line(f"{resident} wants to: {call}"), style="bold")
            typed = ""
            while not typed:
                messages.print("Allow it? y or n, and any advice after that: ", end="")
                if (line := await _read_line()) is None:
                    raise Stopped(
                        f"\n{resident} needs approval, and there is nothing more to read. "
                        "Answer at a terminal, or add --approve all or --approve none."
                    )
                typed = one_line(line)[:LONGEST_FEEDBACK]
        reply = _REPLY.fullmatch(typed)  # anything else is advice, and no approval
        approved, feedback = bool(reply and reply["yes"]), reply["feedback"] if reply else typed
        return Rule(resident=resident, approved=approved, feedback=feedback)

    return rule


async def _read_line() -> str | None:
    """On a thread that need not be waited for, and unbuffered, so that Ctrl-C ends it cleanly."""
    line: Future[str | None] = Future()

    def read() -> None:
        typed = b""
        with suppress(OSError):
            while not typed.endswith(b"\n") and (byte := os.read(0, 1)):
                typed += byte
        if line.set_running_or_notify_cancel():
            line.set_result(typed.decode(errors="replace") if typed else None)

    threading.Thread(target=read, daemon=True).start()
    return await asyncio.wrap_future(line)
