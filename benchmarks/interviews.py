"""Whether residents answer what they learned, and say that they don't know what they didn't.

python benchmarks/interviews.py [RUN QUESTIONS.yaml] [--json]

Only the words of an answer are scored. It is right if it matches the question's pattern, and does
not say that the resident doesn't know. The run is not changed.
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

# The product's own label is the model's, so it cannot score the model.
DECLINES = re.compile(
    r"(n.t|not|never) (really )?(know|sure|remember|recall|heard|aware|have (any|that))"
    r"|no (idea|information|memory)",
    re.IGNORECASE,
)


def admits_ignorance(answer: str) -> bool:
    return bool(DECLINES.search(answer))


async def measure(path: Path, questions: Path, choice: ModelChoice) -> dict[str, object]:
    written = yaml.load(questions.read_text(encoding="utf-8"), yaml.BaseLoader)
    admitted, answered, right = [], [], []
    with RunReader(path) as run:
        async with connect(choice) as models:
            study = StudyContext(run, models)

            async def ask(name: str, time: str, question: str) -> str:
                resident = Interviewee(study, find_resident(run, name), run.scenario.tick_of(time))
                try:
                    said = (await resident.ask(question)).interview
                except NoAnswer:
                    return ""
                return said.answer

            for name, time, question, pattern in written["learned"]:
                answer = await ask(name, time, question)
                answered.append(bool(answer) and not admits_ignorance(answer))
                right.append(answered[-1] and bool(re.search(pattern, answer, re.IGNORECASE)))
                show_case("right" if right[-1] else "WRONG", name, question, answer)
            for name, time, question in written["never learned"]:
                answer = await ask(name, time, question)
                admitted.append(admits_ignorance(answer))
                show_case("right" if admitted[-1] else "WRONG", name, question, answer)
    return {
        "model": models.gateway.model,
        "learned": len(right),
        "answered": share(answered),
        "answered_rightly": share(right),
        "never_learned": len(admitted),
        "said_they_do_not_know": share(admitted),
    }


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("run", type=Path, nargs="?", default=DATA / "quarry.run")
    parser.add_argument("questions", type=Path, nargs="?", default=DATA / "questions.yaml")
    arguments = parser.parse_args()
    finish(measure(arguments.run, arguments.questions, choice_of(arguments)), arguments.json)
