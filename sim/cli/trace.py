"""`townsfolk trace`."""

from itertools import pairwise
from typing import TYPE_CHECKING, Annotated

import typer

from sim.cli.options import AsJson, RunPath
from sim.cli.output import print_json, print_wrapped, results
from sim.errors import BadInput
from sim.text import find_name, one_line

if TYPE_CHECKING:
    from sim.study.history import History
    from sim.study.spread import Learning

MAX_TEXT = 600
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
    from sim.record.reader import RunReader
    from sim.study import spread as study
    from sim.study.history import History

    text = one_line(text)
    with RunReader(path) as run:
        history = History(run)
        if tracked := find_name(text, run.scenario.track):
            text = run.scenario.track[tracked].fact
        reading = history.gazetteer.read(text[:MAX_TEXT], history.first_tick)
        if len(text) > MAX_TEXT or not (
            reading.stems or any(not it.vague for it in reading.details)
        ):
            raise BadInput(
                f"Name what to trace, such as 'the party', in up to {MAX_TEXT} characters."
            )
        spread = study.trace(history, text)
        knowing = spread.known_by(history.last_tick)
        if as_json:
            trees = [study.as_tree(history, root) for root in spread.roots]
            print_json({"text": text, "know_at_end": knowing, "spread": trees})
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
