"""Rule on what residents do with items, notices and objects, and tell them what came of it."""

from sim.engine.referee import Referee
from sim.engine.senses import Senses
from sim.record import events
from sim.scenario.goods import ObjectSpec
from sim.scenario.schema import Scenario
from sim.world import actions
from sim.world.goods import holds, listed
from sim.world.perception import Outcome
from sim.world.state import WorldState
from sim.world.town import Town, leaf, whereabouts


class _Refusal(Exception):
    """The reason, in the first person."""


class Goods:
    def __init__(
        self, scenario: Scenario, town: Town, state: WorldState, referee: Referee, senses: Senses
    ) -> None:
        self._scenario, self._town, self._state = scenario, town, state
        self._emit, self._tell, self._stir = referee.emit, senses.tell, senses.stir

    def lay_in(self) -> None:
        for address, it in self._scenario.objects.items():
            stocked = {"items": it.holds or {}, "notices": it.notices or (), "locked": it.locked}
            self._emit(events.Stocked.model_validate({"holder": address, **stocked}))
        for persona in self._scenario.residents:
            if persona.carries:
                self._emit(events.Stocked(holder=persona.name, items=persona.carries))

    def apply(self, intent: actions.Handling) -> None:
        name = intent.resident
        try:
            event, text = self._rule_on(intent)
        except _Refusal as refusal:
            event, text = events.Refused(resident=name, reason=str(refusal)), str(refusal)
        number = self._emit(event)
        if isinstance(event, events.Posted):
            self._stir(self._town.things[event.board].tile)
        read = event.excerpt if isinstance(event, events.Perused) else None
        self._tell(name, Outcome(number, text, not isinstance(event, events.Refused), read=read))
        if isinstance(event, events.Moved) and event.to in self._state.bodies.keys() - {name}:
            self._tell(event.to, Outcome(number, f"{name} gave me the {event.item}.", own=False))

    def _rule_on(self, intent: actions.Handling) -> tuple[events.WorldEvent, str]:
        name = intent.resident
        match intent:
            case actions.Move(item=item, source=source, to=to):
                other = to if source == name else source
                self._reach(name, other)
                if source != name and (to != name or source not in self._town.things):
                    raise _Refusal(f"I could not take the {item} from someone.")
                if other in self._state.locked:
                    raise _Refusal(f"The {leaf(other)} is locked.")
                if not holds(self._state.stock_of(source), {item: 1}):
                    where = "I carry" if source == name else f"The {leaf(source)} holds"
                    raise _Refusal(f"{where} no {item}.")
                moved = events.Moved(resident=name, item=item, source=source, to=to)
                if to == name:
                    return moved, f"I took the {item} {whereabouts(source)}."
                if to in self._town.things:
                    return moved, f"I put the {item} in the {leaf(to)} {whereabouts(to)}."
                return moved, f"I gave the {item} to {to}."
            case actions.Craft(item=item):
                return self._craft(name, item)
            case actions.Use(object=address):
                return self._use(name, address)
            case actions.Read(what=what, notice=notice):
                text = self._text_of(name, what, notice)
                read = events.Perused(resident=name, what=what, text=text, notice=notice)
                return read, f'I read the {leaf(what)}: "{text}"'
            case actions.Post(board=board):
                self._reach(name, board)
                posted = events.Posted(**intent.model_dump())
                return posted, f'I wrote on the {leaf(board)}: "{intent.text}"'

    def _craft(self, name: str, item: str) -> tuple[events.WorldEvent, str]:
        recipe, carried = self._scenario.recipes[item], self._state.stock_of(name)
        short = {it: count - carried.get(it, 0) for it, count in recipe.needs.items()}
        if lacking := {it: count for it, count in short.items() if count > 0}:
            raise _Refusal(f"I could not make {item}, as I still need {listed(lacking)}.")
        if recipe.at:
            self._reach(name, recipe.at)
        crafted = events.Crafted(resident=name, item=item, count=recipe.makes, used=recipe.needs)
        return crafted, f"I made {listed({item: recipe.makes})} from {listed(recipe.needs)}."

    def _use(self, name: str, address: str) -> tuple[events.WorldEvent, str]:
        spec, thing = self._scenario.objects.get(address, ObjectSpec()), leaf(address)
        self._reach(name, address)
        if not spec.is_usable:
            raise _Refusal(f"Using the {thing} did nothing.")
        if spec.needs and not holds(self._state.stock_of(name), {spec.needs: 1}):
            raise _Refusal(f"I could not use the {thing} without the {spec.needs}.")
        used = events.Used(resident=name, object=address, state=spec.use or "open")
        inside = f" It holds {listed(self._state.stock_of(address))}." if spec.locked else ""
        return used, f"I used the {thing} {whereabouts(address)}, and it is {used.state}.{inside}"

    def _text_of(self, name: str, what: str, notice: int | None) -> str:
        state = self._state
        if what in self._town.things:
            self._reach(name, what)
            notices = state.notices.get(what, [])
            notices = notices[-events.NOTICES_READ :] if notice is None else [notices[notice]]
            signed = (f"{it.text} ({it.author})" if it.author else it.text for it in notices)
            return " ".join(signed) or "(It is blank.)"
        holders = (it for it, stock in state.holdings.items() if what in stock)
        lying = (it for it in holders if it in self._town.things and it not in state.locked)
        if not (what in state.stock_of(name) or any(self._is_near(name, it) for it in lying)):
            raise _Refusal(f"There is no {what} within reach.")
        return self._scenario.documents[what]

    def _reach(self, name: str, other: str) -> None:
        if not self._is_near(name, other):
            named = f"the {leaf(other)}" if other in self._town.things else other
            raise _Refusal(f"I could not reach {named} from where I was.")

    def _is_near(self, name: str, other: str) -> bool:
        town, body = self._town, self._state.bodies.get(other)
        there = (
            town.room_of(other) if other in town.things else body and town.room_at.get(body.tile)
        )
        return there is not None and there is town.room_at.get(self._state.bodies[name].tile)
