"""What the benchmarks share: their flags for a model, and how they print."""

import argparse
import asyncio
import json
import sys
from pathlib import Path

from sim.errors import TownsfolkError
from sim.models.choice import ModelChoice

DATA = Path(__file__).parent / "data"


def parser_for(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--model", default="local")
    parser.add_argument("--base-url")
    parser.add_argument("--embedder", default="local")
    parser.add_argument("--json", action="store_true")
    return parser


def choice_of(arguments: argparse.Namespace) -> ModelChoice:
    return ModelChoice(arguments.model, arguments.base_url, embedder=arguments.embedder)


def show_case(*parts: object) -> None:
    """Each case goes to standard error as it is scored, so that a figure can be checked."""
    print(*parts, sep=" | ", file=sys.stderr, flush=True)


def share(hits: list[bool]) -> float:
    return round(sum(hits) / len(hits), 3) if hits else 0.0


def percent(part: int, whole: int) -> float | None:
    return round(100 * part / whole, 1) if whole else None


def finish(measuring, as_json: bool) -> None:
    try:
        figures = asyncio.run(measuring)
    except (TownsfolkError, OSError) as error:
        sys.exit(str(error))
    show(figures, as_json)


def show(figures: dict[str, object], as_json: bool) -> None:
    plain = "\n".join(f"{name}: {value}" for name, value in figures.items())
    print(json.dumps(figures, indent=2) if as_json else plain)
