"""A sweep's folder. The run files in it are all that it remembers."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from sim.errors import BadInput
from sim.record.calls import Bill
from sim.record.reader import RunReader
from sim.scenario.schema import Scenario
from sim.study.questions import Item
from sim.study.survey import fingerprint
from sim.sweep.experiment import Experiment, Variant

RUNS = "runs"


@dataclass(eq=False)
class Trial:
    """One variant with one seed, and what its file held when it was last looked at."""

    variant: Variant
    seed: int
    path: Path
    survey: tuple[Item, ...] = ()
    finished: bool = False
    done: float = 0  # the share of its ticks
    bill: Bill = field(default_factory=dict)
    problem: str = ""

    def __str__(self) -> str:
        return f"{self.variant.name}, seed {self.seed}"

    @property
    def scenario(self) -> Scenario:
        return self.variant.scenario.model_copy(update={"seed": self.seed})

    def look(self) -> None:
        if not self.path.exists():
            return
        with RunReader(self.path) as run:
            is_asked = not self.survey or run.meta("surveyed") == fingerprint(self.survey)
            self.finished = run.meta("status") == "finished" and is_asked and not run.unjudged()
            self.bill = run.usage()
            self.done = (run.last_tick - run.scenario.first_tick) / run.scenario.duration


def trials_in(folder: Path, experiment: Experiment) -> list[Trial]:
    """Seed by seed, so that a sweep that is cut short still has pairs to compare."""
    trials = [
        Trial(variant, seed, folder / RUNS / variant.folder / f"seed-{seed}.run", experiment.survey)
        for seed in experiment.seeds
        for variant in experiment.variants
    ]
    stale: dict[Path, str] = {}
    for trial in (it for it in trials if it.path.exists()):
        trial.look()
        if not (trial.bill or trial.done >= 1):  # it holds nothing, and may have a mistyped model
            trial.path.unlink()
        elif differences := _differences(trial):
            stale.setdefault(trial.path.parent, ", ".join(differences))
    if stale:
        changed = (
            f"{path}: its runs were made with other settings ({stale[path]})." for path in stale
        )
        remedy = "Undo the change, move those runs away, or name another folder with -o."
        raise BadInput("\n".join([*changed, f"Old and new runs are never mixed. {remedy}"]))
    return trials


def _differences(trial: Trial) -> list[str]:
    choice = trial.variant.choice
    wanted = _as_stored(trial.scenario) | {"model": choice.payee()[0], "embedder": choice.embedder}
    with RunReader(trial.path) as run:
        held = _as_stored(run.scenario) | {key: run.meta(key) for key in ("model", "embedder")}
    differences = [key for key in wanted if wanted[key] != held[key]]
    # It may have been resumed by hand on another model, and then on this one again.
    allowed = {choice.payee(purpose)[0] for purpose in ("", *choice.routes)}
    mixed = "model" not in differences and any(key[1] not in allowed for key in trial.bill)
    return [*differences, "model"] if mixed else differences


def _as_stored(scenario: Scenario) -> dict[str, str]:
    """As text, because order matters: that of the places decides the map."""
    stored = Scenario.model_validate(json.loads(scenario.model_dump_json(by_alias=True)))
    return {key: json.dumps(it) for key, it in stored.model_dump(mode="json").items()}
