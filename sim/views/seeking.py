"""Reach another tick quickly, however many are walking."""

from typing import get_args

from sim.record import playback
from sim.record.events import WorldEvent
from sim.record.files import damaged
from sim.record.reader import RunReader
from sim.world.clock import MINUTE
from sim.world.state import WorldState

STRIDE = 30 * MINUTE  # any would do, but a run has a snapshot at each multiple of this one


def seek(run: RunReader, state: WorldState, tick: int) -> WorldState:
    """What `run.state_at` gives, but a walker covers their ground at once, not a tile a tick."""
    if not 0 <= tick - state.tick < STRIDE:
        state = run.state_at(max(run.scenario.first_tick, tick - tick % STRIDE))
    walked_until: dict[str, int] = {}

    def walk(name: str, until: int) -> None:
        steps, walked_until[name] = until - walked_until.get(name, state.tick), until
        if steps and (body := state.bodies.get(name)) and body.path:
            body.tile, body.path = body.path[:steps][-1], body.path[steps:]

    for entry in run.entries(*get_args(WorldEvent), since=state.tick + 1, until=tick):
        walk(getattr(entry.event, "resident", None) or "", entry.tick)
        try:
            playback.apply(state, entry)
        except KeyError:
            raise damaged(run.path) from None
    for body in state.bodies.values() if tick > state.tick else ():
        if body.path:
            walk(body.name, tick)
    state.tick = tick
    return state
