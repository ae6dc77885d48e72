"""The mind of Generative Agents (Park et al., 2023). Start reading at mind.py."""

from collections.abc import Mapping
from pathlib import Path

from sim.minds.prompts import Prompts


def load_prompts(overrides: Mapping[str, str]) -> Prompts:
    return Prompts(Path(__file__).parent / "prompts", overrides)
