"""Four strategies on ten errands, beside ReAct choosing at random. The engine checks each goal.

python benchmarks/errands.py [--strategies react ...] [--keep DIR] [--model ...] [--json]

Each errand allows four steps more than its shortest solution. The random chooser never
claims to be done and never gives up, as either would only waste its steps. With --keep, the runs
stay in that folder, and a second call goes on from them.
"""

import json
import random
import tempfile
from collections import Counter
from pathlib import Path

import yaml
from harness import DATA, choice_of, finish, parser_for, show_case
from instant import InstantEndpoint, instant_models

from sim.engine.run import RunOptions, advance_run, start_run
from sim.models.completion import Completion
from sim.models.connect import Models, connect
from sim.record.reader import RunReader
from sim.scenario.load import from_mapping
from sim.study.info import summarise_run

STRATEGIES = ["react", "autogpt", "babyagi", "camel"]
RANDOM_SEEDS = 20
SPARE_STEPS = 4
WRITTEN = yaml.load((DATA / "errands.yaml").read_text(encoding="utf-8"), yaml.BaseLoader)


class RandomChoice(InstantEndpoint):
    async def complete(self, model, messages, schema, *, seed, **options) -> Completion:
        if not schema:  # a one-word decision, of someone who has been spoken to
            return await super().complete(model, messages, schema, seed=seed, **options)
        reply = dict.fromkeys(schema["properties"], "Anything.")
        if offered := schema["properties"].get("action", {}).get("enum"):
            acting = [it for it in offered if not it.startswith(("finish", "abandon the task"))]
            reply["action"] = random.Random(seed).choice(acting)
        return Completion(json.dumps(reply))


async def attempt(errand: dict, mind: str, seed: int, models: Models, path: Path) -> dict:
    if not path.exists():
        runner, *others = WRITTEN["town"]["residents"]
        goal = errand["goal"] | {"steps": int(errand["shortest"]) + SPARE_STEPS}
        own = {key: errand[key] for key in ("carries", "memories") if key in errand}
        residents = [runner | own | {"mind": mind, "goals": [goal]}, *others]
        scenario = from_mapping(WRITTEN["town"] | {"residents": residents, "seed": seed})
        await start_run(scenario, path, models)
    await advance_run(path, RunOptions(models))
    with RunReader(path) as run:
        info = summarise_run(run)
    return {
        "status": info["goals"][0]["status"],
        "steps": sum(it["steps"] for it in info["goals"]),  # with those of any helper
        "tokens": info["prompt_tokens"] + info["completion_tokens"],
        "false_claims": sum(it["false_claims"] for it in info["goals"]),
        "fallbacks": info["fallbacks"],
    }


def totals(results: list[dict], rounds: int = 1) -> dict:
    statuses = Counter(it["status"] for it in results)
    sums = {key: sum(it[key] for it in results) for key in results[0] if key != "status"}
    figures = {"achieved": statuses["achieved"]} | sums
    return {key: round(it / rounds, 1) for key, it in figures.items()} | {"statuses": statuses}


async def measure(arguments, folder: Path) -> dict[str, object]:
    errands, chance = list(enumerate(WRITTEN["errands"], 1)), instant_models()
    chance.gateway.endpoint = RandomChoice()
    figures = {}
    async with connect(choice_of(arguments)) as models:
        for mind in arguments.strategies:
            results = []
            for number, errand in errands:
                results.append(
                    await attempt(errand, mind, 0, models, folder / f"{mind}-{number}.run")
                )
                show_case(mind, errand["goal"]["task"], results[-1])
            figures[mind] = totals(results)
    by_chance = [
        await attempt(errand, "react", seed, chance, folder / f"random-{number}-{seed}.run")
        for number, errand in errands
        for seed in range(arguments.seeds)
    ]
    about = {"model": models.gateway.model, "errands": len(errands)}
    return about | figures | {"random": totals(by_chance, arguments.seeds)}


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--strategies", nargs="+", default=STRATEGIES, choices=STRATEGIES)
    parser.add_argument("--seeds", type=int, default=RANDOM_SEEDS, help="of the random chooser")
    parser.add_argument("--keep", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        (folder := arguments.keep or Path(scratch)).mkdir(exist_ok=True)
        finish(measure(arguments, folder), arguments.json)
