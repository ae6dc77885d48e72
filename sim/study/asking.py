"""Check what an interviewer gives, before any model is loaded."""

from collections.abc import Iterable

from sim.errors import BadArgument, BadInput
from sim.record.mind_events import MemoryKind
from sim.record.notes import Ablation
from sim.record.reader import RunReader
from sim.scenario.schema import Scenario
from sim.text import find_name, fold, mentions, one_line, suggest

MAX_QUESTION = 1000  # characters
MAX_VISITOR = 120
ABLATIONS: dict[Ablation, tuple[MemoryKind, ...]] = {
    "observations": ("background", "observation", "speech", "inner voice", "belief"),
    "plans": ("plan",),
    "reflections": ("reflection",),
}


def find_resident(run: RunReader, wanted: str) -> str:
    return resident_called(run.scenario, wanted, run.path)


def resident_called(scenario: Scenario, wanted: str, where: object) -> str:
    """A full name, or a part of one that fits a single resident."""
    names = [persona.name for persona in scenario.residents]
    exact = find_name(wanted, names)
    fitting = [exact] if exact else [name for name in names if mentions(name, wanted)]
    extras = scenario.extras
    fitting = [name for name in fitting if name not in extras] or fitting
    if len(fitting) != 1:
        hint = f"It could be {' or '.join(fitting[:12])}." if fitting else suggest(wanted, names)
        raise BadInput(f"{where}: no one resident is called '{wanted}'. {hint}")
    return fitting[0]


def refuse_extra(run: RunReader, name: str) -> None:
    if name in run.scenario.extras:
        others = [persona.name for persona in run.scenario.thinkers]
        remedy = f"Ask one who thinks: {', '.join(others[:12])}." if others else "So is everyone."
        raise BadInput(
            f"{run.path}: {name} is an extra, who follows a schedule and has no memory. {remedy}"
        )


def checked_question(question: str) -> str:
    if not 0 < len(question := one_line(question)) <= MAX_QUESTION:
        raise BadInput(f"A question must have 1 to {MAX_QUESTION:,} characters.")
    return question


def ablations(written: Iterable[str]) -> list[Ablation]:
    known = {spelling: name for name in ABLATIONS for spelling in (name, name[:-1])}
    known["planning"] = "plans"
    parts = [fold(part) for part in written]
    if unknown := [part for part in parts if part not in known]:
        raise BadArgument(
            "without", f"'{unknown[0]}' cannot be left out. {suggest(unknown[0], ABLATIONS)}"
        )
    return [known[part] for part in parts]


def visitor_name(written: str) -> str:
    if len(name := one_line(written)) > MAX_VISITOR:
        raise BadArgument("visitor", f"a visitor's name has at most {MAX_VISITOR} characters.")
    return name
