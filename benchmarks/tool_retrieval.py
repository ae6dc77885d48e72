"""How often the right tool is among the five that a gorilla mind retrieves from all of BFCL's.

python benchmarks/tool_retrieval.py DATA [--json]

DATA is the Berkeley Function Calling Leaderboard's `multiple` and `irrelevance` sets. All their
functions go into one toolbox, and the questions are those of the first. Only the embedder is used.
"""

import argparse
import json
from pathlib import Path

import numpy as np
from harness import finish, share, show_case

from sim.minds.goals.ranking import SHOWN, best_fitting, manual_entry
from sim.models.embedders import LocalEmbedder, VectorCache
from sim.record.tools import Parameter, ToolSpec


def rows(path: Path) -> list[dict]:
    return [json.loads(it) for it in path.read_text(encoding="utf-8").splitlines() if it.strip()]


def spec_of(function: dict) -> ToolSpec:
    written = function["parameters"]["properties"].items()
    parameters = [Parameter(name=key, about=it.get("description", "")) for key, it in written]
    return ToolSpec(name=function["name"], about=function["description"], parameters=parameters)


async def measure(data: Path) -> dict[str, object]:
    cases, cache = rows(data / "multiple.jsonl"), VectorCache(LocalEmbedder())
    right = {
        it["id"]: next(iter(it["ground_truth"][0])) for it in rows(data / "multiple_answers.jsonl")
    }
    specs = (
        spec_of(it) for case in cases + rows(data / "irrelevance.jsonl") for it in case["function"]
    )
    toolbox = {manual_entry(it): it.name for it in specs}
    texts, names = list(toolbox), list(toolbox.values())
    five, first, by_cosine = [], [], []
    for case in cases:
        question, wanted = case["question"][0][-1]["content"], right[case["id"]]
        vectors = await cache.of([question, *texts])
        found = [names[it] for it in best_fitting(question, texts, vectors)]
        five.append(wanted in found)
        first.append(wanted == found[0])
        by_cosine.append(
            wanted in [names[it] for it in np.argsort(-vectors[1:] @ vectors[0])[:SHOWN]]
        )
        if not five[-1]:
            show_case("missed", wanted, question, found)
    return {
        "tools": len(toolbox),
        "questions": len(cases),
        "in_top_five": share(five),
        "first": share(first),
        "in_top_five_by_cosine_alone": share(by_cosine),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    finish(measure(arguments.data), arguments.json)
