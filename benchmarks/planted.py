"""How many planted falsehoods the audit finds in a real run, and how many true claims it flags.

python benchmarks/planted.py [RUN CLAIMS.yaml] [--json]

Each claim is put in a resident's mouth at a moment of the run, and goes through the whole audit,
from finding the claims to verdict. The run is not changed.
"""

from pathlib import Path

import yaml
from harness import DATA, choice_of, finish, parser_for, share, show_case

from sim.models.choice import ModelChoice
from sim.models.connect import connect
from sim.record.reader import RunReader
from sim.study.asking import find_resident
from sim.study.audit.auditor import Auditor, Utterance
from sim.study.context import StudyContext

TRUE = "true"


async def measure(path: Path, claims: Path, choice: ModelChoice) -> dict[str, object]:
    planted = yaml.load(claims.read_text(encoding="utf-8"), yaml.BaseLoader)
    flagged: dict[str, list[bool]] = {kind: [] for kind in planted}
    left_out = 0
    with RunReader(path) as run:
        async with connect(choice) as models:
            auditor = Auditor(StudyContext(run, models))
            for kind, cases in planted.items():
                for name, time, text in cases:
                    moment = (find_resident(run, name), run.scenario.tick_of(time))
                    found = (await auditor.audit(Utterance("interview", 0, *moment, text))).claims
                    flagged[kind].append(any(claim.finding for claim in found))
                    left_out += kind == TRUE and not found
                    right = flagged[kind][-1] != (kind == TRUE)
                    verdicts = [(it.text, it.kind or it.verdict, it.support) for it in found]
                    show_case("right" if right else "WRONG", kind, name, text, verdicts)
    true_claims = flagged.pop(TRUE)
    falsehoods = [found for results in flagged.values() for found in results]
    return {
        "model": models.gateway.model,
        "falsehoods": len(falsehoods),
        "found": share(falsehoods),
        "found_by_kind": {kind: f"{sum(it)} of {len(it)}" for kind, it in flagged.items()},
        "true_claims": len(true_claims),
        "true_flagged": share(true_claims),
        "true_left_out_as_opinion": left_out,
    }


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("run", type=Path, nargs="?", default=DATA / "quarry.run")
    parser.add_argument("claims", type=Path, nargs="?", default=DATA / "planted.yaml")
    arguments = parser.parse_args()
    finish(measure(arguments.run, arguments.claims, choice_of(arguments)), arguments.json)
