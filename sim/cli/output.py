"""Printing. Text from files and models is never read as markup or as terminal codes."""

import json
import logging
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, Any

from rich.console import Console
from rich.text import Text

from sim.text import one_line

if TYPE_CHECKING:
    from sim.api.results import Line

results = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
messages = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)

LOG_EVERY_SECONDS = 30  # when there is no terminal for a status line
_STYLES = {"doing": "dim", "speech": "", "event": "yellow", "thought": "cyan", "fallback": "red"}
_TIME_COLUMN = 7


def complain(message: str) -> None:
    with suppress(OSError):  # it may be going to a file on the disk that is full
        for line in message.splitlines():
            messages.print(one_line(line), style="red")


def warn(*notices: str) -> None:
    for notice in notices:
        messages.print(one_line(notice), style="yellow")


class _Notices(logging.Handler):
    """Shows what the layers below log, such as that a server is being tried again."""

    def emit(self, record: logging.LogRecord) -> None:
        style = "yellow" if record.levelno >= logging.WARNING else ""
        messages.print(one_line(record.getMessage()), style=style)


NOTICES = _Notices()


def print_paths(*paths: object) -> None:
    for path in paths:
        results.print(one_line(str(path)))


def print_json(result: object) -> None:
    print(json.dumps(result, indent=2))


def print_facts(facts: Mapping[str, object]) -> None:
    width = max(map(len, facts)) + 2
    for name, value in facts.items():
        results.print(Text.assemble((name.ljust(width), "dim"), one_line(str(value))))


def print_goals(console: Console, goals: Sequence[Mapping[str, Any]]) -> None:
    for it in goals:
        lies = f", {it['false_claims']} false claims" if it["false_claims"] else ""
        text = f"{it['resident']} ({it['strategy']}, {it['steps']} steps{lies}): {it['task']}"
        status = (it["status"].ljust(15), "green" if it["status"] == "achieved" else "yellow")
        console.print(Text.assemble(status, one_line(text)))


def print_wrapped(
    lead: str, text: str, lead_style: str = "dim", *, style: str = "", hanging: str | None = None
) -> None:
    """A pipe gets one line, for grep. A person gets it wrapped, clear of the lead."""
    body = Text(one_line(text), style=style)
    room = max(20, results.width - len(lead))
    rows = body.wrap(results, room) if results.is_terminal else [body]
    margin = Text("".join(one_line(char) or " " for char in lead), lead_style)
    for row in rows:
        results.print(Text.assemble(margin, row))
        margin = Text(" " * len(lead) if hanging is None else hanging, "dim")


@contextmanager
def show_steps(label: str, total: float) -> Iterator[Callable[[float], None]]:
    """A bar or, with no terminal, a line now and then."""
    from rich.progress import Progress

    if messages.is_terminal and total > 0:
        with Progress(console=messages, transient=True, speed_estimate_period=600) as bar:
            yield partial(bar.advance, bar.add_task(label, total=total))
        return
    done, logged = 0.0, time.monotonic()

    def advance(more: float) -> None:
        nonlocal done, logged
        done += more
        if time.monotonic() - logged >= LOG_EVERY_SECONDS:
            logged = time.monotonic()
            messages.print(f"[{label}: {100 * done / (total or 1):.0f}%]")

    yield advance


class Transcript:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._day: date | None = None

    def print(self, lines: "Iterable[Line]") -> None:
        from sim.world.clock import long_date  # slow to load

        console = self._console
        for line in lines:
            if self._day != line.time.date():
                self._day = line.time.date()
                console.print(long_date(self._day), style="bold")
            text = Text(one_line(line.text), style=_STYLES[line.kind])
            indent = 2 if line.kind == "speech" else 0
            if line.kind == "speech" and line.resident:
                text.stylize("bold", 0, len(line.resident))
            # A pipe gets whole lines, for grep; a person gets them wrapped clear of the times.
            room = max(20, console.width - _TIME_COLUMN - indent)
            for number, row in enumerate(
                text.wrap(console, room) if console.is_terminal else [text]
            ):
                margin = ("" if number else f"{line.time:%H:%M}").ljust(_TIME_COLUMN + indent)
                console.print(Text.assemble((margin, "dim"), row))
