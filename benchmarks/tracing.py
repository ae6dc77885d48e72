"""How well trace tells a line that passes a fact on from one that does not.

python benchmarks/tracing.py [PAIRS.yaml] [--json]

A line that the vectors do not shortlist counts as about something else, as it would in a trace
where nothing in the record pointed to it.
"""

from collections import Counter
from pathlib import Path

import yaml
from harness import DATA, choice_of, finish, parser_for, share, show_case

from sim.models.connect import connect
from sim.models.embedders import VectorCache
from sim.study.judge import Judge
from sim.study.stances import Remark, Stances, gist_of
from sim.study.tracing import NEAR


async def measure(path: Path, choice) -> dict[str, object]:
    written, pairs = yaml.safe_load(path.read_text(encoding="utf-8")), []
    async with connect(choice) as models:
        judge, vectors = Judge(models.gateway), VectorCache(models.embedder)
        for fact, labels in written["facts"].items():
            show_case("gist", fact, gist := await gist_of(judge, fact))
            stances = Stances(judge, gist)
            for label, number in ((key, it) for key, lines in labels.items() for it in lines):
                who, text = written["lines"][number]
                is_near = (await vectors.similarities(fact, [text]))[0] >= NEAR
                found = await stances.of(Remark(who, text)) if is_near else "other"
                pairs.append((label, found))
                show_case("right" if found == label else "WRONG", label, found, fact, text)
    return {
        "model": judge.model,
        "pairs": len(pairs),
        "precision": share([label == "tells" for label, found in pairs if found == "tells"]),
        "recall": share([found == "tells" for label, found in pairs if label == "tells"]),
        "label_and_verdict": {" ".join(it): count for it, count in sorted(Counter(pairs).items())},
    }


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("pairs", type=Path, nargs="?", default=DATA / "stances.yaml")
    arguments = parser.parse_args()
    finish(measure(arguments.pairs, choice_of(arguments)), arguments.json)
