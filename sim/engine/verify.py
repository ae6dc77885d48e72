"""Re-execute a run from its recorded replies and vectors, with no model."""

from contextlib import aclosing
from dataclasses import dataclass

from sim.engine.chronicle import Chronicle, Diverged
from sim.engine.replies import Replies
from sim.engine.simulation import Simulation
from sim.minds.kinds import mind_for
from sim.minds.protocol import MindFactory
from sim.models.budget import Budget
from sim.record.events import Entry
from sim.record.reader import RunReader

FOR_EVER = 2**62


@dataclass(frozen=True)
class Difference:
    tick: int
    problem: str
    recorded: Entry | None = None
    redone: Entry | None = None


async def first_difference(run: RunReader, make_mind: MindFactory = mind_for) -> Difference | None:
    """None if every event comes out as recorded, and so the digest too."""
    run.hold_still()
    restarts, last_id = run.course.restarts, 0
    ends = [*(it.tick for it in restarts), run.saved_tick]
    for restart, end in zip([None, *restarts], ends, strict=True):
        if end <= (restart.tick if restart else run.scenario.first_tick - 1):
            continue
        chronicle = Chronicle(run, None, restart, end)
        simulation = Simulation(chronicle, Replies(chronicle, None, Budget(), end), make_mind)
        try:
            async with aclosing(simulation.ticks(end)) as ticks:
                async for _ in ticks:
                    pass
        except Diverged as found:
            return Difference(simulation.state.tick, str(found), found.recorded, found.redone)
        last_id = chronicle.last_id
    if (extra := run.last_event(FOR_EVER)) > last_id:
        problem = f"event {extra} comes after the last saved moment"
        return Difference(run.last_tick, problem, next(run.entries_by_id([extra])))
    if run.meta("status") == "finished" and run.saved_tick != run.scenario.last_tick:
        return Difference(run.last_tick, "it is marked as finished, but does not reach its end")
    return None
