"""Hand out goals, and check them against the world. Only this can call a goal achieved."""

from sim.engine.referee import Referee
from sim.engine.senses import Senses
from sim.record import events
from sim.scenario.goals import Condition, GoalSpec
from sim.scenario.schema import Scenario
from sim.text import words
from sim.world import actions
from sim.world.goods import Example, Goal, holds, is_same_answer
from sim.world.perception import Outcome
from sim.world.state import ActiveGoal, WorldState
from sim.world.town import Town, place_name, whereabouts


class Goals:
    def __init__(
        self, scenario: Scenario, town: Town, state: WorldState, referee: Referee, senses: Senses
    ) -> None:
        self._town, self._state, self._referee = town, state, referee
        self._emit, self._tell = referee.emit, senses.tell
        self._specs = {it.name: it.goals for it in scenario.residents if it.pursues_goals}

    def begin(self) -> None:
        for name in self._specs:
            self._hand_out(name, 0)

    def apply(self, intent: actions.Pursuing) -> None:
        name, pursuit = intent.resident, self._state.goals.get(intent.resident)
        if pursuit is None or pursuit.id != intent.goal:
            return
        match intent:
            case actions.ClaimGoal(answer=answer):
                true = self._is_met(name, pursuit, answer)
                claimed = events.Claimed(resident=name, goal=pursuit.id, answer=answer, true=true)
                number = self._emit(claimed)
                if true:
                    self._end(name, "achieved")
                else:
                    self._tell(name, Outcome(number, "I said I was done, but I am not.", ok=False))
            case actions.Abandon(status=status):
                self._end(name, "achieved" if self._is_met(name, pursuit) else status)
            case actions.Delegate():
                self._delegate(name, pursuit, intent)
            case actions.Request(call=call):
                self._emit(events.Requested(resident=name, call=call))

    def end_tick(self) -> None:
        for name, pursuit in list(self._state.goals.items()):
            if self._is_met(name, pursuit):
                self._end(name, "achieved")

    def _hand_out(self, name: str, number: int) -> None:
        for spec in self._specs[name][number : number + 1]:
            self._set(name, _as_told(spec, number))

    def _set(self, name: str, goal: Goal) -> None:
        self._emit(events.GoalSet(resident=name, goal=goal))
        self._referee.interrupted.add(name)

    def _delegate(self, name: str, pursuit: ActiveGoal, wish: actions.Delegate) -> None:
        here, there = (self._place_of(it) for it in (name, wish.other))
        free = wish.other in self._specs and wish.other not in self._state.goals
        if not (free and here and here == there):
            reason = f"{wish.other} was not free to help me."
            number = self._emit(events.Refused(resident=name, reason=reason))
            self._tell(name, Outcome(number, reason, ok=False))
            return
        task = f"Fetch the {wish.item}, and then give it to {name} {whereabouts(here)}."
        steps, tokens = pursuit.goal.steps, pursuit.goal.tokens
        errand = Goal(task=task, steps=steps, tokens=tokens, asked_by=name, item=wish.item)
        self._set(wish.other, errand)

    def _end(self, name: str, status: actions.Ending) -> None:
        pursuit = self._state.goals[name]
        goal, done = pursuit.goal, status == "achieved"
        number = self._emit(events.GoalEnded(resident=name, goal=pursuit.id, status=status))
        if goal.number is None:
            news = f"{name} {'brought' if done else 'could not bring'} me the {goal.item}."
            self._tell(goal.asked_by, Outcome(number, news, ok=done))
        else:
            self._hand_out(name, goal.number + 1)

    def _is_met(self, name: str, pursuit: ActiveGoal, answer: str | None = None) -> bool:
        goal = pursuit.goal
        if goal.number is None:
            return (goal.asked_by, goal.item) in pursuit.given
        until = self._specs[name][goal.number].until
        return all(self._holds(it, name, pursuit, answer) for it in until)

    def _holds(self, it: Condition, name: str, pursuit: ActiveGoal, answer: str | None) -> bool:
        if it.has:
            return holds(self._state.stock_of(it.who or name), it.has)
        if it.at:
            here = self._town.address_at(self._state.bodies[name].tile)
            return it.at in (here, place_name(here))
        if it.used:
            return it.used in pursuit.used
        if it.said or it.wrote:
            wanted, told = set(words(it.said or it.wrote or "")), it.to or it.board
            return any(wanted <= set(words(text)) for to, text in pursuit.told if to == told)
        if it.cited:
            return pursuit.cited.get(it.board or "", 0) >= it.cited
        return answer is not None and is_same_answer(answer, it.answer or "")

    def _place_of(self, name: str) -> str:
        body = self._state.bodies.get(name)
        return place_name(self._town.address_at(body.tile)) if body else ""


def _as_told(spec: GoalSpec, number: int) -> Goal:
    return Goal(
        task=spec.task,
        steps=spec.steps,
        tokens=spec.tokens,
        wants_answer=any(it.answer is not None for it in spec.until),
        examples=tuple(Example(**it.model_dump()) for it in spec.examples),
        number=number,
    )
