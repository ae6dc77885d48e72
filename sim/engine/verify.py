"""Re-execute a run from its recorded replies and vectors, with no model.

What minds of another version made cannot be re-executed, and is checked for consistency instead.
"""

from contextlib import aclosing
from dataclasses import dataclass
from typing import Any

from sim.engine.event_log import Diverged, EventLog
from sim.engine.replies import Replies
from sim.engine.simulation import Simulation
from sim.minds.kinds import mind_for
from sim.minds.protocol import MINDS_VERSION, MindFactory
from sim.models.budget import Budget
from sim.record.amendments import Restart
from sim.record.events import Entry
from sim.record.mind_events import Remembered
from sim.record.reader import RunReader
from sim.world.actions import Grounds

FOR_EVER = 2**62
_TURNS: Any = {"conversations": {"__all__": {"turn", "last_speaker"}}}  # format 2 stored none


@dataclass(frozen=True)
class Difference:
    tick: int
    problem: str
    recorded: Entry | None = None
    redone: Entry | None = None


@dataclass(frozen=True)
class Stretch:
    """A part of a run that one set of minds made without a break."""

    restart: Restart | None
    after: int  # the tick before its first
    end: int
    minds: int


def stretches_of(run: RunReader) -> list[Stretch]:
    restarts = run.amendments.restarts
    ends = [*(it.tick for it in restarts), run.saved_tick]
    stretches = [Stretch(None, run.scenario.first_tick - 1, ends[0], run.minds)]
    stretches += [
        Stretch(it, it.tick, end, it.minds) for it, end in zip(restarts, ends[1:], strict=True)
    ]
    return [it for it in stretches if it.end > it.after]


async def first_difference(run: RunReader, make_mind: MindFactory = mind_for) -> Difference | None:
    """None if every event comes out as recorded or, from other minds, fits the rest."""
    run.hold_still()
    for stretch in stretches_of(run):
        if stretch.minds == MINDS_VERSION:
            found = await _re_execute(run, stretch, make_mind)
        else:
            found = _first_misfit(run, stretch)
        if found:
            return found
    if (extra := run.last_event(FOR_EVER)) > run.last_event(run.saved_tick):
        problem = f"event {extra} comes after the last saved moment"
        return Difference(run.last_tick, problem, next(run.entries_by_id([extra])))
    if run.meta("status") == "finished" and run.saved_tick != run.scenario.last_tick:
        return Difference(run.last_tick, "it is marked as finished, but does not reach its end")
    return None


async def _re_execute(
    run: RunReader, stretch: Stretch, make_mind: MindFactory
) -> Difference | None:
    event_log = EventLog(run, None, stretch.restart, stretch.end)
    replies = Replies(event_log, None, Budget(), stretch.end)
    simulation = Simulation(event_log, replies, make_mind)
    try:
        async with aclosing(simulation.ticks(stretch.end)) as ticks:
            async for _ in ticks:
                pass
    except Diverged as found:
        return Difference(simulation.state.tick, str(found), found.recorded, found.redone)
    if (extra := run.last_event(stretch.end)) > event_log.last_id:
        problem = f"event {extra} does not happen"
        return Difference(stretch.end, problem, next(run.entries_by_id([extra])))
    return None


def _first_misfit(run: RunReader, stretch: Stretch) -> Difference | None:
    """What can be checked with no mind: the order, every reference, and the world's states."""
    last_id, last_tick = run.last_event(stretch.after), stretch.after
    for entry in run.entries(since=stretch.after + 1, until=stretch.end):
        if entry.id != last_id + 1 or entry.tick < last_tick:
            return Difference(entry.tick, f"event {last_id + 1} is missing or out of order", entry)
        if problem := _problem_with(run, entry):
            return Difference(entry.tick, f"event {entry.id} {problem}", entry)
        last_id, last_tick = entry.id, entry.tick
    state = run.state_at(stretch.after)
    for tick in range(stretch.after + 1, stretch.end + 1):
        if snapshot := run.snapshot(tick):
            run.play_on(state, tick)
            if snapshot.model_dump(exclude=_TURNS) != state.model_dump(exclude=_TURNS):
                return Difference(tick, "the snapshot of the world is not what its events lead to")
    return None


def _problem_with(run: RunReader, entry: Entry) -> str | None:
    event = entry.event
    grounds: Grounds = getattr(event, "grounds", Grounds())
    cites = event.source.cites if isinstance(event, Remembered) else ()
    if any(not 0 < it < entry.id for it in (*cites, *grounds.memories)):
        return "cites an event that does not come before it"
    if grounds.call is not None and run.call(grounds.call) is None:
        return f"rests on call {grounds.call}, which is not on record"
    if isinstance(event, Remembered) and event.kind == "speech":
        is_as_spoken = event.said and event.said.words in event.text
        return None if is_as_spoken else "does not hold the words that were spoken"
    return None
