"""How each goal went, by the engine's record."""

from typing import Any

from sim.record import events, mind_events
from sim.record.reader import RunReader


def goal_figures(run: RunReader) -> list[dict[str, Any]]:
    """In the order that they were set. Those that never were come last."""
    holders = {it.name: it for it in run.scenario.residents if it.pursues_goals}
    goals: dict[int, dict[str, Any]] = {}
    spans: dict[int, list[int]] = {}
    begun = set()
    kinds = (events.GoalSet, mind_events.Called, events.Claimed, events.GoalEnded)
    for entry in run.entries(*kinds) if holders else ():
        match event := entry.event:
            case events.GoalSet(resident=name, goal=goal):
                goals[entry.id] = _fresh(name, goal.task, holders[name].mind, "unfinished")
                goals[entry.id]["asked_by"] = goal.asked_by or None
                # A first goal is set before its tick's thoughts, and any other after them.
                spans[entry.id] = [entry.tick - (goal.number == 0), run.last_tick]
                begun.add((name, goal.number))
            case mind_events.Called(by_code=False):
                goals[event.goal]["steps"] += 1
            case events.Claimed(true=False):
                goals[event.goal]["false_claims"] += 1
            case events.GoalEnded():
                goals[event.goal]["status"], spans[event.goal][1] = event.status, entry.tick
    for number, figures in goals.items():
        figures["tokens"] = run.tokens_of(figures["resident"], *spans[number])
    return [*goals.values()] + [
        _fresh(name, goal.task, persona.mind, "not begun")
        for name, persona in holders.items()
        for number, goal in enumerate(persona.goals)
        if (name, number) not in begun
    ]


def _fresh(resident: str, task: str, strategy: str, status: str) -> dict[str, Any]:
    about = {"resident": resident, "status": status, "task": task, "strategy": strategy}
    return about | {"asked_by": None, "steps": 0, "tokens": 0, "false_claims": 0}
