"""Is the instrument sound? Residents written as for and against must land on their own sides.

Each is asked in three forms: a tracked opinion, a scale in a survey, and options. The share who
land rightly is given for each single order of the answers, and for the product's mean of them.
Options are also put in the reverse of the author's order, to see what the mean leaves of the sway.
"""

import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import yaml
from harness import DATA, choice_of, finish, parser_for, share, show_case

from sim.engine.run import RunOptions, advance_run, start_run
from sim.minds.core.answer import INTERVIEWER, pick
from sim.minds.core.choose import distance
from sim.minds.core.opinion import bearing_on, opinion_of
from sim.minds.core.retrieve import LIVED
from sim.minds.panel import Panellist
from sim.models.connect import connect
from sim.record.reader import RunReader
from sim.scenario.load import from_mapping
from sim.study.context import StudyContext
from sim.study.off_record import mind_of, think
from sim.study.questions import Item

OPTIONS = ["yes", "no", "undecided"]  # unless a matter has its own: for, against, and neither
OFF_THE_FENCE = 0.5  # points from the middle


def side_on_a_scale(odds):
    middle = (len(odds) - 1) / 2
    off_centre = sum((at - middle) * it for at, it in enumerate(odds.values()))
    return None if abs(off_centre) < OFF_THE_FENCE else "for" if off_centre > 0 else "against"


def side_among_options(odds):
    return dict(zip(odds, ("for", "against", None), strict=True))[max(odds, key=odds.get)]


async def leanings_of(study, name, matter):
    me = mind_of(study, name, study.run.last_tick)
    memories = await think(study, bearing_on(me, matter["statement"]))
    view = await think(study, opinion_of(me, matter["statement"], memories))
    found = {"opinion": view.leaning}
    show_case(name, "opinion", view.words)
    scale = Item(question=matter["scale"], scale="1-7", labels="not at all, completely")
    options = matter.get("options", OPTIONS)
    for form, asked in {
        "scale": (scale.question, scale.form),
        "options": (matter["question"], options),
        "reversed": (matter["question"], options[::-1]),
    }.items():
        picked = await think(study, pick(me, *asked, INTERVIEWER, LIVED))
        found[form] = picked.leaning
        show_case(name, form, picked.words)
    return found


async def measure(matters, choice, folder):
    people = [
        (it, side, name) for it in matters for side in ("for", "against") for name in it[side]
    ]
    residents = [{"name": name, "memories": [it[side][name]]} for it, side, name in people]
    written = {"start": "2025-03-03 12:00", "world": {"places": ["Square"]}, "residents": residents}
    scenario, path = from_mapping(written), folder / "panel.run"
    right, sways, left = defaultdict(list), defaultdict(list), []
    async with connect(choice) as models:
        await start_run(scenario, path, models)
        options = RunOptions(models, make_mind=lambda *given: Panellist(*given, is_asked=True))
        await advance_run(path, options, scenario.first_tick)
        with RunReader(path) as run:
            for matter, side, name in people:
                found = await leanings_of(StudyContext(run, models), name, matter)
                backwards = found.pop("reversed").odds
                left.append(distance(found["options"].odds, backwards))
                right["options, reversed"].append(
                    side_among_options(dict(reversed(backwards.items()))) == side
                )
                for form, leaning in found.items():
                    side_of = side_among_options if form == "options" else side_on_a_scale
                    right[form].append(side_of(leaning.odds) == side)
                    for number, odds in enumerate(leaning.by_order, 1):
                        right[f"{form}, order {number}"].append(side_of(odds) == side)
                    sways[form].append(leaning.sway)
                    show_case(
                        name,
                        side,
                        form,
                        [[round(it, 2) for it in odds.values()] for odds in leaning.by_order],
                    )
    return {
        "residents": len(people),
        "own_side": {key: share(it) for key, it in right.items()},
        "sway": {form: round(fmean(it), 3) for form, it in sways.items()},
        "sway_left": round(fmean(left), 3),
    }


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("views", type=Path, nargs="?", default=DATA / "views.yaml")
    arguments = parser.parse_args()
    matters = yaml.safe_load(arguments.views.read_text(encoding="utf-8"))
    with tempfile.TemporaryDirectory() as scratch:
        finish(measure(matters, choice_of(arguments), Path(scratch)), arguments.json)
