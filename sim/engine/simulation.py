"""The tick loop."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncGenerator

from sim.engine.interventions import Interventions
from sim.engine.referee import Referee
from sim.engine.scheduler import Scheduler
from sim.engine.senses import Senses
from sim.minds.briefing import brief_residents
from sim.minds.generative import load_prompts
from sim.minds.generative.mind import GenerativeMind
from sim.minds.protocol import MindFactory
from sim.models.connect import Models
from sim.models.embedders import VectorCache
from sim.record.events import Entry, Event
from sim.record.writer import RunWriter
from sim.scenario.schema import Scenario, ScriptedEvent
from sim.world.actions import Intent, SetState, Whisper
from sim.world.clock import MINUTE
from sim.world.state import WorldState
from sim.world.town import Town
from sim.world.view import View

SNAPSHOT_EVERY = 30 * MINUTE


class Simulation:
    def __init__(
        self,
        scenario: Scenario,
        town: Town,
        models: Models,
        writer: RunWriter,
        make_mind: MindFactory = GenerativeMind,
    ) -> None:
        self.scenario = scenario
        self.state = WorldState(tick=scenario.first_tick)
        self._writer = writer
        sight = scenario.world.sight
        vectors = VectorCache(models.embedder, on_new=writer.save_vectors)
        self.scheduler = Scheduler(
            models.gateway, vectors, writer, scenario.seed, scenario.last_tick
        )
        self._senses = Senses(town, self.state, scenario.world)
        self._referee = Referee(town, self.state, self._senses, sight, self._record)
        self.interventions = Interventions(town, self.state, self._referee, sight, self._record)

        self._scripted: dict[int, list[Intent]] = defaultdict(list)
        for event in scenario.events:
            self._scripted[scenario.tick_of(event.at)].append(_intent_of(event))
        briefings = brief_residents(scenario, town, load_prompts(scenario.prompts))
        for persona in scenario.residents:
            in_bed = persona.starts_in_bed(scenario.first_tick)
            address = briefings[persona.name].bed if in_bed else persona.starts_at or persona.home
            self._referee.place(persona.name, address)
        self._minds = {
            name: make_mind(briefing, View(town, self.state, name, sight), self._record)
            for name, briefing in briefings.items()
        }
        self._restless = set(self._minds)

    async def ticks(self) -> AsyncGenerator[list[Entry], None]:
        """Run to the end, giving each tick's events once they are saved."""
        try:
            while True:
                await self._tick()
                if self.state.tick >= self.scenario.last_tick:
                    break
                yield self._writer.end_tick(self.state, self.state.tick % SNAPSHOT_EVERY == 0)
                await asyncio.sleep(0)  # lets requests go out, and Ctrl-C come in
                self._referee.begin_tick()
            await self._close_minds()
            entries = self._writer.end_tick(self.state, snapshot=True)
            self._writer.mark_finished()
            yield entries
        finally:
            await self.scheduler.cancel()

    async def _tick(self) -> None:
        tick, scheduler = self.state.tick, self.scheduler
        for intent in self._scripted.pop(tick, ()):
            self._referee.apply(intent)
        self.interventions.apply()

        percepts = self._senses.collect()
        restless, self._restless = self._restless, set()
        for name, mind in self._minds.items():
            if name in percepts or name in restless or scheduler.alarms.get(name) == tick:
                for thought in mind.wake(percepts.get(name, ())):
                    await scheduler.start(name, thought, tick)
        self._restless |= await scheduler.resume_due(tick)

        intents, scheduler.intents = scheduler.intents, []
        for intent in intents:
            self._referee.apply(intent)
        self._referee.end_tick()
        self._restless |= self._referee.interrupted
        self._referee.interrupted.clear()

    async def _close_minds(self) -> None:
        self.scheduler.stop_the_clock()
        while thoughts := [(n, it) for n, mind in self._minds.items() for it in mind.close()]:
            for name, thought in thoughts:
                await self.scheduler.start(name, thought, self.state.tick)
            await self.scheduler.resume_due(self.state.tick)

    def _record(self, event: Event) -> Entry:
        return self._writer.append(self.state.tick, event)


def _intent_of(event: ScriptedEvent) -> Intent:
    if event.object and event.state:
        return SetState(object=event.object, state=event.state, noticeable=event.noticeable)
    assert event.resident and event.inner_voice
    return Whisper(resident=event.resident, text=event.inner_voice)
