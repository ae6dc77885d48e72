"""What a person watching does to a running town: whispers, changed objects, and visits."""

from collections import deque
from collections.abc import Callable

from sim.engine.referee import Referee
from sim.record.events import Entry, Event, Intervened
from sim.world.actions import Approach, Depart, Intervention, Leave, Say, Tell, Visit
from sim.world.clock import MINUTE
from sim.world.paths import spot_near
from sim.world.state import Body, WorldState
from sim.world.town import Town
from sim.world.view import can_approach

PATIENCE = 30 * MINUTE  # for getting a word with someone


class Interventions:
    def __init__(
        self,
        town: Town,
        state: WorldState,
        referee: Referee,
        sight: int,
        record: Callable[[Event], Entry],
    ) -> None:
        self._town = town
        self._state = state
        self._referee = referee
        self._sight = sight
        self._record = record
        self._unsaid: dict[str, tuple[Tell, int]] = {}  # by visitor, with when to give up
        # Another thread may add to the first, and take from the second.
        self.submitted: deque[Intervention] = deque()
        self.refusals: deque[str] = deque()

    def pending(self) -> list[Intervention]:
        """Not yet applied, or not yet said. Any thread may ask."""
        return [*self.submitted.copy(), *(tell for tell, _ in self._unsaid.copy().values())]

    def apply(self) -> None:
        while self.submitted:
            intent = self.submitted.popleft()
            self._record(Intervened(intent=intent))
            if isinstance(intent, Visit | Tell | Depart):
                self._steer_visitor(intent)
            else:
                self._referee.apply(intent)
        for tell, deadline in list(self._unsaid.values()):
            if self._try_to_say(tell, deadline):
                del self._unsaid[tell.visitor]

    def _steer_visitor(self, intent: Visit | Tell | Depart) -> None:
        body = self._state.bodies.get(intent.visitor)
        if body and not body.visitor:
            self.refusals.append(f"{body.name} lives here. Visit under another name.")
            return
        if isinstance(intent, Visit) and intent.tile not in self._town.walkable:
            self.refusals.append("No one can stand there.")
            return
        listener = self._state.bodies.get(intent.other) if isinstance(intent, Tell) else None
        if listener and listener.apart:
            reason = "is an extra or is kept apart, and talks to no one"
            self.refusals.append(f"{listener.name} {reason}, so that was not said.")
            return
        if dropped := self._unsaid.pop(intent.visitor, None):
            self.refusals.append(f"Your line to {dropped[0].other} was not said.")
        match intent:
            case Visit() if body:
                self._referee.walk_visitor(body, intent.tile)
            case Visit():
                self._referee.admit_visitor(intent.visitor, intent.tile)
            case Tell() if body and intent.other in self._state.bodies:
                self._unsaid[body.name] = (intent, self._state.tick + PATIENCE)
                if not self._is_talking_to(body, intent.other):
                    self._go_to(body, self._state.bodies[intent.other])
            case Depart() if body:
                self._referee.dismiss_visitor(body)

    def _try_to_say(self, tell: Tell, deadline: int) -> bool:
        """True once it is said, or given up."""
        body, other = self._state.bodies[tell.visitor], self._state.bodies[tell.other]
        if can_approach(self._town, body, other, self._sight):
            self._referee.apply(Approach(resident=body.name, other=other.name))
        if body.conversation and self._is_talking_to(body, other.name):
            say = Say(resident=body.name, conversation=body.conversation, text=tell.text)
            self._referee.apply(say)
            return True
        if other.asleep or body.turned_away or self._state.tick >= deadline:
            reason = "is asleep" if other.asleep else "could not be reached"
            self.refusals.append(f"{other.name} {reason}, so that was not said.")
            return True
        if body.conversation:
            self._referee.apply(Leave(resident=body.name))
        if not body.path and not other.conversation:
            self._go_to(body, other)
        return False

    def _is_talking_to(self, body: Body, name: str) -> bool:
        return bool(body.conversation) and (
            body.conversation == self._state.bodies[name].conversation
        )

    def _go_to(self, body: Body, other: Body) -> None:
        if not other.asleep:
            bound_for = other.path[-1] if other.path else other.tile
            self._referee.walk_visitor(body, spot_near(self._town, bound_for))
