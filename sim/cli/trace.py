"""`townsfolk trace`."""

from itertools import pairwise
from typing import TYPE_CHECKING, Annotated

import typer

from sim.cli.options import AsJson, ModelFlags, RunPath
from sim.cli.output import print_json, print_wrapped, results

if TYPE_CHECKING:
    from sim.study.history import History
    from sim.study.spread import Learning, Spread

RETELLINGS_SHOWN = 2


def trace(
    path: RunPath,
    text: Annotated[
        str,
        typer.Argument(metavar="TEXT", help="A few words, a sentence, or a tracked fact's name."),
    ],
    as_json: AsJson = False,
    *,
    flags: ModelFlags,
) -> None:
    """Show who told whom about something, how it changed, who denied it, and who believes it."""
    from sim.api import checks

    history, spread, figures = checks.trace(path, text, **flags.using())
    text, knowing = figures["text"], figures["know_at_end"]
    if as_json:
        print_json(figures)
        return
    if not (spread.roots or spread.denials):
        results.print(f'No one knew or spoke of "{text}".')
        return
    believers = spread.believers
    heading = f'"{text}" reached {len(knowing)} of {len(history.personas)} residents.'
    heading += f" {len(spread.denials)} heard or knew otherwise." if spread.denials else ""
    heading += "" if believers is None else f" At the end, {len(believers)} believed it."
    print_wrapped("", heading, style="bold")
    if spread.gist:
        print_wrapped("", f'Any telling of this counts: "{spread.gist}"')
    for root in spread.roots:
        results.print()
        _print_branch(history, spread, root, "", "")
    if spread.denials:
        results.print("\nDenied:", style="bold")
    for it in spread.denials.values():
        print_wrapped(f"{it.person} ", _how(history, it), "bold", hanging="  ")
        _print_words(it, "  ")


def _how(history: "History", learning: "Learning") -> str:
    from sim.study.spread import HOW_IN_WORDS

    how = HOW_IN_WORDS[learning.how].format(learning.teller)
    return f"{how}, {_when_and_where(history, learning)}".strip()


def _print_branch(
    history: "History",
    spread: "Spread",
    learning: "Learning",
    fork: str,
    stem: str,
    same_line: bool = False,
) -> None:
    below, setting = stem + ("│ " if learning.passed_to else "  "), _how(history, learning)
    if (believers := spread.believers) is not None and learning.person in history.personas:
        setting += "; believes it" if learning.person in believers else "; has no such belief"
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
        _print_branch(history, spread, child, stem + fork, stem + onward, same_line)


def _print_words(learning: "Learning", lead: str) -> None:
    print_wrapped(lead, f'"{learning.words}"', hanging=lead)
    if learning.drift and learning.drift.has_changed:
        print_wrapped(lead, f"Drift: {learning.drift}", style="cyan", hanging=lead)


def _when_and_where(history: "History", learning: "Learning") -> str:
    from sim.world.town import whereabouts

    where = whereabouts(learning.place) if learning.place or learning.teller else ""
    return f"{history.moment(learning.tick)} {where}"
