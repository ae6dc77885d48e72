"""Whether residents answer what they learned, and say that they don't know what they didn't.

python benchmarks/interviews.py [RUN QUESTIONS.yaml] [--json]

The questions are in named groups, and only the words of an answer are scored. Under `never learned`
it must say that the resident doesn't know. Elsewhere it must not, and must match the question's
pattern. The run is not changed.
"""

import re
from pathlib import Path

import yaml
from harness import DATA, choice_of, finish, parser_for, share, show_case

from sim.models.choice import ModelChoice
from sim.models.connect import connect
from sim.record.reader import RunReader
from sim.study.asking import find_resident
from sim.study.context import StudyContext
from sim.study.interview import Interviewee, NoAnswer

UNKNOWN = "never learned"
# The product's own label is the model's, so it cannot score the model.
DECLINES = re.compile(
    r"(n.t|not|never) (really )?(know|sure|remember|recall|heard|aware|have (any|that))"
    r"|no (idea|information|memory)",
    re.IGNORECASE,
)


def admits_ignorance(answer: str) -> bool:
    return bool(DECLINES.search(answer))


async def answer_of(resident: Interviewee, question: str) -> str:
    try:
        return (await resident.reply_to(question)).words
    except NoAnswer:
        return ""


async def measure(path: Path, questions: Path, choice: ModelChoice) -> dict[str, object]:
    written = yaml.load(questions.read_text(encoding="utf-8"), yaml.BaseLoader)
    right: dict[str, list[bool]] = {group: [] for group in written}
    with RunReader(path) as run:
        async with connect(choice) as models:
            study = StudyContext(run, models)

            async def ask(name: str, time: str, question: str) -> str:
                resident = Interviewee(study, find_resident(run, name), run.scenario.tick_of(time))
                return await answer_of(resident, question)

            for group, cases in written.items():
                for name, time, question, *pattern in cases:
                    answer = await ask(name, time, question)
                    fits = all(re.search(it, answer, re.IGNORECASE) for it in pattern)
                    right[group].append(fits and admits_ignorance(answer) == (group == UNKNOWN))
                    show_case("right" if right[group][-1] else "WRONG", name, question, answer)
    return {
        "model": models.gateway.model,
        "asked": {group: len(it) for group, it in right.items()},
        "right": {group: share(it) for group, it in right.items()},
    }


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("run", type=Path, nargs="?", default=DATA / "quarry.run")
    parser.add_argument("questions", type=Path, nargs="?", default=DATA / "questions.yaml")
    arguments = parser.parse_args()
    finish(measure(arguments.run, arguments.questions, choice_of(arguments)), arguments.json)
