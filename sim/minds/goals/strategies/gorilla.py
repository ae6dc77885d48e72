"""Gorilla: of more tools than a prompt can hold, retrieve a few, and call one or none of them."""

from sim.minds.goals.harness import Harness
from sim.minds.goals.ranking import manual_entry, most_relevant
from sim.minds.goals.tool import ToolCall
from sim.minds.protocol import Thought

ALWAYS = ("finish", "give_up")
NONE = "none of these"


def gorilla(work: Harness) -> Thought[None]:
    while True:
        # Those that could do nothing here would only crowd the others out.
        tools = {it.tool: work.tools[it.tool] for it in work.menu().calls.values()}
        manual = {name: manual_entry(it.spec) for name, it in tools.items() if name not in ALWAYS}
        names = yield from most_relevant(work.goal.task, manual)
        work.jot("Tools retrieved", names)
        menu = work.menu(only=[*names, *["finish"] * bool(work.page.steps)])
        menu.calls[NONE] = ToolCall("give_up")
        yield from work.step("pick_tool", menu=menu)
