"""How much of a question's evidence the residents' own retrieval finds, on LoCoMo.

python benchmarks/retrieval.py DATA [--json]

Each turn has its real date and the same importance. No question refreshes what it retrieves.
"""

import argparse
from collections import defaultdict
from pathlib import Path
from statistics import mean

import locomo
from harness import finish

from sim.memory.index import MemoryIndex, Query
from sim.models.embedders import LocalEmbedder, VectorCache
from sim.scenario.settings import RetrievalSettings

SETTINGS = {
    "default": RetrievalSettings(),
    "paper": RetrievalSettings.model_validate("paper"),
    "without_keywords": RetrievalSettings(keywords=0),
    "without_context": RetrievalSettings(context=0),
    "without_recency": RetrievalSettings(recency=0),
    "cosine_alone": RetrievalSettings(recency=0, keywords=0, context=0),
}


async def measure(data: Path) -> dict[str, object]:
    conversations = locomo.read(data)
    vectors = VectorCache(LocalEmbedder())
    recalls, by_category = defaultdict(list), defaultdict(list)
    for turns, questions in conversations:
        index = MemoryIndex(locomo.stream_of(turns))
        index.add(await vectors.of(index.unembedded()))
        for question in questions:
            query = Query(question.text, (await vectors.of([question.text]))[0])
            for name, weights in SETTINGS.items():
                found = {it.memory.id for it in index.search(query, weights, 10)}
                recalls[name].append(len(found & question.evidence) / len(question.evidence))
            by_category[question.category].append(recalls["default"][-1])
    return {
        "questions": len(recalls["default"]),
        "recall_at_10": round(mean(recalls.pop("default")), 3),
        "by_category": {key: round(mean(it), 3) for key, it in sorted(by_category.items())},
        **{name: round(mean(it), 3) for name, it in recalls.items()},
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    finish(measure(arguments.data), arguments.json)
