"""The mind of an extra. It follows a written schedule, asks no model and remembers nothing."""

from collections.abc import Iterable, Sequence

from sim.minds.protocol import Briefing, Thought, WakeAt
from sim.scenario.timetable import AT_LEISURE, Slot, slot_at, timetable
from sim.world.actions import Do, KeepApart
from sim.world.clock import MINUTE, next_occurrence
from sim.world.perception import Barred, Percept
from sim.world.town import place_name
from sim.world.view import View

PATIENCE = 30 * MINUTE  # at a door that is about to open
WAITS_FOR_ROOM = (5 * MINUTE, 10 * MINUTE, 15 * MINUTE)


class RoutineMind:
    """It needs no past: rebuilt from a record, it at worst tries a barred door once more."""

    def __init__(self, briefing: Briefing, view: View) -> None:
        self._briefing = briefing
        self._persona = briefing.persona
        self._view = view
        self._slots = timetable(briefing.persona)
        self._slot = self._slots[0]
        self._slot_ends = self._alarm = 0
        self._refusals = 0  # in this slot
        self._tries_again = 0
        self._waits_at_door = False

    def wake(self, percepts: Sequence[Percept]) -> Iterable[Thought[None]]:
        now = self._view.now
        barred = next((it for it in percepts if isinstance(it, Barred)), None)
        if now >= self._slot_ends:
            self._slot = slot_at(self._slots, now)
            self._slot_ends = now - self._slot.elapsed(now) + self._slot.length
            self._refusals = self._tries_again = 0
        elif barred:
            self._put_off(barred, now)
        elif now < self._alarm:
            return ()
        return (self._follow(self._slot, now),)

    def close(self) -> Iterable[Thought[None]]:
        return ()

    def _follow(self, slot: Slot, now: int) -> Thought[None]:
        name, body = self._persona.name, self._view.body
        put_off = now < self._tries_again
        self._alarm = min(self._tries_again, self._slot_ends) if put_off else self._slot_ends
        yield WakeAt(self._alarm)
        if put_off:
            activity, target = AT_LEISURE, self._persona.home
        else:
            activity, target = slot.activity, self._briefing.bed if slot.asleep else slot.place
        stands = put_off and self._waits_at_door
        if not stands and (body.activity, body.target) != (activity, target):
            asleep = slot.asleep and not put_off
            yield Do(resident=name, activity=activity, target=target, asleep=asleep)
        if not body.apart:
            yield KeepApart(resident=name, apart=True)

    def _put_off(self, barred: Barred, now: int) -> None:
        """Wait at a door that may soon let them in, and otherwise at home."""
        place = self._briefing.town.place_of(barred.address)
        self._refusals += 1
        at_home = place.name == place_name(self._persona.home)
        if barred.barrier == "closed" and place.hours:
            # The percept is a tick old, so the place may have opened just now.
            self._tries_again = next_occurrence(place.hours.opens, now)
            self._waits_at_door = self._tries_again - now <= PATIENCE
        elif barred.barrier == "full" and self._refusals <= len(WAITS_FOR_ROOM):
            self._tries_again, self._waits_at_door = now + WAITS_FOR_ROOM[self._refusals - 1], True
        elif barred.barrier == "full" and at_home:  # there is nowhere else to go
            self._tries_again, self._waits_at_door = now + PATIENCE, True
        else:
            self._tries_again, self._waits_at_door = self._slot_ends, at_home
