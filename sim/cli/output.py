"""Printing. Text from files and models is never read as markup or as terminal codes."""

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text

from sim.text import one_line

if TYPE_CHECKING:
    from sim.study.transcript import Line

results = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
messages = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)

HOW_TO_GET_A_DISPLAY = "Run this on a desktop, or connect with ssh -X."
_STYLES = {"doing": "dim", "speech": "", "event": "yellow", "thought": "cyan", "fallback": "red"}
_TIME_COLUMN = 7


def complain(message: str) -> None:
    for line in message.splitlines():
        messages.print(one_line(line), style="red")


def print_json(result: object) -> None:
    print(json.dumps(result, indent=2))


def print_facts(facts: Mapping[str, object]) -> None:
    width = max(map(len, facts)) + 2
    for name, value in facts.items():
        results.print(Text.assemble((name.ljust(width), "dim"), one_line(str(value))))


def print_line(console: Console, line: "Line") -> None:
    from sim.world.clock import clock_time

    if line.tone == "day":
        console.print(line.text, style="bold")
        return
    text = Text(one_line(line.text), style=_STYLES[line.tone])
    indent = 2 if line.tone == "speech" else 0
    if line.tone == "speech" and line.resident:
        text.stylize("bold", 0, len(line.resident))
    # A pipe gets whole lines, for grep; a person gets them wrapped clear of the times.
    room = max(20, console.width - _TIME_COLUMN - indent)
    rows = list(text.wrap(console, room)) if console.is_terminal else [text]
    for number, row in enumerate(rows):
        margin = ("" if number else clock_time(line.tick)).ljust(_TIME_COLUMN + indent)
        console.print(Text.assemble((margin, "dim"), row))
