"""The `retrieval` and `mind` sections of a scenario, and their presets."""

from typing import Annotated, Any, ClassVar

from pydantic import Field

from sim.scenario.fields import Section, Span, Weight
from sim.scenario.migration import without_retired_settings
from sim.text import fold, key_name
from sim.world.clock import HOUR, MINUTE


class Settings(Section):
    """A section that can start from a preset: `paper`, or `{preset: paper, ...}`."""

    paper: ClassVar[dict[str, Any]]

    @classmethod
    def expand(cls, written: Any) -> Any:
        written = {"preset": written} if isinstance(written, str) else written
        if not isinstance(written, dict):
            return written
        rest = {key_name(key): value for key, value in written.items() if value is not None}
        preset = fold(str(rest.pop("preset", None) or "default"))
        if preset not in ("default", "paper"):
            raise ValueError(f"'{preset}' is not a preset. Choose from: default, paper.")
        return cls.paper | rest if preset == "paper" else rest


class RetrievalSettings(Settings):
    paper: ClassVar[dict[str, Any]] = {
        "recency": 1,
        "importance": 1,
        "relevance": 1,
        "keywords": 0,
        "context": 0,
        "newer_first": False,
    }

    recency: Weight = 0.2
    importance: Weight = 0.3
    relevance: Weight = 1.0
    keywords: Weight = 0.4  # in relevance, beside the cosine's 1
    context: Annotated[float, Field(ge=0, le=1)] = 0.6  # what a line lends to those beside it
    newer_first: bool = True  # of two memories on the same matter
    decay: Annotated[float, Field(gt=0, le=1)] = 0.995  # per hour since the last access


class MindSettings(Settings):
    paper: ClassVar[dict[str, Any]] = {
        "step": 15 * MINUTE,
        "reflect_after": 150,
        "reflect_on": 100,
        "reflection_questions": 3,
        "recall": 10,
        "max_prompt": 8000,
        "max_lines": 16,
        "rest": 20 * MINUTE,
    }

    step: Annotated[Span, Field(ge=5 * MINUTE)] = 30 * MINUTE
    recall: Annotated[int, Field(ge=1, le=50)] = 4
    max_lines: Annotated[int, Field(ge=2, le=40)] = 12
    max_prompt: Annotated[int, Field(ge=500)] = 2000  # tokens; some servers cut the rest unseen
    rest: Span = 45 * MINUTE
    talk_again_after: Span = 4 * HOUR
    reflect_after: Annotated[int, Field(ge=1)] = 100
    reflect_on: Annotated[int, Field(ge=1, le=200)] = 10
    reflection_questions: Annotated[int, Field(ge=0, le=5)] = 2
    # For ablations.
    beliefs: bool = True
    relationships: bool = True
    wants: bool = True
    reflection: bool = True

    @classmethod
    def expand(cls, written: Any) -> Any:
        return without_retired_settings(super().expand(written))
