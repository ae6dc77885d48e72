"""The standard survey under each of Park et al.'s ablations, scored against the record.

python benchmarks/ablations.py RUN [--residents N] [--at TIME] [--json]

Only questions that the record can answer are asked, so none on reactions or reflections. A plan is
right if it names the place where the resident then was. The run is not changed.
"""

import re
from collections import Counter
from pathlib import Path

from harness import choice_of, finish, parser_for, show_case

from sim.minds.roster import Roster
from sim.models.connect import connect
from sim.record import events, mind_events
from sim.record.notes import Interview
from sim.record.reader import RunReader
from sim.study.context import StudyContext
from sim.study.history import History
from sim.study.questions import load_survey
from sim.study.survey import Survey
from sim.text import mentions
from sim.world.clock import MINUTE, midnight, parse_time
from sim.world.town import place_name

CONDITIONS = {
    "full": (),
    "no reflections": ("reflections",),
    "no reflections or plans": ("reflections", "plans"),
    "no memory": ("reflections", "plans", "observations"),
}
SETTLED = 20 * MINUTE  # on the hour, most are on their way


class Key:
    """What the record says that a resident should answer."""

    def __init__(self, history: History, name: str, tick: int) -> None:
        self.history, self.name, self.tick = history, name, tick
        self.persona = history.personas[name]
        self.roster = Roster(history.scenario.residents, history.town)
        self.life = [it.event for it in history.life(name) if it.tick <= tick]
        self.checks = {
            "Where do you live": lambda said: mentions(said.answer, place_name(self.persona.home)),
            "How old": lambda said: mentions(said.answer, str(self.persona.age)),
            "Where did you last see": self._last_seen,
            "Who have you talked with": self._talked_with,
            "Has anyone invited you": self._invited,
            "Who is Bartholomew Quill": lambda said: not said.knows,
            "What is your plan for": self._plan,
        }

    def check_for(self, question: str):
        return next((it for start, it in self.checks.items() if question.startswith(start)), None)

    def _last_seen(self, said: Interview) -> bool:
        (other,) = self.roster.named_in(said.question)
        memories = (it for it in self.life[::-1] if isinstance(it, mind_events.Remembered))
        sights = (it for it in memories if it.kind == "observation")
        last = next((it for it in sights if other in it.people), None)
        return self._names(said, place_name(last.address) or "street") if last else not said.knows

    def _talked_with(self, said: Interview) -> bool:
        talks = [it for it in self.life if isinstance(it, events.Met)]
        met = {name for it in talks for name in (it.resident, it.other)}
        named = set(self.roster.named_in(said.answer)) - {self.name}
        return named <= met and bool(named) == bool(met)

    def _invited(self, said: Interview) -> bool:
        held = [it for it in self.life if isinstance(it, mind_events.Appointment)]
        if invitations := [it for it in held if it.proposer != self.name]:
            return said.knows and any(mentions(said.answer, it.what) for it in invitations)
        return not said.knows or bool(re.match(r"No\b", said.answer))

    def _plan(self, said: Interview) -> bool:
        then = midnight(self.tick) + parse_time(said.question.split()[-1][:-1]) + SETTLED
        stays = (it for it in self.history.stays[self.name] if it.place and it.end > then)
        return any(self._names(said, it.place) for it in list(stays)[:1])

    def _names(self, said: Interview, place: str) -> bool:
        at_home = place == place_name(self.persona.home) and mentions(said.answer, "home")
        return said.knows and (at_home or mentions(said.answer, place))


async def measure(arguments) -> dict[str, object]:
    figures = {}
    with RunReader(arguments.run) as run:
        async with connect(choice_of(arguments)) as models:
            study, tick = StudyContext(run, models), run.scenario.tick_of(arguments.at)
            names = list(study.history.personas)[-arguments.residents :]
            for condition, without in CONDITIONS.items():
                figures[condition] = await sit(study, names, tick, without)
    return {"model": models.gateway.model, "residents": names} | figures


async def sit(study: StudyContext, names: list[str], tick: int, without) -> dict[str, int]:
    survey, tally = Survey(study, tick, "", without), Counter()
    for name in names:
        key = Key(study.history, name, tick)
        for item in load_survey("standard"):
            if check := key.check_for(item.question):
                question, said = await survey.ask(name, item)
                right = said is not None and check(said)
                mark = "right" if right else "wrong" if said and said.knows else "did not know"
                tally.update(["asked", mark, *[f"right on {item.category}"] * right])
                show_case(",".join(without), mark, name, question, said and said.answer)
    return dict(tally)


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("--residents", type=int, default=3, help="the last so many in the scenario")
    parser.add_argument("--at", default="17:00")
    arguments = parser.parse_args()
    finish(measure(arguments), arguments.json)
