"""`townsfolk trace`."""

from itertools import pairwise
from typing import TYPE_CHECKING, Annotated

import typer

from sim.cli.options import AsJson, RunPath
from sim.cli.output import print_json, print_wrapped, results

if TYPE_CHECKING:
    from sim.study.history import History
    from sim.study.spread import Learning

RETELLINGS_SHOWN = 2


def trace(
    path: RunPath,
    text: Annotated[
        str,
        typer.Argument(metavar="TEXT", help="A few words, a sentence, or a tracked fact's name."),
    ],
    as_json: AsJson = False,
) -> None:
    """Show who told whom about something, when, where, and how the wording drifted."""
    from sim.api import checks

    history, spread, figures = checks.trace(path, text)
    text, knowing = figures["text"], figures["know_at_end"]
    if as_json:
        print_json(figures)
        return
    if not spread.roots:
        results.print(f'No one knew or spoke of "{text}". It is matched by its words: try others.')
        return
    results.print(
        f'"{text}" reached {len(knowing)} of {len(history.personas)} residents.', style="bold"
    )
    for root in spread.roots:
        results.print()
        _print_branch(history, root, "", "")


def _print_branch(
    history: "History", learning: "Learning", fork: str, stem: str, same_line: bool = False
) -> None:
    from sim.study.spread import HOW_IN_WORDS

    how = HOW_IN_WORDS[learning.how].format(learning.teller)
    below = stem + ("│ " if learning.passed_to else "  ")
    setting = f"{how}, {_when_and_where(history, learning)}"
    print_wrapped(f"{fork}{learning.person} ", setting, "bold", hanging=below)
    if not same_line:
        _print_words(learning, below)
    for again in learning.retold[:RETELLINGS_SHOWN]:
        knew = f"to {again.person}, who knew, {_when_and_where(history, again)}"
        print_wrapped(below, f"Said again {knew}", style="dim", hanging=below)
        _print_words(again, f"{below}  ")
    if more := len(learning.retold[RETELLINGS_SHOWN:]):
        print_wrapped(below, f"And {more} more, which --json lists.", style="dim")
    for earlier, child in pairwise([None, *learning.passed_to]):
        assert child
        fork, onward = ("└─ ", "   ") if child is learning.passed_to[-1] else ("├─ ", "│  ")
        same_line = child.event == (earlier or learning).event
        _print_branch(history, child, stem + fork, stem + onward, same_line)


def _print_words(learning: "Learning", lead: str) -> None:
    print_wrapped(lead, f'"{learning.words}"', hanging=lead)
    if learning.drift:
        print_wrapped(lead, f"Drift: {learning.drift}", style="cyan", hanging=lead)


def _when_and_where(history: "History", learning: "Learning") -> str:
    from sim.world.town import whereabouts

    where = whereabouts(learning.place) if learning.place or learning.teller else ""
    return f"{history.moment(learning.tick)} {where}"
