"""How a run came to be as it is, beyond its scenario: forked, extended, or taken up anew."""

from sim.base import Data


class Restart(Data):
    """After this tick, minds were rebuilt from their events, with no thought under way."""

    tick: int
    calls: int  # the last call number used before it
    minds: int = 1  # the version of those that went on


class Fork(Data):
    tick: int  # the first that is its own
    parent: str  # the other run's digest at the time


class Amendments(Data):
    ends: tuple[int, ...] = ()  # the ticks at which it was to end, before it was extended
    restarts: tuple[Restart, ...] = ()
    fork: Fork | None = None
    seeds: tuple[tuple[int, int], ...] = ()  # earlier ones, each after the tick that ended its use

    def seed_at(self, tick: int, latest: int) -> int:
        return next((seed for end, seed in self.seeds if tick < end), latest)
