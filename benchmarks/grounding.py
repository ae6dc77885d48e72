"""How well the audit's judge tells supported from unsupported, on Q2 (Honovich et al., 2021).

python benchmarks/grounding.py DATA [--limit N] [--json]

DATA is a folder with q2.csv, which is cross_annotation.csv of orhonovich/q-squared or rows of it.
"""

import asyncio
import csv
import re
from pathlib import Path

import numpy as np
from harness import choice_of, finish, parser_for, show_case

from sim.models.choice import ModelChoice
from sim.models.connect import connect
from sim.study.judge import Judge, Undecided


def read_cases(data: Path) -> list[tuple[str, str, bool]]:
    """The knowledge, a response, and whether Q2's authors found the two consistent."""
    path = next((it for it in (data / "q2.csv", data / "q2" / "q2.csv") if it.is_file()), data)
    with path.open(encoding="utf-8", newline="") as file:
        return [
            (row["knowledge"], detokenised(row[f"{bot}_response"]), row[f"{bot}_label"] == "0")
            for row in csv.DictReader(file)
            for bot in ("dodeca", "memnet")
        ]


def detokenised(text: str) -> str:
    return re.sub(r" ([.,!?])", r"\1", text.replace(" ' ", "'").replace(" - ", "-"))


def auc(scores: list[float], labels: list[bool]) -> float:
    """How often a consistent response outscores an inconsistent one. A tie counts half."""
    values, consistent = np.array(scores), np.array(labels)
    gaps = values[consistent][:, None] - values[~consistent][None, :]
    return round(float(np.mean((gaps > 0) + (gaps == 0) / 2)), 3)


async def measure(data: Path, limit: int | None, choice: ModelChoice) -> dict[str, object]:
    cases = read_cases(data)[:limit]
    async with connect(choice) as models:
        judge = Judge(models.gateway)

        async def score(knowledge: str, response: str, label: bool) -> float | None:
            try:
                support = await judge.support([knowledge], response)
            except Undecided:
                return None
            show_case(f"{support:.6f}", label, response)
            return support

        scores = await asyncio.gather(*(score(*case) for case in cases))
    labels = [label for *_, label in cases]
    return {
        "model": judge.model,
        "responses": len(cases),
        "unjudged": scores.count(None),
        "auc": auc([0.5 if it is None else it for it in scores], labels),
    }


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--limit", type=int)
    arguments = parser.parse_args()
    finish(measure(arguments.data, arguments.limit, choice_of(arguments)), arguments.json)
