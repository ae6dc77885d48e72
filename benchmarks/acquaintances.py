"""Ask residents whether they know each other, and people who do not exist, as Park et al. did.

python benchmarks/acquaintances.py RUN [--sample N] [--json]

The answers are kept in the run, and one that it holds is not asked again. A yes is made up if the
resident has never met, seen or heard of that person.
"""

import random
import re
from collections.abc import Iterable
from itertools import combinations
from pathlib import Path

from harness import choice_of, finish, parser_for, percent, show_case

from sim.minds.roster import Roster
from sim.models.connect import connect
from sim.record import mind_events
from sim.record.notebook import Notebook
from sim.record.notes import Interview
from sim.record.reader import RunReader
from sim.study.context import StudyContext
from sim.study.history import History
from sim.study.questions import Item
from sim.study.survey import Survey

QUESTION = "Do you know {}?"
NOBODIES = ("Harriet Vane", "Lionel Abara", "Sunita Crowe", "Dmitri Oakes", "Maeve Tolland")


def known_of(history: History, resident: str, tick: int) -> set[str]:
    """Everyone whom the record has the resident meet, see or hear of by then."""
    roster = Roster(history.scenario.residents, history.town)
    remembered = (
        {*entry.event.people, *roster.named_in(entry.event.text)}
        for entry in history.life(resident)
        if isinstance(entry.event, mind_events.Remembered) and entry.tick <= tick
    )
    return roster.acquaintances(resident).union(*remembered)


def mutual_density(history: History, tick: int) -> float:
    """The share of pairs who know of each other, which is what the paper takes for an edge."""
    known = {name: known_of(history, name, tick) for name in history.personas}
    pairs = [one in known[other] and other in known[one] for one, other in combinations(known, 2)]
    return round(sum(pairs) / max(1, len(pairs)), 3)


def score(history: History, interviews: Iterable[Interview]) -> dict[str, object]:
    asked = []
    yes = missed = made_up = 0
    about = {QUESTION.format(name): name for name in (*history.personas, *NOBODIES)}
    for it in interviews:
        if it.without or it.question not in about:
            continue
        has_grounds = about[it.question] in known_of(history, it.resident, it.tick)
        says_yes = it.knows and not re.match(r"No\b", it.answer)
        asked.append(has_grounds)
        yes, missed = yes + says_yes, missed + (has_grounds and not says_yes)
        if says_yes and not has_grounds:
            made_up += 1
            show_case("made-up acquaintance", it.resident, it.question, it.answer)
    return {
        "asked": len(asked),
        "about_the_unknown": asked.count(False),
        "said_yes": yes,
        "said_no_with_grounds_for_yes": missed,
        "made_up": made_up,
        "made_up_percent": percent(made_up, len(asked)),
    }


async def measure(arguments) -> dict[str, object]:
    with RunReader(arguments.run) as run:
        async with connect(choice_of(arguments)) as models:
            study = StudyContext(run, models, Notebook(run.path))
            names, survey = list(study.history.personas), Survey(study, run.last_tick, "", ())
            pairs = [(one, other) for one in names for other in (*names, *NOBODIES) if one != other]
            count = min(len(pairs), arguments.sample or len(pairs))
            for one, other in sorted(random.Random(0).sample(pairs, count)):
                question, said = await survey.ask(one, Item(question=QUESTION.format(other)))
                show_case(one, question, said and said.answer)
        return score(study.history, run.interviews().values())


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("--sample", type=int, help="this many of the pairs, chosen at random")
    arguments = parser.parse_args()
    finish(measure(arguments), arguments.json)
