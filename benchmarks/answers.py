"""How well a resident answers from a long memory, on LoCoMo, through the product's own interview.

python benchmarks/answers.py DATA [--answerable 100] [--unanswerable 40] [--json]

Each conversation becomes a run, in which its first speaker remembers every turn at its real date.
The questions are drawn with a fixed seed, and put to that resident on the last day.
"""

import random
import tempfile
from collections import Counter
from datetime import timedelta
from pathlib import Path
from statistics import mean

import locomo
from harness import choice_of, finish, parser_for, share, show_case
from interviews import admits_ignorance, answer_of

from sim.engine.run import start_run
from sim.models.connect import connect
from sim.record.events import Appeared, Entry
from sim.record.mind_events import Remembered, Source
from sim.record.playback import apply
from sim.record.reader import RunReader
from sim.record.writer import RunWriter
from sim.scenario.load import from_mapping
from sim.study.context import StudyContext
from sim.study.interview import Interviewee
from sim.text import words
from sim.world.clock import DAY
from sim.world.state import WorldState


def token_f1(answer: str, wanted: str) -> float:
    given, right = (Counter(set_aside_articles(it)) for it in (answer, wanted))
    return 2 * (given & right).total() / (given.total() + right.total() or 1)


def set_aside_articles(text: str) -> list[str]:
    return [it for it in words(text) if it not in ("a", "an", "the")]


async def make_run(path: Path, turns: list[locomo.Turn], models) -> str:
    """Returns the name of the one who remembers."""
    first_day, (name, other) = turns[0].tick // DAY, turns[0].said.members
    start = locomo.EPOCH + timedelta(days=first_day)
    scenario = from_mapping(
        {
            "start": start,
            "duration": "366 days",
            "world": {"places": "House"},
            "residents": [{"name": it, "home": "House"} for it in (name, other)],
        }
    )
    await start_run(scenario, path, models)
    with RunReader(path) as run:
        appeared = Appeared(resident=name, tile=run.town.places["House"].doorstep, address="")
    entries = [Entry(1, 0, appeared)]
    for turn in turns:
        how = "witnessed" if turn.said.speaker == name else "told"
        heard = Remembered(
            resident=name,
            kind="speech",
            text=turn.said.as_remembered_by(name),
            source=Source(how=how),
            people=turn.said.members,
            said=turn.said,
        )
        entries.append(Entry(len(entries) + 1, turn.tick - first_day * DAY, heard))
    state = WorldState(tick=entries[-1].tick)
    apply(state, entries[0])
    with RunWriter(path) as writer:
        writer.save_tick(entries, state, snapshot=True, finished=False)
    return name


async def measure(arguments) -> dict[str, object]:
    conversations = locomo.read(arguments.data, every_question=True)
    asked = [(number, it) for number, (_, own) in enumerate(conversations) for it in own]
    drawn = []
    for is_answerable, count in ((True, arguments.answerable), (False, arguments.unanswerable)):
        among = [it for it in asked if (it[1].category != locomo.UNANSWERABLE) == is_answerable]
        drawn += random.Random(0).sample(among, min(count, len(among)))
    scores, declined = [], []
    with tempfile.TemporaryDirectory() as folder:
        async with connect(choice_of(arguments)) as models:
            for number in sorted({number for number, _ in drawn}):
                name = await make_run(
                    path := Path(folder, f"{number}.run"), conversations[number][0], models
                )
                with RunReader(path) as run:
                    resident = Interviewee(StudyContext(run, models), name, run.last_tick)
                    for question in (it for of, it in drawn if of == number):
                        answer = await answer_of(resident, question.text)
                        if question.category == locomo.UNANSWERABLE:
                            declined.append(admits_ignorance(answer))
                        else:
                            scores.append(token_f1(answer, question.answer))
                        show_case(question.text, answer, question.answer or "(unanswerable)")
    return {
        "model": models.gateway.model,
        "answerable": len(scores),
        "token_f1": round(mean(scores), 3) if scores else None,
        "unanswerable": len(declined),
        "declined": share(declined),
    }


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--answerable", type=int, default=100)
    parser.add_argument("--unanswerable", type=int, default=40)
    arguments = parser.parse_args()
    finish(measure(arguments), arguments.json)
