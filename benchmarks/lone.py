"""One resident's mind with no town running around it, for thoughts that need only the model."""

from itertools import count

from sim.minds.briefing import brief_residents
from sim.minds.catalogue import load_prompts
from sim.minds.core.context import Context
from sim.minds.core.perceive import perceive, remember_background
from sim.minds.protocol import Answer, Ask
from sim.models.embedders import VectorCache
from sim.record.events import Entry
from sim.scenario.build import build_town
from sim.scenario.load import from_mapping
from sim.world.crowd import Crowd
from sim.world.perception import Heard, Said
from sim.world.state import Body, WorldState
from sim.world.view import View


class Lone:
    """The scenario's first resident, standing in the street."""

    def __init__(self, written, models):
        scenario = from_mapping(written)
        town, tick, self._ids = build_town(scenario), scenario.first_tick, count(1)
        self._names = [it.name for it in scenario.residents]
        name = self._names[0]
        body = Body(
            name=name, tile=town.place_of(scenario.residents[0].home).doorstep, event=0, since=tick
        )
        view = View(Crowd(town, WorldState(tick=tick, bodies={name: body}), 1, 1), name)
        briefing = brief_residents(scenario, town, load_prompts({}))[name]
        self.me = Context(briefing, view, lambda event: Entry(next(self._ids), tick, event))
        self._models, self._vectors = models, VectorCache(models.embedder)
        self.replies = []
        remember_background(self.me)

    def hear(self, speaker, words):
        listener = next(it for it in self._names if it != speaker)
        said = Said(speaker=speaker, listener=listener, words=words, conversation=1)
        return perceive(self.me, Heard(next(self._ids), said))

    async def think(self, thought):
        value = None
        while True:
            try:
                request = thought.send(value)
            except StopIteration as end:
                return end.value
            if isinstance(request, Ask):
                value = Answer(0, await self._models.gateway.ask(request.question, seed=0))
                self.replies.append(f"{request.purpose} {_rounded(value.value)}")
            else:
                value = await self._vectors.of(request.texts)


def _rounded(reply):
    return reply and {
        key: round(it, 2) if isinstance(it, float) else it for key, it in reply.items()
    }
