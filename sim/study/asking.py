"""Check what an interviewer gives, before any model is loaded."""

from collections.abc import Iterable

from sim.errors import BadInput
from sim.record.notes import Ablation
from sim.study.interview import ABLATIONS, MAX_QUESTION, MAX_VISITOR
from sim.text import fold, one_line, suggest


def checked_question(question: str) -> str:
    if not 0 < len(question := one_line(question)) <= MAX_QUESTION:
        raise BadInput(f"A question must have 1 to {MAX_QUESTION:,} characters.")
    return question


def ablations(written: Iterable[str], given_as: str = "--without") -> list[Ablation]:
    known = {spelling: name for name in ABLATIONS for spelling in (name, name[:-1])}
    known["planning"] = "plans"
    parts = [fold(part) for part in written]
    if unknown := [part for part in parts if part not in known]:
        raise BadInput(
            f"{given_as}: '{unknown[0]}' cannot be left out. {suggest(unknown[0], ABLATIONS)}"
        )
    return [known[part] for part in parts]


def visitor_name(written: str, given_as: str = "--as") -> str:
    if len(name := one_line(written)) > MAX_VISITOR:
        raise BadInput(f"{given_as}: a visitor's name has at most {MAX_VISITOR} characters.")
    return name
