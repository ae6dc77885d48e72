"""How many of the audit's findings in real talk are real, by the labels in a file.

python benchmarks/findings.py RUN [LABELS.yaml] [--from TIME] [--to TIME] [--findings 50] [--json]

It audits a run in order, until it has so many findings. Those that only repeat an earlier one are
left out. A finding that has no label yet is shown with its evidence. The run is not changed.
"""

from contextlib import aclosing
from pathlib import Path

import yaml
from harness import DATA, choice_of, finish, parser_for, share, show_case

from sim.models.connect import connect
from sim.record.reader import RunReader
from sim.study.audit.auditor import Auditor, utterances
from sim.study.context import StudyContext


async def measure(arguments) -> dict[str, object]:
    written = yaml.safe_load(arguments.labels.read_text(encoding="utf-8"))
    labels = {(it["id"], it["claim"]): it["real"] for it in written}
    real, audited = [], 0
    with RunReader(arguments.run) as run:
        start = run.scenario.tick_of(arguments.start) if arguments.start else 0
        end = run.scenario.tick_of(arguments.end) if arguments.end else run.last_tick
        async with connect(choice_of(arguments)) as models:
            study = StudyContext(run, models)
            everything = utterances(study.history, run.interviews())
            said = [it for it in everything if start <= it.tick <= end]
            async with aclosing(Auditor(study).audit_all(said, [])) as verdicts:
                async for verdict in verdicts:
                    line, audited = said[audited], audited + 1
                    for it in (it for it in verdict.claims if it.finding and not it.origin):
                        real.append(labels.get((it.id, it.text)))
                        known = [e.text for e in it.evidence if real[-1] is None]
                        show_case(
                            real[-1], it.id, line.resident, line.text, it.kind, it.text, known
                        )
                    if len(real) >= arguments.findings:
                        break
    real = real[: arguments.findings]
    return {
        "model": models.gateway.model,
        "utterances": audited,
        "findings": len(real),
        "unlabelled": real.count(None),
        "real": share([it for it in real if it is not None]),
    }


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("labels", type=Path, nargs="?", default=DATA / "findings.yaml")
    parser.add_argument("--from", dest="start")
    parser.add_argument("--to", dest="end")
    parser.add_argument("--findings", type=int, default=50)
    arguments = parser.parse_args()
    finish(measure(arguments), arguments.json)
