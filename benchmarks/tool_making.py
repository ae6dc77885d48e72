"""A latm mind, which makes a tool and uses it, beside the same model answering directly.

python benchmarks/tool_making.py DATA [--questions 8] [--maker NAME] [--model ...] [--json]

DATA holds tasks of BIG-Bench Hard. The six shortest questions of each are the examples: three to
write from, and all six to pass. The direct answer is shown those three too. The first question's
goal alone has examples, so a tool is made once or not at all.
"""

import json
import random
import tempfile
from pathlib import Path

from harness import choice_of, finish, parser_for, share, show_case

from sim.engine.run import RunOptions, advance_run, start_run
from sim.models.connect import Models, connect
from sim.models.gateway import Question
from sim.models.shapes import Fields, Unusable
from sim.record import mind_events
from sim.record.calls import Message
from sim.record.reader import RunReader
from sim.scenario.load import from_mapping
from sim.scenario.schema import Scenario
from sim.study.info import summarise_run
from sim.world.goods import is_same_answer

EXAMPLES = 6


class AnyText:
    def schema(self) -> dict:
        return {"type": "string"}

    def parse(self, value: object) -> str:
        if not isinstance(value, str):
            raise Unusable("the answer must be text")
        return value


def scenario_of(examples: list[dict], questions: list[dict], maker: str | None) -> Scenario:
    goals = [{"task": it["input"], "until": {"answer": it["target"]}} for it in questions]
    goals[0]["examples"] = [{"question": it["input"], "answer": it["target"]} for it in examples]
    clerk = {"name": "Tess Arden", "home": "Office", "mind": "latm", "goals": goals}
    town = {"start": "2025-04-07 09:00", "duration": "12h", "world": {"places": "Office"}}
    return from_mapping(town | {"residents": [clerk], "models": {"make_tool": maker}})


async def with_a_tool(scenario: Scenario, models: Models) -> dict:
    with tempfile.TemporaryDirectory() as folder:
        await start_run(scenario, path := Path(folder) / "latm.run", models)
        await advance_run(path, RunOptions(models))
        with RunReader(path) as run:
            info, made = summarise_run(run), list(run.entries(mind_events.Mastered))
            for entry in run.entries(mind_events.Called, mind_events.Observed):
                show_case(getattr(entry.event, "wording", None) or entry.event.text)
    return {
        "tool_made": bool(made),
        "right": share([it["status"] == "achieved" for it in info["goals"]]),
        "tokens": info["prompt_tokens"] + info["completion_tokens"],
    }


async def directly(examples: list[dict], questions: list[dict], models: Models) -> dict:
    shown = [
        Message(role="system", content='Answer the question. Reply in JSON: {"answer": "..."}')
    ]
    for it in examples[: EXAMPLES // 2]:
        reply = json.dumps({"answer": it["target"]})
        shown += [
            Message(role="user", content=it["input"]),
            Message(role="assistant", content=reply),
        ]
    hits, attempts = [], []
    for it in questions:
        messages = (*shown, Message(role="user", content=it["input"]))
        question = Question(messages, Fields({"answer": AnyText()}), 100, 0)
        said = await models.gateway.ask(question, seed=0, on_attempt=attempts.append)
        hits.append(bool(said) and is_same_answer(said["answer"], it["target"]))
        show_case("directly", hits[-1], said, it["target"])
    tokens = sum(it.prompt_tokens + it.completion_tokens for it in attempts)
    return {"right": share(hits), "tokens": tokens}


async def measure(arguments) -> dict[str, object]:
    figures = {}
    for path in sorted(arguments.data.glob("*.json")):
        cases = json.loads(path.read_text(encoding="utf-8"))["examples"]
        cases.sort(key=lambda it: len(it["input"]))
        examples = cases[:EXAMPLES]
        questions = random.Random(0).sample(cases[EXAMPLES:], arguments.questions)
        scenario = scenario_of(examples, questions, arguments.maker)
        async with connect(choice_of(arguments).routed(scenario)) as models:
            figures["model"] = models.gateway.model
            figures[path.stem] = {
                "questions": len(questions),
                "with_a_tool": await with_a_tool(scenario, models),
                "directly": await directly(examples, questions, models),
            }
    return figures


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--questions", type=int, default=8)
    parser.add_argument("--maker", help="The model that makes the tool. By default, --model.")
    arguments = parser.parse_args()
    finish(measure(arguments), arguments.json)
