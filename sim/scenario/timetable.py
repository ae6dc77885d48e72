"""A routine resident's whole day: their schedule, with their sleep laid over it."""

from dataclasses import dataclass

from sim.scenario.schema import Persona
from sim.world.clock import DAY

SLEEPING, GETTING_UP, AT_LEISURE = "sleeping", "getting up", "passing the time"


@dataclass(frozen=True)
class Slot:
    start: int  # a time of day
    length: int
    activity: str
    place: str
    asleep: bool

    def elapsed(self, tick: int) -> int:
        """Since it last began."""
        return (tick - self.start) % DAY


def timetable(persona: Persona) -> list[Slot]:
    """Slots that cover the day, in order from waking."""
    doings = {stint.at: (stint.activity, stint.place) for stint in persona.schedule}
    wakes, sleeps = persona.wakes, persona.sleeps
    if wakes is not None and sleeps is not None:
        night = (wakes - sleeps) % DAY
        # What falls late in the night is done on waking; what falls early in it is missed.
        overslept = [time for time in doings if (wakes - time) % DAY < night / 2]
        latest = min(overslept, key=lambda time: (wakes - time) % DAY, default=-1)
        first = doings.get(latest, (GETTING_UP if doings else AT_LEISURE, persona.home))
        doings = {time: it for time, it in doings.items() if (time - sleeps) % DAY > night}
        doings |= {wakes: first, sleeps: (SLEEPING, persona.home)}
    doings = doings or {0: (AT_LEISURE, persona.home)}
    times = sorted(doings, key=lambda time: (time - (wakes or 0)) % DAY)
    return [
        Slot(time, (following - time) % DAY or DAY, *doings[time], asleep=time == sleeps)
        for time, following in zip(times, [*times[1:], times[0]], strict=True)
    ]


def slot_at(slots: list[Slot], tick: int) -> Slot:
    return min(slots, key=lambda slot: slot.elapsed(tick))
