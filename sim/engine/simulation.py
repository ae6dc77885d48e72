"""The tick loop."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Callable, Mapping
from dataclasses import replace
from typing import get_args

from sim.engine.event_log import EventLog
from sim.engine.goals import Goals
from sim.engine.goods import Goods
from sim.engine.interventions import Interventions
from sim.engine.referee import Referee
from sim.engine.replies import Replies
from sim.engine.scheduler import Scheduler
from sim.engine.script import scripted_intents
from sim.engine.senses import Senses
from sim.minds.briefing import brief_residents
from sim.minds.catalogue import load_prompts
from sim.minds.kinds import mind_for
from sim.minds.protocol import Mind, MindFactory, OwnTool
from sim.record.events import Entry, Event, Perused, Spoke
from sim.record.mind_events import Learned, MindEvent
from sim.world.actions import Handling, Pursuing
from sim.world.clock import MINUTE
from sim.world.crowd import Crowd
from sim.world.state import WorldState
from sim.world.view import View

SNAPSHOT_EVERY = 30 * MINUTE


class Simulation:
    def __init__(
        self,
        event_log: EventLog,
        replies: Replies,
        make_mind: MindFactory = mind_for,
        functions: Mapping[str, Callable[..., object]] = {},
    ) -> None:
        run, restart = event_log.run, event_log.restart
        self.scenario = scenario = run.scenario
        self.state = run.state_at(restart.tick) if restart else WorldState(tick=scenario.first_tick)
        self.replies = replies
        self._event_log = event_log
        self._make_mind = make_mind
        began = restart.tick if restart else -1
        self._ends = deque(it for it in (*run.amendments.ends, scenario.last_tick) if it > began)
        self.scheduler = Scheduler(replies, self._ends[0], restart.calls if restart else 0)
        town, sight = run.town, scenario.world.sight
        self._crowd = Crowd(town, self.state, sight, scenario.world.earshot)
        thinkers = dict.fromkeys(persona.name for persona in scenario.thinkers)
        self._senses = Senses(self._crowd, scenario.world, thinkers)
        self._referee = Referee(self._crowd, self._senses, self._record, scenario.mind.max_lines)
        self._goods = Goods(scenario, town, self.state, self._referee, self._senses)
        self._goals = Goals(scenario, town, self.state, self._referee, self._senses)
        self._own_tools = [OwnTool(it, functions.get(it.name)) for it in run.own_tools]
        self.interventions = Interventions(town, self.state, self._referee, sight, self._record)
        self._scripted = scripted_intents(scenario)
        self._minds: dict[str, Mind] = {}
        self._restless = {persona.name for persona in scenario.residents}

    async def ticks(self, until: int) -> AsyncGenerator[list[Entry], None]:
        """Run to the end of a tick, giving each tick's events once they are safe."""
        try:
            self._begin()
            while True:
                await self._tick()
                tick = self.state.tick
                if at_an_end := tick >= self._ends[0]:
                    await self._close_minds()
                    self._ends.popleft()
                snapshot = at_an_end or tick % SNAPSHOT_EVERY == 0
                yield self._event_log.end_tick(self.state, snapshot, finished=not self._ends)
                if tick >= until or not self._ends:
                    return
                if at_an_end:
                    self.scheduler.extend_to(self._ends[0])
                await asyncio.sleep(0)  # lets requests go out, and Ctrl-C come in
                self._referee.begin_tick()
        finally:
            await self.scheduler.cancel()

    def _begin(self) -> None:
        scenario, run, restart = self.scenario, self._event_log.run, self._event_log.restart
        prompts = load_prompts(scenario.prompts)
        briefings = brief_residents(scenario, run.town, prompts, self._own_tools, run.amendments)
        if restart:
            for name, briefing in briefings.items():
                past = run.entries(*get_args(MindEvent), resident=name, until=restart.tick)
                briefings[name] = replace(briefing, past=tuple(past))
            self._senses.take_up(run.entries(Learned, Perused, Spoke, until=restart.tick))
            self._referee.begin_tick()
        else:
            for persona in scenario.residents:
                in_bed = persona.starts_in_bed(scenario.first_tick)
                bed = briefings[persona.name].bed
                address = bed if in_bed else persona.starts_at or persona.home
                self._referee.place(persona.name, persona.starts_on or address)
            self._goods.lay_in()
            self._goals.begin()
        for name, briefing in briefings.items():
            view = View(self._crowd, name)
            self._minds[name] = self._make_mind(briefing, view, self._record)

    async def _tick(self) -> None:
        tick, scheduler = self.state.tick, self.scheduler
        for intent in self._scripted.pop(tick, ()):
            self._referee.apply(intent)
        self.interventions.submitted.extend(self._event_log.interventions_at(tick))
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
            if isinstance(intent, Handling):
                self._goods.apply(intent)
            elif isinstance(intent, Pursuing):
                self._goals.apply(intent)
            else:
                self._referee.apply(intent)
        self._referee.end_tick()
        self._goals.end_tick()
        self._restless |= self._referee.interrupted
        self._referee.interrupted.clear()

    async def _close_minds(self) -> None:
        self.scheduler.stop_the_clock()
        while thoughts := [(n, it) for n, mind in self._minds.items() for it in mind.close()]:
            for name, thought in thoughts:
                await self.scheduler.start(name, thought, self.state.tick)
            await self.scheduler.resume_due(self.state.tick)

    def _record(self, event: Event) -> Entry:
        return self._event_log.append(self.state.tick, event)
