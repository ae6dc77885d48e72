"""A resident's body, for tools to use. Each deed takes simulated time, and waits for its end."""

from collections.abc import Callable, Iterable

from sim.memory.stream import Memory
from sim.minds.core.context import Context
from sim.minds.goals.tool import Result, ToolError
from sim.minds.protocol import Thought, WakeAt
from sim.record.mind_events import Source
from sim.scenario.goods import ObjectSpec
from sim.text import find_name, mentions, suggest
from sim.world import perception
from sim.world.actions import Approach, Do, Grounds, Intent, Leave, Request, Say
from sim.world.clock import HOUR, MINUTE
from sim.world.goods import Stock, item_key
from sim.world.town import place_name

PATIENCE = 5 * MINUTE  # for someone to be free, or to answer
LONGEST_WAIT = 3 * HOUR


class Actor:
    def __init__(self, me: Context) -> None:
        self.me = me
        self.logbook = me.state.logbook
        self.leads_talk = False
        self._percepts: list[tuple[perception.Percept, Memory | None]] = []  # since the last intent

    def notice(self, percept: perception.Percept, memory: Memory | None) -> None:
        if not isinstance(percept, perception.Seen):
            self._percepts.append((percept, memory))

    @property
    def place(self) -> str:
        return place_name(self.me.view.here)

    def places(self) -> list[str]:
        known = (it.name for it in self.me.state.atlas.destinations())
        return list(dict.fromkeys([*known, place_name(self.me.persona.home)]))

    def objects_here(self) -> dict[str, ObjectSpec]:
        things = self.me.briefing.town.places[self.place].rooms if self.place else ()
        usable = (room for room in things if not room.owners or self.me.name in room.owners)
        specs = self.me.briefing.objects
        return {
            it.address: specs[it.address] for r in usable for it in r.things if it.address in specs
        }

    def stock_here(self) -> dict[str, Stock]:
        """By container, but for those that are locked."""
        containers = (it for it, spec in self.objects_here().items() if spec.holds is not None)
        return {it: stock for it in containers if (stock := self.me.view.inside(it)) is not None}

    def wait(self, ticks: int) -> Thought[None]:
        end = self.me.now + ticks
        while self.me.now < end:
            yield WakeAt(end)

    def until(self, condition: Callable[[], object], longest: int = LONGEST_WAIT) -> Thought[bool]:
        deadline = self.me.now + longest
        while not condition() and self.me.now < deadline:
            yield from self.wait(1)
        return bool(condition())

    def walk(self, address: str, activity: str) -> Thought[None]:
        view = self.me.view
        while (view.body.target, view.body.activity, view.body.arrived) != (
            address,
            activity,
            True,
        ):
            yield from self.until(lambda: not view.talk)
            yield from self._submit(Do(resident=self.me.name, activity=activity, target=address))
            yield from self.until(lambda: view.body.arrived or not (view.body.path or view.talk))
            for percept, _ in self._percepts:
                if isinstance(percept, perception.Barred):
                    raise ToolError(f"It was {percept.barrier}.")

    def attempt(
        self, intent: Intent, unless: Callable[[], bool] = lambda: False
    ) -> Thought[Result]:
        def outcome() -> Result | None:
            for percept, memory in self._percepts:
                if isinstance(percept, perception.Outcome) and percept.own and memory:
                    return Result(percept.text, percept.ok, (memory.id,))
            return None

        yield from self._submit(intent)
        yield from self.until(lambda: outcome() or unless())
        return outcome() or Result("That is done." if unless() else "Nothing came of it.", unless())

    def ask_leave(self, goal: int, call: str) -> Thought[perception.Ruling]:
        yield from self._submit(Request(resident=self.me.name, goal=goal, call=call))
        yield from self.wait(1)
        rulings = (it for it, _ in self._percepts if isinstance(it, perception.Ruling))
        return next(rulings, perception.Ruling(0, approved=False, feedback=""))

    def speak(self, other: str, text: str, grounds: Grounds, wants_reply: bool) -> Thought[Result]:
        me, view = self.me, self.me.view
        yield from self.walk(view.others_here()[other], f"looking for {me.called(other)}")
        deadline = me.now + PATIENCE
        while not ((talk := view.talk) and other in talk.others):
            self.leads_talk = not talk and me.now <= deadline
            if me.now > deadline:
                raise ToolError(f"{other} was not free to talk.")
            yield from self._submit(Approach(resident=me.name, other=other))
        self.leads_talk = True
        line = {"conversation": talk.id, "text": text, "last": not wants_reply, "grounds": grounds}
        yield from self._submit(Say.model_validate({"resident": me.name, "to": other, **line}))
        if wants_reply:
            yield from self.until(lambda: self._lines_of(other) or not view.talk, PATIENCE)
            yield Leave(resident=me.name)
        said, heard = self._lines_of(me.name), self._lines_of(other)
        yield from self.wait(1)
        self.leads_talk = False
        if not (lines := heard if wants_reply else said):
            raise ToolError(f"{other} gave no answer.")
        return Result(lines[-1].text, True, (lines[-1].id,))

    def witness(self, text: str) -> Result:
        source = Source(how="witnessed", cites=(self.me.view.body.event,))
        return Result(text, True, (self.me.remember("observation", text, source).id,))

    def _submit(self, intent: Intent) -> Thought[None]:
        self._percepts.clear()
        yield intent
        yield from self.wait(1)

    def _lines_of(self, speaker: str) -> list[Memory]:
        heard = ((it, memory) for it, memory in self._percepts if isinstance(it, perception.Heard))
        return [memory for it, memory in heard if memory and it.said.speaker == speaker]


def pick(wanted: str, names: Iterable[str], otherwise: str) -> str:
    """As a model may write it: in any case, in the plural, or by a first name."""
    names = list(names)
    alike = [it for it in names if item_key(it) == item_key(wanted)]
    fitting = alike or [it for it in names if mentions(it, wanted)]
    if found := find_name(wanted, names) or (len(fitting) == 1 and fitting[0]):
        return found
    raise ToolError(f"{otherwise} {suggest(wanted, names) if names else ''}".strip())
