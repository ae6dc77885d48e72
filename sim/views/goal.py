"""Cards about a resident's goals: the strategy, its notes, each step, and the skills learned."""

from collections.abc import Iterator

from sim.memory.logbook import LoggedStep, Page
from sim.record import events
from sim.views.cards import (
    BLUE,
    GOLD,
    GREEN,
    RED,
    ROSE,
    Card,
    Explain,
    remark,
    section,
)
from sim.views.recording import Recording, ResidentRecord
from sim.world.goods import listed

GOALS_SHOWN = 10
STRATEGIES = {
    "react": "ReAct",
    "autogpt": "AutoGPT",
    "babyagi": "BabyAGI",
    "camel": "CAMEL",
    "researcher": "Researcher",
    "gorilla": "Gorilla",
    "voyager": "Voyager",
    "latm": "LATM",
}


def goal_cards(recording: Recording, name: str, life: ResidentRecord) -> Iterator[Card]:
    """The latest goal first, and in it the latest step."""
    lived = life.entries[: life.lived]
    endings = {
        it.event.goal: it.event.status for it in lived if isinstance(it.event, events.GoalEnded)
    }
    goals = [(it.id, it.event.goal) for it in lived if isinstance(it.event, events.GoalSet)]
    strategy, logbook = STRATEGIES[recording.personas[name].mind], life.mind.logbook
    by_id = {it.id: it for it in lived}
    if not goals:
        yield remark("No goal. They answer questions, and go on errands for others.")
    for number, goal in reversed(goals[-GOALS_SHOWN:]):
        status, page = endings.get(number, "under way"), logbook.page(number)
        yield section(f"An errand for {goal.asked_by}" if goal.asked_by else f"Goal, by {strategy}")
        colour = {"achieved": GREEN, "under way": GOLD}.get(status, RED)
        budget = f"{page.steps_taken} of {goal.steps} steps"
        yield Card(goal.task, status.capitalize(), budget, colour, current=number not in endings)
        if number == goals[-1][0]:
            yield Card(listed(recording.state.stock_of(name)), "Carrying")
        yield from _page_cards(recording, page, by_id)
    if logbook.skills:
        yield section("Skills learned")
        yield from (
            Card(_indented(source), key, colour=ROSE) for key, source in logbook.skills.items()
        )


def _page_cards(
    recording: Recording, page: Page, entries: dict[int, events.Entry]
) -> Iterator[Card]:
    for label, lines in page.notes.items():
        yield Card("\n".join(lines), label, colour=ROSE)
    groups: list[list[LoggedStep]] = []
    for step in page.steps:  # what code called goes beneath that code
        groups[-1].append(step) if step.called.by_code and groups else groups.append([step])
    for step in (it for group in reversed(groups) for it in group):
        called, seen = step.called, step.observed
        code = called.arguments.get("code") if called.tool == "run" else None
        reasons = [f"{key.capitalize()}: {text}" for key, text in called.reasons.items()]
        yield Card(
            "\n".join([*reasons, *([_indented(str(code))] if code else [])]),
            heading="run code" if code else called.wording or "no usable reply",
            note=recording.time_of(step.tick),
            colour=BLUE,
            indent=int(called.by_code),
            tags=((seen.text, GREEN if seen.ok else RED),) if seen else (),
            link=Explain(entries[step.id]),
        )


def _indented(code: str) -> str:
    """Cards drop the spaces at the start of a line."""
    return code.replace("    ", "· ")
