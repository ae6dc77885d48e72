"""Put one small question to a server, through the gateway."""

import asyncio

from sim.models.choice import ModelChoice
from sim.models.connect import connect
from sim.models.gateway import Question
from sim.models.shapes import Choice, Fields
from sim.record.calls import Message

GOOD = '{"place": "Mill"}'


def question(text="Where?"):
    shape = Fields({"place": Choice(["Mill", "Inn"])})
    return Question((Message(role="user", content=text),), shape, 20, 0.5)


def using(server, action, **choice):
    async def main():
        async with connect(ModelChoice("m", server.url, embedder="e", **choice)) as models:
            return await action(models.gateway)

    return asyncio.run(main())


def ask(server, times=1, **choice):
    attempts = []

    async def action(gateway):
        for _ in range(times):
            answer = await gateway.ask(question(), seed=1, on_attempt=attempts.append)
        return answer

    return using(server, action, **choice), attempts
